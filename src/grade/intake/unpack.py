"""Copies a folder or unpacks an archive, without what is stale, and never to anywhere but the target."""
import contextlib
import fnmatch
import io
import itertools
import lzma
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from .. import NeedsPerson, blame_machine
from ..files import walk
from .deflate64 import DEFLATE64, Unzip

ARCHIVES = (".zip", ".tar.gz", ".tgz", ".tar", ".tar.bz2", ".tar.xz")
OTHER_ARCHIVES = (".rar", ".7z")
LITTER = (".git", "__MACOSX", "._*", ".DS_Store")
SKIPPED = (*LITTER, ".vs", ".venv", "venv", "__pycache__", "CMakeFiles", "*.d")  # Within one student's work.
LIBRARIES = ("*.so", "*.so.*", "*.dylib")
MAC_MAGICS = (b"\xce\xfa\xed\xfe", b"\xcf\xfa\xed\xfe")  # Mach-O, for 32 and 64 bits.
PROGRAM_MAGICS = (b"\x7fELF", *MAC_MAGICS, b"\xca\xfe\xba\xbe")  # The last is Mach-O for several processors.
MOST_ENTRIES = 100_000
DAMAGE = (OSError, EOFError, KeyError, ValueError, RuntimeError, NotImplementedError, zipfile.BadZipFile,
          tarfile.TarError, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Entry:
    name: str
    mode: int  # As `stat` gives it, with the kind of file.
    size: int
    open: Callable[[], "IO[bytes] | None"]
    link: str = ""


def archive_suffix(name: str) -> str:
    return next((suffix for suffix in ARCHIVES if name.lower().endswith(suffix)), "")


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch.fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns)


def file_entry(path: Path, name: str) -> Entry:
    status = path.lstat()
    return Entry(name, status.st_mode, status.st_size, lambda: path.open("rb"),
                 os.readlink(path) if path.is_symlink() else "")


def folder_entries(root: Path) -> Iterator[Entry]:
    """Raises OSError at a folder that cannot be read, since the work would be graded without it."""
    def give_up(path: str, error: OSError) -> None:
        raise error

    for path, _ in walk(root, lambda folder: not matches(folder.name, SKIPPED), give_up):
        yield file_entry(path, str(path.relative_to(root)))


def zip_entries(path: Path) -> Iterator[Entry]:
    with zipfile.ZipFile(path) as archive, Unzip(path, archive.infolist()) as unzip:
        for member in archive.infolist():
            name, mode = member.filename.replace("\\", "/"), member.external_attr >> 16  # PowerShell writes `\`.
            is_link = stat.S_ISLNK(mode)
            kind = stat.S_IFDIR if name.endswith("/") else stat.S_IFLNK if is_link else stat.S_IFREG
            opener = partial(unzip.open, member) if member.compress_type == DEFLATE64 else partial(archive.open, member)
            yield Entry(name, kind | mode & 0o777, member.file_size, opener,
                        os.fsdecode(archive.open(member).read(4096)) if is_link else "")


def tar_entries(path: Path) -> Iterator[Entry]:
    with tarfile.open(path) as archive:
        for member in archive:
            kind = (stat.S_IFDIR if member.isdir() else stat.S_IFLNK if member.issym() else
                    stat.S_IFREG if member.isfile() or member.islnk() else 0)
            size = archive.getmember(member.linkname).size if member.islnk() else member.size
            yield Entry(member.name, kind | member.mode & 0o777, size, partial(archive.extractfile, member),
                        member.linkname if member.issym() else "")


def entries_of(source: Path, name: str) -> Iterator[Entry]:
    """What a folder or an archive holds. Any other file is its own only entry, under `name`."""
    if source.is_dir():
        return folder_entries(source)
    if archive_suffix(name):
        return zip_entries(source) if zipfile.is_zipfile(source) else tar_entries(source)
    return iter([file_entry(source.resolve(), name)])


def is_skipped(name: str, patterns: Sequence[str] = SKIPPED) -> bool:
    return any(matches(part, patterns) for part in set(PurePosixPath(name).parts))


def make_folder(path: Path) -> None:
    """With its parents, at any depth."""
    for folder in list(itertools.takewhile(lambda folder: not folder.is_dir(), (path, *path.parents)))[::-1]:
        folder.mkdir()


def leaves_folder(name: str) -> bool:
    return os.path.isabs(name) or os.path.normpath(name).split("/")[0] == ".."


class Unpacker:
    """Everything that it unpacks counts toward one limit. Copies are writable and new."""

    def __init__(self, megabytes: float, stale_files: "Sequence[str] | None", most_entries: int = MOST_ENTRIES) -> None:
        """`stale_files` is None for a class's archive, of which every file is kept."""
        self.megabytes, self.stale_files, self.most_entries = megabytes, stale_files, most_entries
        self.skipped = LITTER if stale_files is None else SKIPPED
        self.bytes_left = megabytes * 2**20
        self.made_on_mac: list[Path] = []  # The objects and programs that were left out, and that a Mac had compiled.

    def add(self, source: Path, name: str, target: Path) -> None:
        """Puts the contents of a folder or an archive into `target`, or any other file under `name`."""
        try:
            self.check(entries_of(source, name), name, is_archive=source.is_file() and bool(archive_suffix(name)))
            self.write(entries_of(source, name), target)
        except DAMAGE as error:
            blame_machine(error)
            reason = "it is cut short, or is no archive" if isinstance(error, tarfile.ReadError) else str(error)
            raise NeedsPerson(f"could not be unpacked: {reason[:200]} ({name})",
                              "open it yourself, or ask for it again")

    def is_left_out(self, entry: Entry) -> bool:
        return is_skipped(entry.name, self.skipped) or matches(PurePosixPath(entry.name).name, self.stale_files or ())

    def check(self, entries: Iterable[Entry], source: str, is_archive: bool) -> None:
        """Refuses what is too large, and an archive that leads outside its folder, before any of it is written."""
        def refusal(reason: str) -> NeedsPerson:
            return NeedsPerson(f"was refused: {reason} ({source})", "list what it holds, and ask for the sources alone")

        links, folders = set(), set[PurePosixPath]()
        for count, entry in enumerate(entries, 1):
            # Even what is left out of an archive may have to be decompressed.
            self.bytes_left -= entry.size if is_archive or not self.is_left_out(entry) else 0
            if self.bytes_left < 0 or count > self.most_entries:
                raise refusal(f"it unpacks to more than {self.megabytes:g} MB or {self.most_entries:,} files")
            path = PurePosixPath(entry.name)
            if path.is_absolute() or ".." in path.parts:
                raise refusal(f"{entry.name} escapes its folder")
            if not is_archive or is_skipped(entry.name, self.skipped):
                continue
            folders.update(itertools.takewhile(lambda folder: folder not in folders, path.parents))
            if entry.link:
                links.add(path)
                if leaves_folder(str(path.parent / entry.link)):
                    raise refusal(f"the link {entry.name} escapes its folder")
        for link in links & folders:
            raise refusal(f"it writes through the link {link}")

    def write(self, entries: Iterable[Entry], target: Path) -> None:
        """Links stay links, and come last so that nothing is written through one. Pipes and devices are left out."""
        make_folder(target)
        links = {}
        for entry in entries:
            path = target / entry.name
            if self.is_left_out(entry):
                self.note_object(entry, path)
                continue
            make_folder(path if stat.S_ISDIR(entry.mode) else path.parent)
            if entry.link:
                links[path] = entry.link
            elif stat.S_ISREG(entry.mode) and (stream := entry.open()):
                while self.stale_files is None and path.exists():  # Two students may have chosen one name.
                    path = path.with_name(f"another {path.name}")
                with stream:
                    self.write_file(stream, path, entry.mode)
        for path, destination in links.items():
            path.symlink_to(destination)

    def note_object(self, entry: Entry, path: Path) -> None:
        if path.suffix == ".o" and stat.S_ISREG(entry.mode):
            with contextlib.suppress(PermissionError), entry.open() or io.BytesIO() as stream:
                self.made_on_mac += [path] * (stream.read(4) in MAC_MAGICS)

    def write_file(self, stream: IO[bytes], path: Path, mode: int) -> None:
        start = stream.read(4)
        if self.stale_files is not None and start in PROGRAM_MAGICS and not matches(path.name, LIBRARIES):
            self.made_on_mac += [path] * (start in MAC_MAGICS)
            return
        with path.open("wb") as file:
            file.write(start)
            shutil.copyfileobj(stream, file)
        # An archive made on Windows has no modes, and a makefile may call a script.
        path.chmod(mode & 0o777 | (0o700 if start.startswith(b"#!") else 0o600))
