"""The built-in games' meshes. Run `python3 scripts/meshes/pieces.py`; a rerun writes the same bytes.

Commit the files, so that building needs no Python.
"""

import math
import random
from collections.abc import Callable
from itertools import product

from shapes import Face, Point, ball, lathe, moved
from writers import Voxels, write_ball, write_glb, write_vox

INK, SLATE, SILVER, WHITE = 0x1B1733, 0x555A8A, 0xA3A9CC, 0xF4F1FF
MAROON, RED, PINK = 0x7A1F3D, 0xF0384D, 0xFF8AC8
ORANGE, YELLOW, CREAM = 0xFF8C2B, 0xFFE14D, 0xFFD9A8
SKY, FROST = 0x6FB2FF, 0xA6D0FF
PLUM, VIOLET, BROWN, GOLD = 0x6B2FA3, 0xB06BFF, 0x7D4A2B, 0xD9A521
DUSK, GREEN, BLUE = 0x2E2A55, 0x2FB457, 0x3563F0

# Says whether a texel is inked, by its distances from the middle along both axes.
Mark = Callable[[float, float], bool]
MARBLES: dict[str, tuple[int, int, Mark]] = {
    "red": (RED, CREAM, lambda x, y: 2 < math.hypot(x, y) < 4.4),
    "blue": (BLUE, WHITE, lambda x, y: 2 < max(x, y) < 4),
    "green": (GREEN, WHITE, lambda x, y: min(x, y) < 1 and max(x, y) < 4),
    "yellow": (YELLOW, BROWN, lambda x, y: x + y <= 4),
    "violet": (VIOLET, PLUM, lambda x, y: abs(x - y) <= 1 and max(x, y) < 4),
    "white": (WHITE, DUSK, lambda x, y: min(x, y) > 1 and max(x, y) < 4),
}


def bumper(light: int, middle: int, dark: int, stripe: int) -> list[Face]:
    """A pinball bumper: a drum with a bright band, a striped collar and a dome."""
    drum = [(16, 0), (15, 2.5), (15, 6), (16, 8), (15.5, 10.5), (12.5, 11)]
    top = [(11.5, 11), (7.5, 13), (6.5, 13), (6, 15.5), (3.5, 17.5), (0, 18)]
    bands = [dark, stripe, dark, middle, light, INK, dark, INK, middle, light, WHITE]
    return lathe(drum + top, 16, lambda band, side: stripe if band == 6 and side // 2 % 2 else bands[band])


def rock() -> list[Face]:
    """An asteroid, with a few craters."""
    chance = random.Random(4)
    outline = [(4, 0), (7.4, 3), (8, 6.5), (6.4, 10), (3.4, 12.4), (0, 13)]
    sides, craters = 9, [(3, 0), (2, 3), (4, 5), (2, 7)]
    bumps = {at: chance.random() - 0.5 for at in product(range(len(outline)), range(sides))}

    def roughen(ring: int, side: int, point: Point) -> Point:
        (x, y, z), share = point, 1 + bumps[ring, side] * 0.3
        return x * share + y * 0.1, 6 + (y - 6) * share if ring else 0, z * share

    def color(band: int, side: int) -> int:
        return 0x3F3F70 if (band, side) in craters else [SLATE, SLATE, 0x7C82AF, 0x8F95BD, SILVER][band]

    return lathe(outline, sides, color, roughen)


def planet() -> list[Face]:
    """A banded planet with a tilted ring."""
    bands = [PLUM, PLUM, PLUM, VIOLET, PLUM, 0x8D4DD1, VIOLET, PLUM, 0x8D4DD1, VIOLET]
    angles = [math.pi * ring / len(bands) for ring in range(len(bands) + 1)]
    outline = [(round(11 * math.sin(angle), 3), -11 * math.cos(angle)) for angle in angles]
    globe = lathe(outline, 20, lambda band, _: bands[band])
    section = [(14, -0.4), (20, -0.4), (20, 0.4), (17.5, 0.4), (16.5, 0.4), (14, 0.4), (14, -0.4)]
    ring = lathe(section, 24, lambda band, _: [BROWN, BROWN, GOLD, BROWN, YELLOW, BROWN][band])

    def tilt(point: Point) -> Point:
        (x, y, z), back, aside = point, math.radians(18), math.radians(16)
        y, z = y * math.cos(back) + z * math.sin(back), z * math.cos(back) - y * math.sin(back)
        return x * math.cos(aside) - y * math.sin(aside), x * math.sin(aside) + y * math.cos(aside), z

    return moved(globe + ring, tilt)


def gear() -> list[Face]:
    """A wheel of eight teeth, with four spokes and a brass hub."""
    outline = [(15, 0), (15, 3), (10, 3), (10, 1.5), (5, 1.5), (5, 4.5), (2, 4.5), (2, 6), (0, 6.5)]
    bands = [BROWN, 0xA8702F, BROWN, INK, BROWN, GOLD, GOLD, YELLOW]

    def cut(ring: int, side: int, point: Point) -> Point:
        (x, y, z), share = point, 0.8 if ring < 2 and side % 4 > 1 else 1
        return x * share, y, z * share

    return lathe(outline, 32, lambda band, side: 0xA8702F if band == 3 and side % 8 < 3 else bands[band], cut)


def marble_texture(color: int, ink: int, is_inked: Mark) -> list[list[int]]:
    """A side of a marble, with the mark that tells it apart without colour."""
    steps = [abs(step - 6.5) for step in range(14)]
    return [[ink if is_inked(x, y) else color for x in steps] for y in steps]


def ice_tunnel() -> Voxels:
    """A vault of ice bricks along x, with snow on its ridge and a white rib at each mouth."""

    def is_within(y: int, z: int, half_width: float, height: float) -> bool:
        return ((y + 0.5) / half_width) ** 2 + ((z + 0.5) / height) ** 2 <= 1

    voxels = {}
    for x, y, z in product(range(32), range(-11, 11), range(12)):
        course = z // 3
        if x in (0, 1, 30, 31):
            color, is_solid = WHITE, is_within(y, z, 11, 12)
        else:
            color = WHITE if course == 3 and z > 9 else (SKY, FROST)[(x + 2 + 4 * course) // 8 % 2]
            is_solid = is_within(y, z, 10, 11)
        if is_solid and not is_within(y, z, 7, 8.5):
            voxels[x, y, z] = color
    return voxels


if __name__ == "__main__":
    write_glb("games/paddles/assets/meshes/bumper.glb", bumper(PINK, RED, MAROON, CREAM))
    write_glb("games/paddles/assets/meshes/struck-bumper.glb", bumper(WHITE, YELLOW, ORANGE, WHITE))
    write_glb("games/solar/assets/meshes/rock.glb", rock())
    write_glb("games/spheres/assets/maps/Orrery/meshes/planet.glb", planet())
    write_glb("games/spheres/assets/maps/Orrery/meshes/gear.glb", gear())
    write_vox("games/spheres/assets/maps/Glacier/meshes/tunnel.vox", ice_tunnel())
    for name, marble in MARBLES.items():
        write_ball(f"games/spheres/assets/meshes/{name}-marble.glb", ball(4), marble_texture(*marble))
