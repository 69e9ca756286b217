// Facts about the app, and its pure helpers.
import {
	type App,
	getLanguage,
	normalizePath,
	Notice,
	parseLinktext,
	Platform,
	prepareFuzzySearch,
	prepareSimpleSearch,
	requireApiVersion,
} from "obsidian";
import { htmlAsMarkdown, sanitizeHtml } from "../output/html.ts";
import type { Operations } from "./operations.ts";

const PLATFORM_FLAGS = [
	"isDesktop",
	"isMobile",
	"isDesktopApp",
	"isMobileApp",
	"isIosApp",
	"isAndroidApp",
	"isPhone",
	"isTablet",
	"isMacOS",
	"isWin",
	"isLinux",
	"isSafari",
] as const;

interface Search {
	query: string;
	text: string;
}

export const appOperations = (app: App): Operations => ({
	vaultName: () => app.vault.getName(),
	language: () => getLanguage(),
	isDarkMode: () => app.isDarkMode(),
	requireApiVersion: ({ version }: { version: string }) => requireApiVersion(version),
	platform: () => Object.fromEntries(PLATFORM_FLAGS.map((flag) => [flag, Boolean(Platform[flag])])),
	notice: ({ message, duration }: { message: string; duration: number | null }) =>
		void new Notice(message, duration ?? undefined),

	normalizePath: ({ text }: { text: string }) => normalizePath(text),
	parseLinktext: ({ text }: { text: string }) => parseLinktext(text),
	simpleSearch: ({ query, text }: Search) => prepareSimpleSearch(query)(text),
	fuzzySearch: ({ query, text }: Search) => prepareFuzzySearch(query)(text),
	htmlToMarkdown: ({ html }: { html: string }) => htmlAsMarkdown(html),
	sanitizeHtml: ({ html }: { html: string }) => sanitizeHtml(html),
});
