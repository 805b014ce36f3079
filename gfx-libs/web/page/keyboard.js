// The owner's keyboard.

import { isCardShown } from "./card.js";
import { event, EventFlag, EventKind } from "./protocol.js";
import { toggleFullscreen } from "./screen.js";

const NAMED =
  "ArrowUp ArrowDown ArrowLeft ArrowRight PageUp PageDown Home End Insert Shift Control Alt".split(" ");
/** @type {Record<string, number>} These are the contract's codes for the keys that type nothing. */
const CODES = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Delete: 127,
  ...Object.fromEntries(NAMED.map((name, index) => [name, 0x110000 + index])),
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 0x110101 + index])),
};
/** With Ctrl, these reload, zoom, paste and go to the address. */
const BROWSERS_SHORTCUTS = "rlv+=-0";
const MAX_PASTED = 400;
/** A game that claims the keyboard pauses only once Esc has been held. */
const PAUSE_HOLD_MS = 1000;

export class Keyboard {
  /** The game needs every key, so the browser should keep none. */
  passesKeys = false;
  #send;
  /** @type {Map<string, number>} This has the code that each key went down as, by its place. */
  #held = new Map();
  /** @type {Map<string, number>} This has what each place types without Shift, once that has been seen. */
  #unshifted = new Map();

  /** @param {import("./protocol.js").Send} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (key) => this.#press(key));
    addEventListener("keyup", (key) => {
      // Firefox would open its menu bar for Alt.
      if (this.#held.has(key.code)) key.preventDefault();
      this.#release(key.code, flagsOf(key));
    });
    addEventListener("blur", () => this.#held.clear());
    addEventListener("paste", ({ clipboardData }) => {
      send({ paste: [...(clipboardData?.getData("text") ?? "")].slice(0, MAX_PASTED).join("") });
    });
  }

  /**
   * Makes a button stand for the key that it names, for as long as it is held.
   * @param {HTMLElement} button
   */
  attach(button) {
    const name = button.dataset["key"] ?? "";
    const [place, code] = [`button ${name}`, CODES[name] ?? 0];
    button.addEventListener("pointerdown", (pointer) => {
      pointer.preventDefault();
      button.setPointerCapture(pointer.pointerId);
      this.#held.set(place, code);
      this.#send(event(EventKind.keyDown, code));
    });
    button.addEventListener("lostpointercapture", () => {
      setTimeout(() => this.#release(place, 0), this.passesKeys && name === "Escape" ? PAUSE_HOLD_MS : 0);
    });
  }

  /** @param {KeyboardEvent} key */
  #press(key) {
    if (isCardShown() || key.metaKey) return;
    const flags = flagsOf(key);
    const isTyped = [...key.key].length === 1;
    const isPaste = key.shiftKey && key.key === "Insert";
    const isShortcut =
      flags & EventFlag.control && isTyped && (key.shiftKey || BROWSERS_SHORTCUTS.includes(key.key));
    if ((isPaste || isShortcut) && !this.passesKeys) return;
    const code = this.#held.get(key.code) ?? (isTyped ? this.#typedBy(key) : CODES[key.key]);
    if (code === undefined) return;
    key.preventDefault();
    if (key.key === "F11" && !this.passesKeys) return key.repeat ? undefined : toggleFullscreen();
    const usLetter = /^Key([A-Z])$/.exec(key.code)?.[1]?.toLowerCase().codePointAt(0);
    if (
      usLetter &&
      isTyped &&
      !key.repeat &&
      !(flags & ~EventFlag.shift) &&
      !key.getModifierState("AltGraph")
    ) {
      this.#send(event(EventKind.keyLabel, code, { x: usLetter }));
    }
    this.#held.set(key.code, code);
    this.#send(event(EventKind.keyDown, code, { flags: flags | (key.repeat ? EventFlag.repeat : 0) }));
    if (isTyped && !(flags & EventFlag.control)) this.#send({ text: key.key });
  }

  /**
   * The left and the right key of a pair count as one.
   * @param {string} place
   * @param {number} flags
   */
  #release(place, flags) {
    const code = this.#held.get(place);
    this.#held.delete(place);
    if (code !== undefined && ![...this.#held.values()].includes(code)) {
      this.#send(event(EventKind.keyUp, code, { flags }));
    }
  }

  /** @param {KeyboardEvent} key */
  #typedBy(key) {
    const code = key.key.toLowerCase().codePointAt(0) ?? 0;
    if (!key.shiftKey && !key.altKey && !key.getModifierState("AltGraph"))
      this.#unshifted.set(key.code, code);
    const isLetter = key.key.toLowerCase() !== key.key.toUpperCase();
    return isLetter ? code : (this.#unshifted.get(key.code) ?? code);
  }
}

/**
 * Windows reports AltGr as Ctrl and Alt.
 * @param {KeyboardEvent} key
 */
function flagsOf(key) {
  const chord = (key.ctrlKey ? EventFlag.control : 0) | (key.altKey ? EventFlag.alt : 0);
  return (key.shiftKey ? EventFlag.shift : 0) | (key.getModifierState("AltGraph") ? 0 : chord);
}
