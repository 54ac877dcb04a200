"""The kit, as an instructor writes it and as a student works through it."""
import os
import re
import shutil
import subprocess
import tarfile
import unittest
import zipfile
from pathlib import Path

from PIL import Image

from grade import CannotGrade
from grade.autograder import can_carry_program
from grade.kit import COURSES, SOURCES
from grade.kit.folder import replacing
from grade.kit.handout import read_milestones, read_pieces
from grade.kit.starter import write_starter
from grade.ladder import read_ladder
from grade.rubric import read_rubric

from .test_support import RAYTRACER, ROOT, STUDENT, GraderTest, Page

SOLUTION = ROOT / "tests/grade/student"
BARE = {"PATH": os.environ["PATH"]}


def run(folder, *command, **environment):
    return subprocess.run(command, cwd=folder, env=BARE | environment, capture_output=True, text=True)


def fill_gaps(starter, course):
    for source, name in ((f"{course}.cpp", "tracer.cpp"), ("gaps.h", "gaps.h"), ("habits.h", "habits.h")):
        text = (SOLUTION / source).read_text().replace(f"src/grade/kit/starter/{course}/", "")
        (starter / "src" / name).write_text(text.replace("src/grade/kit/starter/", "../"))


def lines_of_solutions():
    """The long lines of code that the stand-in student or the textbook renderer has, and the starter has not."""
    def lines_in(*folders):
        return {line.strip() for folder in folders for path in folder.rglob("*") if path.suffix in (".h", ".cpp")
                for line in path.read_bytes().splitlines() if len(line.strip()) > 60 and line.endswith(b";")}

    return lines_in(SOLUTION, ROOT / "src/reference") - lines_in(SOURCES / "starter")


class KitTest(GraderTest):
    def assert_no_solution(self, contents):
        solution = lines_of_solutions()
        self.assertGreater(len(solution), 100)
        for name, content in contents:
            if not name.endswith(".md"):  # The manual quotes the textbook renderer.
                self.assertEqual(solution.intersection(map(bytes.strip, content.splitlines())), set(), name)

    def test_the_handout_and_the_gaps_follow_the_ladder(self):
        for course in COURSES:
            ladder = read_ladder(RAYTRACER, course, 0)
            self.assertEqual(set(read_pieces(course, "step")), set(ladder.steps))
            milestones = read_milestones(ladder)
            self.assertEqual([next(iter(milestone.steps)) for milestone in milestones],
                             [key.split()[0] for key in read_pieces(course, "milestone")])
            gaps = set(re.findall(r"TODO\((.*?)\)", (SOURCES / f"starter/{course}/tracer.cpp").read_text()))
            # These only test what the starter and the earlier steps have done.
            self.assertEqual(gaps, set(ladder.steps) - {"edges", "full-size", "crowd", "together"})

    def test_the_filled_starter_draws_the_kits_scenes_as_the_renderer_does(self):
        for scene in (SOURCES / "scenes").iterdir():
            small = self.folder / scene.name
            small.write_text(scene.read_text().replace("size 640 480", "size 64 48"))
            subprocess.run([STUDENT, small, self.folder / "theirs.bmp", "64", "48"], check=True)
            RAYTRACER.run(small, self.folder / "ours.bmp", "--size", "64", "--strict", exit_codes=(0,))
            self.assertEqual(RAYTRACER.run("diff", self.folder / "theirs.bmp", self.folder / "ours.bmp").returncode, 0,
                             scene.name)

    def test_the_loaders_say_where_a_scene_is_wrong(self):
        for name, text, message in (
                ("a.scd", "\ufeff(Sphere a)\r\n(G b (I c a (T 1 2)))", ":2: 'T' needs more values"),
                ("a.scd", "(Sphere a\n (radius 1,5))", ":2: '1,5' is not a number"),
                ("a.scd", "(G a (I b a))", ":1: 'a' must be defined before it is used"),
                ("a.scd", "(Sphere a)\n(G b (I c a)\n(Render b)", ":2: this '(' is never closed"),
                ("a.scd", "(Sphere a))", ":1: ')' stands outside any list"),
                ("a.scd", "(Sphere a)", "there is no (Render"),
                ("a.test", "vertex 0 0 0 # one\n\ntri 0 0 1", ":3: '1' must be a whole number from 0 to 0"),
                ("a.test", "pushTransform\npopTransform\npopTransform", ":3: this popTransform has no pushTransform"),
                ("a.test", "size 0 4", ":1: '0' must be a whole number from 1")):
            (self.folder / name).write_text(text, encoding="utf-8")
            done = run(self.folder, STUDENT, name, "a.bmp")
            self.assertEqual(done.returncode, 1, text)
            self.assertIn(message, done.stderr)

    @unittest.skipUnless(can_carry_program(), "only there does the kit have a coach")
    def test_a_student_with_only_the_kit_gets_every_step_right(self):
        done = self.make("kit", "COURSE=cse167", f"KIT={self.folder}/my kit")
        self.assertEqual(done.returncode, 0, done.stderr)
        student, staff = self.folder / "my kit/student", self.folder / "my kit/staff"
        with zipfile.ZipFile(staff / "autograder.zip") as archive:
            self.assertEqual(archive.read("rubric/rubric.ini"), (staff / "rubric.ini").read_bytes())
            self.assert_no_solution((name, archive.read(name)) for name in archive.namelist())
        self.assert_no_solution((path.name, path.read_bytes()) for path in student.rglob("*") if path.is_file())

        # As after a download that keeps no permissions.
        for path in filter(Path.is_file, student.rglob("*")):
            path.chmod(0o644)
        fill_gaps(student, "cse167")
        done = run(student, "make", "check", "CXXFLAGS=")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout, r"\b(\d+) of \1 steps")

        self.assertEqual(run(student, "make", "submission").returncode, 0)
        with tarfile.open(student / "submission.tar.gz") as archive:
            self.assertEqual({student / entry.name for entry in archive if entry.isfile()},
                             {student / "Makefile", *student.rglob("*.h"), *student.rglob("*.cpp")})

    def test_the_installed_grader_writes_a_kit_whose_starter_draws_a_blank_picture(self):
        prefix = self.folder / "prefix"
        self.assertEqual(self.make("install", f"PREFIX={prefix}").returncode, 0)
        self.assert_no_solution((path.name, path.read_bytes()) for path in prefix.rglob("*") if path.is_file())
        done = run(self.folder, prefix / "bin/raytracer-grade", "--kit", "kit", "--course", "cs184")
        self.assertEqual(done.returncode, 0, done.stderr)
        shutil.rmtree(prefix)
        student, staff = self.folder / "kit/student", self.folder / "kit/staff"

        page = Page(student / "handout.html")
        whole = read_rubric(RAYTRACER, staff / "rubric.ini")
        self.assertNotEqual(whole.ladder.seed, 0)
        self.assertEqual([id.removeprefix("step-") for id in page.values("h3", "id") if id], list(whole.ladder.steps))
        self.assertEqual(len(set(page.values("img", "src"))), 5)
        self.assertEqual(re.findall("@[A-Z_]+@", page.text), [])
        rows = [row for number in range(1, 6) for row in read_rubric(RAYTRACER, staff / f"milestone-{number}.ini").rows]
        self.assertEqual([step for row in rows for step in row.steps], list(whole.ladder.steps))
        self.assertEqual(sum(row.points for row in rows), 100)

        listed = re.findall(r'<Cl\w+ Include="(.*?)"', (student / "raytracer.vcxproj").read_text())
        self.assertEqual({student / name.replace("\\", "/") for name in listed},
                         {*student.rglob("*.h"), *student.rglob("*.cpp")})
        done = run(student, "make", "CXXFLAGS=-Werror")
        self.assertEqual(done.returncode, 0, done.stderr)
        # The PNG has several blocks, and the rows of the BMP need padding.
        for name in ("blank.png", "blank.bmp"):
            self.assertEqual(run(student, "./raytracer", "scenes/snowman.scd", name, "--width", "201").returncode, 0)
            with Image.open(student / name) as picture:
                self.assertEqual((picture.size, picture.getbbox()), ((201, 201), None))

    def test_a_course_without_a_kit_is_refused(self):
        self.assert_refused(self.grade("--kit", self.folder / "kit", "--course", "cse168"), "no kit for cse168")
        self.assertFalse((self.folder / "kit").exists())

    def test_a_kit_never_replaces_a_persons_work(self):
        kit = self.folder / "build/kit/cs184"

        def write(text):
            with replacing(kit) as draft:
                (draft / "student").mkdir()
                (draft / "student/handout.html").write_text(text)

        write("first")
        write("second")
        self.assertEqual((kit / "student/handout.html").read_text(), "second")
        (kit / "student/handout.html").write_text("due on Friday")
        os.utime(kit / ".written.json", (0, 0))
        self.assertRaisesRegex(CannotGrade, "handout.html was added or changed", write, "third")
        self.assertEqual(self.make("clean", f"PROGRAM={self.folder}/none").returncode, 0)
        self.assertEqual((kit / "student/handout.html").read_text(), "due on Friday")
        (kit / ".written.json").unlink()
        self.assertRaisesRegex(CannotGrade, "is not a kit", write, "third")

    def test_without_a_coach_of_its_own_a_mac_judges_the_pictures_in_docker(self):
        write_starter(student := self.folder / "student", "cs184", "first.scd")
        for folder in ("tools/probes", "tools/Linux-x86_64", "mocks"):
            (student / folder).mkdir()
        (student / "tools/probes/outline.scd").touch()

        def check(**mocks):
            for name, script in mocks.items():
                (mock := student / "mocks" / name).write_text(f"#!/bin/sh\n{script}\n")
                mock.chmod(0o755)
            return run(student, "sh", "tools/check", "mocks/tracer", "--step", "outline",
                       PATH=f"{student}/mocks:{os.defpath}")

        done = check(uname='[ "$1" = -s ] && echo Darwin || echo arm64', tracer='touch "$2"', raytracer="exit 1",
                     docker="exit 1")
        self.assertEqual(done.returncode, 2)
        self.assertIn("Start Docker", done.stderr)
        self.assertTrue((student / "build/probes/outline.png").exists())
        self.assertRegex(check(docker='echo "$@"').stdout, "^run .* coach --course cs184 --pictures .* --step outline")
        (student / "tools/Darwin-arm64").mkdir()
        (student / "tools/Darwin-arm64/raytracer").write_text(
            '#!/bin/sh\necho "    raytracer $*"; [ "$1" = --version ]\n')
        done = check()
        self.assertIn("    sh tools/raytracer coach --course cs184 --run mocks/tracer {scene} {image}", done.stdout)
        self.assertEqual(done.returncode, 1)
