"""Tells from what a folder or an archive holds whether it is one student's work, or several students'."""
import contextlib
import re
import stat
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .. import NeedsPerson
from .unpack import DAMAGE, MOST_ENTRIES, OTHER_ARCHIVES, Entry, archive_suffix, entries_of, is_skipped

# The grader builds only some of these languages, but work in any of them gets a row.
SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".py", ".java", ".rs", ".go", ".js", ".ts", ".cs", ".hs", ".jl", ".kt",
           ".m", ".ml", ".scala", ".swift", ".cu", ".zig", ".rb", ".ipynb")
BUILD_FILE = re.compile(r"(?i)(gnu)?makefile(\.txt)?|cmakelists\.txt|cargo\.toml|.*\.(sln|vcx?proj|pbxproj)")
MAIN = re.compile(rb"main\s*\(|__main__|\bargv\b|\bargparse\b", re.IGNORECASE)
READ_BYTES = 1 << 20
MOST_LEVELS = 4  # Of folders that only gather students.
GRADESCOPE_METADATA = "submission_metadata.yml"

SECTION_NAME = re.compile(r"(?i)(sec|sect|section|class|submissions|students|dis|discussion|tutorial|recitation)"
                          r"(s|[\W_]*\d.*|[\W_]+[a-z]\d*)?")
# The words of which students make the names of their own folders. A name with any other word may be a person's.
PART_WORD = (r"hw|homework|as|asgn|assign|assignment|pa|proj|project|part|lab|milestone|v|version|cs|cse|ceng|ray|"
             r"tracer|tracing|trace|path|rt|render|renderer|viewer|scene|scenes|main|my|src|source|sources|code|lib|"
             r"libs|include|build|bin|debug|release|test|tests|example|examples|sample|samples|old|new|backup|copy|"
             r"final|submission|extra|credit|starter|skeleton|framework|external|third|party|vendor|deps|tools|utils|"
             r"linux|osx|mac|macos|windows|win|glm|eigen|freeimage|glew|glfw|glut|stb|embree|master")


def is_source(name: str) -> bool:
    return name.lower().endswith(SOURCES)


def is_archive(name: str) -> bool:
    return bool(archive_suffix(name)) or name.lower().endswith(OTHER_ARCHIVES)


def is_build_file(name: str) -> bool:
    return bool(BUILD_FILE.fullmatch(name))


def stem_of(name: str) -> str:
    """A file's name without its ending."""
    return name[:len(name) - len(archive_suffix(name) or PurePosixPath(name).suffix)]


def names_a_part(name: str, owner: str) -> bool:
    """Such as src, hw4-linux or ann_final in the folder of `owner` ann. A long number may be a student's."""
    rest = name.lower().replace(owner.lower(), " my ") if len(owner) > 1 else name.lower()
    numberless = re.sub(r"(?<=[a-z])[\W_]?\d{1,3}(?!\d)([a-z](?![a-z])|(\.\d+)*)", " ", rest)
    words = re.findall(r"[^\W_]+", numberless)
    return bool(words) and all(re.fullmatch(f"({PART_WORD})+", word) for word in words)


def has_main(entry: Entry) -> bool:
    with entry.open() or contextlib.nullcontext() as stream:
        return stream is not None and MAIN.search(stream.read(READ_BYTES)) is not None


def packs_program(entry: Entry) -> bool:
    """Whether an archive does, by the names in it. Only a zip lists those without being unpacked; others may."""
    with contextlib.suppress(*DAMAGE), entry.open() or contextlib.nullcontext() as stream:
        if stream and entry.name.lower().endswith(".zip"):
            names = (re.split(r"[/\\]", path)[-1] for path in zipfile.ZipFile(stream).namelist())
            return any(is_source(name) or is_build_file(name) or is_archive(name) for name in names)
    return True


@dataclass
class Contents:
    """The outline of a folder, to a depth of MOST_LEVELS."""
    holds_program: bool = False  # At any depth, there is a build file, a main function or a packed program.
    has_own_code: bool = False  # A source or a build file lies in the folder itself.
    is_export: bool = False  # Gradescope's list of submitters does.
    works: list[str] = field(default_factory=list)  # The archives of programs that do, without their endings.
    folders: dict[str, "Contents"] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        *way, name = PurePosixPath(entry.name).parts
        holders = [self]
        for folder in way[:MOST_LEVELS]:
            holders.append(holders[-1].folders.setdefault(folder, Contents()))
        is_packed_program = is_archive(name) and packs_program(entry)
        if len(way) <= MOST_LEVELS:
            holders[-1].has_own_code |= is_source(name) or is_build_file(name)
            holders[-1].is_export |= name == GRADESCOPE_METADATA
            holders[-1].works += [stem_of(name)] * is_packed_program
        if not holders[-1].holds_program:
            if is_packed_program or is_build_file(name) or is_source(name) and has_main(entry):
                for holder in holders:
                    holder.holds_program = True

    def is_class(self, name: str, is_expected: bool = False) -> bool:
        """Whether it gathers several students. It `is_expected` to if it is all that a class's archive holds."""
        folders = {inner: contents for inner, contents in self.folders.items()
                   if contents.holds_program and not names_a_part(inner, name)}
        people = len(folders) + sum(not names_a_part(work, name) for work in self.works)
        if self.is_export or SECTION_NAME.fullmatch(name) and (people or not self.folders):
            return self.holds_program
        if self.has_own_code:
            return False
        return people >= 2 - is_expected or any(contents.is_class(inner) for inner, contents in folders.items())


def contents_of(path: Path, most_bytes: float) -> Contents:
    """An archive that is damaged or too large is taken to hold a program, and is refused when it is graded."""
    contents = Contents()
    try:
        for count, entry in enumerate(entries_of(path, path.name)):
            most_bytes -= entry.size if path.is_file() else 0
            if most_bytes < 0 or count > 10 * MOST_ENTRIES:
                return Contents(holds_program=True)
            if stat.S_ISREG(entry.mode) and PurePosixPath(entry.name).parts and not is_skipped(entry.name):
                contents.add(entry)
    except (*DAMAGE, NeedsPerson):
        contents.holds_program = True
    return contents
