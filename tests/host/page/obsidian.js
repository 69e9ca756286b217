// What a plugin gets from require("obsidian").
export {
	getAllTags,
	getLinkpath,
	htmlToMarkdown,
	moment,
	parseFrontMatterAliases,
	parseFrontMatterEntry,
	parseFrontMatterStringArray,
	parseFrontMatterTags,
	parseLinktext,
	parseYaml,
	prepareFuzzySearch,
	Scope,
	stringifyYaml,
} from "obsidian-test-mocks/obsidian";
export { App } from "./app.js";
export { arrayBufferToBase64, base64ToArrayBuffer } from "./bytes.js";
export { Component } from "./component.js";
export { Events } from "./events.js";
export * from "./helpers.js";
export { MarkdownRenderChild, MarkdownRenderer } from "./markdown/renderer.js";
export { apiVersion, getLanguage, Keymap, Platform, requireApiVersion } from "./platform.js";
export { Plugin } from "./plugins/plugin.js";
export { requestUrl } from "./request-url.js";
export * from "./ui/controls.js";
export { ConfirmationModal, Modal } from "./ui/modal.js";
export { Notice } from "./ui/notice.js";
export * from "./ui/placeholders.js";
export * from "./ui/setting.js";
export { PluginSettingTab, SettingPage, SettingTab } from "./ui/setting-tab.js";
export * from "./ui/suggest-modal.js";
export { CapacitorAdapter, FileSystemAdapter } from "./vault/adapter.js";
export { FileManager } from "./vault/file-manager.js";
export * from "./vault/files.js";
export { MetadataCache } from "./vault/metadata-cache.js";
export { Vault } from "./vault/vault.js";
export { Editor } from "./workspace/editor.js";
export { WorkspaceLeaf } from "./workspace/leaf.js";
export { editorInfoField, editorLivePreviewField, MarkdownView } from "./workspace/markdown-view.js";
export { FileView, ItemView, TextFileView, View } from "./workspace/view.js";
export { Workspace } from "./workspace/workspace.js";
