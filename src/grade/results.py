"""The outcome of grading, which every report is written from."""
import math
import re
from dataclasses import dataclass, field

from .rows import HandRow, Row

NEEDS_PERSON = "needs a person"
YOURS, EXPECTED = "Yours", "Expected"  # Captions.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str, keep: str = "") -> str:
    """Shows control characters and undecodable bytes as escapes, so that a name or a log cannot drive a terminal."""
    return UNPRINTABLE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


@dataclass
class Explanation:
    """What a student is told about one fault."""
    heading: str
    paragraphs: list[str]
    pictures: dict[str, bytes] = field(default_factory=dict)  # PNG files, by caption.
    log: str = ""
    scene_name: str = ""
    scene: str = ""  # The text of the scene that shows the fault.
    command: str = ""  # To run on that scene.

    @property
    def invitation(self) -> str:
        """The sentence before `command`."""
        return f"To see how a wrong pixel should come out, save the scene as {self.scene_name} and run:"


@dataclass
class RowResult:
    row: Row
    credit: float  # From 0 to 1.
    reason: str
    log: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict)  # PNG files, by caption.
    explanations: list[Explanation] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)  # Their ids, or the stage at fault.
    suspects: list[str] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)  # The ids of its steps that an earlier one hides.
    machine_failure: str = ""  # What kept the row from being marked, through no fault of the student's.

    @property
    def passed(self) -> bool:
        return self.credit == 1

    @property
    def is_lost(self) -> bool:
        """In part or wholly. The grader's 0 for a row that a person marks is no loss."""
        return not self.passed and not isinstance(self.row, HandRow)

    @property
    def points(self) -> float:
        """Partial credit is rounded down to a tenth."""
        return self.row.points if self.passed else math.floor(round(10 * self.credit * self.row.points, 6)) / 10 or 0


@dataclass
class Result:
    name: str
    rows: list[RowResult]
    notes: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # What the grader did to build and run the work.
    build_log: str = ""
    needs_person: str = ""  # The cause and the next thing to try, if the work could not be graded.
    is_cut_short: bool = False  # That cause is the machine's, so another try may do better.
    sandbox: str = ""  # How the work was contained. It is empty for this project's own program.
    files: list[str] = field(default_factory=list)  # What was handed in.
    # These are for the person who grades. No student is shown them.
    doubts: list[str] = field(default_factory=list)  # Why to check the score.
    outline: list[str] = field(default_factory=list)  # Of the code, to compare with other code.

    @property
    def points(self) -> float:
        return round(sum(result.points for result in self.rows), 6)

    @property
    def possible(self) -> float:
        return sum(result.row.points for result in self.rows)

    @property
    def blocked(self) -> list[str]:
        return [step for result in self.rows for step in result.blocked]

    def summary(self) -> str:
        """One line: the notes, then why a person is needed, or the rows lost."""
        lost = ", ".join(result.row.name for result in self.rows if result.is_lost)
        outcome = f"{NEEDS_PERSON}: {self.needs_person}" if self.needs_person else lost and f"lost {lost}"
        return "; ".join(filter(None, [*self.notes, outcome]))
