// The WebSocket to the arcade. It acknowledges what it has dealt with, and connects again when it is lost.

import { Goodbye, newIdentity } from "./protocol.js";

/** The lib holds pictures back when twice as much is on its way. */
const ACK_BYTES = 2048;
const ACK_MS = 100;
/** The lib releases the keys of a page that is silent for three of these. */
const HEARTBEAT_MS = 500;
/** A first picture may take long on a slow link, and nothing comes before it. */
const SILENCE_MS = 8000;
const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 3000;

/**
 * @typedef {object} Handlers
 * @property {(message: Uint8Array<ArrayBuffer>) => Promise<void> | void} receive
 * @property {(failures: number) => void} lost It will try again.
 * @property {(code: number) => void} dismissed It will not try again.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #identity = newIdentity("");
  #handlers;
  #failures = 0;
  #lastHeard = 0;
  #handled = 0;
  #unacknowledgedBytes = 0;
  #lastAck = 0;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    setInterval(() => this.#beat(), HEARTBEAT_MS);
  }

  /** @param {Partial<import("./protocol.js").Identity>} [changes] */
  open(changes) {
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    Object.assign(this.#identity, changes);
    this.#handled = 0;
    this.#lastHeard = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify({ secret: location.hash.slice(1), ...this.#identity }));
    socket.onclose = ({ code }) => this.#lose(socket, code);
    // Each picture builds on the one before, so they are dealt with in turn.
    let turn = Promise.resolve();
    socket.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ { data }) => {
      this.#lastHeard = performance.now();
      turn = turn
        .then(() => this.#handle(socket, data))
        .catch((error) => {
          reportError(error);
          this.#lose(socket, 0);
        });
    };
  }

  /** @type {import("./protocol.js").Send} */
  send = (message) => {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  };

  /**
   * @param {WebSocket} socket
   * @param {ArrayBuffer} data
   */
  async #handle(socket, data) {
    if (socket === this.#socket) await this.#handlers.receive(new Uint8Array(data));
    if (socket !== this.#socket) return;
    this.#failures = 0;
    this.#handled += 1;
    this.#unacknowledgedBytes += data.byteLength;
    if (this.#unacknowledgedBytes >= ACK_BYTES || performance.now() - this.#lastAck >= ACK_MS) {
      this.#unacknowledgedBytes = 0;
      this.#lastAck = performance.now();
      this.send({ ack: this.#handled });
    }
  }

  #beat() {
    if (this.#socket && performance.now() - this.#lastHeard > SILENCE_MS) this.#lose(this.#socket, 0);
    // An acknowledgement of nothing shows that the page is alive, and tells nothing false about the round trip.
    else if (performance.now() - this.#lastAck >= HEARTBEAT_MS) this.send({ ack: 0 });
  }

  /**
   * @param {WebSocket} socket
   * @param {number} code
   */
  #lose(socket, code) {
    if (socket !== this.#socket) return;
    this.#socket = undefined;
    socket.close();
    if (Object.values(Goodbye).includes(code)) return this.#handlers.dismissed(code);
    setTimeout(() => this.open(), Math.min(FIRST_RETRY_MS * 2 ** this.#failures, SLOWEST_RETRY_MS));
    this.#handlers.lost(++this.#failures);
  }
}
