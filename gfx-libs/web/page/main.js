// Joins the connection to the picture, the sound and the controls.

import { hideCard, showCard } from "./card.js";
import { Connection } from "./connection.js";
import { barButton } from "./dom.js";
import { askForName, Guest } from "./guest.js";
import { Owner } from "./owner.js";
import { Picture } from "./picture.js";
import { Goodbye, Kind, PictureFlag } from "./protocol.js";
import { keepAwake, toggleFullscreen } from "./screen.js";
import { Speaker } from "./speaker.js";

/** A short gap passes with no card. */
const FAILURES_UNMENTIONED = 1;
const FAILURES_BEFORE_ADVICE = 3;

const isOwner = document.body.dataset["role"] === "owner";
const connection = new Connection({ receive, lost, dismissed });
const picture = new Picture();
const mute = barButton("mute", toggleMute);
const speaker = new Speaker((waitsForGesture) => mute.classList.toggle("waits", waitsForGesture));
const owner = isOwner ? new Owner(connection.send, picture) : undefined;
const guest = isOwner ? undefined : new Guest(connection.send, sendWants);
let hasConnected = false;

/** @param {Partial<import("./protocol.js").Identity>} [identity] */
function connect(identity) {
  showCard("Connecting", "One moment…");
  connection.open(identity);
}

/** @param {Uint8Array<ArrayBuffer>} message */
async function receive(message) {
  const [kind, first = 0, second = 0] = message;
  if (kind === Kind.welcome) {
    hasConnected = true;
    hideCard();
    owner?.welcome(Boolean(first));
    sendWants();
  } else if (kind === Kind.picture) {
    await picture.show(message);
    owner?.followFlags(picture.flags);
  } else if (kind === Kind.sound) {
    speaker.play(message);
  } else if (kind === Kind.status) {
    guest?.follow(first, second);
  }
  keepAwake(Boolean(picture.flags & PictureFlag.keepAwake));
}

/** @param {number} failures */
function lost(failures) {
  keepAwake(false);
  if (!hasConnected && failures > FAILURES_BEFORE_ADVICE) {
    const option = `--lib-option ${isOwner ? "url" : "share-url"}=${location.origin}${location.pathname}`;
    showCard("No answer", `The arcade may have closed. Behind a proxy it needs WebSockets, and ${option}`);
  } else if (hasConnected && failures > FAILURES_UNMENTIONED) {
    showCard(
      "Reconnecting",
      isOwner ? "The connection is lost. Your game waits." : "The connection is lost.",
    );
  }
}

/** @param {number} code */
function dismissed(code) {
  const again = (/** @type {string} */ label) => ({ label, run: () => connect({ insists: true }) });
  keepAwake(false);
  if (code === Goodbye.wrongSecret) {
    showCard(
      "This link does not work",
      "It is cut short, or from an earlier time. Each start makes a new one.",
    );
  } else if (code === Goodbye.ended) {
    showCard(isOwner ? "The arcade has closed" : "The invitation has ended", "You can close this page.");
  } else if (code === Goodbye.replaced) {
    showCard("Open in another page", "Only one page at a time can have this place.", again("Play here"));
  } else if (code === Goodbye.full) {
    showCard("The arcade is full", "There is room again when someone leaves.", again("Try again"));
  } else {
    showCard("Disconnected", "This page has sent more than the arcade takes.", again("Connect again"));
  }
}

function isReloaded() {
  return performance
    .getEntriesByType("navigation")
    .some((entry) => "type" in entry && entry.type === "reload");
}

function toggleMute() {
  // The first click only allows the sound.
  mute.ariaPressed = String(mute.ariaPressed !== "true" && !mute.classList.contains("waits"));
  sendWants();
}

/** A phone that is only a pad is near the host's screen, and would echo it. */
function sendWants() {
  const watches = !guest?.isPadOnly;
  connection.send({ wants: { picture: watches, sound: watches && mute.ariaPressed !== "true" } });
}

barButton("fullscreen", toggleFullscreen).hidden = !document.fullscreenEnabled;
// A new link to the same port differs only in its fragment.
addEventListener("hashchange", () => location.reload());
if (!location.hash) dismissed(Goodbye.wrongSecret);
else if (isOwner) connect({ insists: isReloaded() });
else askForName(connect);
