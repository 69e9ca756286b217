// What the tools that need no editor must do, wherever the gate runs. `run-case.js` says how a case is read.
import { ACCESS } from "./cases/access.js";
import { FILES } from "./cases/files.js";
import { KNOWLEDGE } from "./cases/knowledge.js";
import { MOVES } from "./cases/moves.js";
import { SEARCH } from "./cases/search.js";
import { TEXTS } from "./cases/texts.js";

export const CASES = [...FILES, ...TEXTS, ...SEARCH, ...KNOWLEDGE, ...MOVES, ...ACCESS];
