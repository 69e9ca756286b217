// The history's folder lies outside Obsidian's index, so it is reached through the adapter.
import type { App, DataAdapter } from "obsidian";
import type { Operations } from "./operations.ts";

interface At {
	path: string;
}

async function makeParents(adapter: DataAdapter, path: string): Promise<void> {
	const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
	if (parent === "" || (await adapter.exists(parent))) return;
	await makeParents(adapter, parent);
	await adapter.mkdir(parent).catch(async (error: unknown) => {
		// Another run may have made it meanwhile.
		if (!(await adapter.exists(parent))) throw error;
	});
}

export function journalOperations({ vault: { adapter } }: App): Operations {
	return {
		journalNames: async ({ path }: At) => {
			const { folders } = (await adapter.exists(path)) ? await adapter.list(path) : { folders: [] };
			return folders.map((folder) => folder.split("/").pop());
		},
		journalRead: async ({ path }: At) => new Uint8Array(await adapter.readBinary(path)),
		journalSize: async ({ path }: At) => (await adapter.stat(path))?.size,
		journalAppend: async ({ path }: At, content) => {
			const { buffer } = content.slice();
			if (await adapter.exists(path)) return adapter.appendBinary(path, buffer);
			await makeParents(adapter, path);
			await adapter.writeBinary(path, buffer);
		},
		journalCopy: async ({ from, to }: { from: string; to: string }) => {
			await makeParents(adapter, to);
			await adapter.copy(from, to);
		},
		journalRemove: ({ path }: At) => adapter.rmdir(path, true),
	};
}
