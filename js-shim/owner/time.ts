export const timeText = (time: number): string =>
	new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
