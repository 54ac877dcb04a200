"""A BMP, PNG or PPM that a student's program may still be writing, or may have written badly."""
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from ..files import temporary_folder
from ..raytracer import Conversation, Raytracer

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


class PictureReader:
    """One `raytracer picture` reads all of a student's pictures, since starting it takes longer than reading one."""

    def __init__(self, raytracer: Raytracer, folder: Path, stack: contextlib.ExitStack) -> None:
        self.raytracer, self.stack = raytracer, stack
        self.written, self.meant = folder / "written", folder / "meant.ppm"
        self.program: "Conversation | None" = None

    def read(self, file: BinaryIO) -> Picture:
        """The program reads a copy, which the student's code cannot change meanwhile."""
        self.written.write_bytes(contents := file.read(MOST_BYTES))
        try:
            if self.program:
                self.program.say("")
            else:
                self.program = self.stack.enter_context(self.raytracer.start(
                    "picture", self.written, f"--out={self.meant}", f"--longest-side={MOST_SIDE}", "--repeat"))
            answer = self.program.answer_in(self.program.next_line())
            if "problem" in answer:
                raise Unfinished(f"cannot be read, since {answer['problem']}")
            if min(answer["width"], answer["height"]) < LEAST_SIDE:
                raise Unfinished(f"is {answer['width']} x {answer['height']}, "
                                 f"and its sides must be from {LEAST_SIDE} to {MOST_SIDE}")
            size = answer["width"], answer["height"]
            pixels = self.meant.read_bytes()[-3 * size[0] * size[1]:]  # A binary PPM ends with them.
            return Picture(Image.frombytes("RGB", size, pixels), answer["format"], contents)
        finally:  # Some file systems write a file to the disk at once if it replaces another.
            self.written.unlink()
            self.meant.unlink(missing_ok=True)


@contextlib.contextmanager
def picture_reader(raytracer: Raytracer, private: Path) -> Iterator[PictureReader]:
    """No student's code can enter the folder `private`."""
    with contextlib.ExitStack() as stack:
        yield PictureReader(raytracer, stack.enter_context(temporary_folder(private)), stack)


def is_flat(picture: Image.Image) -> bool:
    """A picture of one colour shows that the program has not drawn yet."""
    return picture.getcolors(1) is not None
