"""class.json: who is in the table, and where each one's work was found. It keeps two students from sharing a row."""
import itertools
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePath
from typing import Any

from .. import CannotGrade
from ..intake.submission import Person, Receipt, Submission, as_file_name
from .safe_files import write_whole

FORMAT = 3


@dataclass(frozen=True)
class Seat:
    origin: str = ""  # Unknown in format 1, and for this project's own program. Then the name alone decides.
    class_origin: str = ""  # Empty for a student who was graded alone.
    receipt: Receipt = Receipt()  # Unknown before format 3.


def stored_seat(fields: dict[str, Any]) -> Seat:
    receipt = fields.pop("receipt", {})
    people = tuple(Person(**person) for person in receipt.pop("people", ()))
    return Seat(**fields, receipt=Receipt(**receipt, people=people))


def names_for(student: Submission) -> Iterator[str]:
    """Its own name, and then that with more and more of the folders above it."""
    folders = PurePath(student.origin).parts[1:-1]
    for count in range(len(folders) + 1):
        yield as_file_name("/".join((*folders[len(folders) - count:], student.name)))
    yield from (as_file_name(f"{number} {student.name}") for number in itertools.count(2))


@dataclass
class ClassList:
    seats: dict[str, Seat] = field(default_factory=dict)  # By the name in the table.
    unassigned: dict[str, dict[str, str]] = field(default_factory=dict)  # By the class's origin.
    marked: list[str] = field(default_factory=list)  # Those whose reports show a person's marks, or a late penalty.

    def make_way_for(self, class_origin: str, students: Sequence[Submission]) -> None:
        """Drops the last list of this class. Another class is an older export of it if most of its names are here."""
        names, origins = {student.name for student in students}, {student.origin for student in students}
        sizes = Counter(seat.class_origin for seat in self.seats.values())
        shared = Counter(seat.class_origin for name, seat in self.seats.items() if name in names)
        replaced = {class_origin, *(other for other in sizes if other and 2 * shared[other] > sizes[other])}
        self.seats = {name: seat for name, seat in self.seats.items()
                      if seat.origin in origins or seat.origin and seat.class_origin not in replaced}
        self.unassigned = {other: files for other, files in self.unassigned.items() if other not in replaced}

    def seat(self, students: Sequence[Submission], class_origin: str) -> list[str]:
        """Gives their names in the table. Work keeps the name that it had, and never takes another's."""
        known = {seat.origin: name for name, seat in self.seats.items() if seat.origin}
        taken, names = {name.casefold() for name in known.values()}, []
        for student in students:
            name = known.get(student.origin) or next(name for name in names_for(student)
                                                     if name.casefold() not in taken)
            self.seats[name] = Seat(student.origin, class_origin or self.seats.get(name, Seat()).class_origin,
                                    student.receipt)
            taken.add(name.casefold())
            names.append(name)
        return names


def read_class_list(folder: Path) -> ClassList:
    if not (path := folder / "class.json").exists():
        return ClassList()
    try:
        stored = json.loads(path.read_text())
        if isinstance(stored, list):  # Format 1 has the names alone.
            return ClassList(dict.fromkeys(stored, Seat()))
        if stored["format"] > FORMAT:
            raise CannotGrade(f"{folder} was written by a later release of the grader")
        return ClassList({name: stored_seat(seat) for name, seat in stored["seats"].items()}, stored["unassigned"],
                         stored["marked"])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise CannotGrade(f"{path} is damaged. Remove it and grade the class again: the grades are kept") from error


def write_class_list(folder: Path, listed: ClassList) -> None:
    write_whole(folder / "class.json", json.dumps({"format": FORMAT, **asdict(listed)}, indent=1) + "\n")
