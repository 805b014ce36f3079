"""Spheres' sounds: glass and marbles, in D major pentatonic, and a tune for each map."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, Sound, Voice, chain, mix, write

GLASS = replace(SINE, attack=0.001, decay=0.09, sustain=0, release=0.02)
CLICK = replace(GLASS, decay=0.012, release=0.008)
PUFF = replace(NOISE, decay=0.04, release=0.02)
THUMP = replace(SINE, decay=0.08, sustain=0)
PLUCK = replace(TRIANGLE, decay=0.16, sustain=0)
DRONE = replace(TRIANGLE, attack=0.08, decay=0.5, sustain=0.4, release=0.2)
FLUTE = replace(LEAD, shape="triangle", attack=0.03, decay=0.3)
REED = replace(PULSE, duty=0.3, brightness=800, decay=0.14, sustain=0.15)
ZAP = replace(PULSE, duty=0.125, vibrato=3, vibrato_hz=40)

SOUNDS = {
    "fire": mix(THUMP.play("A3>D5:1.5"), PUFF.play("C6>C7:1.5").gain(0.3)).quieter(6),
    "swap": GLASS.play("A5 D6", step=0.04).quieter(8),
    "clack": mix(CLICK.play("A6+E7"), PUFF.play("C8:0.2").gain(0.3)).quieter(4),
    "clink": mix(CLICK.play("F#6+D7"), PUFF.play("C8:0.2").gain(0.3)).quieter(4),
    "thud": THUMP.play("D3>A2:2").quieter(4),
    "pop": mix(THUMP.play("D4>D5"), PUFF.play("C7>C5").gain(0.4)).quieter(3),
    "chime": GLASS.play("D5 A5 D6:5", step=0.035).echo(0.09).quieter(3),
    "blast": mix(NOISE.play("C7>C3:9"), THUMP.play("D3>D1:6")).drive(3),
    "storm": mix(ZAP.play("D7>D4:6").gain(0.5), NOISE.play("C8>C5:7")).drive(2).quieter(2),
    "pierce": mix(PUFF.play("C8>C6:1.5"), GLASS.play("B6>B5:1.5")).quieter(5),
    "drop": GLASS.play("B6 F#6 B6:3", step=0.05).quieter(9),
    "power": BELL.play("D5 F#5 A5 D6 F#6:4", step=0.04).echo(0.1).quieter(2),
    "slow": replace(FLUTE, vibrato=0.6).play("A5>A4:9").echo(0.12).quieter(3),
    "reverse": REED.play("D5>A4 B4>F#4 A4>E4 F#4>D4:3", step=0.08).quieter(2),
    "coin": BELL.play("A5 E6:5", step=0.05).quieter(4),
    "roll": mix(
        replace(NOISE, attack=0.2, decay=0.6, release=0.4).play("C3>G3>C3:16"),
        CLICK.play("- D5 - A4 E5 - B4 - D5 - - A4").gain(0.3),
    ).quieter(7),
    "warning": THUMP.play("D3>A2:2 - D3>A2:3").drive(2).quieter(2),
    "swallowed": chain(
        mix(CLICK.play("D7 B6 A6 F#6 E6 D6 B5 A5 F#5 E5 D5 B4 A4 F#4", step=0.05), DRONE.play("D4>D2:12")),
        THUMP.play("A2>D4:2 - D3>D1:6"),
    ),
    "ready": mix(FLUTE.play("D5 E5 F#5 A5:3", step=0.1), PLUCK.play("D3:3 A3:3", step=0.1)),
    "extra_life": BELL.play("A5 D6 F#6 D6 F#6 A6:5", step=0.065).echo(0.13),
    "clear": mix(
        LEAD.play("D5 F#5 A5 B5:2 A5 B5 D6+F#5:6", step=0.085),
        PLUCK.play("D3:3 G3:2 A3:2 D3:6", step=0.085),
        GLASS.play("-:7 A6 D7 F#7:4", step=0.085).gain(0.4),
    ).echo(0.13, feedback=0.2),
}


def tune(step: float, voice: Voice, melody: str, bass: str) -> Sound:
    """Six bars of eight steps. It plays for minutes on end, so it stays well under the effects."""
    parts = mix(voice.play(melody, step).echo(3 * step, feedback=0.3), DRONE.play(bass, step).gain(0.6))
    return parts.loop(48 * step).quieter(11)


TUNES = {
    "Meadow": tune(
        0.24,
        FLUTE,
        """F#5 A5 B5:2 A5:3 - | E5 F#5 D5:3 -:3 | B4 D5 E5:2 F#5:2 A5 F#5
           E5:4 -:4 | D5 E5 F#5 D5 B4:2 A4 B4 | D5:4 -:4""",
        "D3:4 A2:4 | B2:4 F#2:4 | G2:4 D3:4 | A2:4 E3:4 | G2:4 A2:4 | D3:4 A2:4",
    ),
    "Lagoon": tune(
        0.22,
        PLUCK,
        """A4 - D5 F#5 - E5 D5:2 | - B4 - D5 E5:4 | A4 - E5 A5 - F#5 E5:2
           - D5 - B4 D5:4 | B5 - A5 F#5 - E5 F#5:2 | - E5 - B4 A4:4""",
        "D3:3 A2:5 | G2:3 D3:5 | A2:3 E3:5 | B2:3 F#2:5 | G2:3 B2:5 | A2:3 E2:5",
    ),
    "Forge": tune(
        0.2,
        REED,
        """B3 - B3 D4 - B3 E4:2 | D4 B3 -:6 | B3 - B3 F#4 - E4 D4:2
           E4 A3 -:6 | F#4 - A4 F#4 - E4 D4 E4 | B3:3 -:5""",
        "B1:3 B2:3 B1:2 | B1:3 B2:3 A1:2 | G1:3 G2:3 G1:2 | A1:3 A2:3 A1:2 | E2:4 F#2:4 | B1:8",
    ),
    "Glacier": tune(
        0.26,
        replace(GLASS, decay=0.35),
        "B5:2 F#5:2 E6:4 | D6:4 -:4 | A5:2 E5:2 B5:4 | F#5:4 -:4 | D6:2 B5:2 A5:2 E5:2 | F#5:4 -:4",
        "B2+F#3:16 | D3+A3:16 | E3+B3:8 | F#2+F#3:8",
    ),
    "Orrery": tune(
        0.2,
        replace(BELL, brightness=1_200),
        """E4 B4 E5 F#5 B5:2 F#5:2 | D4 A4 D5 E5 A5:2 E5:2 | B3 F#4 B4 D5 F#5:2 D5:2
           A3 E4 A4 B4 E5:4 | B5:2 A5:2 F#5:2 D5:2 | E5:4 -:4""",
        "E2:8 | D2:8 | B1:8 | A1:8 | G2:4 D2:4 | E2:8",
    ),
}

if __name__ == "__main__":
    write("games/spheres/assets/sounds", SOUNDS)
    for place, music in TUNES.items():
        write(f"games/spheres/assets/maps/{place}/music", {"tune": music})
