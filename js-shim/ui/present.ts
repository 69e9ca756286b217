// Has the gate turn a result into what is drawn, without one long step the first time.
import type { Core } from "../core/core.ts";
import type { Output } from "../output/draw.ts";
import { Pacer } from "../output/pacer.ts";

const LONG_RESULT = 20_000;
const ROW = "| 1 | **Cell** | [[Note]] |\n";
const SAMPLE = `## H\n\n- a **b** *c* [[N]] #t\n- [ ] x\n\n> q\n\n${ROW}| - | - | - |\n${ROW.repeat(10)}\n`;
const SAMPLE_REPEATS = [1, 30, 100, 150, 150, 150];
/** For the engine's optimising compiler, which works on another thread. */
const COMPILING_MS = 60;

let warmedUp: Promise<void> | undefined;

/** The engine compiles wasm on first use and optimises it later, which would make a first long result three times slower. */
async function warmUp(core: Core): Promise<void> {
	const pacer = new Pacer();
	for (const repeats of SAMPLE_REPEATS) {
		await pacer.rest();
		core.present(JSON.stringify({ format: "markdown", content: SAMPLE.repeat(repeats) }), true);
	}
	await sleep(COMPILING_MS);
}

export async function present(core: Core, result: string, mayBeRich: boolean): Promise<Output> {
	// A failure here shows again, with its reason, in the real call.
	if (mayBeRich && result.length > LONG_RESULT) await (warmedUp ??= warmUp(core).catch(() => undefined));
	return core.present(result, mayBeRich);
}
