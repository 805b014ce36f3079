"""The sounds of Paddles: hollow knocks and glassy bells, in F major like the cabinet's own."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, mix, write

KNOCK = replace(PULSE, brightness=1_400, attack=0.001, decay=0.025, sustain=0, release=0.01)
CLICK = replace(NOISE, attack=0.001, decay=0.008, release=0.005)
WHIRR = replace(SINE, attack=0.02, decay=0.15, sustain=0, vibrato=1.5, vibrato_hz=28)
WHOOSH = replace(NOISE, attack=0.04, decay=0.08, release=0.04)
SPRING = replace(TRIANGLE, decay=0.09, sustain=0, vibrato=2.5, vibrato_hz=22)
THUMP = replace(TRIANGLE, decay=0.08, sustain=0)
CROWD = replace(NOISE, attack=0.25, decay=0.6, release=0.4)
HORN = replace(LEAD, brightness=2_400, release=0.03)

RETURN = mix(KNOCK.play("F4", step=0.09), CLICK.play("F7", step=0.02).gain(0.4))

SOUNDS = {
    "serve": mix(KNOCK.play("C4 F4>C5:2", step=0.045), CLICK.play("C7", step=0.02).gain(0.3)).quieter(3),
    "return": RETURN.quieter(2),
    "curve": mix(RETURN, WHIRR.play("F5>C6>A5", step=0.3).gain(0.45)).quieter(2),
    "swing": WHOOSH.play("C6>C8", step=0.14).quieter(11),
    "smash": mix(
        mix(THUMP.play("F4>F2:3"), NOISE.play("C8>C5:3").gain(0.7)).drive(2.5),
        PULSE.play("F6>F4:4").gain(0.3),
    ),
    "wall": KNOCK.play("C4", step=0.06).quieter(7),
    "bumper": mix(SPRING.play("C4>C5:4"), BELL.play("C6:3").gain(0.35)).quieter(2),
    "star-appears": BELL.play("-:3 A6 F6 C7:4", step=0.04).echo(0.1).quieter(8),
    "star-taken": BELL.play("F5 A5 C6 F6 A6 C7:4", step=0.035).echo(0.08).quieter(2),
    "point-won": mix(HORN.play("C5 F5 A5:4", step=0.07), CROWD.play("C7>F7", step=0.7).gain(0.18)).quieter(1),
    "point-lost": mix(THUMP.play("C3>F2:4"), HORN.play("Ab4:2 E4>C4:4", step=0.07).gain(0.6)).quieter(2),
    "ready": HORN.play("F4 - F4 C5:4", step=0.07).quieter(4),
    "extra-life": BELL.play("-:8 C6 F6 C6 F6 A6 F6+C7:5", step=0.06).echo(0.12).quieter(1),
    "set-won": mix(
        HORN.play("C5 F5 A5 C6:2 A5 C6 F6:6", step=0.08),
        TRIANGLE.play("F3:3 A3:3 C4 F4:6", step=0.08).gain(0.6),
        CROWD.play("C7>G7>C7", step=1.4).gain(0.2),
    ),
    "set-lost": mix(
        HORN.play("C5:2 Ab4:2 G4:2 F4>Db4:7", step=0.09),
        TRIANGLE.play("F3:4 C3:2 Db3>Bb2:7", step=0.09).gain(0.7),
    ),
    "champion": mix(
        HORN.play("C5 C5 C5 F5:3 | D5 F5 Bb5 D6:3 | C6 Bb5 G5 F6:7", step=0.08),
        BELL.play("-:3 A4+C5:3 | Bb4+D5:6 | C5+E5:3 F5+A5+C6:7", step=0.08).gain(0.35),
        TRIANGLE.play("F3:6 | Bb3:6 | C4:3 F3:7", step=0.08).gain(0.6),
        CROWD.play("C7>A7>C7", step=1.2).gain(0.2).delay(0.7),
    ),
}

if __name__ == "__main__":
    write("games/paddles/assets/sounds", SOUNDS)
