"""One student's work, as it was handed in."""
import contextlib
import hashlib
import os
import re
import stat
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .. import NeedsPerson
from ..files import files_in
from ..rubric import Running
from .contents import is_source
from .unpack import OTHER_ARCHIVES, Unpacker, archive_suffix, folder_entries, is_skipped

MOST_NAME_BYTES = 200
CANVAS, GRADESCOPE, MOODLE, BLACKBOARD = "Canvas", "Gradescope", "Moodle", "Blackboard"


@dataclass(frozen=True)
class Person:
    name: str
    id: str = ""  # In the system that made the export.
    address: str = ""  # For e-mail.


@dataclass(frozen=True)
class Receipt:
    """What an export says about a piece of work. It is empty for work in a plain folder."""
    system: str = ""
    people: tuple[Person, ...] = ()
    is_late: bool = False  # Canvas says this, and not when the work came.
    time: str = ""  # When it came, such as 2026-10-05 09:30:00, perhaps with a zone.


@dataclass(frozen=True)
class Unpacked:
    steps: list[str]  # That were taken.
    made_on_mac: list[Path]  # Where the objects and programs that a Mac had compiled would lie.


@dataclass(frozen=True)
class Submission:
    name: str  # Also the name of the report's folder.
    parts: dict[str, Path]  # Folders, archives or files, by the names that the student gave them.
    notes: tuple[str, ...] = ()
    origin: str = ""  # Where it was found. It tells two students of one name apart, from one run to the next.
    folder: str = ""  # Within the class, such as a section's.
    receipt: Receipt = Receipt()

    @property
    def files(self) -> list[str]:
        """As the class's folder has them."""
        return [os.path.join(self.folder, part.name) for part in self.parts.values()]

    def digest(self) -> str:
        """Changes when the work does. Work that cannot be read is refused when it is unpacked."""
        digest = hashlib.sha256()
        for name, part in self.parts.items():
            digest.update(os.fsencode(name))
            files = [] if part.is_dir() else [part]
            with contextlib.suppress(OSError):
                for entry in folder_entries(part) if part.is_dir() else ():
                    if not is_skipped(entry.name):
                        digest.update(os.fsencode(f"{entry.name}\0{entry.size}\0{entry.link}\0"))
                        files += [part / entry.name] * stat.S_ISREG(entry.mode)
            digest.update(digest_of(files).encode())
        return digest.hexdigest()

    def unpack(self, target: Path, running: Running) -> Unpacked:
        unpacker, steps = Unpacker(running.unpacked_megabytes, running.stale_files), []
        for name, part in self.parts.items():
            is_archive = part.is_file() and bool(archive_suffix(name))
            has_own_folder = len(self.parts) > 1 and (is_archive or part.is_dir())
            unpacker.add(part, name, target / name if has_own_folder else target)
            steps += [f"unpacked {name}"] * is_archive

        # Gradescope keeps an archive as it came. One beside the sources is a backup or test data.
        files = [path for path, _ in files_in(target)]
        if not any(is_source(path.name) for path in files):
            for path in files:
                if archive_suffix(path.name):
                    unpacker.add(path, path.name, path.with_name(path.name + " unpacked"))
                    steps.append(f"unpacked {path.name}")
                elif path.suffix.lower() in OTHER_ARCHIVES:
                    raise NeedsPerson(f"is not a zip or tar archive: {path.name}", "unpack it into a folder yourself")
        if files and all(path.suffix == ".html" for path in files):
            raise NeedsPerson("is a link or some text, and no files", f"read {files[0].name}, and grade what it names")
        return Unpacked(steps, unpacker.made_on_mac)


def digest_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        if path.is_file() and os.access(path, os.R_OK):
            with path.open("rb") as file:
                while chunk := file.read(1 << 20):
                    digest.update(chunk)
    return digest.hexdigest()


def as_file_name(name: str) -> str:
    name = re.sub(r"^\.|^$|[/\0]", "_", name)[:MOST_NAME_BYTES]
    while len(os.fsencode(name)) > MOST_NAME_BYTES:
        name = name[:-1]
    return name
