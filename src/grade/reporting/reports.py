"""Writes one student's results for the terminal, Gradescope and the student."""
import io
import json
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from ..judging.pictures import THUMBNAIL_SIZE
from ..results import NEEDS_PERSON, YOURS, Explanation, Result, RowResult, printable, sentence
from . import html_report
from .record import Record, thumbnail_name, write_record
from .safe_files import write_keeping_edits


def lines_of(*parts: str) -> str:
    return printable("\n".join(filter(None, parts)), keep="\n\t")


def explanation_text(told: Explanation) -> str:
    return "\n" + lines_of(told.heading, *told.paragraphs, told.log and f"Your program printed:\n{told.log}",
                           told.command and f"{told.invitation}\n    {told.command}",
                           told.scene and f"{told.scene_name}:\n{told.scene}")


def gradescope_test(row: RowResult) -> dict[str, object]:
    return {"name": row.row.title, "score": row.points, "max_score": row.row.points,
            "output": lines_of(row.reason, *map(explanation_text, row.explanations), "" if row.passed else row.log),
            **({"visibility": row.row.visibility} if row.row.visibility else {}),
            "extra_data": {"suspects": row.suspects}}


def gradescope_results(result: Result) -> str:
    """The whole has a visibility if all the rows have the same."""
    visibility, *others = {row.row.visibility for row in result.rows}
    ungraded = result.needs_person and f"Not graded. This {NEEDS_PERSON}: {result.needs_person}."
    return json.dumps({
        "score": result.points,
        "output": lines_of(ungraded, *result.notes, *(f"The grader {step}." for step in result.steps),
                           result.build_log),
        **({"visibility": visibility} if visibility and not others else {}),
        "output_format": "text",
        "test_output_format": "text",
        "extra_data": {"needs_a_person": printable(result.needs_person), "sandbox": result.sandbox,
                       "check_this_score": printable("; ".join(result.doubts))},
        "tests": list(map(gradescope_test, result.rows)),
    }, indent=2) + "\n"


def score(points: float, possible: float) -> str:
    return f"{points:>4g} / {possible:<4g}"


def class_line(record: Record, name_width: int) -> str:
    return printable(f"{record.name:{name_width}}  {score(record.points, record.possible)} {record.summary}").rstrip()


def doubt_lines(records: Iterable[Record]) -> list[str]:
    return [printable(f"Check the score of {record.name}: {'; '.join(record.doubts)}")
            for record in records if record.doubts]


def row_lines(result: Result, record: Record) -> list[str]:
    """`record` has a person's marks and the late penalty, if there are any."""
    width = max(len("Total"), *(len(row.row.title) for row in result.rows))
    lines = [sentence(f"the grader {step}") for step in result.steps]
    lines += [f"{row.row.title:{width}}  {score(row.points, row.row.points)} {row.reason}" for row in result.rows]
    notes = result.summary() if result.needs_person else "; ".join(result.notes)
    lines.append(f"{'Total':{width}}  {score(result.points, result.possible)} {notes}")
    if record.is_marked or record.penalty:
        lines.append(f"{'By hand' if record.is_marked else 'Late':{width}}  {score(record.points, record.possible)} "
                     + "; ".join(filter(None, (record.comment, record.penalty))))
    return [printable(line).rstrip() for line in lines]


def write_thumbnail(path: Path, png: bytes) -> None:
    with Image.open(io.BytesIO(png)) as picture:
        if max(picture.size) <= THUMBNAIL_SIZE[0]:
            path.write_bytes(png)
        else:
            picture.thumbnail(THUMBNAIL_SIZE)
            picture.save(path, compress_level=3)


def write_student(folder: Path, result: Result, record: Record) -> None:
    """The record comes last, so that a student who has one has every file."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("row-*.png"):
        old.unlink()
    for row in result.rows:
        if row.pictures:
            write_thumbnail(folder / thumbnail_name(row.row.name), row.pictures[YOURS])
    write_keeping_edits(folder / "results.json", gradescope_results(result))
    write_keeping_edits(folder / "report.html", html_report.student_page(result))
    write_record(folder, record)
