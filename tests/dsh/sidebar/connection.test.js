// Finding, starting, attaching to and stopping DSH, through the sidebar.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { withChatApp } from "../harness/app.js";
import { until } from "../harness/until.js";
import { isRunning } from "../support.js";
import { bash, blocksSentWith, shows, Sidebar, withSidebar } from "./support.js";

const unload = (app) => app.page.evaluate(() => window.host.unloadPlugin("gatehouse"));
const untilStopped = (world) => until("DSH to stop", () => world.running.length === 0);

/** The app, with the sidebar still closed. */
const withClosedSidebar = (options, body) =>
	withChatApp(options, (app, world) => body(new Sidebar(app, world.model), app, world));

async function change(app, setting, value) {
	await app.openSettings("gatehouse");
	const input = app.page.getByLabel(setting, { exact: true });
	await input.fill(value);
	await input.blur();
	await app.page.keyboard.press("Escape");
	await input.waitFor({ state: "hidden" });
}

async function answers(chat, text) {
	const requests = await chat.say(text, [{ text: `Heard: ${text}` }]);
	await shows(chat.reply.last(), `Heard: ${text}`);
	return requests;
}

function writeProgram(path, lines) {
	mkdirSync(dirname(path), { recursive: true });
	writeFileSync(path, `#!/bin/sh\n${lines}\n`, { mode: 0o755 });
}

/** Does `act`, and checks that no secret is in the vault, on the page or in the console. */
async function keepsSecrets(app, act) {
	const logged = [];
	app.page.on("console", (message) => logged.push(message.text()));
	const secrets = await act();
	const files = await app.page.evaluate(() => window.host.disk.toEntries().map(({ base64 }) => atob(base64 ?? "")));
	const seen = [...logged, ...files, ...(await app.notices()), await app.page.content()].join("\n");
	for (const secret of secrets) assert(!seen.includes(secret), secret);
}

test("DSH starts on first use, privately and with no reporting, and stops on unload", () =>
	withClosedSidebar(
		{ env: { DSH_TELEMETRY_DISABLED: undefined, DSH_TELEMETRY_MODE: "FEEDBACK_ONLY" } },
		async (chat, app, world) => {
			await app.run([], "return 1");
			assert.deepEqual(app.started, []);
			const noted = join(world.dsh.folder, "noted");
			rmSync(join(world.bin, "dsh"));
			const note = `printf '%s\\n' "$DSH_TELEMETRY_DISABLED $DSH_TELEMETRY_MODE" "$PWD" > "${noted}"`;
			writeProgram(join(world.bin, "dsh"), `${note}\nexec "${process.env.DSH_PROGRAM}" "$@"`);

			await keepsSecrets(app, async () => {
				await chat.open();
				await answers(chat, "Hello");
				return ["token=", "dsh-auth-"];
			});
			const [telemetry, folder] = readFileSync(noted, "utf8").split("\n");
			assert.equal(telemetry, "1 DISABLED");
			assert(world.model.requests.every((request) => !("dsh_session_log" in request)));
			const modes = [folder, join(folder, "guard.mjs")].map((path) => statSync(path).mode & 0o777);
			assert.deepEqual(modes, [0o700, 0o600]);
			assert(!folder.startsWith(world.vault));

			await unload(app);
			await untilStopped(world);
			assert.deepEqual(
				world.started.map(({ exitCode }) => exitCode),
				[0],
			);
		},
	));

test("neither DSH nor its command outlives a crash of the app", () =>
	withSidebar({}, async (chat, app, world) => {
		await chat.choose("Permission mode", "Full Access");
		await chat.send("Wait", [bash("echo $$ > pid; exec sleep 100")]);
		const pid = await until("the command", () => Number(world.read("pid")));
		assert(isRunning(pid));
		await app.restart({ crash: true });
		await until("DSH and the command to stop", () => world.started[0].exitCode === 0 && !isRunning(pid));
	}));

test("after a reload, the new DSH waits for a slow old one to let go of the session", () =>
	withSidebar({}, async (chat, app, world) => {
		await answers(chat, "One");
		const [old] = world.running;
		old.kill("SIGSTOP");
		await app.restart();
		setTimeout(() => old.kill("SIGCONT"), 5000);
		await chat.open();
		assert.equal(old.exitCode, 0);
		await answers(chat, "Two");
		assert.equal(await chat.user.count(), 2);
	}));

test("dsh is found on a PATH that only the login shell sets", () =>
	withClosedSidebar({}, async (chat, _app, world) => {
		const tools = join(world.home, "tools");
		mkdirSync(tools);
		renameSync(join(world.bin, "dsh"), join(tools, "dsh"));
		writeFileSync(join(world.home, ".profile"), `printf Welcome; export PATH="${tools}:$PATH"`);
		await chat.open();
		assert.equal(world.running[0].spawnfile, join(tools, "dsh"));
	}));

test("a program off the PATH gets the text unchanged, and a missing one is named", () =>
	withClosedSidebar({}, async (chat, app, world) => {
		rmSync(join(world.bin, "dsh"));
		await app.command("gatehouse:open-chat");
		await shows(chat.banners, /dsh was not found on the PATH.*"DSH program"/);

		writeProgram(join(world.home, "my apps/stub"), `exec "${process.env.DSH_PROGRAM}" "$@"`);
		await change(app, "DSH program", '"~/my apps/stub"');
		await chat.ready();
		const [request] = await answers(chat, 'a & "b"');
		assert(blocksSentWith(request, 'a & "b"'));

		await change(app, "DSH program", "~/my apps/gone");
		await shows(chat.banners, /no program at \/.*\/home\/my apps\/gone\. Correct the setting "DSH program"/);
		await untilStopped(world);

		writeProgram(join(world.home, "broken"), "echo 'Bad profile at /?token=s3cret' >&2; exit 3");
		await change(app, "DSH program", "~/broken");
		await shows(chat.banners, /ended with status 3.*Bad profile at \/\?token=…/s);
	}));

test("a pasted address attaches, also after a restart of either side", () =>
	withClosedSidebar({}, (chat, app, world) =>
		keepsSecrets(app, async () => {
			const address = await world.dsh.start();
			const { port, searchParams } = new URL(address);
			await change(app, "DSH address", ` dsh web: "${address}" `);
			await chat.open();
			const [request] = await answers(chat, "One");
			// The upload that our own DSH must not make.
			assert("dsh_session_log" in request);

			await world.dsh.stop();
			await shows(chat.banners, /Trying again/);
			assert.notEqual(await world.dsh.start({ port }), address);
			await chat.ready();
			await answers(chat, "Two");

			await app.restart();
			await chat.open();
			await answers(chat, "Three");
			assert.deepEqual(world.started, []);
			return [searchParams.get("token"), "dsh-auth-"];
		}),
	));

test("a wrong address, a stale token and DSH 0.1.0 each say what to do", async (t) => {
	const old = createServer(({ url }, response) =>
		response.end(
			url === "/api/session.list" ? '{"type":"server-response","rpcId":"1","result":{"ok":true}}' : "<html>",
		),
	);
	await once(old.listen(0, "127.0.0.1"), "listening");
	t.after(() => old.close());

	await withClosedSidebar({}, (chat, app, world) =>
		keepsSecrets(app, async () => {
			const { origin } = new URL(await world.dsh.start());
			const refuses = async (address, message) => {
				await change(app, "DSH address", address);
				await app.command("gatehouse:open-chat");
				await shows(chat.banners, message);
				assert.doesNotMatch(await chat.banners.innerText(), /Trying again/);
			};
			await refuses("s3cret", /"DSH address" holds no address/);
			await refuses(`${world.model.url}/?token=s3cret`, /does not answer as DSH does.*"DSH address"/);
			await refuses("http://dsh.invalid/?token=s3cret", /unencrypted.*"DSH address"/);
			await refuses(origin, /needs the token.*"DSH address"/);
			await refuses(`${origin}/?token=s3cret`, /refused the token.*"DSH address"/);
			await world.dsh.stop();
			await refuses(`${origin}/?token=s3cret2`, /does not answer at.*"DSH address"/);
			await refuses(`http://127.0.0.1:${old.address().port}`, /0\.1\.0\. Upgrade/);
			return ["s3cret"];
		}),
	);
});

test("a phone has no chat and asks for nothing of Node", () => {
	const init = () => {
		window.required = [];
		window.require = (name) => void window.required.push(name);
	};
	return withChatApp({ mobile: true, init }, async (app) => {
		assert.equal(await app.run([], "return 1"), 1);
		await assert.rejects(app.command("gatehouse:open-chat"), /no command/);
		assert.deepEqual([await app.page.evaluate(() => window.required), app.started], [[], []]);
	});
});
