// Loading only registers things. The core and the first worker start once the app's layout is ready.
import { Notice, Plugin } from "obsidian";
import { openLink } from "./agents/link-server.ts";
import { createApi } from "./api/index.ts";
import type { GatehouseApi } from "./api/types.ts";
import { registerBlocks } from "./blocks/index.ts";
import { registerChat } from "./chat/index.ts";
import { Core } from "./core/core.ts";
import { Host } from "./host/host.ts";
import { registerOwnerTools } from "./owner/index.ts";
import { registerReference } from "./reference/index.ts";
import { Runner } from "./runs/runner.ts";
import { VaultScripts } from "./runs/vault-scripts.ts";
import type { Services } from "./services.ts";
import { attempt } from "./ui/controls.ts";

export default class Gatehouse extends Plugin {
	api!: GatehouseApi;
	private services!: Services;
	private isLoaded = false;

	async onload(): Promise<void> {
		const host = new Host(this, (canvas) => core.query("canvasLinks", canvas));
		const core: Core = new Core(host);
		const runner = new Runner(this.app, core, host);
		const services = (this.services = { app: this.app, plugin: this, core, host, runner });
		this.isLoaded = true;

		core.on("started", () => (host.changes.isKept = true));
		runner.on("ended", (journal) => journal && core.trigger("history-changed"));
		host.symlinks.on("changed", () => this.reconfigure());
		this.registerEvent(
			this.app.vault.on("rename", (entry, oldPath) => attempt(() => this.followRename(oldPath, entry.path))),
		);

		this.api = createApi(services);
		registerBlocks(services);
		registerOwnerTools(services);
		registerReference(services);
		registerChat(services);
		await host.loaded;
		// Another plugin may have started the core before the settings were known.
		if (this.isLoaded) this.reconfigure();
		this.app.workspace.onLayoutReady(() => attempt(() => this.start()));
	}

	onunload(): void {
		if (!this.isLoaded) return;
		this.isLoaded = false;
		this.services.runner.dispose();
		this.services.core.dispose();
	}

	async onExternalSettingsChange(): Promise<void> {
		await this.services.host.settingsFile.read();
		this.reconfigure();
		this.warnOfDamage();
	}

	private async start(): Promise<void> {
		if (!this.isLoaded) return;
		const { core, runner } = this.services;
		runner.sandbox.warm();
		await core.ready();
		if (!this.isLoaded) return;
		this.warnOfDamage();
		openLink(this.services);
		const scripts = new VaultScripts(this.services);
		scripts.updateCommands();
		await Promise.all([scripts.runAtStartup(), core.command("removeExpiredHistory")]);
	}

	private reconfigure(): void {
		const { core, host } = this.services;
		if (!core.isStarted) return;
		core.query("configure", host.setup());
		core.trigger("settings-changed");
	}

	private warnOfDamage(): void {
		const { damage } = this.services.core.query("settings");
		if (damage) new Notice(`${damage.message} Mend the file, or reset it in Gatehouse's settings.`, 0);
	}

	private async followRename(from: string, to: string): Promise<void> {
		const { core, host } = this.services;
		const settings = host.settingsFile.text !== null && core.query("followRename", from, to);
		if (!settings) return;
		host.settingsFile.text = settings;
		core.trigger("settings-changed");
		await host.settingsFile.save(settings);
	}
}
