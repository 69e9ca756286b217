import assert from "node:assert/strict";
import { pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { checkRows, gives, throws } from "./rows.js";
import { appTest, fence, script } from "./support.js";

const options = { init: pluginHelpers, data: UNHURRIED };

const CHATTER = [
	'for (let n = 0; n < 5000; n++) console.log(n); return "done"',
	'console.log("x".repeat(1e6)); return "done"',
];

appTest(
	"floods meet a limit that names itself",
	{ ...options, files: { "Log.md": CHATTER.map((it) => fence(it)).join("\n") } },
	async (app, context) => {
		const limit = (message) => throws(message, { code: "limit-exceeded" });
		await checkRows(context, app.execute, [
			[
				script("core:read", "for (let n = 0; n < 250_000; n++) api.app.isDarkMode(); await api.app.isDarkMode()"),
				limit(/250,000 calls waiting/),
			],
			['await api.yaml.stringify(Array(200).fill("x".repeat(1e6)))', limit(/bytes of arguments/)],
			["let a = []; for (let n = 0; n < 200; n++) a = [a]; await api.yaml.stringify(a)", limit(/100 levels/)],
			[script("ui:notify", 'for (;;) await api.ui.notice("x", 1)'), limit(/100 notices/)],
			["for (;;) api.app.isDarkMode()", { status: "timeout" }, { timeoutMs: 300 }],
			["for (;;) console.log(1)", { status: "timeout" }, { timeoutMs: 300 }],
			["return 1", gives(1)],
		]);
		await app.page.evaluate(() => document.querySelectorAll(".notice").forEach((it) => it.remove()));
		await app.show("Log.md");
		await app.shows("done", 0);
		await app.shows("done", 1);
		assert.match(await app.block(0).textContent(), /998\s*999\s*Over the limit of 1,000 console lines in one run/);
		assert.match(await app.block(1).textContent(), /(?<!x)x{9999}…/);
	},
);
