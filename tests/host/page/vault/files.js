export class TAbstractFile {
	parent = null;

	constructor(vault, path) {
		this.vault = vault;
		this.setPath(path);
	}

	setPath(path) {
		this.path = path;
		this.name = path.slice(path.lastIndexOf("/") + 1);
	}
}

export class TFile extends TAbstractFile {
	setPath(path) {
		super.setPath(path);
		const dot = this.name.lastIndexOf(".");
		this.basename = dot > 0 ? this.name.slice(0, dot) : this.name;
		this.extension = dot > 0 ? this.name.slice(dot + 1).toLowerCase() : "";
	}
}

export class TFolder extends TAbstractFile {
	children = [];

	isRoot() {
		return this.path === "/";
	}
}
