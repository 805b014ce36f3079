// The page of the player who works the arcade.

import { barButton, element } from "./dom.js";
import { followGamepads, pressing } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { followMouse } from "./mouse.js";
import { event, EventKind, PictureFlag } from "./protocol.js";
import { hasBrowserEndedFullscreen, setFullscreen } from "./screen.js";
import { followTouchPad, hasTouchScreen, showTouchPad } from "./touch-pad.js";

export class Owner {
  #send;
  #keyboard;
  /** @type {number | undefined} */
  #flags;

  /**
   * @param {import("./protocol.js").Send} send
   * @param {import("./picture.js").Picture} picture
   */
  constructor(send, picture) {
    this.#send = send;
    this.#keyboard = new Keyboard(send);
    followMouse(picture, send);
    followTouchPad((buttons) => send({ pad: { device: 0, ...pressing(buttons) } }));
    followGamepads((index, state) =>
      send(state ? { pad: { device: index + 1, ...state } } : { unplug: index + 1 }),
    );
    addEventListener("focus", () => send(event(EventKind.focus, 1)));
    addEventListener("blur", () => send(event(EventKind.focus, 0)));
    document.addEventListener("visibilitychange", () =>
      send(event(EventKind.hidden, Number(document.hidden))),
    );
    for (const button of document.querySelectorAll("button")) {
      if (button.dataset["key"]) this.#keyboard.attach(button);
    }
    // The browser keeps the Esc that frees the pointer or ends fullscreen, and the player expects a pause.
    document.addEventListener("pointerlockchange", () => {
      if (!document.pointerLockElement && picture.flags & PictureFlag.captureMouse)
        send(event(EventKind.focus, 0));
    });
    document.addEventListener("fullscreenchange", () => {
      if (hasBrowserEndedFullscreen()) send(event(EventKind.focus, 0));
    });
    addKeysPanel();
    addTouchPadSwitch();
  }

  /** @param {boolean} isReturning A game that a lost page has paused waits for a press. */
  welcome(isReturning) {
    this.#send(event(EventKind.hidden, Number(document.hidden)));
    if (document.hasFocus() && !isReturning) this.#send(event(EventKind.focus, 1));
  }

  /** @param {number} flags These are the `PictureFlag`s of a frame. */
  followFlags(flags) {
    const changed = flags ^ (this.#flags ?? flags);
    this.#flags = flags;
    this.#keyboard.passesKeys = Boolean(flags & PictureFlag.passKeys);
    if (changed & PictureFlag.fullscreen) void setFullscreen(Boolean(flags & PictureFlag.fullscreen));
    if (!(flags & PictureFlag.captureMouse) && document.pointerLockElement) document.exitPointerLock();
  }
}

function addKeysPanel() {
  const panel = element("keys", HTMLElement);
  const show = (/** @type {boolean} */ isShown) => {
    panel.hidden = !isShown;
    button.ariaExpanded = String(isShown);
  };
  const button = barButton("show-keys", () => show(Boolean(panel.hidden)));
  for (const part of [panel, element("stage", HTMLElement)])
    part.addEventListener("click", () => show(false));
}

function addTouchPadSwitch() {
  const show = (/** @type {boolean} */ isShown) => {
    showTouchPad(isShown);
    button.ariaPressed = String(isShown);
  };
  const button = barButton("show-pad", () => show(button.ariaPressed !== "true"));
  button.hidden = navigator.maxTouchPoints === 0;
  show(hasTouchScreen);
}
