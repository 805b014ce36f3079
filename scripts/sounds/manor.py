"""Manor's sounds: plucked strings, old wood and a music box, in D minor."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, chain, mix, write

PLUCK = replace(TRIANGLE, decay=0.07, sustain=0)
REED = replace(PULSE, duty=0.3, brightness=900, attack=0.02, decay=0.15, sustain=0.3)
MUSIC_BOX = replace(SINE, decay=0.3, sustain=0, release=0.05)
GONG = replace(BELL, brightness=700, decay=0.5, release=0.2)
WOOD = replace(PULSE, duty=0.06, brightness=2_200, attack=0.03, sustain=0.8, vibrato=2.5, vibrato_hz=31)
CLICK = replace(NOISE, decay=0.012, release=0.005)
CLOTH = replace(NOISE, attack=0.04, decay=0.08)
WAIL = replace(SINE, attack=0.5, sustain=1, release=0.5, vibrato=0.7)

SOUNDS = {
    "step": mix(PLUCK.play("D3>A2"), CLICK.play("C4").gain(0.3)).quieter(17),
    "creak": WOOD.play("G2>D3>C3:4 E3>A3:3").quieter(1),
    "door": mix(WOOD.play("-:0.6 A3>E4:2.5").gain(0.35), CLICK.play("C6")).quieter(9),
    "hide": CLOTH.play("C7>C5:3").quieter(9),
    "rattle": mix(CLICK.play("C7 A6 C7 A6"), PLUCK.play("D3 C#3 D3 C#3")).quieter(4),
    "unlock": chain(CLICK.play("C7 C6:2"), BELL.play("A5 D6:4").gain(0.6)).quieter(2),
    "key": BELL.play("D6 A6 F6 D7:4", step=0.045).echo(0.09).quieter(3),
    "biscuit": mix(replace(CLICK, decay=0.03).play("C6 E6:2"), PLUCK.play("A4 D5:2")).quieter(5),
    "roll": replace(NOISE, decay=0.3).play("C5>C4 " * 6, step=0.05).quieter(12),
    "marble": replace(BELL, decay=0.02).play("A6:4 A6:3 A6:2 A6:1.4 A6 A6", step=0.03).quieter(3),
    "scrub": mix(CLOTH.play("C6>C7:2"), PLUCK.play("D4:2").gain(0.7)).quieter(10),
    "done": mix(MUSIC_BOX.play("F5 A5 D6:5", step=0.07), PLUCK.play("D3:2 D4:3", step=0.07)).echo(0.14),
    "bedtime": mix(
        MUSIC_BOX.play("F5 A5 C6 F6:2 E6 F6:6", step=0.085),
        PLUCK.play("F3:3 C4:3 F4:4", step=0.085),
    ).echo(0.17),
    "not_yet": REED.play("F3:2 - D3:3").quieter(5),
    "notice": REED.play("D3:2 D3>A3:4").quieter(3),
    "alarm": mix(LEAD.play("D4+G#4 - D5+G#5:5", step=0.055), NOISE.play("-:2 C7>C5:4").gain(0.4)),
    "bark": mix(
        replace(PULSE, brightness=1_400).play("G3>D4>F3:2 - A3>E4>F3:2.5"),
        NOISE.play("C5:2 - C5:2.5").gain(0.7),
    ).drive(2),
    "tick": mix(CLICK.play("C7:8 C6"), PLUCK.play("A5 -:7 E5").gain(0.4)).quieter(5),
    "midnight": mix(
        GONG.play("D3+A3+F4:10 D3+A3+F4:10 D3+G#3+F4:20"),
        WAIL.play("-:12 A5>D6>G#5:30").gain(0.6),
    ),
    "caught": chain(
        mix(LEAD.play("D4+G#4+D5:4"), NOISE.play("C7>C4:4").gain(0.5)),
        REED.play("- A3:3 G#3:3 G3:3 F#3>F3:9").gain(1.4),
    ),
    "lullaby": mix(
        MUSIC_BOX.play("A5:2 C6 A5:2 G5 | F5 G5 E5 F5:6", step=0.15),
        MUSIC_BOX.play("F4:3 D4:3 | C4:3 F3+A4:6", step=0.15).gain(0.6),
    ).echo(0.2, feedback=0.2),
    "ready": PLUCK.play("D3 F3 A3 D4:2 C#4 D4:3", step=0.1).echo(0.15).quieter(1),
    "extra_life": BELL.play("D6 F6 A6 F6 - D7:5", step=0.07).echo(0.14),
    "tiptoe": mix(
        PLUCK.play(
            "D3 - A2 - D3 E3 F3 - | E3 - A2 - C#3 - A2 - | D3 - A2 - D3 F3 A3 - | Bb3 - G#3 - A3 - - A2 |"
            "G2 - D3 - G3 A3 Bb3 - | F3 - A2 - D3 - F3 - | E3 - Bb2 - A2 - C#3 - | D3 - A2 - D2 - - -",
            step=0.22,
        ),
        MUSIC_BOX.play(
            "-:14 A5 G#5 | A5:4 -:8 E5 F5 E5:2 | -:6 D6 Bb5 | A5:4 -:4 | G5:2 F5:2 E5:2 A4:2 | D5:4 -:4",
            step=0.22,
        ).gain(0.3),
    )
    .loop(64 * 0.22)
    .quieter(9),
    "chase": mix(
        PLUCK.play("D3 D3 A3 D3 F3 D3 G#3 A3 " * 2 + "Eb3 Eb3 Bb3 Eb3 G3 Eb3 A3 Bb3 " * 2, step=0.1),
        REED.play("D4+F4 -:2 D4+F4 -:8 D4+G#4:2 -:2 | Eb4+G4 -:2 Eb4+G4 -:8 E4+A4:2", step=0.1).gain(0.4),
        CLICK.play("C5 C7 " * 16, step=0.1).gain(0.25),
    )
    .loop(3.2)
    .quieter(6),
}

if __name__ == "__main__":
    write("games/manor/assets/sounds", SOUNDS)
