"""Rubrics of an instructor's own scenes, such as those of formats 1 and 2."""
import re
import shutil
import unittest
from dataclasses import replace

from PIL import Image

from grade.judging.marker import Marker
from grade.rubric import read_rubric
from grade.session import rubric_digest

from .test_support import JUDGE, MOCK_TOOLS, RAYTRACER, SCENE_RUBRIC, GraderTest, by_student, drawing, drawn_by

BALLS = """(Camera eye (l -.5) (r .5) (b -.5) (t .5))
(Light fill (type 3) (color .5 .5 .5))
(Light lamp (type 1) (color 1 1 1))
(Material red (color 1 .3 .2) (ka .6) (kd .6))
(Material shiny (color 1 1 1) (ka .2) (kd .4) (ks .6) (ksp 60))
(Sphere ball (material red))
(Sphere floor (radius 100) (material shiny))
(G all (I a eye) (I b fill) (I c lamp (R -90 1 0 0) (T -2 4 -5)) (I d floor (T 0 -101.5 -6)) (I e ball (T 0 0 -6)))
(Render all)
"""
SOFT_XML = """<Scene><Cameras><Camera id="1"><Position>0 0 0</Position><Gaze>0 0 -1</Gaze><Up>0 1 0</Up>
<NearPlane>-.5 .5 -.5 .5</NearPlane><NearDistance>1</NearDistance><ImageResolution>96 96</ImageResolution>
<NumSamples>4</NumSamples><ImageName>scene.png</ImageName></Camera></Cameras>
<Lights><AmbientLight>30 30 30</AmbientLight><AreaLight id="1"><Position>-2 4 -5</Position><Normal>0 -1 0</Normal>
<Size>5</Size><Radiance>300 300 300</Radiance></AreaLight></Lights>
<Materials><Material id="1"><AmbientReflectance>1 1 1</AmbientReflectance>
<DiffuseReflectance>1 .8 .6</DiffuseReflectance><SpecularReflectance>0 0 0</SpecularReflectance></Material></Materials>
<VertexData>0 0 -6 0 -101.5 -6</VertexData>
<Objects><Sphere id="1"><Material>1</Material><Center>1</Center><Radius>1</Radius></Sphere>
<Sphere id="2"><Material>1</Material><Center>2</Center><Radius>100</Radius></Sphere></Objects></Scene>
"""
LAMP = "(Material glow (emission 9 9 9)) (Sphere bulb (material glow))\n(G all (I f bulb (T -2 3 -5))"


class ReleasedKeysTest(unittest.TestCase):
    RUBRIC = read_rubric(RAYTRACER, SCENE_RUBRIC)
    SIZE = (96, 96)

    def lost_rows(self, names, draw, **changes):
        rows = [replace(row, **changes) for row in self.RUBRIC.rows if row.name in names.split()]
        marker = Marker(rows, JUDGE)
        results = [marker.mark(row, draw(row.scene.path), "", {}) for row in rows]
        marker.charge_once(results)
        return " ".join(result.row.name for result in results if not result.passed)

    def with_habits(self, habits):
        return lambda scene: by_student(scene, self.SIZE, habits.split())

    def test_each_mistake_costs_the_row_that_pays_for_it(self):
        for habits, names, lost in (("jitter rounding", "output ambient antialiasing", ""),
                                    ("red-blue-swapped", "output orientation ambient", "orientation"),
                                    ("one-light-only", "diffuse shadows", "diffuse"),
                                    ("no-antialiasing", "output antialiasing", "antialiasing")):
            with self.subTest(habits):
                self.assertEqual(self.lost_rows(names, self.with_habits(habits)), lost)

    def test_charge_once_can_be_turned_off(self):
        tolerances = replace(self.RUBRIC.rows[0].tolerances, charge_once=False)
        self.assertEqual(self.lost_rows("diffuse shadows", self.with_habits("one-light-only"), tolerances=tolerances),
                         "diffuse shadows")

    def test_a_blank_picture_earns_nothing(self):
        for color in ("black", "white"):
            self.assertEqual(self.lost_rows("output ambient", lambda scene: Image.new("RGB", self.SIZE, color)),
                             "output ambient")

    def test_grades_that_an_earlier_grader_stored_still_belong_to_their_rubric(self):
        """The number is what the grader of format 2 made of the same files."""
        self.assertEqual(rubric_digest(self.RUBRIC)[:16], "5a46aca34e812714")


class OwnScenesTest(GraderTest):
    is_contained = False

    def draw(self, text, *options, suffix=".scd"):
        (scene := self.folder / f"theirs{suffix}").write_text(text)
        return drawn_by(RAYTRACER.path, scene, "--size=96x96", *options)

    def credits(self, text, keys, *pictures, suffix=".scd"):
        """What each picture earns in a row with that scene and those keys."""
        (folder := self.folder / f"row{len(list(self.folder.iterdir()))}").mkdir()
        (folder / f"scene{suffix}").write_text(text)
        (folder / "rubric.ini").write_text(f"[row]\nscene = scene{suffix}\npoints = 10\n{keys}\n")
        rubric = read_rubric(RAYTRACER, folder)
        if rubric.rows[0].mistakes or rubric.rows[0].image:  # Otherwise this only draws the scene at a larger size.
            JUDGE.check(rubric.rows[0])
        return [Marker(rubric.rows, JUDGE).mark(rubric.rows[0], picture, "", {}).credit for picture in pictures]

    def test_a_scene_that_asks_for_mirror_rays_needs_them(self):
        in_cs148 = re.sub(r"\(type (\d)", lambda light: f"(type {(int(light[1]) + 1) % 4}", BALLS)
        for text in (f"(Settings (depth 2))\n{BALLS}", BALLS.replace("(Camera eye", "(Camera eye (depth 1)"),
                     f"(Settings (dialect cs148))\n{in_cs148}"):
            for keys in ("", "drawn_by = raytracer", "mistakes = no-bounces"):
                with self.subTest(text=text[:30], keys=keys):
                    self.assertEqual(self.credits(text, keys, self.draw(text), self.draw(text, "--depth=0")), [1, 0])

    def test_the_expected_picture_has_all_that_the_scene_says(self):
        """The wrong program ignores one feature. The textbook renderer knows some of them, and refuses the others."""
        window, ball = "(l -.5) (r .5) (b -.5) (t .5)", "(I e ball (T 0 0 -6)"
        for old, new, keys in ((window, "(fov 80)", "measure = outline"),
                               (ball, f"{ball} (material shiny)", ""),
                               ("(Sphere ball", "(Torus ball", "measure = outline"),
                               ("(Sphere ball", "(Torus ball", "drawn_by = reference\nmistakes = no-ambient")):
            with self.subTest(new=new, keys=keys):
                text = BALLS.replace(old, new)
                self.assertEqual(self.credits(text, keys, self.draw(text), self.draw(BALLS)), [1, 0])

    def test_other_random_numbers_cost_nothing(self):
        soft = BALLS.replace("(type 1)", "(type 1) (side 5)")
        paths = "(Settings (integrator path) (samples 32) (depth 2))\n" + BALLS.replace("(G all", LAMP)
        lens = "(Settings (samples 9))\n" + BALLS.replace("(Camera eye", "(Camera eye (aperture 1) (focus 2)")
        xml_paths = SOFT_XML.replace("<NumSamples>4", "<Renderer>PathTracing</Renderer>"
                                     "<RendererParams>NextEventEstimation</RendererParams><NumSamples>16")
        cases = {"soft shadows": (".scd", soft, BALLS),
                 "paths": (".scd", paths, paths.replace("9 9 9", "5 5 5")),
                 "a lens": (".scd", lens, BALLS),
                 "XML, soft shadows": (".xml", SOFT_XML, SOFT_XML.replace("300 300 300", "250 250 250")),
                 "XML, paths": (".xml", xml_paths, xml_paths.replace("300 300 300", "200 200 200"))}
        for name, (suffix, text, wrong_text) in cases.items():
            right, wrong = (self.draw(each, "--seed=5", suffix=suffix) for each in (text, wrong_text))
            self.draw(text, "--seed=9", suffix=suffix).save(image := self.folder / "image.png")
            for keys in ("", "measure = colors", f"image = {image}"):
                with self.subTest(name, keys=keys):
                    self.assertEqual(self.credits(text, keys, right, wrong, suffix=suffix), [1, 0])
            with self.subTest(name, keys="outline"):
                moved = self.draw(text.replace("0 0 -6", "1.5 1 -6"), suffix=suffix)
                self.assertEqual(self.credits(text, "measure = outline", right, moved, suffix=suffix), [1, 0])

    def test_the_expected_picture_never_goes_with_the_scene(self):
        (own := self.folder / "own").mkdir()
        (own / "scene.xml").write_text(SOFT_XML)
        (own / "other.scd").write_text(f'(Answer "other.png")\n{BALLS}')
        for name in ("scene.png", "other.png"):
            self.draw(BALLS).save(own / name)
        self.assertEqual([row.scene.assets for row in read_rubric(RAYTRACER, own).rows], [(), ()])

    def test_a_scene_that_we_cannot_read_is_graded_by_its_image(self):
        right = self.draw(BALLS)
        right.save(image := self.folder / "image.png")
        wrong = self.draw(BALLS, "--no-shadows")
        self.assertEqual(self.credits(BALLS.replace("(radius 100)", "(radius big)"), f"image = {image}", right, wrong),
                         [1, 0])
        (self.folder / "scenes/ambient.scd").write_text("(G all\n(I")
        self.assert_refused(self.grade(), "ambient.scd:2:")


class FailingProgramTest(GraderTest):
    is_contained = False

    def test_a_failure_of_our_program_is_never_a_grade(self):
        self.submit("ann", drawing("no-ambient"))
        shutil.copy(MOCK_TOOLS / "raytracer", real := self.folder / "real")
        self.rubric.write_text("[rubric]\ncourse = cs184\nsteps = output\n"
                               "[own]\nscene = scenes/ambient.scd\npoints = 1\npays_for = no-ambient\n")
        crash, refusal = "kill -SEGV $$", "echo 'raytracer: error: out of memory' >&2; exit 2"
        for question, failures in (("facts*", ("exit 0", refusal)), ("mistakes*", (crash,)),
                                   ("picture*", (crash, refusal)), ("*--list", (crash,)),
                                   ("*--ask*", ("echo draw output; exit 1", refusal)), ("judge*theirs.bmp", (crash,)),
                                   ("diagnose*", ("exit 1",))):
            for failure in failures:
                with self.subTest(question=question, failure=failure):
                    (failing := self.folder / "failing").write_text(
                        f'#!/bin/sh\ncase "$*" in {question}) {failure};; esac\nexec {real} "$@"\n')
                    failing.chmod(0o755)
                    done = self.grade("--submission", self.class_folder / "ann", "--sandbox=off", raytracer=failing)
                    self.assertEqual(done.returncode, 2, done.stdout)
                    self.assertRegex(done.stderr, "^grade: .*(gave no answer|out of memory)")
                    self.assertFalse((self.out / "reports/ann/results.json").exists())
