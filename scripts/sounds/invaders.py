"""Invaders' sounds: surf music under water, in E minor."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, chain, mix, write

BUBBLE = replace(SINE, decay=0.05, sustain=0, release=0.015)
BASS = replace(PULSE, duty=0.35, brightness=700, decay=0.07, sustain=0.1)
TWANG = replace(LEAD, duty=0.2, decay=0.15, sustain=0.3, vibrato=0.4, vibrato_hz=7)
BUZZ = replace(PULSE, duty=0.125, vibrato=3, vibrato_hz=45)
SONG = replace(SINE, attack=0.15, sustain=1, release=0.25, vibrato=0.3)
GRIT = replace(NOISE, decay=0.035, release=0.015)
SURF = replace(NOISE, attack=0.25, decay=0.5, release=0.3)

SOUNDS = {
    "march": mix(BASS.play("E2:2"), TRIANGLE.play("E3:2").gain(0.4)).quieter(5),
    "descend": mix(BASS.play("B2>E2:4"), GRIT.play("C5>C4:2").gain(0.4)).quieter(2),
    "fire": mix(BUBBLE.play("E5>E3:2", step=0.05), GRIT.play("C7>C5").gain(0.6)).quieter(5),
    "harpoon": mix(TWANG.play("E4>B5:3"), GRIT.play("C6>C8:2").gain(0.5)).quieter(5),
    "pop": mix(BUBBLE.play("E4>E5 B4>B5:1.5", step=0.045), GRIT.play("C7").gain(0.3)).quieter(1),
    "clack": mix(GRIT.play("C8 C7", step=0.03), BELL.play("B5 F6", step=0.03)).quieter(3),
    "parry": BELL.play("E6+B6:3", step=0.04).quieter(5),
    "drop": BUBBLE.play("B5>E5:2", step=0.05).quieter(12),
    "bolt": BUZZ.play("E6>E5:2", step=0.05).quieter(13),
    "spark": BELL.play("G6 F#6 G6 D#6", step=0.035).quieter(12),
    "crumble": GRIT.play("C6 G5 C5:2", step=0.035).quieter(7),
    "splash": NOISE.play("C6>C8:3", step=0.05).quieter(15),
    "song": SONG.play("E4>B4>G4:5 A4>E5>D5:6", step=0.08).echo(0.18).quieter(7),
    "bounty": chain(
        mix(NOISE.play("C7>C5:3"), BUBBLE.play("E3>E5:3")).drive(2).gain(0.7),
        BELL.play("E5 G5 B5 E6 G6+B6:5", step=0.055),
    ).echo(0.11),
    "power": TWANG.play("E4 B4 E5 F#5 B5:4", step=0.05).echo(0.1).quieter(2),
    "spent": TWANG.play("B4 F#4 B3:2", step=0.06).quieter(7),
    "rebuild": mix(GRIT.play("C5 - C5 - C6", step=0.06), BELL.play("G4 - B4 - D5+G5:5", step=0.06)),
    "switch": BELL.play("B5 E6", step=0.03).quieter(8),
    "extra_life": BELL.play("E6 B5 E6 G#6 B6:2 G#6 B6:5", step=0.07).echo(0.14),
    "wreck": chain(
        mix(NOISE.play("C7>C3:8"), TRIANGLE.play("E3>E1:7")).drive(3).gain(0.7),
        BUBBLE.play("B4>E5 - G4>B4 - E4>G4 - B3>E4:2", step=0.06),
    ),
    "landed": mix(SURF.play("C4>C7>C4:22"), TWANG.play("E3:4 D#3:4 D3:4 C#3>E2:10").gain(0.8)),
    "ready": mix(TWANG.play("E4 E4 G4 A4 B4:4", step=0.09), BASS.play("E2:4 B2:4", step=0.09)).quieter(2),
    "clear": mix(
        TWANG.play("B4 D5 E5:2 G5 E5 A5:2 G#5+B5:7", step=0.085),
        BASS.play("E2:2 G2:2 A2:2 B2:2 E3:7", step=0.085),
        SURF.play("-:6 C5>C7:9", step=0.085).gain(0.2),
    ).echo(0.13, feedback=0.25),
}

if __name__ == "__main__":
    write("games/invaders/assets/sounds", SOUNDS)
