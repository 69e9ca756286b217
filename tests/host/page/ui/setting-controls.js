// Draws the `control` of a declared setting, and saves what the user enters.
import { DropdownComponent, SliderComponent, TextAreaComponent, TextComponent, ToggleComponent } from "./controls.js";

const text = (el, { placeholder = "" }) => new TextComponent(el).setPlaceholder(placeholder);

const CREATORS = {
	text,
	file: text,
	folder: text,
	color: text,
	toggle: (el) => new ToggleComponent(el),
	dropdown: (el, { options }) => new DropdownComponent(el).addOptions(options),
	slider: (el, { min, max, step }) => new SliderComponent(el).setLimits(min, max, step),
	textarea: (el, { placeholder = "", rows = null }) =>
		new TextAreaComponent(el).setPlaceholder(placeholder).then(({ inputEl }) => inputEl.setAttrs({ rows })),
	number: (el, { min = null, max = null, step = "any", ...control }) =>
		text(el, control).then(({ inputEl }) => inputEl.setAttrs({ type: "number", min, max, step })),
};

export function addControl(setting, control, tab) {
	const { type, key, defaultValue, validate } = control;
	const component = CREATORS[type](setting.controlEl, control);
	setting.components.push(component);
	component.setValue(tab.getControlValue(key) ?? defaultValue ?? "").onChange(async (entered) => {
		const value = type !== "number" ? entered : entered === "" ? (defaultValue ?? 0) : Number(entered);
		const problem = component.inputEl?.validationMessage || (await validate?.(value));
		setting.setErrorMessage(problem);
		if (problem) return;
		await tab.setControlValue(key, value);
		tab.refreshDomState();
	});
}
