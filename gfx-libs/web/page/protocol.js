// What the page and the lib say to each other. `src/protocol.rs` is the other half.

/**
 * @typedef {{ name: string, page: string, insists?: boolean }} Identity The lib knows a tab again by `page`.
 * @typedef {[number, number]} Axis
 * @typedef {{ buttons: number, axes: [Axis, Axis, Axis, Axis] }} PadState
 * @typedef {{ ack: number }
 *   | { wants: { picture: boolean, sound: boolean } }
 *   | { pad: PadState & { device: number } }
 *   | { unplug: number }
 *   | { wantsPad: boolean }
 *   | { event: [kind: number, code: number, flags: number, x: number, y: number] }
 *   | { text: string }
 *   | { paste: string }} Outgoing
 * @typedef {(message: Outgoing) => void} Send
 */

/** The first byte of each message from the lib is one of these. */
export const Kind = { welcome: 0, picture: 1, sound: 2, status: 3 };

export const Goodbye = { wrongSecret: 4001, ended: 4002, replaced: 4003, full: 4004, unruly: 4005 };

export const PictureFlag = { fullscreen: 1, wholeScale: 2, keepAwake: 4, captureMouse: 8, passKeys: 16 };

export const GuestFlag = { mayAsk: 1, asking: 2, refused: 4, idle: 8 };

export const EventKind = {
  keyDown: 1,
  keyUp: 2,
  mouseMove: 4,
  mouseDown: 5,
  mouseUp: 6,
  wheel: 7,
  focus: 8,
  keyLabel: 16,
  hidden: 18,
  mouseDelta: 20,
};

export const EventFlag = { shift: 1, control: 2, alt: 4, repeat: 8 };

/** @type {Record<string, number>} Each of a gamepad's buttons has one bit. */
export const BUTTONS = Object.fromEntries(
  "a b x y back guide start leftStick rightStick leftShoulder rightShoulder up down left right"
    .split(" ")
    .map((name, bit) => [name, 1 << bit]),
);

/**
 * @param {string} name
 * @returns {Identity}
 */
export function newIdentity(name) {
  return { name, page: crypto.getRandomValues(new Uint32Array(4)).join() };
}

/**
 * @param {number} kind
 * @param {number} code
 * @param {{ flags?: number, x?: number, y?: number }} [rest]
 * @returns {Outgoing}
 */
export function event(kind, code, { flags = 0, x = 0, y = 0 } = {}) {
  return { event: [kind, code, flags, x, y] };
}
