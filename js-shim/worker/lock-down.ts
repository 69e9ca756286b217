// Freezes everything that runs share. The order of these imports matters: SES must not see Node.
import "./clean-global";
import "ses";
import { showOnlyUserFrames } from "./stack";

lockdown({
	// Ordinary code assigns to names such as `toString` and `constructor` on its own objects.
	overrideTaming: "severe",
	localeTaming: "unsafe",
	// Line numbers come from stack traces.
	errorTaming: "unsafe",
	consoleTaming: "unsafe",
	errorTrapping: "none",
	unhandledRejectionTrapping: "none",
	reporting: "none",
});
showOnlyUserFrames();

export const lockedDown = Object.isFrozen(Object.prototype) && Object.isFrozen(Function.prototype);
