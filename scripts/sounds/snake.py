"""Snake's sounds: woody and round, in F major like the cabinet's own."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, mix, write

WOOD = replace(TRIANGLE, decay=0.02, sustain=0, release=0.01)
GULP = replace(SINE, decay=0.08, sustain=0.3, release=0.015)
CRUNCH = replace(NOISE, decay=0.02, release=0.01)
HISS = replace(NOISE, attack=0.05, decay=0.3, release=0.15)
THUD = replace(TRIANGLE, decay=0.1, sustain=0)
PIPE = replace(LEAD, duty=0.5, brightness=2_000, release=0.03)
DIZZY = replace(PULSE, duty=0.25, decay=0.4, sustain=0.1, vibrato=0.8, vibrato_hz=11)

SOUNDS = {
    "turn": WOOD.play("C5>F5", step=0.04).quieter(11),
    "eat": mix(
        CRUNCH.play("A7 F7", step=0.035).gain(0.4),
        GULP.play("C5>F4 A4>F5>C6:2", step=0.045),
    ).quieter(1),
    "bonus-appears": BELL.play("-:3 C6 G6 D6 A6:4", step=0.05).echo(0.11).quieter(3),
    "bonus-eaten": mix(
        CRUNCH.play("A7 F7", step=0.035).gain(0.4),
        BELL.play("F5 C6 A5 F6 C6 A6+C7:5", step=0.045),
    ).echo(0.09, feedback=0.25),
    "bonus-spoils": GULP.play("A5>G5 E5>D5 C5>F4:2", step=0.07).quieter(6),
    "level-up": mix(
        CRUNCH.play("A7 F7", step=0.035).gain(0.4),
        PIPE.play("F5 G5 F5 A5 G5 C6:2 F6:4", step=0.06),
        TRIANGLE.play("F3:3 C4:4 F4:4", step=0.06).gain(0.5),
    ),
    "death": mix(
        mix(THUD.play("C4>C2:3"), NOISE.play("C6>C4:2").gain(0.6)).drive(2),
        DIZZY.play("A5>D5>D4:11").gain(0.5).delay(0.14),
        HISS.play("C8>C7:9").gain(0.12).delay(0.35),
    ),
    "ready": PIPE.play("C5 - D5 C5 F5:3", step=0.07).quieter(4),
    "bump": mix(THUD.play("F3>F2", step=0.09), CRUNCH.play("C5", step=0.04).gain(0.3)).quieter(7),
    "clock": WOOD.play("C6 - G5", step=0.05).quieter(5),
    "time-up": mix(
        BELL.play("F6 E6 F6 E6 F6 E6", step=0.045).gain(0.6),
        DIZZY.play("C5:2 A4:2 F4>F3:7", step=0.08).gain(0.5).delay(0.27),
    ),
    "cleared": mix(
        PIPE.play("F5 A5 C6 A5 Bb5 D6 F6:5", step=0.075),
        TRIANGLE.play("F3:4 Bb3:2 F4:5", step=0.075).gain(0.6),
    ).echo(0.11, feedback=0.2),
    "extra-life": BELL.play("C6 F6 A6 C6 F6 A6 C7:4", step=0.06).echo(0.12).quieter(2),
    "win": mix(
        PIPE.play("F5 G5 F5 A5:2 C6 | Bb5 C6 Bb5 D6:2 E6 | F6:2 C6 A6:7", step=0.085),
        BELL.play("A4+C5:6 | D5+F5:6 | C5+F5+A5:10", step=0.085).gain(0.35),
        TRIANGLE.play("F3:3 A3:3 | Bb3:3 C4:3 | F3:10", step=0.085).gain(0.6),
    ).echo(0.13, feedback=0.2),
}

if __name__ == "__main__":
    write("games/snake/assets/sounds", SOUNDS)
