"""Makes a build read the headers that the student's own build read, and not this machine's.

The versions of one library differ in ways that compile without a word. GLM's `mat4 m;` was the identity until 0.9.9,
and its `rotate` took degrees until 0.9.6.
"""
import contextlib
import itertools
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .. import NeedsPerson
from ..files import files_in
from ..intake.contents import stem_of
from ..intake.unpack import DAMAGE, LITTER, MOST_ENTRIES, Unpacker, archive_suffix, entries_of, matches
from ..rubric import Running
from .libraries import Library, library_with_header
from .projects import Project, text_of

# In Visual Studio's projects, CMake's, Xcode's and makefiles.
INCLUDE_SETTING = re.compile(r'(?:IncludeDirectories|IncludePath)(?:>|=")([^<"]*)|'
                             r"(?i:include_directories)\s*\(([^)]*)|HEADER_SEARCH_PATHS = ([^;]*)|(?<!\S)-I\s*(\S+)")
# Students give these names to headers of their own, which must not hide the C library's.
STANDARD_HEADERS = ("math.h", "string.h", "strings.h", "time.h", "float.h", "limits.h", "features.h", "memory.h")


@dataclass(frozen=True)
class OwnLibrary:
    """A library that was handed in. `name` is what its includes start with, such as glm, and `path` is that folder."""
    library: Library
    name: str
    path: Path


def in_any_case(folder: Path, name: str) -> "Path | None":
    """The file or folder that a system which ignores letter case would open."""
    path = folder
    for part in name.split("/"):
        entries = os.listdir(path) if os.path.isdir(path) else []
        path = path / (part if part in entries else next((e for e in entries if e.lower() == part.lower()), part))
    return Path(os.path.normpath(path)) if os.path.exists(path) else None


def ending_of(include: str) -> str:
    """What the path of a file that answers to that include ends with, in lower case."""
    return "/" + re.sub(r"^(\.*/)+", "", include).lower()


def nearest_header(files: Iterable[Path], include: str, folder: Path) -> "Path | None":
    ending = ending_of(include)
    found = [path for path in files if str(path).lower().endswith(ending)]
    return min(found, key=lambda path: len(Path(os.path.relpath(path, folder)).parts)) if found else None


def own_libraries(project: Project, root: Path) -> list[OwnLibrary]:
    """Those that are only headers. The headers of any other must suit the machine's compiled library."""
    wanted = {include: library for include in sorted(project.includes)
              if (library := library_with_header(include)) and not library.flags}
    files = [path for path, _ in files_in(root)] if wanted else []
    found: dict[str, OwnLibrary] = {}
    for include, library in wanted.items():
        name, *rest = include.split("/")
        if name not in found and (header := nearest_header(files, include, project.folder)):
            found[name] = OwnLibrary(library, name, header.parents[len(rest) - 1] if rest else header)
    return list(found.values())


def declared_folders(project: Project, root: Path) -> Iterator[Path]:
    """The folders of the submission that its build files put on the include path."""
    for setting in map("".join, INCLUDE_SETTING.findall("\n".join(map(text_of, project.build_files)))):
        for word in (*setting.split(";"), *re.split(r'[\s,"]+', setting)):
            # A leading variable, such as $(SolutionDir), is the project's folder or the one above it.
            name = re.sub(r"^\$[({]\w+[)}]/*", "./", word.strip().replace("\\", "/"))
            for base in (project.folder, project.folder.parent) if name and not name.startswith("/") else ():
                if (folder := in_any_case(base, name)) and folder.is_relative_to(root) and os.path.isdir(folder):
                    yield folder
                    break


def include_flags(folders: Iterable[Path]) -> list[str]:
    """A folder that would hide a standard header serves only includes in quotes."""
    return [f"-iquote{folder}" if any(os.path.lexists(folder / name) for name in STANDARD_HEADERS) else f"-I{folder}"
            for folder in dict.fromkeys(folders)]


def names_in(archive: Path, most_bytes: float) -> Iterator[str]:
    """Of an archive that is damaged or too large, only the first names."""
    with contextlib.suppress(*DAMAGE, NeedsPerson):
        for entry in itertools.islice(entries_of(archive, archive.name), MOST_ENTRIES):
            if (most_bytes := most_bytes - entry.size) < 0:
                return
            yield entry.name


def place_for(archive: Path, names: Iterable[str]) -> Path:
    """Where a double click would unpack it: one folder beside the archive, and anything else in a folder of its own."""
    tops = {top for name in names for top in Path(name).parts[:1] if not matches(top, LITTER)}
    if len(tops) == 1 and not os.path.lexists(archive.parent / min(tops)):
        return archive.parent
    stem = archive.parent / stem_of(archive.name)
    return Path(tempfile.mkdtemp(prefix=f"{stem.name[:100]} ", dir=archive.parent)) if os.path.lexists(stem) else stem


def unpack_missing_headers(project: Project, root: Path, running: Running) -> Iterator[str]:
    """Unpacks each archive that holds a header which the sources include and lack, and yields what it did.

    Call it before any of the student's code has run, since it writes outside the sandbox.
    """
    sizes = {path: status.st_size for path, status in files_in(root)}
    if not (archives := [path for path in sizes if archive_suffix(path.name)]):
        return
    missing = {ending_of(include) for include in project.includes.difference(STANDARD_HEADERS)
               if ("." in include or "/" in include) and not nearest_header(sizes, include, root)}
    unpacker = Unpacker(running.unpacked_megabytes, running.stale_files)
    unpacker.bytes_left -= sum(sizes.values())
    for archive in sorted(archives, key=lambda path: not path.is_relative_to(project.folder)):
        names = list(names_in(archive, unpacker.bytes_left)) if missing else []
        if held := {ending for ending in missing if any(f"/{name.lower()}".endswith(ending) for name in names)}:
            missing -= held
            unpacker.add(archive, archive.name, place_for(archive, names))
            yield f"unpacked {archive.name}, which holds headers that the sources include"
