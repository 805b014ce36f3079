// Fullscreen, and keeping the screen awake.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let wantsFullscreen = false;

/** @param {boolean} isOn */
export async function setFullscreen(isOn) {
  if (!document.fullscreenEnabled || isOn === Boolean(document.fullscreenElement)) return;
  wantsFullscreen = isOn;
  // Where the browser can lock the keyboard, Esc and Ctrl+W then reach the game too.
  const { keyboard } = /** @type {{ keyboard?: { lock?: () => Promise<void> } }} */ (navigator);
  try {
    await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    if (isOn) await keyboard?.lock?.();
  } catch {
    // The browser refuses unless the user has just pressed something. The bar's button always works.
  }
}

export function hasBrowserEndedFullscreen() {
  return wantsFullscreen && !document.fullscreenElement;
}

export function toggleFullscreen() {
  void setFullscreen(!document.fullscreenElement);
}

/** @param {boolean} isOn */
export function keepAwake(isOn) {
  if (isOn && !document.hidden && "wakeLock" in navigator) {
    wakeLock ??= navigator.wakeLock.request("screen").catch(() => undefined);
  } else {
    void wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

// The browser ends the lock of a page that is hidden.
document.addEventListener("visibilitychange", () => keepAwake(false));
