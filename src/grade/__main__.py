"""Grades students' ray tracers. Exit 0: graded. 1: this project lost a row. 2: nothing could be graded."""
import argparse
import math
import os
import sys
from functools import partial
from pathlib import Path

from . import CannotGrade
from .ladder import MOST_SEED, new_seed
from .raytracer import Raytracer
from .rubric import Seeds, read_rubric, shipped_rubrics

try:
    import PIL  # noqa: F401
except ImportError:
    print(f"grade: {sys.executable} lacks the package Pillow. On Debian or Ubuntu: sudo apt-get install python3-pil",
          file=sys.stderr)
    sys.exit(2)

from .autograder import write_autograder
from .classroom import exit_if_signalled, in_worker, listen_for_signals
from .files import temporary_folder
from .kit.writer import write_kit
from .reporting.class_seed import seed_of_results
from .reporting.terminal import say
from .session import Session


def absolute(text: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(text)))


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def seed(text: str) -> int:
    if not 0 <= int(text) <= MOST_SEED:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    parser = argparse.ArgumentParser(prog="raytracer-grade", description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--submission", type=absolute, metavar="PATH", help="one student's folder or archive")
    which.add_argument("--submissions", type=absolute, metavar="PATH", help="a class's folder or archive")
    which.add_argument("--autograder", type=absolute, metavar="ZIP", help="write an autograder for Gradescope")
    which.add_argument("--kit", type=absolute, metavar="FOLDER",
                       help="write the assignment of cs184 or cse167: a handout, starter code and rubrics")
    parser.add_argument("--rubric", "--course", default="cs184",
                        help="cs184 (the default), cse167, cse168, a rubric file, or a folder of scenes")
    parser.add_argument("--seed", type=seed, metavar="N",
                        help="of the probes' numbers (default: a class, a kit and an autograder each draw their own)")
    parser.add_argument("--out", type=Path, default=Path("grades"), metavar="FOLDER",
                        help="for the reports (default: grades)")
    parser.add_argument("--overrides", type=absolute, metavar="FILE", help="single students' build and run commands")
    parser.add_argument("--only", metavar="NAME", help="grade just this student of the class again")
    parser.add_argument("--fresh", action="store_true", help="grade again even those whose work has not changed")
    parser.add_argument("--jobs", type=count, default=cores, metavar="N",
                        help="students at a time (default: one for each core)")
    parser.add_argument("--name", default="", help="the row of the table that --submission belongs in")
    parser.add_argument("--deadline", type=count, default=math.inf, metavar="SECONDS", help="for the whole run")
    parser.add_argument("--results", type=absolute, metavar="FILE",
                        help="also write --submission's results.json here, as the rows are marked")
    parser.add_argument("--sandbox", choices=("auto", "required", "files", "off"), default="auto",
                        help="auto and required run students' code contained, or not at all. files also accepts a "
                             "sandbox that leaves the network open. off runs the code with your rights")
    parser.add_argument("--share", type=absolute, action="append", default=[], metavar="PATH",
                        help="a file or folder that students' code may read")
    # Given by make, or by the installed command.
    for own in ("raytracer", "rubrics"):
        parser.add_argument(f"--{own}", type=absolute, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.only and not options.submissions:
        parser.error("--only needs the class, in --submissions")
    if (options.name or options.results) and not options.submission:
        parser.error("--name and --results need one student, in --submission")
    return options


def grade(options: argparse.Namespace, scratch: Path) -> int:
    shipped = shipped_rubrics(options.rubrics)
    raytracer = Raytracer(options.raytracer)
    if options.kit:
        in_worker(partial(write_kit, options.kit, options.rubric, shipped, raytracer, scratch, options.seed,
                          options.deadline), math.inf)
        print(f"Hand out {options.kit}/student, whose handout.html is the assignment. Keep {options.kit}/staff")
        return 0
    path = options.rubric_path = shipped.get(options.rubric) or absolute(options.rubric)
    if not path.exists():
        raise CannotGrade(f"there is no rubric {options.rubric}. Give a file, a folder, or one of {', '.join(shipped)}")
    rubric = read_rubric(raytracer, path, Seeds(options.seed, lambda: new_seed() if options.autograder else
                                                seed_of_results(options.out, is_class=bool(options.submissions))))
    if options.autograder:
        in_worker(partial(write_autograder, options.autograder, path, rubric, raytracer, scratch, options.deadline),
                  math.inf)
        print(f"Upload {options.autograder} to Gradescope")
        return 0
    session = Session(options, rubric, raytracer, scratch)
    if options.submissions:
        session.grade_class(options.submissions)
    elif options.submission:
        session.grade_one(options.submission)
    else:
        return 0 if session.grade_project() else 1
    return 0


def main() -> int:
    listen_for_signals()
    options = parse_arguments()
    try:
        with temporary_folder() as scratch:
            return grade(options, scratch)
    except (CannotGrade, OSError) as error:
        say(str(error))
        return 2
    finally:
        exit_if_signalled()


sys.exit(main())
