"""Who handed in what. Every file belongs to one student or is unassigned, and no two works are merged on a guess."""
import contextlib
import glob
import os
import tempfile
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import CannotGrade, MachineFailure, NeedsPerson
from ..rubric import Running
from .contents import (GRADESCOPE_METADATA, MOST_LEVELS, Contents, contents_of, is_archive, is_build_file, is_source,
                       names_a_part, stem_of)
from .exports import Claim, claims_among
from .submission import Submission, as_file_name
from .unpack import LITTER, MOST_ENTRIES, Unpacker, archive_suffix, matches

CLASS_SIZE = 200  # A class's archive may be this many times a student's.


@dataclass(frozen=True)
class Place:
    """A folder whose entries are students."""
    path: Path
    origin: str  # Its path, or for an archive the archive's, since the unpacked copy does not last.
    within_class: str = ""

    def inner(self, name: str, path: Path) -> "Place":
        return Place(path, os.path.join(self.origin, name), os.path.join(self.within_class, name))


@dataclass
class Roster:
    students: list[Submission] = field(default_factory=list)
    unassigned: dict[str, str] = field(default_factory=dict)  # Why, by the path within the class.


def entries_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not matches(path.name, LITTER))


def is_work(path: Path) -> bool:
    return os.path.isdir(path) or is_archive(path.name) or is_source(path.name)


def plain_claim(path: Path) -> Claim:
    """A folder, an archive or a program is named after its student."""
    return Claim(path, path.name if os.path.isdir(path) else stem_of(path.name), path.name, path.name)


def is_results_folder(path: Path) -> bool:
    return os.path.isfile(path / "class.json") and os.path.isdir(path / "expected")


def pieces_of_work(claims: Sequence[Claim], most_bytes: float) -> list[list[Claim]]:
    """The parts that are each a whole program. Loose files are one, unless every one of them has a main function."""
    def is_program(claim: Claim) -> bool:
        return contents_of(claim.path, most_bytes).holds_program

    archives = [[claim] for claim in claims if is_archive(claim.original) and is_program(claim)]
    loose = [claim for claim in claims if not is_archive(claim.original)]
    sources = [claim for claim in loose if is_source(claim.original)]
    if any(is_build_file(claim.original) for claim in loose):
        return [*archives, loose]
    programs = list(filter(is_program, sources))
    named_apart = [claim for claim in programs if not names_a_part(stem_of(claim.original), claim.name)]
    if len(named_apart) == len(sources) > 1:
        return archives + [[claim] for claim in sources]
    return archives + [loose] * bool(programs)


class RosterReader:
    def __init__(self, scratch: Path, running: Running, ours: Collection[Path], whole: Collection[str]) -> None:
        """`ours` are the grader's own files. A folder whose name is in `whole` is one student's, whatever it holds."""
        self.scratch, self.ours, self.whole = scratch, {path.resolve() for path in ours}, whole
        self.most_megabytes = CLASS_SIZE * running.unpacked_megabytes
        self.most_bytes = self.most_megabytes * 2**20
        self.unassigned: dict[str, str] = {}
        self.found: list[tuple[Submission, str]] = []  # Each with a longer name, in case another has the same.

    def unpacked(self, archive: Path) -> Path:
        target = Path(tempfile.mkdtemp(dir=self.scratch))
        Unpacker(self.most_megabytes, None, 10 * MOST_ENTRIES).add(archive, archive.name, target)
        return target

    def add(self, place: Place, claims: Sequence[Claim], notes: Iterable[str] = ()) -> None:
        parts: dict[str, Path] = {}
        for claim in claims:
            name = as_file_name(claim.original) if claim.original in (".", "..") else claim.original
            parts[claim.path.name if name in parts else name] = claim.path
        first = claims[0]
        notes = (*["late"] * first.receipt.is_late, *notes,
                 *[f"found in {place.within_class}"] * bool(place.within_class))
        origin = os.path.join(place.origin, first.key)
        self.found.append((Submission(first.name, parts, notes, origin, place.within_class, first.receipt), first.key))

    def leave(self, place: Place, path: Path, reason: str) -> None:
        self.unassigned[os.path.join(place.within_class, path.name)] = reason

    def add_exported(self, place: Place, claims: list[Claim]) -> None:
        last = max(claim.attempt for claim in claims)
        for claim in (claim for claim in claims if claim.attempt != last):
            self.leave(place, claim.path, f"it is an earlier attempt of {claim.name}")
        pieces = pieces_of_work(claims, self.most_bytes) if claims[0].is_guess and len(claims) > 1 else []
        if len(pieces) < 2:
            self.add(place, [claim for claim in claims if claim.attempt == last])
            return
        for piece in pieces:
            name = stem_of(piece[0].path.name) if len(piece) == 1 else piece[0].key
            self.add(place, [replace(claim, name=name, key=piece[0].path.name) for claim in piece],
                     [f"graded apart from the other work that starts with {piece[0].key}"])
        for claim in (claim for claim in claims if not any(claim in piece for piece in pieces)):
            self.leave(place, claim.path, f"several pieces of work start with {claim.key}")

    def add_plain(self, place: Place, entries: Sequence[Path], level: int, is_archive_top: bool) -> None:
        """Folders, archives and programs that are named after their students, or that gather several students."""
        contents = {path: contents_of(path, self.most_bytes) if path.is_dir() or archive_suffix(path.name) else
                    Contents(holds_program=is_work(path)) for path in entries}
        is_wrapped = is_archive_top and sum(inside.holds_program for inside in contents.values()) == 1
        gatherings = set()
        for path, inside in contents.items():
            name = plain_claim(path).name
            if level < MOST_LEVELS and name not in self.whole and inside.is_class(name, is_wrapped and path.is_dir()):
                with contextlib.suppress(NeedsPerson, PermissionError):  # Its row will say why it cannot be opened.
                    self.read(place.inner(path.name, path if path.is_dir() else self.unpacked(path)), level + 1)
                    gatherings.add(path)
        only_gathers = gatherings and all(path in gatherings for path in entries if contents[path].holds_program)
        for path in (path for path in entries if path not in gatherings):
            is_folder = path.is_dir() or is_archive(path.name)
            if contents[path].holds_program or is_folder and not only_gathers and not path.name.startswith("."):
                self.add(place, [plain_claim(path)])
            else:
                self.leave(place, path, "it holds no program" if is_folder else
                           "it is not a folder, an archive or a program")

    def read(self, place: Place, level: int = 0, is_archive_top: bool = False) -> None:
        entries = []
        for path in entries_in(place.path):
            if path.resolve() in self.ours or is_results_folder(path):
                self.leave(place, path, "it is the grader's own")
            elif path.is_dir() and any(own.is_relative_to(path.resolve()) for own in self.ours):
                self.read(place.inner(path.name, path), level + 1)
            else:
                entries.append(path)
        students = claims_among(entries)
        claimed = {claim.path for claims in students for claim in claims}
        for claims in students:
            self.add_exported(place, claims)
        self.add_plain(place, [path for path in entries if path not in claimed and path.name != GRADESCOPE_METADATA],
                       level, is_archive_top)

    def roster(self) -> Roster:
        """Each student gets the shortest name that is theirs alone, even where letter case is ignored."""
        choices = [[as_file_name(name) for name in (student.name, key, os.path.join(student.folder, student.name),
                                                    os.path.join(student.folder, key), f"{number} {student.name}")]
                   for number, (student, key) in enumerate(self.found, 1)]
        uses = Counter(name for names in choices for name in set(map(str.casefold, names)))
        students, taken = [], set[str]()
        for (student, _), names in zip(self.found, choices):
            # A folder ann keeps its name beside ann.zip, which has a longer one to take.
            name = next(name for name in names if uses[name.casefold()] == 1 or name == names[-1] or
                        len(set(names[:-1])) == 1 and name.casefold() not in taken)
            taken.add(name.casefold())
            students.append(replace(student, name=name))
        return Roster(sorted(students, key=lambda student: student.name), self.unassigned)


def read_class(path: Path, reader: RosterReader) -> Roster:
    is_packed = path.is_file() and bool(archive_suffix(path.name))
    if not is_packed and not path.is_dir():
        raise CannotGrade(f"{path} is not a folder or an archive")
    try:
        reader.read(Place(reader.unpacked(path) if is_packed else path, str(path.resolve())), is_archive_top=is_packed)
    except (NeedsPerson, MachineFailure) as problem:
        raise CannotGrade(f"{path}: {problem}") from problem
    return reader.roster()


def one_submission(path: Path, reader: RosterReader) -> Submission:
    """It has the name and the files that it would have in its class, whatever it holds."""
    if not path.exists():
        raise CannotGrade(f"{path} is not a folder or an archive")
    place = Place(path.parent, str(path.parent.resolve()))
    entries = entries_in(place.path) if os.access(place.path, os.R_OK) else [path]
    students = claims_among(entries)
    names = {claim.name.casefold() for claims in students for claim in claims if claim.path == path}
    for claims in (claims for claims in students if claims[0].name.casefold() in names):
        reader.add_exported(place, claims)
    if not any(path in student.parts.values() for student, _ in reader.found):
        for entry in sorted({path, *filter(is_work, entries)}):
            reader.add(place, [plain_claim(entry)])
    student = next(student for student in reader.roster().students if path in student.parts.values())
    namesakes = glob.glob(f"{glob.escape(str(path.parent.parent))}/*/{glob.escape(path.name)}")
    if len(namesakes) > 1 and names_a_part(student.name, ""):  # It is ann/hw4, beside bo/hw4.
        return replace(student, name=as_file_name(f"{path.parent.name}/{student.name}"))
    return student
