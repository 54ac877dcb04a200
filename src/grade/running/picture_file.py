"""A BMP, PNG or PPM that a student's program may still be writing, or may have written badly."""
import io
import re
import struct
from dataclasses import dataclass
from typing import BinaryIO

from PIL import Image

# Below the least, nothing of a scene can be told. Above the most, each expected picture takes a minute.
LEAST_SIDE, MOST_SIDE = 32, 4096
MOST_BYTES = 13 * MOST_SIDE**2  # A text PPM.
FORMATS = {b"BM": "bmp", b"\x89P": "png", b"P3": "ppm", b"P6": "ppm"}
BMP_HEADER = struct.Struct("<2s8xI4xii2xH")  # Magic, offset of the pixels, width, height and bits per pixel.
PNG_HEADER = struct.Struct(">16xII")
PPM_HEADER = re.compile(rb"P[36]" + 3 * rb"(?:\s|#[^\n]*\n)+(\d{1,9})" + rb"(?:\r\n|\s)")


class Unfinished(Exception):
    """Why a file is not a whole picture, to follow its name. It may yet become one."""


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    format: str


def check_size(width: int, height: int) -> None:
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in (width, height)):
        raise Unfinished(f"is {width} x {height}, and its sides must be from {LEAST_SIDE} to {MOST_SIDE}")


def check_length(found: int, needed: int, unit: str = "bytes") -> None:
    if found < needed:
        raise Unfinished(f"is cut short, at {found:,} of {needed:,} {unit}")


def decode(data: bytes, format: str) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=[format]).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Unfinished("is damaged") from error


def read_bmp(data: bytes) -> Image.Image:
    check_length(len(data), BMP_HEADER.size)
    _, offset, width, height, bits = BMP_HEADER.unpack_from(data)
    check_size(width, abs(height))
    if bits > 32 or offset > 1 << 16:
        raise Unfinished("has a damaged header")
    # The header's own field for the file's size is often left 0.
    check_length(len(data), offset + (width * bits + 31) // 32 * 4 * abs(height))
    return decode(data, "BMP")


def read_png(data: bytes) -> Image.Image:
    if b"IEND" not in data[PNG_HEADER.size:]:
        raise Unfinished(f"is cut short, at {len(data):,} bytes")
    check_size(*PNG_HEADER.unpack_from(data))
    return decode(data, "PNG")


def read_ppm(data: bytes) -> Image.Image:
    """Pillow reads the text form only from 9.2 on, and then refuses the unclamped levels that students write."""
    header = PPM_HEADER.match(data)
    if not header or not 0 < int(header[3]) < 1 << 16:
        raise Unfinished("has a damaged header")
    width, height, white = map(int, header.groups())
    check_size(width, height)
    count = 3 * width * height
    if data.startswith(b"P6"):
        length = count * (1 + (white > 255))
        # After a header that ends in CR alone, the LF is the first pixel's.
        start = header.end() - (header[0].endswith(b"\r\n") and len(data) < header.end() + length)
        check_length(len(data), start + length)
        if white == 255:
            return Image.frombytes("RGB", (width, height), data[start:start + length])
        values = (float(value) for value, in struct.iter_unpack(">H" if white > 255 else "B", data[start:][:length]))
    else:
        values = (float(word[0]) for word in re.finditer(rb"\S+", re.sub(rb"#.*", b"", data[header.end():])))
    try:
        levels = bytes(round(255 * min(max(0, value), white) / white) for value in values)
    except ValueError as error:
        raise Unfinished("has something other than numbers among its pixels") from error
    check_length(len(levels), count, "numbers")
    return Image.frombytes("RGB", (width, height), levels[:count])


def read_picture(file: BinaryIO) -> Picture:
    magic = file.read(2)
    if magic not in FORMATS:
        raise Unfinished("is not a BMP, PNG or PPM" if magic else "is empty")
    format = FORMATS[magic]
    return Picture({"bmp": read_bmp, "png": read_png, "ppm": read_ppm}[format](magic + file.read(MOST_BYTES)), format)


def is_flat(picture: Image.Image) -> bool:
    """A picture of one colour shows that the program has not drawn yet."""
    return picture.getcolors(1) is not None
