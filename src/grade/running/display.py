"""A screen for programs that open a window. Each student gets their own, so that none sees another's picture."""
import contextlib
import os
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops

from .. import CannotGrade

SOCKETS = Path("/tmp/.X11-unix")
SCREEN_SIZE = (1280, 1024)
# Xvfb picks a free display, and prints its number once it is ready. Shared memory does not cross the sandbox.
# -retro gives the screen a woven pattern, against which a window of any colour shows.
XVFB = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SCREEN_SIZE), "-nolisten", "tcp", "-noreset",
        "-extension", "MIT-SHM", "-retro", "-nocursor"]


class Screen:
    """The file in which Xvfb keeps its pixels, after a header."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "Xvfb_screen0"
        self.empty = self.pixels()

    def pixels(self) -> Image.Image:
        length = 4 * SCREEN_SIZE[0] * SCREEN_SIZE[1]
        return Image.frombytes("RGB", SCREEN_SIZE, self.path.read_bytes()[-length:], "raw", "BGRX")

    def window(self) -> "Image.Image | None":
        pixels = self.pixels()
        box = ImageChops.difference(pixels, self.empty).getbbox()
        return pixels.crop(box) if box else None


@dataclass(frozen=True)
class Display:
    environment: dict[str, str]
    screen: "Screen | None" = None  # The grader's own screen is never looked at.

    @property
    def socket(self) -> "Path | None":
        number = re.fullmatch(r":(\d+)(\.\d+)?", self.environment.get("DISPLAY", ""))
        return SOCKETS / f"X{number[1]}" if number else None


def write_authority(path: Path) -> None:
    """An Xauthority file with a new secret for any host and display. Xvfb lets in only those who can read it."""
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16))
    path.write_bytes(b"\xff\xff" + b"".join(struct.pack(">H", len(field)) + field for field in fields))


@contextlib.contextmanager
def display_for_students(scratch: Path, authority: Path, may_use_own: bool) -> Iterator["Display | None"]:
    """Without Xvfb, the grader's own screen, if `may_use_own`. A program there can read and type in every window."""
    if not shutil.which("Xvfb"):
        own = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
        yield Display(own) if may_use_own and ("DISPLAY" in own or sys.platform == "darwin") else None
        return
    write_authority(authority)
    with subprocess.Popen([*XVFB, "-fbdir", str(scratch), "-auth", str(authority)], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            if not number:
                raise CannotGrade(f"Xvfb did not start. To see why, run: {' '.join(XVFB)}")
            yield Display({"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}, Screen(scratch))
        finally:
            server.terminate()
