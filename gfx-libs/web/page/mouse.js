// The owner's mouse. A finger on the picture is the mouse too.

import { event, EventKind, PictureFlag } from "./protocol.js";

/** These are the bits of `PointerEvent.buttons`, in the order of the contract's codes. */
const BUTTON_BITS = [1, 2, 4];
/** A touchpad scrolls by pixels, and this many make a notch. */
const NOTCH_PIXELS = 50;

/**
 * @param {import("./picture.js").Picture} picture
 * @param {import("./protocol.js").Send} send
 */
export function followMouse(picture, send) {
  const { canvas } = picture;
  let [held, scrolled] = [0, 0];

  /** @param {PointerEvent} pointer */
  function follow(pointer) {
    if (!pointer.isPrimary) return;
    const at = picture.pixelAt(pointer);
    if (document.pointerLockElement === canvas) {
      send(
        event(EventKind.mouseDelta, 0, {
          x: Math.round(pointer.movementX),
          y: Math.round(pointer.movementY),
        }),
      );
    } else if (pointer.type !== "pointercancel") {
      send(event(EventKind.mouseMove, 0, at));
    }
    // A second button is reported only as a move.
    BUTTON_BITS.forEach((bit, code) => {
      if ((pointer.buttons ^ held) & bit)
        send(event(held & bit ? EventKind.mouseUp : EventKind.mouseDown, code, at));
    });
    held = pointer.buttons;
  }

  canvas.addEventListener("pointerdown", (pointer) => {
    if (!document.pointerLockElement) canvas.setPointerCapture(pointer.pointerId);
    if (picture.flags & PictureFlag.captureMouse && pointer.pointerType === "mouse")
      void canvas.requestPointerLock();
    follow(pointer);
  });
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerup", follow);
  canvas.addEventListener("pointercancel", follow);
  canvas.addEventListener("contextmenu", (menu) => menu.preventDefault());
  canvas.addEventListener(
    "wheel",
    (wheel) => {
      wheel.preventDefault();
      scrolled += wheel.deltaY * (wheel.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH_PIXELS);
      if (Math.abs(scrolled) < NOTCH_PIXELS) return;
      send(event(EventKind.wheel, 0, { y: Math.sign(scrolled) }));
      scrolled = 0;
    },
    { passive: false },
  );
}
