export const apiVersion = "1.13.7";

export const requireApiVersion = (version) => apiVersion.localeCompare(version, "en", { numeric: true }) >= 0;

export const getLanguage = () => "en";

export const Platform = {};

export function setPlatform({ mobile = false, playground = false }) {
	Object.assign(Platform, {
		isDesktop: !mobile,
		isDesktopApp: !mobile && !playground,
		isMobile: mobile,
		isMobileApp: mobile,
		isAndroidApp: mobile,
		isPhone: mobile,
		isIosApp: false,
		isTablet: false,
		isMacOS: false,
		isWin: false,
		isLinux: !mobile,
		isSafari: false,
		resourcePathPrefix: "blob:",
	});
	document.body.toggleClass(["is-mobile", "is-phone"], mobile);
}

export class Keymap {
	static isModEvent(event) {
		if (event?.button === 1) return "tab";
		if (!event?.ctrlKey && !event?.metaKey) return false;
		if (!event.altKey) return "tab";
		return event.shiftKey ? "window" : "split";
	}
}
