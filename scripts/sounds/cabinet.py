"""The sounds that the core and every game share, as `arcade:NAME.wav`.

The pitched ones keep to the menu tune's key, F major, so that they fit over it.
"""

from dataclasses import replace

from menu_tune import TUNE
from synth import BELL, LEAD, NOISE, PULSE, TRIANGLE, mix, write

TICK = replace(BELL, decay=0.025, release=0.015)
THUMP = replace(TRIANGLE, decay=0.1, sustain=0)
CHORD = replace(BELL, decay=0.35, release=0.1)
FANFARE = replace(LEAD, decay=0.4, sustain=0.25, release=0.04)

SOUNDS = {
    "menu": TUNE.quieter(5),
    "move": TICK.play("C6").quieter(4),
    "select": BELL.play("F5 A5 C6:3", step=0.05),
    "back": BELL.play("C5 F4:2.5").quieter(1),
    "count": PULSE.play("C5:2.5").quieter(1),
    "go": CHORD.play("F5+C6:8"),
    "pause": BELL.play("C6 A5 F5:3", step=0.07).echo(0.1, repeats=1).quieter(1),
    "record": mix(
        FANFARE.play("C5 F5 A5 C6:2 A5 Bb5:2 F5 D6:2 E6 F6:9", step=0.09),
        CHORD.play("-:3 F5+A5:3 D5+F5:3 G5+Bb5:3 A5+C6:9", step=0.09).gain(0.35),
        TRIANGLE.play("F3:3 A3:3 Bb3:3 C4:3 F3:9", step=0.09).gain(0.5),
        TICK.play("-:26 F6 A6 C7 A6 C7 F7:2", step=0.045).gain(0.25),
    ).echo(0.135, feedback=0.2),
    "coin": BELL.play("A5 C6 A6:6", step=0.035).quieter(1),
    "jump": PULSE.play("F4>C5>F5:3").quieter(1),
    "shoot": mix(
        replace(PULSE, duty=0.25, decay=0.06, sustain=0).play("A6>F4:2.5"),
        NOISE.play("C8>C6").gain(0.3),
    ),
    "hit": mix(NOISE.play("C7>C5:2"), THUMP.play("F4>F2:2.5")).drive(2),
    "explosion": mix(
        replace(NOISE, decay=0.25, release=0.25).play("C7>C4>C3:15"),
        THUMP.play("F3>F1:7"),
    ).drive(),
    "win": mix(
        FANFARE.play("F5 G5 A5 C6:2 G5 A5+C6:6", step=0.08),
        TRIANGLE.play("F3:3 C4:3 F3:6", step=0.08).gain(0.6),
    ).echo(0.12, feedback=0.2),
    "lose": mix(
        FANFARE.play("A4:2 F4 G4:2 E4 D4:3 D4>A3:4", step=0.1),
        TRIANGLE.play("D3:3 A2:3 D3:3 D3>A2:4", step=0.1).gain(0.6),
    ),
}

if __name__ == "__main__":
    write("sounds", SOUNDS)
