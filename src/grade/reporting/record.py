"""What the class's table and page need of one student. It is kept on disk, so that a later run can go on from it."""
import json
import urllib.parse
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..results import Result
from ..rows import HandRow
from .safe_files import write_whole

# Format 1 has no `sandbox`, and made its digests in another way.
FROM_FORMAT_1 = {"sandbox": "not recorded", "rubric_digest": "", "work_digest": ""}


@dataclass(frozen=True)
class Record:
    name: str
    points: float
    possible: float
    rows: dict[str, float]  # Points, by the row's name.
    pictured: list[str]  # The rows that have a thumbnail.
    mistakes: list[str]
    steps: list[str]
    summary: str
    needs_person: str
    rubric_digest: str
    work_digest: str  # Of the submission, its override and the grader itself.
    sandbox: str
    unmarked: list[str] = field(default_factory=list)  # Rows that wait for a person's mark. The total lacks them.
    doubts: list[str] = field(default_factory=list)  # Why a person should check the score.
    # On disk a record is the grader's alone. These are set when the table is made from it.
    is_marked: bool = False
    comment: str = ""
    penalty: str = ""  # What lateness cost, in words. `points` is what is left.
    id: str = ""  # As the export gave them. A group's are joined.
    address: str = ""

    @property
    def is_final(self) -> bool:
        return not self.needs_person and not self.unmarked


def record_of(result: Result, rubric_digest: str, work_digest: str) -> Record:
    return Record(result.name, result.points, result.possible, {row.row.name: row.points for row in result.rows},
                  [row.row.name for row in result.rows if row.pictures],
                  sorted({mistake for row in result.rows for mistake in row.mistakes}), result.steps, result.summary(),
                  result.needs_person, rubric_digest, work_digest, result.sandbox,
                  unmarked=[row.row.name for row in result.rows if isinstance(row.row, HandRow)],
                  doubts=result.doubts)


def thumbnail_name(row: str) -> str:
    return f"row-{urllib.parse.quote(row, safe='')}.png"


def write_record(folder: Path, record: Record) -> None:
    write_whole(folder / "record.json", json.dumps(asdict(record), indent=2) + "\n")


def read_record(folder: Path) -> "Record | None":
    """None if the student has no whole record, and so must be graded again."""
    try:
        fields = json.loads((folder / "record.json").read_text())
        return Record(**(fields if "sandbox" in fields else {**fields, **FROM_FORMAT_1}))
    except (FileNotFoundError, ValueError, TypeError):
        return None
