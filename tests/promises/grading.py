"""The release's ways to start the grader still work, and it opens both releases' rubrics and results folders."""
import csv
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from .commands import flags_in
from .versions import Finished, Result, Version, failure_of, run
from .workshop import Workshop, lacking

# Settings of `make grade` from the release's manual, and the option that each gives the grader.
PASSED_ON = {"OVERRIDES=mine.ini": "--overrides=mine.ini", "ONLY=ann": "--only=ann", "FRESH=1": "--fresh",
             "JOBS=3": "--jobs=3", "SANDBOX=required": "--sandbox=required", "SHARE=library": "--share=library"}

# What the release's grader writes for an empty folder named "absent": the files that its manual lists, and the
# `shape_of` its results.json.
GRADER_FILES = ("index.html", "grades.csv", "reports/absent/report.html", "reports/absent/results.json")
RESULTS_SHAPE = {".score: number", ".output: str", ".output_format: str", ".test_output_format: str",
                 ".extra_data.needs_a_person: str", ".tests[].name: str", ".tests[].score: number",
                 ".tests[].max_score: number", ".tests[].output: str"}

# A rubric that is a folder of scenes. Each is a ball of one colour, in front of black.
SCENE = "size 32 32\ncamera 0 0 4 0 0 0 0 1 0 45\nambient {}\nsphere 0 0 0 1\n"
SCENE_COLORS = {"red": "1 0 0", "green": "0 1 0"}
# A right program for those scenes. The tangent of the ball's angular radius is 1 / sqrt(4^2 - 1).
STUDENT = """import math, sys
words = open(sys.argv[1]).read().split()
color = words[words.index("ambient") + 1:][:3]
radius = 16 / math.sqrt(15) / math.tan(math.pi / 8)
levels = [255 * int(channel) * (math.hypot(x - 15.5, y - 15.5) < radius)
          for y in range(32) for x in range(32) for channel in color]
open(sys.argv[2], "wb").write(b"P6 32 32 255\\n" + bytes(levels))
"""
OVERRIDES = "".join(f"[{name}]\nrun = python3 draw.py {{scene}} {{image.ppm}}\n" for name in ("ann", "cy"))
OWN_RUBRIC = ("--rubric=scenes", "--overrides=overrides.ini", "--rubrics=.")


def read_table(folder: Path) -> list[list[str]]:
    with (folder / "grades.csv").open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def shape_of(value: object) -> set[str]:
    """The keys of a JSON value, each with the kind of what it holds."""
    if isinstance(value, dict):
        return {f".{key}{inner}" for key, member in value.items() for inner in shape_of(member)}
    if isinstance(value, list):
        return {f"[]{inner}" for member in value for inner in shape_of(member)}
    return {": number" if type(value) in (int, float) else f": {type(value).__name__}"}


def check_rubric(workshop: Workshop, name: str, stored: Path, scratch: Path) -> Iterator[Result]:
    """Grades an empty folder, and the example student who was released beside the rubric, if any. That one is right."""
    students, new = scratch / "class", workshop.build / "grade"
    (students / "absent").mkdir(parents=True)
    shutil.rmtree(new, ignore_errors=True)

    # Each row is worth ten times as much, so that the present rubric cannot pass for this one.
    rubric = Path(shutil.copytree(stored, scratch / "rubric"), "rubric.ini")
    rubric.write_text(re.sub(r"(?m)^points = \d+", r"\g<0>0", rubric.read_text()))
    points = re.findall(r"(?m)^points = (\d+)", rubric.read_text())
    total = str(sum(map(int, points)))
    rows = [row for row in re.findall(r"(?m)^\[(.*)\]", rubric.read_text()) if row not in ("running", "tolerances")]
    expected = [["student", "points", "possible", *rows, "notes", "needs_a_person"],
                ["absent", "0", total, *["0"] * len(points)]]
    if (stored / "student").is_dir():
        shutil.copytree(stored / "student", students / "right")
        expected.append(["right", total, total, *points, ""])

    failure = workshop.make("grade", f"SUBMISSIONS={students}", f"RUBRIC={rubric}") or lacking(
        *(new / file for file in GRADER_FILES))
    yield f"{name}: make grade SUBMISSIONS= RUBRIC=, run", failure
    if failure:
        return
    found = read_table(new)
    is_same = len(found) == len(expected) and all(row[:len(start)] == start for row, start in zip(found, expected))
    yield f"{name}: grades.csv's columns, in their places", "" if is_same else f"expected {expected}, found {found}"
    shape = shape_of(json.loads((new / "reports/absent/results.json").read_text()))
    yield f"{name}: results.json", ", ".join(f"{key} is gone" for key in sorted(RESULTS_SHAPE - shape))


def run_grader(package_folder: Path, folder: Path, *arguments: "str | Path") -> Finished:
    return run([sys.executable, "-B", "-m", "grade", *arguments], folder,
               {**os.environ, "PYTHONPATH": str(package_folder)})


def check_options(released: Version, workshop: Workshop) -> Iterator[Result]:
    old, new = (flags_in(run_grader(tree / "src", tree, "--help").stdout) for tree in (released.tree, workshop.tree))
    yield "flags of raytracer-grade", " ".join(sorted(old - new)) if old else "the release lists none"
    given = workshop.run("grade", "PILLOW_PYTHON=echo", *PASSED_ON).stdout.split()
    for setting, option in PASSED_ON.items():
        yield f"make grade {setting}", "" if option in given else f"the grader does not get {option}"


def points_in(folder: Path) -> dict[str, str]:
    return {line[0]: line[1] for line in read_table(folder)[1:]}


def write_class(folder: Path) -> None:
    """Writes scenes/, overrides.ini, a class/ of ann and bo, and cy, who comes late. Only bo hands in nothing."""
    for name in ("scenes", "class/ann", "class/bo", "cy"):
        (folder / name).mkdir(parents=True)
    for name, color in SCENE_COLORS.items():
        (folder / f"scenes/{name}.test").write_text(SCENE.format(color))
    for name in ("class/ann", "cy"):
        (folder / name / "draw.py").write_text(STUDENT)
    (folder / "overrides.ini").write_text(OVERRIDES)


def grade_before(package_folder: Path, released: Version, folder: Path, *arguments: str) -> str:
    """A release's grader also takes a textbook renderer and a stand-in student, but these classes need neither."""
    write_class(folder)
    tools = (f"--{tool}={released.program}" for tool in ("raytracer", "reference", "student"))
    return failure_of(run_grader(package_folder, folder, *tools, "--submissions=class", "--out=grades", *arguments))


def add_late_student(workshop: Workshop, folder: Path) -> str:
    return failure_of(run_grader(workshop.tree / "src", folder, f"--raytracer={workshop.program}", "--submission=cy",
                                 "--out=grades", *OWN_RUBRIC))


def contents_of(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def check_released_results(released: Version, workshop: Workshop, folder: Path) -> str:
    """The present grader adds a student to the table, and leaves the others' reports alone."""
    if failure := grade_before(released.tree / "src", released, folder, *OWN_RUBRIC):
        return f"in the release: {failure}"
    reports = contents_of(folder / "grades/reports")
    if failure := add_late_student(workshop, folder):
        return failure
    if (points := points_in(folder / "grades")) != {"ann": "20", "bo": "0", "cy": "20"}:
        return f"the table has {points}"
    return ", ".join(f"{path.name} has changed" for path, stored in reports.items() if path.read_bytes() != stored)


def check_first_results(first_tree: Path, released: Version, workshop: Workshop, folder: Path) -> str:
    """That release began a new table in each run, and kept no records to go on from. But no file may be lost."""
    if failure := grade_before(first_tree / "tests", released, folder):
        return f"in the release: {failure}"
    files = contents_of(folder / "grades")
    return add_late_student(workshop, folder) or ", ".join(
        f"{path.name} is lost" for path, stored in files.items() if stored not in contents_of(folder).values())


def check_grading(released: Version, first_tree: Path, workshop: Workshop, scratch: Path) -> Iterator[Result]:
    yield from check_options(released, workshop)
    for tree in (first_tree, released.tree):
        for rubric in sorted((tree / "tests/grade").rglob("rubric.ini")):
            name = f"{tree.name}/{rubric.relative_to(tree)}"
            yield from check_rubric(workshop, name, rubric.parent, scratch / name)
    (scratch / "alone").mkdir()
    yield "make grade SUBMISSION=, run", workshop.make("grade", f"SUBMISSION={scratch}/alone") or lacking(
        workshop.build / "grade/reports/alone/report.html")
    yield "the last release's results folder", check_released_results(released, workshop, scratch / "last")
    yield "the first release's results folder", check_first_results(first_tree, released, workshop, scratch / "first")
