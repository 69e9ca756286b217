import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const SES_GLOBALS = { Compartment: "readonly", harden: "readonly", lockdown: "readonly" };

const INSIDE_DSH = ["dsh-bundle/**/*.js", "js-shim/chat/server/lifeline/*.js"];

const turnOff = (...rules) => Object.fromEntries(rules.map((rule) => [rule, "off"]));

export default defineConfig(
	globalIgnores(["dist", "target", "fuzz/target"]),
	obsidianmd.configs.recommended,
	{
		files: ["js-shim/**/*.ts", "scripts/**/*.js", ...INSIDE_DSH],
		languageOptions: {
			parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
		},
	},
	{
		files: ["js-shim/**/*.ts"],
		rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
	},
	{
		// No tsconfig.json covers these, so type-aware rules cannot run on them.
		files: ["**/*.ts"],
		ignores: ["js-shim/**"],
		rules: {
			...tseslint.configs.disableTypeChecked.rules,
			...turnOff(...Object.keys(obsidianmd.ruleConfigs.recommendedTypeChecked)),
		},
	},
	{
		// These describe a sandbox without a window, in one namespace whose parts only TypeScript can join.
		files: ["docs/gatehouse.d.ts", "src/reference/*.d.ts"],
		rules: turnOff("no-undef", "obsidianmd/no-global-this"),
	},
	{
		files: ["js-shim/worker/**/*.ts"],
		languageOptions: { globals: { ...globals.worker, ...SES_GLOBALS } },
		// A worker has no window, and none of Obsidian's helpers.
		rules: turnOff("obsidianmd/no-global-this", "obsidianmd/prefer-instanceof", "obsidianmd/prefer-window-timers"),
	},
	{
		// These have JSDoc types. The tests have none, so type-aware rules cannot apply to them.
		files: ["scripts/**/*.js", ...INSIDE_DSH],
		extends: [tseslint.configs.recommendedTypeCheckedOnly.at(-1)],
	},
	{
		files: ["*.js", "scripts/**/*.js", ...INSIDE_DSH, "tests/**/*.js"],
		languageOptions: { globals: globals.nodeBuiltin },
		rules: {
			// This code runs outside Obsidian: it has Node, and no vault or popout window to ask.
			...turnOff(
				"no-restricted-globals",
				"obsidianmd/hardcoded-config-path",
				"obsidianmd/no-global-this",
				"obsidianmd/no-nodejs-modules",
				"obsidianmd/prefer-window-timers",
			),
			// It reports on the console. The rule that forbids that also stands in for no-new-func.
			"obsidianmd/rule-custom-message": "off",
			"no-new-func": "error",
		},
	},
	{
		// The test host needs Node's streams inside a browser, where the suggested `node:stream` does not exist.
		files: ["package.json"],
		rules: {
			"depend/ban-dependencies": [
				"error",
				{ presets: ["native", "microutilities", "preferred"], allowed: ["readable-stream"] },
			],
		},
	},
	{
		// The recommended set names this rule but gives it no file. It reads the manifest as a JavaScript expression.
		files: ["manifest.json"],
		languageOptions: { parser: tseslint.parser },
		plugins: { obsidianmd },
		rules: { "obsidianmd/validate-manifest": "error" },
	},
	{
		// Plays the app's own part, which is to evaluate a plugin and attach its styles.
		files: ["tests/host/page/plugins/plugins.js"],
		rules: turnOff("no-eval", "obsidianmd/no-forbidden-elements"),
	},
	{
		// Plays the app's Markdown renderer, which trusts the HTML that it generated itself.
		files: ["tests/host/page/markdown/renderer.js"],
		rules: turnOff("@microsoft/sdl/no-inner-html", "no-unsanitized/property"),
	},
);
