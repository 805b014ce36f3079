"""Writes models as glTF (.glb) and MagicaVoxel (.vox) files."""

import json
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from shapes import BallCorner, Face, Point

ROOT = Path(__file__).resolve().parents[2]

# As in MagicaVoxel, x runs right, y away from the viewer and z up.
Voxels = Mapping[tuple[int, int, int], int]

FLOAT, UNSIGNED_SHORT, NEAREST, CLAMP = 5126, 5123, 9728, 33071


class Glb:
    """Collects a file's data. Each method that adds some returns its number."""

    def __init__(self) -> None:
        self.buffer = b""
        self.views: list[object] = []
        self.accessors: list[object] = []

    def view(self, content: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(content)})
        self.buffer += content + b"\0" * (-len(content) % 4)
        return len(self.views) - 1

    def vectors(self, vectors: Sequence[Sequence[float]]) -> int:
        axes = list(zip(*vectors, strict=True))
        view = self.view(b"".join(struct.pack(f"<{len(axes)}f", *vector) for vector in vectors))
        shape = {"componentType": FLOAT, "count": len(vectors), "type": f"VEC{len(axes)}"}
        bounds = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        self.accessors.append({"bufferView": view, **shape, **bounds})
        return len(self.accessors) - 1

    def indices(self, indices: Sequence[int]) -> int:
        view = self.view(struct.pack(f"<{len(indices)}H", *indices))
        shape = {"componentType": UNSIGNED_SHORT, "count": len(indices), "type": "SCALAR"}
        self.accessors.append({"bufferView": view, **shape})
        return len(self.accessors) - 1

    def save(self, path: str, primitives: Sequence[object], **fields: object) -> None:
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": primitives}],
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.buffer)}],
            **fields,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        chunks = _glb_chunk(b"JSON", text + b" " * (-len(text) % 4)) + _glb_chunk(b"BIN\0", self.buffer)
        _save(path, b"glTF" + struct.pack("<2I", 2, 12 + len(chunks)) + chunks)


def write_glb(path: str, faces: Iterable[Face]) -> None:
    """Write one primitive for each colour. With no normals, every face is shaded flat."""
    numbers: dict[Point, int] = {}
    by_color: dict[int, list[int]] = {}
    for color, corners in faces:
        by_color.setdefault(color, []).extend(numbers.setdefault(_round(at), len(numbers)) for at in corners)
    glb = Glb()
    attributes = {"POSITION": glb.vectors(list(numbers))}
    primitives = [
        {"attributes": attributes, "indices": glb.indices(indices), "material": material}
        for material, indices in enumerate(by_color.values())
    ]
    glb.save(path, primitives, materials=[_material(baseColorFactor=_linear(color)) for color in by_color])


def write_ball(path: str, corners: Iterable[BallCorner], texture: Sequence[Sequence[int]]) -> None:
    """Write a smooth ball with a texture, which is rows of colours."""
    numbers: dict[BallCorner, int] = {}
    indices = [numbers.setdefault((_round(point), place), len(numbers)) for point, place in corners]
    glb = Glb()
    points, places = glb.vectors([point for point, _ in numbers]), glb.vectors([at for _, at in numbers])
    attributes = {"POSITION": points, "NORMAL": points, "TEXCOORD_0": places}
    glb.save(
        path,
        [{"attributes": attributes, "indices": glb.indices(indices), "material": 0}],
        materials=[_material(baseColorTexture={"index": 0})],
        textures=[{"source": 0, "sampler": 0}],
        samplers=[{"magFilter": NEAREST, "wrapS": CLAMP, "wrapT": CLAMP}],
        images=[{"bufferView": glb.view(_png(texture)), "mimeType": "image/png"}],
    )


def write_vox(path: str, voxels: Voxels) -> None:
    """Write one model with its palette. The voxels may lie anywhere."""
    axes = list(zip(*voxels, strict=True))
    left, front, bottom = (min(axis) for axis in axes)
    colors = sorted(set(voxels.values()))
    cells = b"".join(
        bytes((x - left, y - front, z - bottom, colors.index(color) + 1))
        for (x, y, z), color in sorted(voxels.items())
    )
    palette = b"".join(color.to_bytes(3, "big") + b"\xff" for color in colors).ljust(1024, b"\0")
    chunks = (
        _vox_chunk(b"SIZE", struct.pack("<3I", *(max(axis) - min(axis) + 1 for axis in axes)))
        + _vox_chunk(b"XYZI", struct.pack("<I", len(voxels)) + cells)
        + _vox_chunk(b"RGBA", palette)
    )
    _save(path, b"VOX " + struct.pack("<I", 150) + _vox_chunk(b"MAIN", b"", chunks))


def _round(point: Point) -> Point:
    """Hide the last bits of sin and cos, which differ between systems."""
    x, y, z = (round(part * 4096) / 4096 for part in point)
    return x, y, z


def _material(**base: object) -> object:
    return {"pbrMetallicRoughness": {**base, "metallicFactor": 0}}


def _linear(color: int) -> list[float]:
    parts = (part / 255 for part in color.to_bytes(3, "big"))
    decoded = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return [round(part, 4) for part in decoded] + [1]


def _png(rows: Sequence[Sequence[int]]) -> bytes:
    def chunk(name: bytes, content: bytes) -> bytes:
        return (
            struct.pack(">I", len(content)) + name + content + zlib.crc32(name + content).to_bytes(4, "big")
        )

    header = struct.pack(">2I5B", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    lines = b"".join(b"\0" + b"".join(color.to_bytes(3, "big") for color in row) for row in rows)
    # With no compression, every version of zlib gives the same bytes.
    pixels = zlib.compress(lines, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def _glb_chunk(name: bytes, content: bytes) -> bytes:
    return struct.pack("<I", len(content)) + name + content


def _vox_chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<2I", len(content), len(children)) + content + children


def _save(path: str, content: bytes) -> None:
    target = ROOT / path
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    print(f"{path}  {len(content)} bytes")
