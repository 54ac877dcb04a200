"""index.html: the class's table, its commonest mistakes, and everyone's picture for each row."""
import os
import urllib.parse
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..results import NEEDS_PERSON, sentence
from ..rows import Row
from ..rubric import Rubric
from .html_report import page, score, text
from .record import Record, thumbnail_name

MOST_MISTAKES = 15


def address(*parts: str) -> str:
    return urllib.parse.quote(os.fsencode("/".join(parts)))


def folder_link(record: Record) -> tuple[str, str]:
    """The address of a student's folder, and a link to their report."""
    folder = address("reports", record.name)
    return folder, text(record.name) if not record.rows else f'<a href="{folder}/report.html">{text(record.name)}</a>'


def table_row(record: Record, link: str) -> str:
    points = f'<span class="score person">{NEEDS_PERSON}</span>' if record.needs_person else score(
        record.points, record.possible)
    notes = "; ".join(filter(None, (record.summary.replace(f"{NEEDS_PERSON}: ", "", 1), record.comment)))
    return f"<tr><td>{link}<td>{points}<td>{text(notes)}"


def mistakes_section(records: Sequence[Record]) -> str:
    makers = defaultdict(list)
    for record in records:
        for mistake in record.mistakes:
            makers[mistake].append(record.name)
    commonest = sorted(makers.items(), key=lambda item: (-len(item[1]), item[0]))[:MOST_MISTAKES]
    rows = "\n".join(f"<tr><td>{text(mistake)}<td>{len(names)}<td>{text(', '.join(names))}"
                     for mistake, names in commonest)
    table = f"<table><tr><th>Mistake<th>Students<th>Who\n{rows}</table>"
    return rows and f"<section><h2>Commonest mistakes</h2>{table}</section>"


def gallery(row: Row, graded: Sequence[tuple[Record, str, str]]) -> str:
    """Those who lost the row come first. The browser loads pictures only when it is opened."""
    def figure(source: str, caption: str) -> str:
        return f'<figure><img loading="lazy" src="{source}" alt=""><figcaption>{caption}</figcaption></figure>'

    name = address(thumbnail_name(row.name))
    taken = sorted((entry for entry in graded if row.name in entry[0].rows), key=lambda entry: entry[0].rows[row.name])
    figures = [figure(f"{folder}/{name}", f"{link} {score(record.rows[row.name], row.points)}")
               for record, folder, link in taken if row.name in record.pictured]
    lost = sum(record.rows[row.name] < row.points for record, _, _ in taken)
    return "\n".join([f"<details><summary>{text(row.title)}: lost by {lost} of {len(taken)}</summary>",
                      '<div class="gallery">', figure(f"expected/{name}", "<b>Expected</b>"), *figures,
                      "</div></details>"])


def unassigned_section(unassigned: Mapping[str, str]) -> str:
    rows = "\n".join(f"<tr><td>{text(path)}<td>{text(sentence(reason))}" for path, reason in unassigned.items())
    return rows and f"<section><h2>Unassigned files</h2><table><tr><th>File<th>Why\n{rows}</table></section>"


def class_page(rubric: Rubric, records: Sequence[Record], unassigned: Mapping[str, str]) -> str:
    entries = [(record, *folder_link(record)) for record in records]
    graded = [entry for entry in entries if not entry[0].needs_person]
    counts = f"{len(graded)} graded"
    if graded:
        counts += f", with a mean of {sum(record.points for record, _, _ in graded) / len(graded):.1f} points"
    if len(graded) < len(entries):
        counts += f'. <span class="person">{len(entries) - len(graded)} could not be graded. Their points in ' \
                  "grades.csv are not a grade until someone looks at them</span>"
    entries.sort(key=lambda entry: not entry[0].needs_person)
    return page("Grades", "\n".join([
        f"<h1>Grades</h1><p>{counts}.</p><table><tr><th>Student<th>Points<th>Notes",
        *(table_row(record, link) for record, _, link in entries), "</table>",
        unassigned_section(unassigned), mistakes_section(records),
        "<section><h2>Everyone's pictures</h2>", *(gallery(row, graded) for row in rubric.judged_rows),
        "</section>",
    ]), pictures="'self' file:")
