// The HTML helpers of the script API. They return text and load nothing.
import { htmlToMarkdown } from "obsidian";
import { parseInert, sanitizeToText } from "./sanitize.ts";

export function sanitizeHtml(html: string): string {
	return sanitizeToText(html);
}

export function htmlAsMarkdown(html: string): string {
	// An inert element, so that nothing depends on how the app would parse a string.
	return htmlToMarkdown(parseInert(sanitizeToText(html)));
}
