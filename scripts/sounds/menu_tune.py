"""The menu tune, which `cabinet.py` writes: twelve bars in F major.

A phrase, its answer, then a calmer bridge that leads back. It plays for minutes
on end, so the voices are dark, the melody rests often and the drums stay low.
"""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, SINE, TRIANGLE, mix

EIGHTH = 30 / 126  # At 126 beats a minute, a whole number of samples.
BARS = 12

MELODY = """
    A4 C5 - F5:2 E5 C5:2 | D5:3 A4:3 -:2 | Bb4 D5 - F5:2 G5 F5 D5 | E5:3 C5:3 -:2
    A4 C5 - F5:2 G5 A5:2 | G5:3 E5:2 C5 -:2 | D5 F5 - D5 E5 G5 - E5 | F5:5 -:3
"""
BRIDGE = """
    - D5 F5 A5:3 G5 F5 | E5:3 C5:4 - | - Bb4 D5 F5:3 E5 D5 | C5:3 G4:3 -:2
"""
BASS = """
    F2:2 - F3 C3:2 F2 E2 | D2:2 - D3 A2:2 D3 A2 | Bb2:2 - Bb2 F2:2 Bb2 B2
    C3:2 - C3 G2:2 C3 E2 | F2:2 - F3 C3:2 F2 G2 | A2:2 - A2 E3:2 C3 A2
    Bb2:2 - Bb2 C3:2 - C3 | F2:2 - C3 F3:2 C3 A2
    Bb2:6 F2:2 | A2:6 E2:2 | G2:6 D3:2 | C3:3 C3 Bb2 A2 G2:2
"""
ARPEGGIO = """
    F3 C4 F4 A4 F4 C4 A4 F4 | F3 A3 D4 F4 D4 A3 F4 D4 | F3 Bb3 D4 F4 D4 Bb3 F4 D4
    G3 C4 E4 G4 E4 C4 G4 E4 | F3 C4 F4 A4 F4 C4 A4 F4 | A3 C4 E4 A4 E4 C4 A4 E4
    Bb3 D4 F4 D4 C4 E4 G4 E4 | A3 C4 F4 A4 C5 A4 F4 C4
    Bb3 D4 F4 A4 F4 D4 A4 F4 | A3 C4 E4 G4 E4 C4 G4 E4 | G3 Bb3 D4 F4 D4 Bb3 F4 D4
    G3 C4 F4 G4 E4 C4 G3 C4
"""
# The bridge is in half time, and a small fill announces the top.
KICK = "A2>F1 -:3 A2>F1 -:3 " * 8 + "A2>F1 -:7 " * 4
SNARE = "-:2 C7 -:3 C7 - " * 8 + "-:4 C7 -:3 " * 3 + "-:4 C7 - C7 A6:0.5 C7:0.5"
HAT = "- B8 " * 4 * BARS

SINGER = replace(LEAD, brightness=1_600, attack=0.01, decay=0.2, vibrato=0.12)
FLUTE = replace(SINGER, shape="triangle", brightness=5_000, attack=0.03)

TUNE = mix(
    mix(
        SINGER.play(MELODY, EIGHTH),
        FLUTE.play(BRIDGE, EIGHTH).delay(8 * 8 * EIGHTH).gain(0.8),
    ).echo(1.5 * EIGHTH, feedback=0.2),
    TRIANGLE.play(BASS, EIGHTH).gain(0.5),
    replace(BELL, brightness=1_200).play(ARPEGGIO, EIGHTH).gain(0.3),
    replace(SINE, decay=0.05, sustain=0).play(KICK, EIGHTH).gain(0.45),
    replace(NOISE, decay=0.045).play(SNARE, EIGHTH).gain(0.25),
    replace(NOISE, decay=0.015, seed=2).play(HAT, EIGHTH).gain(0.1),
).loop(BARS * 8 * EIGHTH)
