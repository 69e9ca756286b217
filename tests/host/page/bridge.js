// The page's end of ../bridge.js. Only the driver provides it; the playground has none.

/** The event handlers of each request, server and socket, by its id. */
export const requestHandlers = new Map();

window.callFromNode = (id, event, args) => requestHandlers.get(id)[event](...args);

export async function callNode(operation, argument) {
	if (!window.callNode) throw new Error("The playground makes no network requests. Try this in Obsidian.");
	const { value, error } = await window.callNode(operation, argument);
	if (error) throw Object.assign(new Error(error.message), { code: error.code });
	return value;
}
