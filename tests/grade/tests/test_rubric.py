"""The proof of the rubric: what is correct gets full marks, and each mistake loses its row and few others."""
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from PIL import Image, ImageChops

from grade.judge import draw, standard_for
from grade.rubric import DEFAULT_RUBRIC, read_rubric

from .test_support import SIZE, TOOLS

RUBRIC = read_rubric(DEFAULT_RUBRIC)
ROW_OF_MISTAKE = {mistake: row for row in RUBRIC.rows for mistake in row.mistakes}
COURSE_SIZE = (512, 512)

# The rows that a mistake costs besides its own, because their scenes cannot do without what it breaks.
ALSO_LOST = {
    "no-ambient": {"antialiasing"},
    "directional-light-reversed": {"shadows"},
    "one-light-only": {"shadows", "falloff"},
    "radius-ignored": {"scale", "groups", "shadows", "reach", "contact", "falloff"},
    "last-hit-wins": {"scale"},
    "scale-uniform": {"rotation"},
    "object-ray-normalized": {"translation", "shadows", "contact"},
    "no-shadows": {"reach", "contact"},
}


def passes(row, picture):
    return standard_for(TOOLS, RUBRIC.tolerances, row, picture.size).judge(picture).passed


def lost_rows(habits, size, rows=RUBRIC.rows):
    with ThreadPoolExecutor() as pool:
        verdicts = pool.map(lambda row: passes(row, draw(TOOLS.student, row.scene, size, habits)), rows)
    return {row.name for row, passed in zip(rows, verdicts) if not passed}


class RubricTest(unittest.TestCase):
    def test_the_points_add_up_to_100(self):
        self.assertEqual(sum(row.points for row in RUBRIC.rows), 100)

    def test_the_scenes_have_no_warnings(self):
        done = subprocess.run([TOOLS.raytracer, "check", "--strict", *(row.scene for row in RUBRIC.rows)],
                              capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_stand_in_student_agrees_with_the_reference(self):
        for row in RUBRIC.rows:
            difference = ImageChops.difference(draw(TOOLS.student, row.scene, SIZE),
                                               standard_for(TOOLS, RUBRIC.tolerances, row, SIZE).expected)
            self.assertLessEqual(max(high for _, high in difference.getextrema()), 1, row.name)

    def test_correct_variants_get_full_marks(self):
        for habits, size in (("corner-samples rounding offset-along-normal", COURSE_SIZE),
                             ("third-samples offset-along-ray clamp-each-sample", COURSE_SIZE),
                             ("jitter rounding offset-along-ray", COURSE_SIZE),
                             ("many-samples", SIZE)):
            with self.subTest(habits):
                self.assertEqual(lost_rows(habits.split(), size), set())

    def test_the_variants_do_differ_from_the_reference(self):
        for habit in ("corner-samples", "third-samples", "jitter", "many-samples", "rounding", "offset-along-normal",
                      "clamp-each-sample"):
            scenes = (row.scene for row in RUBRIC.rows[::-1])
            self.assertTrue(any(draw(TOOLS.student, scene, SIZE, [habit]) != draw(TOOLS.student, scene, SIZE)
                                for scene in scenes), habit)

    def test_each_mistake_loses_its_row(self):
        for mistake, row in ROW_OF_MISTAKE.items():
            with self.subTest(mistake):
                habits = [mistake, "rounding"] + ([] if row.measure == "edges" else ["corner-samples"])
                if row.measure == "orientation":  # The grader undoes these for the other rows.
                    self.assertEqual(lost_rows(habits, SIZE, [row]), {row.name})
                else:
                    self.assertEqual(lost_rows(habits, SIZE), {row.name, *ALSO_LOST.get(mistake, ())})

    def test_a_blank_picture_earns_nothing(self):
        for color in ("black", "grey", "white"):
            self.assertEqual([row.name for row in RUBRIC.rows if passes(row, Image.new("RGB", SIZE, color))], [])

    def test_a_background_that_is_not_black_is_pointed_out(self):
        standard = standard_for(TOOLS, RUBRIC.tolerances, RUBRIC.rows[0], SIZE)
        self.assertIn("background", standard.judge(Image.new("RGB", SIZE, "white")).reason)
        self.assertNotIn("background", standard.judge(Image.new("RGB", SIZE, "black")).reason)

    def test_every_mistake_that_diagnose_names_has_a_row(self):
        self.assertLessEqual(set(
            "flipped-vertically flipped-horizontally red-blue-swapped no-shadows shadow-past-light no-falloff "
            "no-ambient no-specular transform-order normal-not-inverse-transposed camera-transform-ignored "
            "no-antialiasing no-clamp shadow-stops-short shadow-offset-large shadow-skips-lights".split()),
            set(ROW_OF_MISTAKE))
