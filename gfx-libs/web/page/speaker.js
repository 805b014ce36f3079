// Plays the sound. `src/sound.rs` has the format.

const SAMPLE_RATE = 24000;
/** A block may come this many seconds late without a gap. */
const LEAD = 0.07;
/** Sound that would be heard later than this is dropped. */
const MAX_LEAD = 0.25;

/** This has the sample of each byte in G.711's µ-law. */
const SAMPLES = Float32Array.from({ length: 256 }, (_, byte) => {
  const [isNegative, exponent, mantissa] = [~byte & 0x80, (~byte >> 4) & 7, ~byte & 15];
  return ((((mantissa * 8 + 132) << exponent) - 132) / 32768) * (isNegative ? -1 : 1);
});

export class Speaker {
  // At the sound's own rate, one block meets the next without a click.
  #context = new AudioContext({ sampleRate: SAMPLE_RATE });
  /** The next block starts at this frame of the context. */
  #nextFrame = 0;

  /** @param {(waitsForGesture: boolean) => void} onChange */
  constructor(onChange) {
    // A browser allows sound only once the user has done something.
    for (const kind of ["keydown", "pointerup"])
      addEventListener(kind, () => void this.#context.resume(), true);
    this.#context.onstatechange = () => onChange(this.waitsForGesture);
    onChange(this.waitsForGesture);
  }

  get waitsForGesture() {
    return this.#context.state !== "running";
  }

  /** @param {Uint8Array} message */
  play(message) {
    const [channels = 1, bytes, now] = [message[1], message.subarray(2), this.#context.currentTime];
    if (this.waitsForGesture || this.#nextFrame > (now + MAX_LEAD) * SAMPLE_RATE) return;
    const buffer = this.#context.createBuffer(channels, bytes.length / channels, SAMPLE_RATE);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffer.getChannelData(channel);
      samples.set(samples.map((_, frame) => SAMPLES[bytes[frame * channels + channel] ?? 0] ?? 0));
    }
    if (this.#nextFrame <= now * SAMPLE_RATE) this.#nextFrame = Math.round((now + LEAD) * SAMPLE_RATE);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#nextFrame / SAMPLE_RATE);
    this.#nextFrame += buffer.length;
  }
}
