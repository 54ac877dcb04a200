"""Mock submissions, and the grader run on them as `make grade` runs it."""
import atexit
import configparser
import csv
import html.parser
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from PIL import Image

from grade.judging.judge import Judge
from grade.raytracer import Raytracer

ROOT = Path(__file__).resolve().parents[3]
RAYTRACER, STUDENT = Raytracer(Path(os.environ["RAYTRACER"])), Path(os.environ["STUDENT"])
RUBRICS = ROOT / "tests/grade"
SCENE_RUBRIC = RUBRICS / "scene-rubric.ini"
SIZE = (200, 200)

drawn = tempfile.TemporaryDirectory()
atexit.register(drawn.cleanup)
JUDGE = Judge(RAYTRACER, Path(drawn.name))

# Mocks draw with copies, since the sandbox hides the grader's own program.
MOCK_TOOLS = Path(drawn.name, "shared")
MOCK_TOOLS.mkdir()
MOCK_TOOLS.parent.chmod(0o755)
shutil.copy(STUDENT, MOCK_TOOLS / "student")
shutil.copy(RAYTRACER.path, MOCK_TOOLS / "raytracer")

# Compiling the grader anew would be a third of each short run, and its bytecode must not be left among its sources.
KEEP_BYTECODE = ("-X", f"pycache_prefix={drawn.name}/bytecode")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # With it, every run would compile Python's own library too.
subprocess.run([sys.executable, *KEEP_BYTECODE, "-c", "import grade.kit.writer, grade.session, runpy, "
                "multiprocessing.popen_fork"], cwd=ROOT / "src", check=True)

SCRIPT_MAKEFILE = "raytracer:\n\tcp program.sh raytracer\n\tchmod +x raytracer\n"


def drawn_by(program, scene, *arguments, habits=()):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([program, scene, picture := Path(folder, "picture.bmp"), *arguments], check=True,
                       capture_output=True, env={**os.environ, "STUDENT_HABITS": " ".join(habits)})
        with Image.open(picture) as file:
            return file.convert("RGB")


def by_student(scene, size=SIZE, habits=()):
    return drawn_by(STUDENT, scene, *map(str, size), habits=habits)


def drawing(habits="", output='"$2"', size=SIZE):
    """A shell command that draws the scene in $1."""
    return f'STUDENT_HABITS="{habits}" {shlex.quote(str(MOCK_TOOLS / "student"))} "$1" {output} {size[0]} {size[1]}'


WORK = {"Makefile": SCRIPT_MAKEFILE, "program.sh": f"#!/bin/sh\n{drawing()}\n"}


def zipped(files, prefix=""):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(prefix + name, content)
    return data.getvalue()


def calling_draw(before="", includes="", body=""):
    """A C++ program that passes its arguments on to draw.sh."""
    return (f'{includes}\n#include <stdlib.h>\n#include <stdio.h>\n{before}\n'
            f'int main(int argc, char** argv) {{\n{body}\n'
            'char command[999]; snprintf(command, 999, "sh draw.sh %s %s", argv[1], argv[argc - 1]);\n'
            'return system(command) != 0; }\n')


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, tag, attribute):
        return [attributes.get(attribute) for name, attributes in self.tags if name == tag]


class GraderTest(unittest.TestCase):
    """Has a scratch folder, with a class in it and a rubric of two rows that are worth 15 points."""
    sources, raytracer = ROOT / "src", RAYTRACER.path
    is_contained = True  # Tests of what happens after grading do without the sandbox, which doubles the cost of a run.

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.class_folder, self.out = self.folder / "class", self.folder / "out"
        self.rubric = self.folder / "rubric.ini"
        shutil.copytree(SCENE_RUBRIC.parent / "scenes", self.folder / "scenes")
        self.write_rubric()

    def write_rubric(self, rows=("output", "ambient"), **running):
        rubric = configparser.ConfigParser()
        rubric.read(SCENE_RUBRIC)
        for section in set(rubric.sections()) - {"running", "tolerances", *rows}:
            rubric.remove_section(section)
        for row in rows:  # The textbook renderer, and the picture of each of `mistakes`, would take most of the time.
            rubric[row].update(drawn_by="raytracer", pays_for=" ".join(
                rubric[row].pop(key, "") for key in ("mistakes", "pays_for")))
        rubric["running"].update({key: str(value) for key, value in running.items()})
        with self.rubric.open("w") as file:
            rubric.write(file)

    def submit_files(self, name, files):
        for path, content in files.items():
            file = self.class_folder / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.class_folder / name

    def submit(self, name, script, makefile=SCRIPT_MAKEFILE):
        return self.submit_files(name, {"Makefile": makefile, "program.sh": f"#!/bin/sh\n{script}\n"})

    def command(self, *arguments, raytracer=None, python_flags=()):
        return [sys.executable, *(python_flags or KEEP_BYTECODE), "-m", "grade", "--out", self.out,
                "--rubric", self.rubric, "--raytracer", raytracer or self.raytracer, "--rubrics", RUBRICS,
                "--share", MOCK_TOOLS, *["--sandbox", "off"] * (not self.is_contained), *arguments]

    def grade(self, *arguments, environment={}, machine=(), **options):
        """`machine` is a command that runs the grader on what seems to be another kind of machine."""
        if machine:  # It writes no bytecode, which a limit on files could cut short.
            options.setdefault("python_flags", ["-B", *KEEP_BYTECODE])
        return subprocess.run([*machine, *self.command(*arguments, **options)], cwd=self.sources, capture_output=True,
                              encoding="utf-8", env={**os.environ, **environment}, timeout=600)

    def start(self, *arguments, environment={}):
        grader = subprocess.Popen(self.command(*arguments), cwd=self.sources, env={**os.environ, **environment},
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(grader.wait)
        self.addCleanup(grader.terminate)
        return grader

    def make(self, *arguments):
        """With the program as it is built, and a build folder of its own."""
        (build := self.folder / "build").mkdir(exist_ok=True)
        return subprocess.run(["make", f"--old-file={RAYTRACER.path}", f"BUILD={build}", f"PROGRAM={RAYTRACER.path}",
                               f"PYTHON={sys.executable}", *arguments],
                              cwd=ROOT, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)

    def grade_class(self, *arguments, **options):
        self.done = self.grade("--submissions", self.class_folder, *arguments, **options)
        self.assertEqual(self.done.returncode, 0, self.done.stderr)
        self.assertNotIn("Traceback", self.done.stderr)
        return self.grades()

    def grades(self):
        """The lines of grades.csv, by student."""
        with (self.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {line["student"]: line for line in csv.DictReader(file)}

    def points(self):
        return {name: line["points"] for name, line in self.grades().items()}

    def graded_at(self):
        return {path.parent.name: path.stat().st_mtime_ns for path in self.out.glob("reports/*/record.json")}

    def regraded_by(self, *arguments, **options):
        before = self.graded_at()
        self.grade_class(*arguments, **options)
        return {name for name, time in self.graded_at().items() if before.get(name) != time}

    def results(self, name):
        return json.loads((self.out / "reports" / name / "results.json").read_text())

    def assert_graded(self, line, points, note=""):
        self.assertEqual(line["points"], str(points), line)
        self.assertIn(note, line["notes"])
        self.assertEqual(line["needs_a_person"], "")

    def assert_needs_person(self, line, cause):
        self.assertEqual(line["points"], "0", line)
        self.assertIn("needs a person", line["notes"])
        self.assertIn(cause, line["needs_a_person"])
        self.assertIn("Next: ", line["needs_a_person"])

    def assert_refused(self, done, message):
        self.assertEqual(done.returncode, 2, done.stdout + done.stderr)
        self.assertIn(message, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        self.assertFalse((self.out / "grades.csv").exists())
