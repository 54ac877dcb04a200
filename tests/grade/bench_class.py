"""Grades classes of mock submissions, and prints the grader's time and memory. `make bench-grade` runs it."""
import argparse
import csv
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

# Each mock's mistake, with the points that it leaves of the rubric cs184.
POINTS = {"": 100, "no-falloff": 95, "no-specular": 92, "no-shadows": 88}


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    megabytes: float  # Of the largest process.


def write_class(folder: Path, students: int, tracer: Path) -> dict[str, int]:
    """Gives the points that each has earned."""
    folder.mkdir()
    earned = {}
    for index in range(students):
        name, habit = f"student{index:04}", list(POINTS)[index % len(POINTS)]
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            archive.writestr("as5/Makefile", "raytracer:\n\tcp program.sh raytracer\n")
            archive.writestr("as5/program.sh",
                             f'#!/bin/sh\nSTUDENT_HABITS={habit} exec {shlex.quote(str(tracer))} "$@" 200 200\n')
        earned[name] = POINTS[habit]
    return earned


def measure(grader: list[str], student: Path, students: int, jobs: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tracer = Path(shutil.copy(student, folder))  # The sandbox hides the grader's own.
        earned = write_class(folder / "class", students, tracer)
        start = time.monotonic()
        process = subprocess.Popen([*grader, "--rubric=cs184", f"--submissions={folder / 'class'}",
                                    f"--out={folder / 'out'}", f"--share={tracer}", f"--jobs={jobs}"],
                                   stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        with (folder / "out/grades.csv").open(encoding="utf-8-sig") as file:
            if {line["student"]: float(line["points"]) for line in csv.DictReader(file)} != earned:
                sys.exit("the grades are wrong")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int)
    parser.add_argument("student", type=Path, help="the stand-in student's program")
    parser.add_argument("grader", nargs=argparse.REMAINDER, help="the grader's command")
    options = parser.parse_args()
    costs = []
    for students, jobs in ((max(1, options.students // 10), 2), (options.students, 2), (options.students, 1)):
        costs.append(cost := measure(options.grader, options.student, students, jobs))
        print(f"{students} students, {jobs} at a time: {cost.seconds:.1f} s, "
              f"{cost.processor_seconds / students:.2f} s of the processor for each, "
              f"{cost.megabytes:.0f} MB in the largest process", flush=True)
    print(f"Two jobs are {costs[2].seconds / costs[1].seconds:.2f} times as fast as one")


if __name__ == "__main__":
    main()
