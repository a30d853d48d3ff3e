"""A map's pictures for maps_reference.py: written as PNG files, and read from a timeline."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Picture:
    """Grey, or if it has a palette, painted: 0 is then bare, and the colours count from 1."""

    rows: list[list[int]]
    white: int
    palette: list[str] = field(default_factory=list)


def write_png(path: Path, picture: Picture) -> None:
    def chunk(name: bytes, body: bytes) -> bytes:
        checksum = zlib.crc32(name + body)
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", checksum)

    if picture.palette:
        depth, colour_type = 8, 6
        pixels = [bytes(4), *(bytes.fromhex(colour[1:] + "ff") for colour in picture.palette)]
        rows = [b"".join(pixels[value] for value in row) for row in picture.rows]
    else:
        depth, colour_type = picture.white.bit_length(), 0
        rows = [b"".join(each.to_bytes(depth // 8, "big") for each in row) for row in picture.rows]
    header = struct.pack(">IIBBxxx", len(picture.rows[0]), len(rows), depth, colour_type)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data)
                     + chunk(b"IEND", b""))


def varint(stream: Iterator[int]) -> int:
    """It is 0 after the end."""
    number = 0
    for place, byte in enumerate(stream):
        number |= (byte & 127) << 7 * place
        if byte < 128:
            break
    return number


def fields_of(message: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each field's number, and its value as a number or as bytes."""
    stream = iter(message)
    while tag := varint(stream):
        if tag & 7 == 0:
            yield tag >> 3, varint(stream), b""
        else:
            size = varint(stream) if tag & 7 == 2 else {1: 8, 5: 4}[tag & 7]
            yield tag >> 3, 0, bytes(next(stream) for _ in range(size))


def unpacked(message: bytes) -> Picture:
    """A TimelinePicture, as proto/almanac/v1/timeline.proto describes it."""
    fields = list(fields_of(message))
    numbers = {key: number for key, number, _ in fields}
    blobs = {key: blob for key, _, blob in fields}
    steps, zeros = iter(blobs[5]), 0
    rows = [[0] * (numbers[1] + 1)]
    for _ in range(numbers[2]):
        above, row = rows[-1], [0]
        for north_west, north in zip(above, above[1:]):
            if zeros > 0:
                step, zeros = 0, zeros - 1
            elif (step := varint(steps)) == 0:
                zeros = varint(steps)
            row.append((row[-1] + north - north_west + (step >> 1 ^ -(step & 1))) % 2**16)
        rows.append(row)
    palette = blobs.get(4, b"")
    return Picture([row[1:] for row in rows[1:]], numbers[3],
                   [f"#{palette[i:i + 3].hex()}" for i in range(0, len(palette), 3)])


def pictures_in(timeline: bytes) -> list[Picture]:
    return [unpacked(blob) for key, _, blob in fields_of(timeline[16:-8]) if key == 12]
