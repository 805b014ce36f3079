"""Muncher's sounds: a frog in a haunted garden, in D minor."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, chain, mix, write

DROP = replace(SINE, decay=0.04, sustain=0, release=0.015)
PLUCK = replace(TRIANGLE, decay=0.12, sustain=0.1)
CROAK = replace(PULSE, duty=0.125, brightness=1_500, vibrato=2.5, vibrato_hz=32)
WAIL = replace(SINE, attack=0.06, release=0.12, vibrato=0.5, vibrato_hz=7)
DRONE = replace(TRIANGLE, attack=0.3, sustain=1, release=0.3, vibrato=0.15)
WING = replace(NOISE, decay=0.02, release=0.01)

SOUNDS = {
    "pellet": DROP.play("D5>A5", step=0.06).quieter(5),
    "power": mix(
        PULSE.play("D4>D5:2 F4>F5:2 A4>A5:2", step=0.04).gain(0.6),
        BELL.play("-:6 D6+A6:8", step=0.04),
    ).echo(0.09),
    "gulp": chain(DROP.play("A5>A3:1.5"), CROAK.play("D4>D5:2.5").gain(0.7)),
    "warning": BELL.play("A6 Eb6:2", step=0.05).quieter(4),
    "revive": WAIL.play("A4>F5>D5:6").quieter(8),
    "ripe": BELL.play("A5 - E6:4", step=0.05).echo(0.12).quieter(4),
    "fruit": mix(
        WING.play("C7 C6", step=0.04).gain(0.5),
        BELL.play("- F5 C6 A5 F6:4", step=0.045),
    ),
    "tunnel": replace(NOISE, attack=0.08).play("C5>C7>C6:4").quieter(9),
    "extra_life": BELL.play("D6 A5 D6 F#6 - E6 A6:5", step=0.07).echo(0.14),
    "faint": chain(
        mix(NOISE.play("C6>C4:3"), PLUCK.play("D4>D2:3")).drive(2).gain(0.7),
        CROAK.play("-:2 A3:2 - F3:2 - E3>A2:5", step=0.06),
        DROP.play("-:2 D4>D6:2", step=0.05),
    ),
    "ready": mix(
        LEAD.play("D5 - A4 C5 D5:3", step=0.09),
        PLUCK.play("D3:2 A2:2 D3:3", step=0.09),
    ).quieter(2),
    "clear": mix(
        LEAD.play("A4 D5 F5 E5:2 C5 G5:2 E5 F#5+A5:6", step=0.085),
        PLUCK.play("D3:3 C3:3 A2:3 D3:6", step=0.085),
    ).echo(0.13, feedback=0.2),
    "hum": mix(
        PLUCK.play("D3 - A3 F3 | D3 - Bb3 A3 | C3 - G3 E3 | C#3 - A3 E3", step=0.2),
        DRONE.play("D4:8 E4:8", step=0.2).gain(0.2),
    )
    .loop(3.2)
    .quieter(9),
    "flutter": mix(
        PLUCK.play("F4 C5 A4 D5 | G4 D5 Bb4 E5", step=0.1),
        WING.play("C7 C6 " * 8, step=0.05).gain(0.2),
    )
    .loop(0.8)
    .quieter(9),
}

if __name__ == "__main__":
    write("games/muncher/assets/sounds", SOUNDS)
