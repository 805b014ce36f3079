// The pad on a touch screen. Each finger counts by itself, and may slide from one button to the next.

import { element } from "./dom.js";
import { BUTTONS } from "./protocol.js";

/** The middle of the cross, up to this share of its width, presses nothing. */
const DEAD_ZONE = 0.08;
/** This is the sine of the angle at which a diagonal begins. Diagonals are narrow, since a maze has none. */
const DIAGONAL = 0.52;

const cross = element("cross", HTMLElement);

export const hasTouchScreen = matchMedia("(pointer: coarse)").matches;

/** @param {boolean} isShown */
export function showTouchPad(isShown) {
  document.body.classList.toggle("has-pad", isShown);
}

/** @param {(buttons: number) => void} onChange */
export function followTouchPad(onChange) {
  /** @type {Map<number, { isOnCross: boolean, buttons: number }>} */
  const fingers = new Map();
  let held = 0;

  function update() {
    const buttons = [...fingers.values()].reduce((bits, finger) => bits | finger.buttons, 0);
    if (buttons === held) return;
    if (buttons & ~held && "vibrate" in navigator) navigator.vibrate(8);
    held = buttons;
    for (const part of document.querySelectorAll("[data-button], [data-direction]")) {
      part.classList.toggle("down", Boolean(buttons & bitOf(part)));
    }
    onChange(buttons);
  }

  /** @param {PointerEvent} pointer */
  function move({ pointerId, clientX, clientY }) {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    const under = document.elementFromPoint(clientX, clientY)?.closest("[data-button]");
    finger.buttons = finger.isOnCross ? directionsAt(clientX, clientY) : bitOf(under);
    update();
  }

  for (const half of [element("pad-left", HTMLElement), element("pad-right", HTMLElement)]) {
    half.addEventListener("pointerdown", (pointer) => {
      // A thumb that lands beside the cross means the cross.
      const isOnButton = pointer.target instanceof Element && pointer.target.matches("[data-button]");
      fingers.set(pointer.pointerId, { isOnCross: half.contains(cross) && !isOnButton, buttons: 0 });
      half.setPointerCapture(pointer.pointerId);
      move(pointer);
    });
    half.addEventListener("pointermove", move);
    half.addEventListener("contextmenu", (menu) => menu.preventDefault());
  }
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(kind, ({ pointerId }) => fingers.delete(pointerId) && update());
  }
}

/** @param {Element | null | undefined} part */
function bitOf(part) {
  return BUTTONS[part?.getAttribute("data-button") ?? part?.getAttribute("data-direction") ?? ""] ?? 0;
}

/**
 * @param {number} clientX
 * @param {number} clientY
 */
function directionsAt(clientX, clientY) {
  const { left, top, width } = cross.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / width - 0.5];
  const reach = Math.hypot(x, y);
  const towards = Object.entries({ up: -y, down: y, left: -x, right: x });
  const pressed = towards.filter(([, part]) => reach > DEAD_ZONE && part > reach * DIAGONAL);
  return pressed.reduce((bits, [name]) => bits | (BUTTONS[name] ?? 0), 0);
}
