"""The release's make targets and variables still work, and so do both releases' rubrics and the grader's files."""
import csv
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .versions import Finished, Result, Version, failure_of, run

MAKE = os.environ.get("MAKE", "make")
FILE_TARGETS = ("raytracer", "build/tests", "build/student", "build/bench/export_povray",
                "build/bench/render_ospray")
# Only a second make, started by `sanitize`, has a rule for it.
INTERNAL_TARGETS = {"sanitized-test"}

# For a target, the variables whose values have to reach its commands.
PASSED_ON = {
    "all": "CXX CXXFLAGS CPPFLAGS LDFLAGS LDLIBS INSTALL_DEPS BUILD PROGRAM",
    "test": "TESTS",
    "test-grade": "TESTS",
    "bench-grade": "STUDENTS",
    "install": "PREFIX DESTDIR",
    "uninstall": "PREFIX DESTDIR",
    "bench": "BENCH CORPUS PYTHON",
    "corpus": "SHARED EVERY_PATH",
    "fuzz": "FUZZ_CXX FUZZ_SECONDS FUZZ_TARGETS",
    "check-clang": "CLANG_CXX",
    "check-arm": "ARM_CXX",
    "check-windows": "MINGW_CXX",
}
# A variable that names a folder with something in it.
PREFIXES = (("build/bench/render_ospray", "OSPRAY_PREFIX", "include/ospray"),
            ("check-newest", "NEWEST_PREFIX", "include"), ("check-solution", "DOTNET_PREFIX", "lib/dotnet"))
# A setting, and what it alone brings into the commands of `make`.
SWITCHES = (("MINIMAL=1", "-DRT_MINIMAL"), ("WERROR=1", "-Werror"), ("JOINED=", "-c src/cli/main.cpp"))

# What the release's grader writes for an empty folder named "absent": the files that its manual lists, and the
# `shape_of` its results.json.
GRADER_FILES = ("index.html", "grades.csv", "reports/absent/report.html", "reports/absent/results.json")
RESULTS_SHAPE = {".score: number", ".output: str", ".output_format: str", ".test_output_format: str",
                 ".extra_data.needs_a_person: str", ".tests[].name: str", ".tests[].score: number",
                 ".tests[].max_score: number", ".tests[].output: str"}


def rehearse(version: Version, *arguments: str) -> Finished:
    """Prints all commands of a target, with no setting of the calling make. With that shell, not even those run
    that start a second make."""
    return run([MAKE, "--dry-run", "--always-make", "SHELL=true", *arguments], version.tree,
               {"PATH": os.environ["PATH"]})


def check_targets(released: Version, present: Version) -> Iterator[Result]:
    phony = re.search(r"^\.PHONY: (.*)", rehearse(released, "--print-data-base", "clean").stdout, re.MULTILINE)
    assert phony
    for target in sorted({*phony[1].split(), *FILE_TARGETS} - INTERNAL_TARGETS):
        old, new = rehearse(released, "--silent", target), rehearse(present, "--silent", target)
        yield f"make {target}", failure_of(new) or ("it does nothing" if old.stdout and not new.stdout else "")


def check_variables(released: Version, present: Version, scratch: Path) -> Iterator[Result]:
    def check(target: str, setting: str, effect: str) -> Result:
        for version, problem in ((released, "it had no effect in the release"), (present, "it has no effect")):
            if effect in rehearse(version, target).stdout or effect not in rehearse(version, target, setting).stdout:
                return f"make {target} {setting}", problem
        return f"make {target} {setting}", ""

    for target, names in PASSED_ON.items():
        for name in names.split():
            yield check(target, f"{name}=chosen-value", "chosen-value")
    for target, name, inside in PREFIXES:
        (scratch / name / inside).mkdir(parents=True)
        yield check(target, f"{name}={scratch / name}", str(scratch / name))
    for setting, effect in SWITCHES:
        yield check("all", setting, effect)


class Workshop:
    """Runs make in the present tree, with the objects that it has built. All that is written goes to `scratch`."""

    def __init__(self, present: Version, build: Path, scratch: Path) -> None:
        self.tree, self.build, self.program = present.tree, scratch / "build", scratch / "raytracer"
        self.build.mkdir()
        (self.build / "objects").symlink_to(build / "objects")

    def make(self, *arguments: str) -> str:
        return failure_of(run([MAKE, f"BUILD={self.build}", f"PROGRAM={self.program}", *arguments], self.tree))


def lacking(*paths: Path) -> str:
    return ", ".join(f"{path} is missing" for path in paths if not path.is_file())


def check_products(released: Version, workshop: Workshop, scratch: Path) -> Iterator[Result]:
    yield "make demo, run", workshop.make("demo") or lacking(workshop.program, workshop.build / "demo.bmp")
    place, prefix = (f"DESTDIR={scratch}/staged", "PREFIX=/opt/rt"), scratch / "staged/opt/rt"
    examples = (prefix / "share/raytracer" / path.relative_to(released.tree / "scd")
                for path in (released.tree / "scd/examples").rglob("*") if path.is_file())
    yield "make install, run", workshop.make("install", *place) or lacking(
        prefix / "bin/raytracer", prefix / "share/man/man1/raytracer.1", *examples)
    yield "make uninstall, run", workshop.make("uninstall", *place) or ", ".join(
        f"{path} is left" for path in prefix.rglob("*") if path.is_file())
    yield "make dist, run", workshop.make("dist") or (
        "" if any(workshop.build.glob("raytracer-*.tar.gz")) else "there is no tarball")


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


def check_grading(released: Version, first_tree: Path, workshop: Workshop, scratch: Path) -> Iterator[Result]:
    for tree in (first_tree, released.tree):
        for rubric in sorted((tree / "tests/grade").rglob("rubric.ini")):
            name = f"{tree.name}/{rubric.relative_to(tree)}"
            yield from check_rubric(workshop, name, rubric.parent, scratch / name)
    (scratch / "alone").mkdir()
    yield "make grade SUBMISSION=, run", workshop.make("grade", f"SUBMISSION={scratch}/alone") or lacking(
        workshop.build / "grade/reports/alone/report.html")


def check_make(released: Version, present: Version, first_tree: Path, build: Path) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        yield from check_targets(released, present)
        yield from check_variables(released, present, scratch)
        workshop = Workshop(present, build, scratch)
        yield from check_products(released, workshop, scratch)
        yield from check_grading(released, first_tree, workshop, scratch)
        yield "make clean, run", workshop.make("clean") or ", ".join(
            f"{path} is left" for path in (workshop.build, workshop.program) if path.exists())
