// The canvas. It holds the frame's exact pixels, and is fitted to the window. `src/picture.rs` has the format.

import { element } from "./dom.js";
import { PictureFlag } from "./protocol.js";

const HEADER_BYTES = 10;
const NEW_COLOR = 255;

export class Picture {
  canvas = element("picture", HTMLCanvasElement);
  /** These are the `PictureFlag`s of the last frame. */
  flags = 0;
  #stage = element("stage", HTMLElement);
  #context = this.canvas.getContext("2d", { alpha: false });
  #image = new ImageData(this.canvas.width, this.canvas.height);
  #aspect = 1;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  async show(message) {
    const header = new DataView(message.buffer);
    const packed = new Response(message.subarray(HEADER_BYTES)).body;
    const runs = await new Response(packed?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
    const [flags, width, height] = [header.getUint8(1), header.getUint16(2, true), header.getUint16(4, true)];
    const aspect = header.getFloat32(6, true);
    const isResized = width !== this.#image.width || height !== this.#image.height;
    if (isResized) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    if (isResized || flags !== this.flags || aspect !== this.#aspect) {
      [this.flags, this.#aspect] = [flags, aspect];
      this.#fit();
    }
    paint(new DataView(runs), this.#image);
    this.#context?.putImageData(this.#image, 0, 0);
  }

  /**
   * Returns the frame's pixel under the pointer.
   * @param {MouseEvent} event
   */
  pixelAt({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - left) / width) * this.canvas.width),
      y: Math.floor(((clientY - top) / height) * this.canvas.height),
    };
  }

  /** The edges go on the device's own pixels, since half a pixel would blur the whole picture. */
  #fit() {
    const room = this.#stage.getBoundingClientRect();
    const [width, height] = [this.#image.width * this.#aspect, this.#image.height];
    const most = Math.min(room.width / width, room.height / height) * devicePixelRatio;
    const scale = this.flags & PictureFlag.wholeScale && most >= 1 ? Math.floor(most) : most;
    const inCss = (/** @type {number} */ pixels) => `${Math.round(pixels) / devicePixelRatio}px`;
    Object.assign(this.canvas.style, {
      width: inCss(width * scale),
      height: inCss(height * scale),
      left: inCss((room.width * devicePixelRatio - width * scale) / 2),
      top: inCss((room.height * devicePixelRatio - height * scale) / 2),
    });
    this.canvas.classList.toggle("shrunk", scale < 1);
  }
}

/**
 * @param {DataView} runs
 * @param {ImageData} image
 */
function paint(runs, image) {
  const pixels = new Uint32Array(image.data.buffer);
  // The last entry holds a colour for which no number is left.
  const colors = new Uint32Array(NEW_COLOR + 1);
  const channels = new Uint8Array(colors.buffer).fill(255);
  let colorCount = 0;
  for (let at = 0; at < runs.byteLength;) {
    const [left = 0, top = 0, width = 0, height = 0] = [0, 2, 4, 6].map((field) =>
      runs.getUint16(at + field, true),
    );
    at += 8;
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        let number = runs.getUint8(at++);
        if (number === NEW_COLOR) {
          number = Math.min(colorCount++, NEW_COLOR);
          for (let channel = 0; channel < 3; channel++) channels[4 * number + channel] = runs.getUint8(at++);
        }
        pixels[y * image.width + x] = colors[number] ?? 0;
      }
    }
  }
}
