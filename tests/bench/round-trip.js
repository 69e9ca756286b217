// The browser's own time for messages in turn, with no plugin: the floor under calls that are made one at a time.
import { formatNumber, median } from "./report.js";

const MESSAGES = 5000;

/** Runs in the page. */
async function timeEchoes({ inFrame, messages }) {
	const ECHO = `onmessage = ({ ports: [port = self] }) => { port.onmessage = ({ data }) => port.postMessage(data); port.postMessage(0); }`;
	const startWorker = (source) => new Worker(URL.createObjectURL(new Blob([source])));
	const frame = document.createElement("iframe");
	let port;
	if (inFrame) {
		frame.sandbox = "allow-scripts";
		frame.srcdoc = `<script>onmessage = ({ data, ports }) => (${startWorker})(data).postMessage(0, [...ports])</script>`;
		await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
		const channel = new MessageChannel();
		port = channel.port1;
		frame.contentWindow.postMessage(ECHO, "*", [channel.port2]);
	} else {
		port = startWorker(ECHO);
		port.postMessage(0);
	}
	const heard = () => new Promise((resolve) => (port.onmessage = resolve));
	await heard();
	const began = performance.now();
	for (let sent = 0; sent < messages; sent++) {
		port.postMessage(sent);
		await heard();
	}
	const ms = performance.now() - began;
	frame.remove();
	port.terminate?.();
	return ms;
}

export async function measureRoundTrip(browser, runs) {
	const app = await browser.open({ plugins: [] });
	async function time(inFrame) {
		const samples = [];
		while (samples.length < runs) samples.push(await app.page.evaluate(timeEchoes, { inFrame, messages: MESSAGES }));
		return `${formatNumber(median(samples))} ms`;
	}
	const [framed, plain] = [await time(true), await time(false)];
	await app.close();
	return `${formatNumber(MESSAGES)} bare round trips: ${framed} to a worker in a sandboxed frame, ${plain} to a plain one.`;
}
