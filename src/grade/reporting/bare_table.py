"""Opens the oldest kind of results folder, which has only grades.csv and each student's two reports."""
import contextlib
import json
from pathlib import Path

from ..settings import read_text
from .class_list import ClassList, Seat, write_class_list
from .record import FROM_FORMAT_1, Record, write_record
from .spreadsheet import csv_lines, from_cell


def bare_record(reports: Path, header: list[str], line: list[str]) -> Record:
    """The points are those of results.json, so that any others in the table are then taken as a person's marks."""
    results = json.loads((reports / "results.json").read_text())
    tests, notes = results["tests"], from_cell(dict(zip(header, line)).get("notes", ""))
    return Record(reports.name, results["score"], sum(test["max_score"] for test in tests),
                  {row: test["score"] for row, test in zip(header[3:], tests)}, [], [], [], notes, "",
                  FROM_FORMAT_1["rubric_digest"], FROM_FORMAT_1["work_digest"], FROM_FORMAT_1["sandbox"])


def adopt_bare_table(folder: Path) -> None:
    """Gives such a folder the records and the list of its class. Any other folder is left as it is."""
    if (folder / "class.json").exists() or any(folder.glob("reports/*/record.json")):
        return
    reports = {from_cell(path.name): path for path in folder.glob("reports/*")}
    # Whatever is wrong with the table is reported when its marks are read.
    with contextlib.suppress(FileNotFoundError, ValueError, KeyError):
        header, *lines = csv_lines(read_text(folder / "grades.csv"))
        records = [bare_record(reports[name], header, line) for line in lines
                   if line and (name := from_cell(line[0])) in reports]
        for record in records:
            write_record(folder / "reports" / record.name, record)
        write_class_list(folder, ClassList({record.name: Seat() for record in records}))
