"""Puts a person's marks and a late penalty into a student's reports, or takes them out, without grading again."""
import json
import re
from pathlib import Path

from ..results import printable, sentence
from .html_report import heading, text
from .marks import WHOLE_WORK, StudentMarks
from .record import Record
from .safe_files import write_keeping_edits

# Whatever a student wrote is escaped in the page, so only the grader's own tags can match.
PAGE_HEAD = re.compile(r'<h1>.*?</h1>(<p id="late">.*?</p>)?(<section id="by-hand">.*?</section>)?', re.DOTALL)
TITLE = "Marked by hand"


def mark_lines(record: Record, marks: StudentMarks, titles: dict[str, str]) -> list[str]:
    lines = []
    for row, mark in marks.items():
        given = record.points if row == WHOLE_WORK else record.rows.get(row, 0)
        instead = "" if row in record.unmarked else f", where the grader gave {given:g}"
        points = "" if mark.points is None else f"{mark.points:g} points{instead}."
        lines.append(printable(" ".join(filter(None, (f"{titles.get(row, row)}:", points, mark.comment)))))
    return lines


def show_marks(folder: Path, record: Record, marks: StudentMarks, marked: Record) -> None:
    """`record` is the grader's own, and `marked` the table's. Whatever marks the reports showed before are replaced."""
    results_file, page_file = folder / "results.json", folder / "report.html"
    old_results, old_page = results_file.read_text(), page_file.read_text(encoding="utf-8")
    results = json.loads(old_results)
    titles = {row: test["name"] for row, test in zip(record.rows, results["tests"])}
    lines = mark_lines(record, marks, {**titles, WHOLE_WORK: "The whole work"})

    late = marked.penalty and sentence(f"this work was {marked.penalty}")
    said = (late and f"{late}\n") + "".join(f"{TITLE}. {line}\n" for line in lines)
    results["output"] = said + results["output"].removeprefix(results.setdefault("extra_data", {}).get("by_hand", ""))
    results["extra_data"].update(by_hand=said, needs_a_person=printable(marked.needs_person))
    results["score"] = marked.points
    for test, points in zip(results["tests"], marked.rows.values()):
        test["score"] = points

    head = heading(marked.name, marked.points, marked.possible, marked.needs_person)
    head += late and f'<p id="late">{text(late)}</p>'
    if lines:
        items = "".join(f"<li>{text(line)}" for line in lines)
        head += f'<section id="by-hand"><h2>{TITLE}</h2><ul>{items}</ul>The grader\'s own report follows.</section>'
    for path, old, new in ((results_file, old_results, json.dumps(results, indent=2) + "\n"),
                           (page_file, old_page, PAGE_HEAD.sub(lambda match: head, old_page, count=1))):
        if new != old:
            write_keeping_edits(path, new)
