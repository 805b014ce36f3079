"""Builds the faces of small models."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product

# As in glTF, x runs right, y up and z towards the viewer.
Point = tuple[float, float, float]
# A colour is 0xRRGGBB, and the corners go anticlockwise as seen from outside.
Face = tuple[int, tuple[Point, Point, Point]]
# This is a point of a ball with the radius 1, and its place in a texture.
BallCorner = tuple[Point, tuple[float, float]]


def lathe(
    outline: Sequence[tuple[float, float]],
    sides: int,
    color: Callable[[int, int], int],
    shift: Callable[[int, int, Point], Point] = lambda _ring, _side, point: point,
) -> list[Face]:
    """Spin (radius, height) pairs, from the bottom up, around the y axis.

    `color` is given each face's band and side, and `shift` may move each corner of a ring.
    """

    def corner(ring: int, side: int) -> Point:
        radius, height = outline[ring]
        side = side % sides if radius else 0
        angle = math.tau * side / sides
        return shift(ring, side, (radius * math.sin(angle), height, radius * math.cos(angle)))

    faces: list[Face] = []
    for low, high in pairwise(range(len(outline))):
        for side in range(sides):
            a, b = corner(low, side), corner(low, side + 1)
            c, d = corner(high, side + 1), corner(high, side)
            faces += [(color(low, side), half) for half in ((a, b, c), (a, c, d)) if len(set(half)) == 3]
    return faces


def moved(faces: Iterable[Face], move: Callable[[Point], Point]) -> list[Face]:
    return [(color, (move(a), move(b), move(c))) for color, (a, b, c) in faces]


def ball(steps: int) -> list[BallCorner]:
    """Blow up a cube, and list the corners of its triangles.

    Each of the four sides around the x axis shows a whole texture, and the other two its first texel.
    """
    sides: list[Callable[[float, float], Point]] = [
        lambda a, b: (a, b, 1),
        lambda a, b: (a, 1, -b),
        lambda a, b: (a, -b, -1),
        lambda a, b: (a, -1, b),
        lambda a, b: (1, b, -a),
        lambda a, b: (-1, b, a),
    ]

    def corner(side: int, column: int, row: int) -> BallCorner:
        x, y, z = sides[side](*(math.tan((step / steps - 0.5) * math.pi / 2) for step in (column, row)))
        length = math.hypot(x, y, z)
        place = (column / steps, 1 - row / steps) if side < 4 else (0, 0)
        return (x / length, y / length, z / length), place

    return [
        corner(side, column + right, row + up)
        for side, column, row in product(range(6), range(steps), range(steps))
        for right, up in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    ]
