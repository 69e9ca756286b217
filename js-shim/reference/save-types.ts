// Puts the scripts' types where a code editor that has the vault open will find them.
import { Notice, type Vault } from "obsidian";
import types from "../../docs/gatehouse.d.ts?text";

const PATH = "gatehouse.d.ts";

/** Every version starts with the same line, which says that the file is generated. */
const isOurs = (text: string): boolean => text.trimStart().startsWith(types.slice(0, types.indexOf("\n")).trimEnd());

export async function saveTypes(vault: Vault): Promise<void> {
	const taken = new Error(`The vault already has a ${PATH} that Gatehouse did not write. Rename it, then try again.`);
	const file = vault.getFileByPath(PATH);
	if (file) {
		await vault.process(file, (text) => {
			if (!isOurs(text)) throw taken;
			return types;
		});
	} else {
		if (await vault.adapter.exists(PATH)) throw taken;
		await vault.create(PATH, types);
	}
	new Notice(`Saved ${PATH} at the top of the vault.`);
}
