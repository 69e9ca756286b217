// The HTML helpers of the script API. They return text and load nothing.
import createPurifier from "dompurify";
import { htmlToMarkdown } from "obsidian";

export function sanitizeHtml(html: string): string {
	return createPurifier(window).sanitize(html, { FORBID_TAGS: ["style", "form"] });
}

export function htmlAsMarkdown(html: string): string {
	return htmlToMarkdown(new DOMParser().parseFromString(sanitizeHtml(html), "text/html"));
}
