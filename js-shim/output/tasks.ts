import { messageOf } from "../core/errors.ts";
import type { DrawContext } from "./context.ts";
import type { Task, TasksPart } from "./parts.ts";
import { drawSlices } from "./slices.ts";
import type { Stage } from "./stage.ts";

/** A checkbox is tied to its task here and not by an attribute, which a script's HTML could imitate. */
export async function drawTasks({ slices, tasks }: TasksPart, stage: Stage): Promise<void> {
	let next = 0;
	await drawSlices(slices, stage, (slice) => {
		for (const checkbox of slice.querySelectorAll("input")) {
			const task = tasks[next++];
			if (task) bind(checkbox, { ...task }, stage.context);
		}
	});
}

function bind(checkbox: HTMLInputElement, task: Task, context: DrawContext): void {
	let isSaving = false;
	checkbox.addEventListener("click", (event) => {
		// The note's own handler would tick a line of the note that holds the block.
		event.stopPropagation();
		if (isSaving) return event.preventDefault();
		isSaving = true;
		void save(checkbox, task, context).finally(() => (isSaving = false));
	});
}

async function save(checkbox: HTMLInputElement, task: Task, context: DrawContext): Promise<void> {
	const item = checkbox.parentElement;
	const done = checkbox.checked;
	item?.querySelector(".gatehouse-task-error")?.remove();
	try {
		task.raw = await context.tick({ ...task }, done);
		item?.toggleClass("is-checked", done);
		item?.setAttribute("data-task", done ? "x" : " ");
	} catch (error) {
		checkbox.checked = !done;
		item?.createDiv({ cls: "gatehouse-task-error", text: messageOf(error), attr: { role: "alert" } });
	}
}
