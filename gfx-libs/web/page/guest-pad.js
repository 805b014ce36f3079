// Joins a guest's keys, touches and gamepads into the one pad that the host has given them.

import { followGamepads, pressing } from "./gamepads.js";
import { BUTTONS } from "./protocol.js";
import { followTouchPad } from "./touch-pad.js";

/** @typedef {import("./protocol.js").PadState} PadState */

/** @type {Record<string, string>} These are the arcade's usual keys for both players, by their places. */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  Space: "a",
  KeyF: "a",
  KeyX: "b",
  KeyG: "b",
  KeyC: "x",
  KeyV: "y",
  PageUp: "leftShoulder",
  PageDown: "rightShoulder",
  Enter: "start",
  Tab: "back",
};

export class GuestPad {
  #send;
  #isInUse = false;
  /** @type {Map<string, PadState>} This has what each key, gamepad and the touch pad holds. */
  #sources = new Map();

  /** @param {import("./protocol.js").Send} send */
  constructor(send) {
    this.#send = send;
    followTouchPad((buttons) => this.#set("touch", pressing(buttons)));
    followGamepads((index, state) => this.#set(`gamepad ${index}`, state));
    addEventListener("keydown", (key) => {
      const button = BUTTONS[KEYS[key.code] ?? ""];
      if (!button || !this.#isInUse || key.ctrlKey || key.altKey || key.metaKey) return;
      key.preventDefault();
      // A repeat is sent too, in case the lib has released the key during a silence.
      this.#set(key.code, pressing(button));
    });
    addEventListener("keyup", ({ code }) => code in KEYS && this.#set(code, undefined));
    addEventListener("blur", () =>
      Object.keys(KEYS).forEach((code) => this.#sources.has(code) && this.#set(code, undefined)),
    );
  }

  /** @param {boolean} isInUse */
  setInUse(isInUse) {
    this.#isInUse = isInUse;
    this.#report();
  }

  /**
   * @param {string} source
   * @param {PadState | undefined} state
   */
  #set(source, state) {
    if (state) this.#sources.set(source, state);
    else this.#sources.delete(source);
    this.#report();
  }

  #report() {
    const joined = pressing(0);
    for (const { buttons, axes } of this.#sources.values()) {
      joined.buttons |= buttons;
      axes.forEach((axis, index) => {
        if (Math.hypot(...axis) > Math.hypot(...(joined.axes[index] ?? []))) joined.axes[index] = axis;
      });
    }
    if (this.#isInUse) this.#send({ pad: { device: 0, ...joined } });
  }
}
