// Scripts and blocks, as a person writes them.

/** A script with a header that declares these permissions. */
export const script = (permissions, body) =>
	[...[permissions].flat().map((id) => `// @permission ${id}`), body].join("\n");

export const fence = (source, language = "safe-js") => `\`\`\`${language}\n${source}\n\`\`\`\n`;
