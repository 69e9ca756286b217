// `utils`: synchronous helpers that need no permission and never look at the vault.
import { formatBytes, slugify } from "./format";
import { duration, now, today, tomorrow, yesterday } from "./time";
import { file, link, tag } from "./values";

export const utils = harden({ today, yesterday, tomorrow, now, duration, link, file, tag, formatBytes, slugify });
