"""The proof of the rubric: what is correct gets full marks, and each mistake loses its row and few others."""
import math
import os
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageChops

from grade.judging.marker import Marker
from grade.rubric import read_rubric, shipped_rubrics

from .test_support import DEFAULT_RUBRIC, JUDGE, RAYTRACER, RUBRICS, SIZE, by_student, drawn_by

RUBRIC = read_rubric(RAYTRACER, DEFAULT_RUBRIC)
ROW_OF_MISTAKE = {mistake: row for row in RUBRIC.rows for mistake in row.mistakes}
COURSE_SIZE = (512, 512)

# The rows that a mistake costs besides its own, because nothing is left in them to judge, or `diagnose` lacks it.
ALSO_LOST = {
    "no-ambient": {"antialiasing"},
    "radius-ignored": {"contact"},
    "scale-uniform": {"rotation"},
    "no-shadows": {"reach", "contact"},
}

slow = unittest.skipIf(os.environ.get("QUICK"), "it draws every row many times over")


def draw(row, size=SIZE, habits=()):
    return by_student(row.scene.path, size, habits)


def passes(row, picture):
    return JUDGE.judge(row, picture).passed


def saved(picture, path):
    picture.save(path)
    return path


def lost_rows(picture_for, rubric=RUBRIC):
    marker = Marker(rubric, JUDGE)
    with ThreadPoolExecutor() as pool:
        pictures = pool.map(picture_for, rubric.rows)
    results = [marker.mark(row, picture, "", {}) for row, picture in zip(rubric.rows, pictures)]
    marker.charge_once(results)
    return {result.row.name for result in results if not result.passed}


def edited(row, edit=lambda text: text, *options, size=None):
    """The picture of a program whose mistake amounts to an edit of the scene."""
    with tempfile.TemporaryDirectory() as folder:
        (scene := Path(folder, row.scene.path.name)).write_text(edit(row.scene.path.read_text()))
        return drawn_by(RAYTRACER.path, scene, "--size={}x{}".format(*size or row.scene.size or SIZE), *options)


class RubricTest(unittest.TestCase):
    def test_the_points_add_up_to_100(self):
        for path in shipped_rubrics(RUBRICS).values():
            self.assertEqual(sum(row.points for row in read_rubric(RAYTRACER, path).rows), 100)

    def test_the_scenes_have_no_warnings(self):
        scenes = RUBRICS.glob("**/scenes/*.scd")
        done = subprocess.run([RAYTRACER.path, "check", "--strict", *scenes], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_stand_in_student_agrees_with_the_reference(self):
        for row in RUBRIC.rows:
            difference = ImageChops.difference(draw(row), JUDGE.check(row))
            self.assertLessEqual(max(high for _, high in difference.getextrema()), 1, row.name)

    @slow
    def test_correct_variants_get_full_marks(self):
        for habits, size in (("corner-samples rounding offset-along-normal", COURSE_SIZE),
                             ("third-samples offset-along-ray clamp-each-sample", COURSE_SIZE),
                             ("jitter rounding offset-along-ray", COURSE_SIZE),
                             ("many-samples", SIZE)):
            with self.subTest(habits):
                self.assertEqual(lost_rows(lambda row: draw(row, size, habits.split())), set())

    def test_the_variants_do_differ_from_the_reference(self):
        for habit in ("corner-samples", "third-samples", "jitter", "many-samples", "rounding", "offset-along-normal",
                      "clamp-each-sample"):
            self.assertTrue(any(draw(row, SIZE, [habit]) != draw(row) for row in RUBRIC.rows[::-1]), habit)

    @slow
    def test_each_mistake_loses_its_row(self):
        for mistake, row in ROW_OF_MISTAKE.items():
            with self.subTest(mistake):
                habits = [mistake, "rounding"] + ([] if row.measure == "edges" else ["corner-samples"])
                self.assertEqual(lost_rows(lambda row: draw(row, SIZE, habits)),
                                 {row.name, *ALSO_LOST.get(mistake, ())})

    def test_two_mistakes_cost_two_rows(self):
        self.assertEqual(lost_rows(lambda row: draw(row, SIZE, ["one-light-only", "no-specular"])),
                         {"diffuse", "specular"})

    def test_a_fault_of_every_picture_costs_one_row(self):
        def with_settings(settings, *options):
            return lambda row: edited(row, lambda text: f"(Settings {settings})\n{text}", *options)

        for color in (".2 .3 .6", ".5 .5 .5"):
            self.assertEqual(lost_rows(with_settings(f"(background {color})")), {"output"})
        self.assertEqual(lost_rows(with_settings("(gamma 2.2)")), {"ambient"})
        self.assertEqual(lost_rows(with_settings("(background .2 .3 .6)", "--samples", "1")),
                         {"output", "antialiasing"})
        self.assertEqual(lost_rows(lambda row: edited(row, lambda text: text.replace("(l -.4) (r .4)", "(l -.5) (r .5)")
                                                      .replace("(l -1) (r 1)", "(l -1.25) (r 1.25)"))), {"camera"})

    def test_mirror_rays_cost_nothing(self):
        self.assertEqual(lost_rows(lambda row: edited(row, lambda text: text, "--depth", "3")), set())
        with tempfile.TemporaryDirectory() as folder:
            matte = (RUBRICS / "scenes/shadows.scd").read_text()
            Path(folder, "shiny.scd").write_text(matte.replace("(kd 1) (ks 0) (ksp 1)", "(kd .5) (ks .5) (ksp 9)"))
            row, = read_rubric(RAYTRACER, Path(folder)).rows
            plain, mirroring = (edited(row, lambda text: text, "--depth", depth) for depth in "03")
            self.assertFalse(passes(replace(row, image=saved(plain, Path(folder, "plain.png"))), mirroring))
            self.assertTrue(passes(row, plain) and passes(row, mirroring))
            self.assertFalse(passes(row, edited(row, lambda text: text, "--depth", "3", "--no-shadows")))

    def test_a_blank_picture_earns_nothing(self):
        for color in ("black", "grey", "white"):
            self.assertEqual([row.name for row in RUBRIC.rows if passes(row, Image.new("RGB", SIZE, color))], [])

    def test_a_background_that_is_not_black_is_pointed_out(self):
        self.assertIn("background", JUDGE.judge(RUBRIC.rows[0], Image.new("RGB", SIZE, "white")).reason)
        self.assertNotIn("background", JUDGE.judge(RUBRIC.rows[0], Image.new("RGB", SIZE, "black")).reason)

    def test_every_mistake_that_diagnose_names_has_a_row(self):
        self.assertLessEqual(set(
            "flipped-vertically flipped-horizontally red-blue-swapped no-shadows shadow-past-light no-falloff "
            "no-ambient no-specular transform-order normal-not-inverse-transposed camera-transform-ignored "
            "no-antialiasing no-clamp shadow-stops-short shadow-offset-large shadow-skips-lights".split()),
            set(ROW_OF_MISTAKE))


def replacing(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


def with_fovy(wrong):
    def edit(text):
        width, height = map(int, re.search(r"size (\d+) (\d+)", text).groups())
        return re.sub(r"(?m)^(camera .*) (\S+)$", lambda line: f"{line[1]} {wrong(float(line[2]), width / height)}",
                      text)
    return edit


def negated(line):
    return " ".join([line[1], *(str(-float(word)) for word in line[2].split())])


class Cse167Test(unittest.TestCase):
    RUBRIC = read_rubric(RAYTRACER, RUBRICS / "cse167")
    # Each mistake as an edit of the scene or options of the renderer, and the rows that it costs.
    MISTAKES = {
        "none": (str, set()),
        "no-ambient": (replacing(r"^ambient .*", "ambient 0 0 0"), {"ambient"}),
        "emission-ignored": (replacing(r"^emission .*", ""), {"emission"}),
        "fovy-horizontal": (with_fovy(lambda fovy, aspect: 2 * math.degrees(
            math.atan(math.tan(math.radians(fovy / 2)) / aspect))), {"camera"}),
        "fovy-half-angle": (with_fovy(lambda fovy, aspect: 2 * fovy), {"camera"}),
        "directional-light-reversed": (replacing(r"^(directional)((?: \S+){3})", negated), {"diffuse"}),
        "no-falloff": (replacing(r"^attenuation .*", ""), {"attenuation"}),
        "rotation-reversed": (replacing(r"^(rotate(?: \S+){3})( \S+)", negated), {"rotation"}),
        "matrix-stack": (replacing(r"^popTransform", ""), {"stack"}),
        "no-bounces": (replacing(r"^maxdepth .*", "maxdepth 0"), {"mirror", "depth"}),
        "one bounce too many": (replacing(r"^maxdepth (\d+)", lambda line: f"maxdepth {int(line[1]) + 1}"), {"depth"}),
        "one bounce too few": (replacing(r"^maxdepth (\d+)", lambda line: f"maxdepth {int(line[1]) - 1}"), {"depth"}),
    }

    def test_each_mistake_loses_its_row(self):
        for mistake, (edit, rows) in self.MISTAKES.items():
            with self.subTest(mistake):
                self.assertEqual(lost_rows(lambda row: edited(row, edit), self.RUBRIC), rows)

    def test_no_shadows_loses_the_rows_about_shadows(self):
        self.assertEqual(lost_rows(lambda row: edited(row, str, "--no-shadows"), self.RUBRIC), {"shadows", "reach"})

    def test_antialiasing_costs_nothing(self):
        self.assertEqual(lost_rows(lambda row: edited(row, str, "--samples", "9"), self.RUBRIC), set())

    def test_a_blank_picture_earns_nothing(self):
        for color in ("black", "white"):
            self.assertEqual(len(lost_rows(lambda row: Image.new("RGB", row.scene.size, color), self.RUBRIC)), 19)
