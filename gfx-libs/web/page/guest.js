// The page of a friend who watches, and may ask for a pad.

import { showCard } from "./card.js";
import { barButton, element } from "./dom.js";
import { GuestPad } from "./guest-pad.js";
import { GuestFlag, newIdentity } from "./protocol.js";
import { hasTouchScreen, showTouchPad } from "./touch-pad.js";

export class Guest {
  #send;
  #pad;
  #onViewChange;
  #player = 0;
  #isAsking = false;
  #ask = barButton("ask", () => this.#send({ wantsPad: !this.#player && !this.#isAsking }));
  #padOnly = barButton("pad-only", () => this.#showOnlyPad(!this.isPadOnly));

  /**
   * @param {import("./protocol.js").Send} send
   * @param {() => void} onViewChange It is called when the picture is hidden or shown.
   */
  constructor(send, onViewChange) {
    this.#send = send;
    this.#pad = new GuestPad(send);
    this.#onViewChange = onViewChange;
  }

  get isPadOnly() {
    return this.#padOnly.ariaPressed === "true";
  }

  /**
   * @param {number} player Zero means that the guest only watches.
   * @param {number} flags
   */
  follow(player, flags) {
    this.#player = player;
    this.#isAsking = Boolean(flags & GuestFlag.asking);
    const isRefused = flags & GuestFlag.refused;
    const waiting = this.#isAsking ? "Asking the host…" : isRefused ? "No pad for now" : "Watching";
    element("status", HTMLElement).textContent = player ? `Player ${player}` : waiting;
    this.#ask.textContent = player ? "Give back" : this.#isAsking ? "Cancel" : "Ask for a pad";
    this.#ask.hidden = !player && !(flags & (GuestFlag.mayAsk | GuestFlag.asking));
    this.#ask.classList.toggle("primary", Boolean(flags & GuestFlag.mayAsk));
    this.#ask.blur();
    this.#padOnly.hidden = element("hint", HTMLElement).hidden = !player;
    element("idle", HTMLElement).hidden = !(flags & GuestFlag.idle);
    document.body.classList.toggle("plays", player > 0 && !(flags & GuestFlag.idle));
    this.#pad.setInUse(player > 0);
    this.#showOnlyPad(this.isPadOnly && player > 0);
  }

  /** @param {boolean} isPadOnly */
  #showOnlyPad(isPadOnly) {
    this.#padOnly.ariaPressed = String(isPadOnly);
    document.body.classList.toggle("pad-only", isPadOnly);
    showTouchPad(this.#player > 0 && (hasTouchScreen || isPadOnly));
    this.#onViewChange();
  }
}

/**
 * A page that is reloaded joins again without asking. Who it was is in the tab's history, which needs no permission.
 * @param {(identity: import("./protocol.js").Identity) => void} join
 */
export function askForName(join) {
  if (history.state) return join(history.state);
  showCard("You are invited", "Watch the game, and ask for a pad to play along.", {
    label: "Join",
    name: "",
    run(name) {
      history.replaceState(newIdentity(name), "");
      join(history.state);
    },
  });
}
