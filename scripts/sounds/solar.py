"""Solar's sounds: glass cells and a humming engine, in A major."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, chain, mix, write

GLASS = replace(BELL, decay=0.05, release=0.02)
ZAP = replace(PULSE, duty=0.25, decay=0.06, sustain=0.1)
GROWL = replace(PULSE, duty=0.125, brightness=1_200, vibrato=1.5, vibrato_hz=28)
SWELL = replace(SINE, attack=0.35, sustain=1, vibrato=0.6, vibrato_hz=18)
BASS = replace(TRIANGLE, decay=0.09, sustain=0.15)
JET = replace(NOISE, attack=0.05, decay=0.3)
RUMBLE = replace(NOISE, decay=0.4, release=0.2)

SOUNDS = {
    "cell": GLASS.play("A4 A5:2", step=0.035).quieter(4),
    "crack": mix(GLASS.play("A4 E5:2", step=0.035), NOISE.play("C8>C6").gain(0.4)).quieter(4),
    "bounce": BASS.play("E3>A2>E4:2").quieter(3),
    "boost_on": mix(JET.play("C4>C7:4"), TRIANGLE.play("A2>A4:4").gain(0.5)).quieter(4),
    "boost_off": mix(JET.play("C6>C4:3"), TRIANGLE.play("E4>A2:3").gain(0.5)).quieter(6),
    "pulse": ZAP.play("E6>A4:2").quieter(4),
    "cancel": mix(NOISE.play("C8>C5:2").gain(0.6), GLASS.play("- E6 C#6 A6:3", step=0.035)).echo(0.08),
    "charge": SWELL.play("E4>E5", step=0.55).quieter(13),
    "bolt": GROWL.play("E4>E2:3").quieter(6),
    "fizzle": NOISE.play("C7>C5:1.5").quieter(16),
    "hurry": GLASS.play("E6 - E6", step=0.05).quieter(2),
    "flare": mix(replace(RUMBLE, attack=0.2).play("C3>C6>C3:14"), GROWL.play("A3:4 Eb3:4 A2:6").gain(0.6)),
    "wreck": chain(
        mix(RUMBLE.play("C7>C2:11"), BASS.play("A3>A1:8")).drive(2.5),
        LEAD.play("E4:2 C4:2 A3>A2:5").gain(0.5),
    ),
    "ready": mix(LEAD.play("E4 A4 B4 E5:4", step=0.09), BASS.play("A2:3 E3:4", step=0.09)).quieter(2),
    "clear": mix(LEAD.play("E5 C#5 B4 C#5 A4:5", step=0.1), BASS.play("A3:2 E3:2 A2:5", step=0.1)),
    "bonus": mix(
        LEAD.play("A4 C#5 E5 B4 D#5 F#5 G#5:2 E5+A5:7", step=0.08),
        BASS.play("A2:3 B2:3 E3:2 A3:7", step=0.08),
        GLASS.play("-:16 A6 E6 A6 C#7 A6 E7:4", step=0.04).gain(0.5),
    ).echo(0.12, feedback=0.2),
    "extra_life": BELL.play("E6 C#6 E6 B6 - A6:5", step=0.07).echo(0.14),
    "engine": mix(
        BASS.play("A2 A2 E3 A2 A3 A2 E3 B2 | F#2 F#2 C#3 F#2 E2 E3 B2 E3", step=0.125),
        NOISE.play("C4 C6 " * 8, step=0.125).gain(0.1),
    )
    .loop(2.0)
    .quieter(10),
}

if __name__ == "__main__":
    write("games/solar/assets/sounds", SOUNDS)
