"""Crawler's sounds: wood, plucks and squelches on a forest floor, in E minor."""

from dataclasses import replace

from synth import BELL, LEAD, NOISE, PULSE, SINE, TRIANGLE, chain, mix, write

BLIP = replace(SINE, decay=0.03, sustain=0, release=0.01)
WOOD = replace(TRIANGLE, decay=0.05, sustain=0, release=0.015)
BASS = replace(PULSE, duty=0.3, brightness=600, decay=0.07, sustain=0.1)
CRUNCH = replace(NOISE, decay=0.035, release=0.015)
RATTLE = replace(PULSE, duty=0.125, brightness=2_200, vibrato=1.5, vibrato_hz=24)
SLIME = replace(SINE, attack=0.04, release=0.08, vibrato=1.2, vibrato_hz=9)

FANFARE = mix(
    LEAD.play("B4 E5 G5 B5:2 A5 F#5 D5 E5+G#5:5", step=0.08),
    BASS.play("E3:3 G3:2 D3:3 E3:5", step=0.08),
)

SOUNDS = {
    "fire": replace(BLIP, decay=0.05).play("B6>E5", step=0.07).quieter(9),
    "march": mix(BASS.play("E3:2"), CRUNCH.play("C7:0.3").gain(0.15)).quieter(8),
    "chip": WOOD.play("B4>G4", step=0.05).quieter(7),
    "fell": mix(BLIP.play("E4>E5"), CRUNCH.play("C5>C4:1.5").gain(0.5)).quieter(4),
    "split": mix(CRUNCH.play("C7>C5:2").drive(2), WOOD.play("G4>G3 B4>B3")).quieter(2),
    "head": mix(CRUNCH.play("C7>C4:2").drive(2), BELL.play("E5 B5:3", step=0.04)),
    "dive": RATTLE.play("B5>E3:8").quieter(3),
    "stray": RATTLE.play("E4 - Bb4:2 - E4 - Bb4:2", step=0.04).quieter(3),
    "spider": RATTLE.play("E6 Bb5 G5 E6 Bb5 G5 F#5:3", step=0.05).quieter(4),
    "bounce": replace(WOOD, vibrato=2, vibrato_hz=28, decay=0.09).play("E4>B4:2.5").quieter(10),
    "flea": replace(SINE, release=0.3).play("E7>E5:16").quieter(8),
    "sting": RATTLE.play("B5>B6:2", step=0.05).quieter(3),
    "snail": SLIME.play("E3>B3:4 G3>D4:5").quieter(4),
    "poison": BLIP.play("G3>G4 Bb3>Bb4 E3>E4", step=0.05).quieter(7),
    "prize": mix(CRUNCH.play("C7>C4:3"), BELL.play("- G5 B5 D6 G6:4", step=0.045)).echo(0.1),
    "caught": chain(
        mix(NOISE.play("C7>C3:4"), BASS.play("E4>E2:4")).drive(2).gain(0.6),
        LEAD.play("- B4:2 Bb4:2 A4:2 G4>E4:6", step=0.075),
        WOOD.play("-:2 E3 - E3", step=0.06),
    ),
    "switch": WOOD.play("E5 B5", step=0.045).quieter(4),
    "ready": mix(LEAD.play("E5 - E5 G5 F#5 B5:3", step=0.08), BASS.play("E3:3 D3:2 B2:3", step=0.08)),
    "extra_life": BELL.play("G5 B5 E6 B5 E6 G#6 B6:5", step=0.065).echo(0.13),
    "clear": FANFARE.echo(0.12, feedback=0.2),
    "spotless": mix(FANFARE, BELL.play("-:10 B5 E6 G#6 B6 E7:5", step=0.08)).echo(0.12, feedback=0.2),
}

if __name__ == "__main__":
    write("games/crawler/assets/sounds", SOUNDS)
