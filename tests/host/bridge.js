// The Node end of page/bridge.js. Bytes cross as base64.

const withBytes = (request) => ({ ...request, body: request.body && Buffer.from(request.body, "base64") });

export async function attachBridge(page, network, moreOperations) {
	const aborters = new Map();

	const operations = {
		lookup: (name) => network.lookup(name),

		async requestUrl(request) {
			const response = await network.sendAndFollow(withBytes(request));
			return { ...response, body: response.body.toString("base64") };
		},

		async request({ id, hasLookup, ...request }) {
			const tell = (event, ...args) => page.evaluate((call) => window.callFromNode(...call), [id, event, args]);
			const askPage = async (name, options) => {
				const { error, answers } = await tell("lookup", name, options);
				if (error) throw new Error("The page refused the look-up.");
				return answers;
			};
			aborters.set(id, new AbortController());
			try {
				const { signal } = aborters.get(id);
				const response = await network.send({ ...withBytes(request), signal, lookup: hasLookup ? askPage : undefined });
				await tell("response", response.statusCode, response.headers);
				for await (const chunk of response) await tell("data", chunk.toString("base64"));
			} finally {
				aborters.delete(id);
			}
		},

		abort: (id) => aborters.get(id)?.abort(),

		...moreOperations,
	};

	await page.exposeFunction("callNode", async (operation, argument) => {
		try {
			return { value: await operations[operation](argument) };
		} catch ({ message, code }) {
			return { error: { message, code } };
		}
	});
}
