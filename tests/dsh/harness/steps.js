// The scripted model's calls of DSH's own tools.
export const use = (tool, args) => ({ tool, args });
export const read = (file_path) => use("read", { file_path });
export const write = (file_path, content, more) => use("write", { file_path, content, ...more });
export const edit = (file_path, old_string, new_string) => use("edit", { file_path, old_string, new_string });
export const bash = (command, more) => use("bash", { description: "Run it", command, ...more });
