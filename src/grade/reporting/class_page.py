"""index.html: those who need a person, the class's table, its commonest mistakes, and everyone's pictures."""
import os
import urllib.parse
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ..results import NEEDS_PERSON, sentence
from ..rows import Row
from ..rubric import Rubric
from .class_script import SCRIPT
from .html_report import page, score, text
from .record import Record, thumbnail_name

Entry = tuple[Record, str, str]  # With the address of the student's folder, and a link to their report.
MOST_MISTAKES = 15
CHECK = "Check this score"
# What the table can be filtered by.
KINDS = {"all": "Everyone", "person": "Needs a person", "check": CHECK, "lost": "Lost points", "late": "Late penalty",
         "marked": "Marked by hand"}
STYLE = """
input, select { font: inherit; }
input { width: 16rem; max-width: 100%; }
th button { all: unset; cursor: pointer; white-space: nowrap; }
th button:focus-visible { outline: auto; }
th button::after { content: " \\2195"; opacity: .4; }
th[aria-sort=ascending] button::after { content: " \\2191"; opacity: 1; }
th[aria-sort=descending] button::after { content: " \\2193"; opacity: 1; }
#causes p, #causes ul { margin: .2rem 0; }
#causes li, #class td:last-child { overflow-wrap: anywhere; }
"""


def address(*parts: str) -> str:
    return urllib.parse.quote(os.fsencode("/".join(parts)))


def folder_link(record: Record) -> tuple[str, str]:
    """The address of a student's folder, and a link to their report."""
    folder = address("reports", record.name)
    return folder, text(record.name) if not record.rows else f'<a href="{folder}/report.html">{text(record.name)}</a>'


def kinds_of(record: Record) -> list[str]:
    """Those of KINDS that it is."""
    holds = {"all": True, "person": not record.is_final, "check": bool(record.doubts), "late": bool(record.penalty),
             "lost": not record.needs_person and record.points < record.possible, "marked": record.is_marked}
    return [kind for kind in KINDS if holds[kind]]


def table_row(record: Record, link: str) -> str:
    """Work that has no grade sorts below any score."""
    points = f'<span class="score person">{NEEDS_PERSON}</span>' if record.needs_person else score(
        record.points, record.possible)
    notes = record.summary
    if record.needs_person:
        notes = notes.replace(f"{NEEDS_PERSON}: {record.needs_person}", cause_of(record)[0], 1)
    doubts = "".join(f'<br><span class="person">{CHECK}:</span> {text(doubt)}' for doubt in record.doubts)
    words = " ".join((record.id, record.address, *record.mistakes))
    return (f'<tr data-kinds="{" ".join(kinds_of(record))}" data-words="{text(words)}"><td>{link}'
            f'<td data-points="{-1e9 if record.needs_person else record.points:g}">{points}'
            f"<td>{(text('; '.join(filter(None, (notes, record.comment)))) + doubts).removeprefix('<br>')}")


def class_table(entries: Sequence[Entry]) -> str:
    counts = Counter(kind for record, _, _ in entries for kind in kinds_of(record))
    options = "".join(f'<option value="{kind}">{KINDS[kind]} ({counts[kind]})' for kind in KINDS if counts[kind])
    return "\n".join([
        '<section><h2>The class</h2><p id="controls" hidden><input id="search" type="search" aria-label="Search" '
        f'placeholder="Name, id, row or mistake"> <select id="show" aria-label="Show">{options}</select> '
        '<output id="count"></output></p>',
        '<table id="class"><thead><tr><th>Student<th>Points<th>Notes<tbody>',
        *(table_row(record, link) for record, _, link in entries), "</table></section>"])


def cause_of(record: Record) -> tuple[str, str, str]:
    """Why it needs a person: the cause that others may share, what is this student's own, and the next step."""
    cause, _, next_step = record.needs_person.rpartition(". Next: ")
    shared, _, details = cause.partition(": ")
    return shared, details, next_step


def causes_section(entries: Sequence[Entry]) -> str:
    """One remedy often serves a whole group, so the largest come first."""
    groups = defaultdict(list)
    for record, _, link in entries:
        if record.needs_person:
            cause, details, next_step = cause_of(record)
            groups[cause, next_step].append(link + f": {text(details)}" * bool(details))
    parts = [f"<h3>{text(sentence(cause)[:-1])} ({len(students)})</h3><p>Next: {text(next_step)}.</p>"
             f"<ul>{''.join(f'<li>{student}' for student in students)}</ul>"
             for (cause, next_step), students in sorted(groups.items(), key=lambda group: -len(group[1]))]
    return "\n".join(['<section id="causes"><h2>Work that needs a person</h2>', *parts, "</section>"]) * bool(parts)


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


def gallery(row: Row, graded: Sequence[Entry]) -> str:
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
    if doubted := sum(bool(record.doubts) for record in records):
        counts += f'. <span class="person">{doubted} to check</span>'
    entries.sort(key=lambda entry: (not entry[0].needs_person, not entry[0].doubts))
    return page("Grades", "\n".join([
        f"<h1>Grades</h1><p>{counts}.</p>", causes_section(entries), class_table(entries),
        unassigned_section(unassigned), mistakes_section(records),
        "<section><h2>Everyone's pictures</h2>", *(gallery(row, graded) for row in rubric.judged_rows),
        "</section>",
    ]), pictures="'self' file:", style=STYLE, script=SCRIPT)
