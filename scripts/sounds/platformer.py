"""The tune of the platformer template: eight bouncing bars in G major."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, SINE, TRIANGLE, mix, write

EIGHTH = 30 / 140  # At 140 beats a minute, a whole number of samples.
BARS = 8

MELODY = """
    D5 - G5 D5 B4 D5 - G4 | A4 C5 E5:2 - D5 C5 A4 | B4 - E5 B4 G4 B4 - E4 | F#4 A4 D5:3 -:3
    E5 - G5 E5 C5 E5 - G5 | A5:2 G5 D5 - B4 D5:2 | C5 E5 - A4 F#5 - E5 F#5 | G5:3 D5 G4 -:3
"""
BASS = """
    G2 - D3 - G2 G2 D3 - | A2 - E3 - A2 A2 E3 - | E2 - B2 - E2 E2 B2 - | D2 - A2 - D3 C3 B2 A2
    C3 - G2 - C3 C3 G2 - | B2 - G2 - B2 B2 D3 - | A2 - E3 - D3 - D2 - | G2 - D3 - G2 D2 E2 F#2
"""
CHORDS = ["G3+B3+D4", "A3+C4+E4", "G3+B3+E4", "F#3+A3+D4", "G3+C4+E4", "G3+B3+D4", "A3+C4+F#4", "G3+B3+D4"]
OFFBEATS = " ".join(f"- {chord} " * 4 for chord in CHORDS)

WHISTLE = replace(LEAD, brightness=1_800, decay=0.12, sustain=0.35)

TUNE = mix(
    WHISTLE.play(MELODY, EIGHTH).echo(1.5 * EIGHTH, feedback=0.18),
    replace(TRIANGLE, decay=0.1, sustain=0.4).play(BASS, EIGHTH).gain(0.7),
    replace(BELL, brightness=1_200, decay=0.06).play(OFFBEATS, EIGHTH).gain(0.2),
    replace(SINE, decay=0.05, sustain=0).play("A2>F1 -:3 " * 2 * BARS, EIGHTH).gain(0.4),
    replace(NOISE, decay=0.04).play("-:2 C7 - " * 2 * BARS, EIGHTH).gain(0.22),
).loop(BARS * 8 * EIGHTH)

if __name__ == "__main__":
    write("arcade-core/templates/platformer/assets/music", {"tune": TUNE.quieter(6)})
