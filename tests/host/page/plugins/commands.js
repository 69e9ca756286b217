export class Commands {
	commands = {};
	#workspace;

	constructor(workspace) {
		this.#workspace = workspace;
	}

	addCommand(command) {
		this.commands[command.id] = command;
	}

	removeCommand(id) {
		delete this.commands[id];
	}

	findCommand(id) {
		return this.commands[id];
	}

	/** The commands that can run now. */
	listCommands() {
		return Object.values(this.commands).filter((command) => this.#call(command, true));
	}

	executeCommandById(id) {
		const command = this.findCommand(id);
		if (!command || !this.#call(command, true)) return false;
		this.#call(command, false);
		return true;
	}

	#call(command, checking) {
		const view = this.#workspace.activeEditor;
		if (command.editorCallback || command.editorCheckCallback) {
			if (view?.getMode() !== "source") return false;
			if (command.editorCheckCallback) return command.editorCheckCallback(checking, view.editor, view);
			return checking || command.editorCallback(view.editor, view);
		}
		if (command.checkCallback) return command.checkCallback(checking);
		return checking || command.callback();
	}
}
