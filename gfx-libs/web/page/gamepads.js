// Reads the gamepads that the browser sees.

import { BUTTONS } from "./protocol.js";

/** @typedef {import("./protocol.js").PadState} PadState */

/** These are the buttons of the Gamepad API's standard layout. The two triggers go as axes. */
const STANDARD =
  "a b x y leftShoulder rightShoulder - - back start leftStick rightStick up down left right guide".split(
    " ",
  );
const POLL_MS = 8;
/** An axis has this many steps to each side, so that a trembling stick does not send all the time. */
const STEPS = 64;
const AXIS_MAX = 32767;

/**
 * @param {number} buttons
 * @returns {PadState}
 */
export function pressing(buttons) {
  return {
    buttons,
    axes: [
      [0, 0],
      [0, 0],
      [0, 0],
      [0, 0],
    ],
  };
}

/**
 * Calls `onChange` with a gamepad's index and state. The state is `undefined` once the gamepad is unplugged.
 * @param {(index: number, state: PadState | undefined) => void} onChange
 */
export function followGamepads(onChange) {
  /** @type {(string | undefined)[]} */
  const known = [];
  /** @type {number | undefined} */
  let timer;

  function poll() {
    const gamepads = navigator.getGamepads();
    for (let index = 0; index < Math.max(gamepads.length, known.length); index++) {
      const gamepad = gamepads[index];
      const state = gamepad ? stateOf(gamepad) : undefined;
      if (JSON.stringify(state) !== known[index]) onChange(index, state);
      known[index] = JSON.stringify(state);
    }
  }

  addEventListener("gamepadconnected", () => (timer ??= setInterval(poll, POLL_MS)));
}

/**
 * @param {Gamepad} gamepad
 * @returns {PadState}
 */
function stateOf({ buttons, axes }) {
  const tilt = (value = 0) =>
    Math.trunc((Math.round(Math.max(-1, Math.min(1, value)) * STEPS) * AXIS_MAX) / STEPS);
  return {
    buttons: STANDARD.reduce(
      (bits, name, index) => bits | (buttons[index]?.pressed ? (BUTTONS[name] ?? 0) : 0),
      0,
    ),
    axes: [
      [tilt(axes[0]), tilt(axes[1])],
      [tilt(axes[2]), tilt(axes[3])],
      [tilt(buttons[6]?.value), 0],
      [tilt(buttons[7]?.value), 0],
    ],
  };
}
