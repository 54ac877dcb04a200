"""Finds other copies of this project, with which a student's code could draw the right pictures."""
import contextlib
import mmap
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files import entries

# Every release's renderer holds this, since its temporary files are named so (framework/io/output_file.cpp).
SIGNATURE = b".raytracer-"
PROGRAM_BYTES = range(1 << 18, 1 << 28)
INSTALLED_FOLDERS = ("libexec/raytracer", "share/raytracer")
# These hold the system's packages, which are too many to read. Only an installation is looked for there.
PACKAGED = (Path("/usr"), Path("/nix/store"))


def is_our_program(path: Path) -> bool:
    """Whatever its name and its release."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        if file.read(4) == b"\x7fELF":
            with mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as contents:
                return contents.find(SIGNATURE) >= 0
    return False


def is_our_folder(folder: str) -> bool:
    """A part of an installation, or the sources."""
    return ("/".join(folder.split("/")[-2:]) in INSTALLED_FOLDERS or
            os.path.exists(f"{folder}/src/grade/raytracer-grade"))


def copies_in(root: Path) -> Iterator[Path]:
    for path, status in entries(str(root)):
        if stat.S_ISDIR(status.st_mode):
            if is_our_folder(path):
                yield Path(path)
        elif stat.S_ISREG(status.st_mode) and status.st_size in PROGRAM_BYTES:
            file = Path(path)
            if ".so" not in file.name and (status.st_mode & 0o111 or "raytracer" in file.name) and is_our_program(file):
                yield file


def copies_under(roots: Iterable[Path]) -> Iterator[Path]:
    """`roots` are the system's folders, without links."""
    local = {root for root in roots if not any(map(root.is_relative_to, PACKAGED))}
    for root in sorted(local | {Path("/usr/local"), Path("/usr/src")}):
        if not local.intersection(root.parents):
            yield from copies_in(root)
    for prefix in (Path("/usr"), *Path("/nix/store").glob("*raytracer*")):
        yield from (prefix / folder for folder in INSTALLED_FOLDERS)
        yield from filter(is_our_program, prefix.glob("bin/raytracer*"))
