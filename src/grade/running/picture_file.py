"""A BMP, PNG or PPM that a student's program may still be writing, or may have written badly."""
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from ..raytracer import Raytracer, answer_of

# Below the least, nothing of a scene can be told. Above the most, each expected picture takes a minute.
LEAST_SIDE, MOST_SIDE = 32, 4096
MOST_BYTES = 13 * MOST_SIDE**2  # A text PPM.
FORMATS = ("bmp", "png", "ppm")


class Unfinished(Exception):
    """Why a file is not a whole picture, to follow its name. It may yet become one."""


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # What the program meant.
    format: str
    contents: bytes  # The file as it was written, with its faults.


def read_picture(raytracer: Raytracer, file: BinaryIO) -> Picture:
    """The program reads a copy, which the student's code cannot change meanwhile."""
    contents = file.read(MOST_BYTES)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "written").write_bytes(contents)
        answer = answer_of(raytracer.run("picture", "written", "--out", "meant.ppm", "--longest-side", str(MOST_SIDE),
                                         folder=folder))
        if "problem" in answer:
            raise Unfinished(f"cannot be read, since {answer['problem']}")
        if min(answer["width"], answer["height"]) < LEAST_SIDE:
            raise Unfinished(f"is {answer['width']} x {answer['height']}, "
                             f"and its sides must be from {LEAST_SIDE} to {MOST_SIDE}")
        with Image.open(folder / "meant.ppm") as meant:
            return Picture(meant.copy(), answer["format"], contents)


def is_flat(picture: Image.Image) -> bool:
    """A picture of one colour shows that the program has not drawn yet."""
    return picture.getcolors(1) is not None
