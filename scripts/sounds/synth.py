"""A small chip synthesiser: scores in, 22,050 Hz mono 16-bit WAV files out.

Each set of sounds is one recipe beside this file, and a recipe is a table of
names to sounds. Run it as `python3 scripts/sounds/NAME.py` and commit the WAVs
with it, so that building needs no Python. A rerun writes the same bytes.

    from synth import BELL, NOISE, PULSE, TRIANGLE, mix, write

    SOUNDS = {
        "eat": PULSE.play("C5 G5:2", step=0.04),
        "bonus": BELL.play("C5 E5 - C5+E5+G5:6"),
        "crash": mix(NOISE.play("C7>C3:8"), TRIANGLE.play("C3>C2:4").gain(0.5)),
    }

    if __name__ == "__main__":
        write("games/snake/assets", SOUNDS)

A score is words with spaces between them, each one step long unless it says:

    C4 F#5 Bb3    notes; A4 is 440 Hz; for noise, higher is brighter
    C4:3 C4:0.5   a length in steps
    C4>G5>C3      a slide
    C4+E4+G4      a chord
    -  -:4        a rest
    |             a bar line, for the eye only

Start from a preset at the end of this file and change it with
`dataclasses.replace(PULSE, duty=0.125)`, or build a `Voice`. Combine sounds with
`mix`, `chain` and the methods of `Sound`; `Sound.loop` makes music.

`write` gives every file the same peak, so `gain` only balances the parts of a
mix. For a sound that is heard all the time, end with `.quieter(6)`.
"""

import math
import random
import re
import struct
import wave
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

RATE = 22_050
PEAK_DB = -9.0  # Leaves room for several sounds at once.
ROOT = Path(__file__).resolve().parents[2]

_TOP_HZ = 9_000  # No overtone goes higher, so none folds back as aliasing.
_MAX_HARMONICS = 48
_TABLE_SIZE = 2_048
_FADE = RATE // 500  # 2 ms: hides a click, keeps an attack.

Shape = Literal["pulse", "triangle", "sine", "noise"]


@dataclass(frozen=True)
class Sound:
    """Samples, and what `write` needs to know to finish them."""

    samples: Sequence[float]
    peak_db: float = PEAK_DB
    loop_samples: int | None = None

    def gain(self, factor: float) -> "Sound":
        """Scale against the other parts of a mix."""
        return replace(self, samples=[s * factor for s in self.samples])

    def delay(self, seconds: float) -> "Sound":
        """Start later."""
        return replace(self, samples=[*[0.0] * _count(seconds), *self.samples])

    def echo(self, seconds: float, feedback: float = 0.3, repeats: int = 2) -> "Sound":
        """Add ever softer repeats."""
        taps = (self.delay(seconds * n).gain(feedback**n) for n in range(repeats + 1))
        return replace(self, samples=mix(*taps).samples)

    def drive(self, amount: float = 3) -> "Sound":
        """Round off the peaks, which gives noise more body at the same level."""
        return replace(self, samples=[math.tanh(s * amount) for s in self.samples])

    def quieter(self, decibels: float) -> "Sound":
        """Lower the file's peak. Apply it after `mix` and `chain`."""
        if decibels < 0:
            raise ValueError(f"a sound cannot peak above {PEAK_DB} dBFS")
        return replace(self, peak_db=self.peak_db - decibels)

    def loop(self, seconds: float) -> "Sound":
        """Repeat seamlessly at this length. Apply it after `mix` and `chain`."""
        if _count(seconds) <= 0:
            raise ValueError("a loop needs a length above zero")
        return replace(self, loop_samples=_count(seconds))


@dataclass(frozen=True)
class Voice:
    """A waveform and an envelope. Times are in seconds."""

    shape: Shape = "pulse"
    duty: float = 0.5  # Pulse only: 0.5 is hollow, 0.125 is nasal.
    brightness: float = 3_000  # Hz above which overtones fall away.
    attack: float = 0.003
    decay: float = 0.1  # Time to fall about two thirds of the way to `sustain`.
    sustain: float = 0.4
    release: float = 0.03  # Taken from the note's end, so lengths stay exact.
    vibrato: float = 0.0  # Depth in semitones.
    vibrato_hz: float = 5.5
    vibrato_onset: float = 0.0  # Time to reach full depth.
    seed: int = 1  # Noise only.

    def play(self, score: str, step: float = 0.06) -> Sound:
        """Render a score at `step` seconds a step."""
        noise = random.Random(self.seed)
        samples: list[float] = []
        steps = 0.0
        for chord, length in _parse(score):
            # Rounding the running total keeps the parts of a long tune in time.
            steps += length
            count = _count(steps * step) - len(samples)
            notes = (self._note(slide, count, noise) for slide in chord)
            samples += mix(Sound([0.0] * count), *notes).samples
        return Sound(samples)

    def _note(self, slide: list[int], count: int, noise: random.Random) -> Sound:
        pitches = [self._hertz(slide, i, count) for i in range(count)]
        raw = _noise(pitches, noise) if self.shape == "noise" else self._tone(pitches)
        return Sound([s * self._level(i, count) for i, s in enumerate(raw)])

    def _hertz(self, slide: list[int], index: int, count: int) -> float:
        time = index / RATE
        depth = self.vibrato * _ramp(time, self.vibrato_onset)
        key = _interpolate(slide, index / count * (len(slide) - 1))
        key += depth * math.sin(math.tau * self.vibrato_hz * time)
        return 440 * math.pow(2, (key - 69) / 12)

    def _level(self, index: int, count: int) -> float:
        time, left = index / RATE, (count - 1 - index) / RATE
        fall = math.exp(-time / self.decay) if self.decay > 0 else 0.0
        edges = _ramp(time, self.attack) * _ramp(left, self.release)
        return edges * (self.sustain + (1 - self.sustain) * fall)

    def _tone(self, pitches: list[float]) -> Iterator[float]:
        phase = 0.0
        for hertz in pitches:
            harmonics = max(1, min(_MAX_HARMONICS, int(_TOP_HZ / hertz)))
            knee = harmonics * self.brightness / _TOP_HZ
            table = _wavetable(self.shape, self.duty, harmonics, knee)
            yield _interpolate(table, phase * _TABLE_SIZE)
            phase = (phase + hertz / RATE) % 1


def mix(*sounds: Sound) -> Sound:
    """Play sounds together."""
    total = [0.0] * max((len(sound.samples) for sound in sounds), default=0)
    for sound in sounds:
        for i, sample in enumerate(sound.samples):
            total[i] += sample
    return Sound(total)


def chain(*sounds: Sound) -> Sound:
    """Play sounds one after another."""
    return Sound([sample for sound in sounds for sample in sound.samples])


def write(folder: str | Path, sounds: Mapping[str, Sound]) -> None:
    """Write each sound as NAME.wav into a folder, relative to the repository."""
    target = ROOT / folder
    target.mkdir(parents=True, exist_ok=True)
    for name, sound in sounds.items():
        if not any(sound.samples):
            raise ValueError(f"the sound {name!r} is silent")
        pcm = _master(sound)
        with wave.open(str(target / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            # Native order: `wave` swaps the bytes itself where it has to.
            file.writeframes(struct.pack(f"={len(pcm)}h", *pcm))
        print(f"{Path(folder, name)}.wav  {len(pcm) / RATE:.2f} s")


def _parse(score: str) -> Iterator[tuple[list[list[int]], float]]:
    """Yield each word as a chord of slides, and its length in steps."""
    for word in score.replace("|", " ").split():
        match = re.fullmatch(r"([^:]+)(?::(\d*\.?\d+))?", word)
        if not match:
            raise ValueError(f"{word!r} needs a length in steps, as in C4:2")
        notes = [] if match[1] == "-" else match[1].split("+")
        chord = [[_key(name) for name in note.split(">")] for note in notes]
        yield chord, float(match[2] or 1)


def _key(name: str) -> int:
    """The MIDI number of a note."""
    match = re.fullmatch(r"([A-G])([#b]?)([0-8])", name)
    if not match:
        raise ValueError(f"{name!r} is not a note from C0 to B8, such as F#5 or Bb3")
    accidental = {"#": 1, "b": -1, "": 0}[match[2]]
    return "C.D.EF.G.A.B".index(match[1]) + accidental + 12 * (int(match[3]) + 1)


@cache
def _wavetable(shape: Shape, duty: float, harmonics: int, knee: float) -> list[float]:
    """One cycle, summed from sines because a raw pulse would alias."""
    table = [0.0] * (_TABLE_SIZE + 1)
    for n in range(1, harmonics + 1):
        if shape == "pulse":
            weight = math.sin(math.pi * n * duty) / n
        elif shape == "triangle":
            weight = n % 2 / n**2
        else:
            weight = float(n == 1)
        weight /= 1 + ((n - 1) / knee) ** 2
        for i in range(len(table)):
            table[i] += weight * math.cos(math.tau * n * i / _TABLE_SIZE)
    return table


def _noise(pitches: list[float], noise: random.Random) -> Iterator[float]:
    """White noise through two low-pass poles that follow the pitch."""
    first = second = 0.0
    for hertz in pitches:
        pull = 1 - math.exp(-math.tau * hertz / RATE)
        first += pull * (2 * noise.random() - 1 - first)
        second += pull * (first - second)
        # Dark noise has less energy; make it up so that a sweep stays level.
        yield second * 1.5 / math.sqrt(pull)


def _master(sound: Sound) -> list[int]:
    """Remove the offset, finish the ends and scale to the peak."""
    if sound.loop_samples is None:
        samples = _fade(_high_pass([*sound.samples, *[0.0] * _FADE]))
    else:
        # What rings past the end, the filter included, sounds under the start.
        samples = [0.0] * sound.loop_samples
        for i, sample in enumerate(_high_pass([*sound.samples, *[0.0] * RATE])):
            samples[i % sound.loop_samples] += sample
    scale = 32_767 * math.pow(10, sound.peak_db / 20) / max(map(abs, samples))
    return [round(sample * scale) for sample in samples]


def _high_pass(samples: list[float]) -> list[float]:
    """Drop what lies under 30 Hz: it uses headroom and nobody hears it."""
    pull = 1 - math.exp(-math.tau * 30 / RATE)
    drift = 0.0
    filtered = []
    for sample in samples:
        drift += pull * (sample - drift)
        filtered.append(sample - drift)
    return filtered


def _fade(samples: list[float]) -> list[float]:
    last = len(samples) - 1
    return [s * _ramp(min(i, last - i), _FADE) for i, s in enumerate(samples)]


def _interpolate(points: Sequence[float], position: float) -> float:
    index = int(position)
    following = points[min(index + 1, len(points) - 1)]
    return points[index] + (following - points[index]) * (position - index)


def _ramp(elapsed: float, length: float) -> float:
    return 1.0 if elapsed >= length else elapsed / length


def _count(seconds: float) -> int:
    return round(seconds * RATE)


PULSE = Voice()
LEAD = Voice(duty=0.25, sustain=0.6, release=0.06, vibrato=0.2, vibrato_onset=0.3)
BELL = Voice(brightness=1_800, decay=0.12, sustain=0)
TRIANGLE = Voice("triangle", sustain=0.7)
SINE = Voice("sine", sustain=0.7)
NOISE = Voice("noise", decay=0.15, sustain=0, release=0.05)
