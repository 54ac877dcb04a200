"""Rubrics whose rows are earned by the steps of a course's ladder, as the shipped ones are."""
import base64
import re
import shlex
import subprocess

from grade import CannotGrade
from grade.rubric import read_rubric, shipped_rubrics
from grade.running.drawings import probe_seconds
from grade.session import rubric_digest

from .test_support import MOCK_TOOLS, RAYTRACER, RUBRICS, GraderTest, Page, calling_draw, drawing

# People's marks and scripts refer to these rows and points.
RELEASED_ROWS = {
    "cs184": "output 10 orientation 5 ambient 5 diffuse 8 specular 8 clamping 4 translation 5 scale 5 rotation 6 "
             "normals 8 groups 8 camera 5 shadows 7 reach 3 contact 2 falloff 5 antialiasing 6",
    "cse167": "output 5 orientation 5 ambient 4 emission 4 triangles 6 camera 7 diffuse 8 facets 5 specular 8 "
              "clamping 2 attenuation 5 scale 5 rotation 6 stack 5 normals 6 shadows 7 reach 3 mirror 6 depth 3",
    "cse168": "analytic 8 direct 10 stratified 6 phong 6 paths 10 next-event 12 depth 4 roulette 8 cosine 6 brdf 8 "
              "ggx 10 mis 10 gamma 2"}


class LadderTest(GraderTest):
    def setUp(self):
        """The class has drawn its seed, so that each run of the tests has the same probes."""
        super().setUp()
        self.out.mkdir()
        (self.out / "seed.txt").write_text("0")

    def write_ladder(self, text, course="cs184"):
        self.rubric.write_text(f"[rubric]\ncourse = {course}\n{text}\n")

    def points_of(self, name):
        line = self.grades()[name]
        return {row: float(line[row]) for row in list(line)[3:list(line).index("notes")]}


class ShippedTest(LadderTest):
    def lost(self, name):
        full = RELEASED_ROWS["cs184"].split()
        return {row: points for row, points in self.points_of(name).items() if points < int(full[full.index(row) + 1])}

    def test_they_keep_their_rows_and_pay_for_every_step(self):
        for course, path in shipped_rubrics(RUBRICS).items():
            rubric = read_rubric(RAYTRACER, path)
            self.assertEqual(" ".join(f"{row.name} {row.points:g}" for row in rubric.rows), RELEASED_ROWS[course])
            self.assertCountEqual([step for row in rubric.rows for step in row.steps], rubric.ladder.steps)

    def test_a_right_program_gets_100_and_each_bug_costs_its_own_row(self):
        self.submit("right", f'! grep -qi Xform "$1" && {drawing("corner-samples rounding offset-along-normal")}')
        self.submit("bugs", drawing("flipped-vertically normal-keeps-w view-from-origin "
                                    "directional-light-as-point"))
        self.submit("silhouettes", drawing("flat-shading"))
        grades = self.grade_class("--rubric", "cs184", "--seed", "7")
        self.assert_graded(grades["right"], 100)
        self.assertEqual(set(self.lost("bugs")), {"orientation", "normals", "specular", "diffuse"})
        self.assertRegex(Page(self.out / "index.html").text, r"normal-keeps-w\s*1\s*bugs")
        for row in ("diffuse", "specular", "normals", "shadows", "falloff"):
            self.assertEqual(self.lost("silhouettes")[row], 0)
        self.assertFalse(self.lost("silhouettes").keys() & {"scale", "rotation", "groups", "camera"})

    def test_test_scenes_are_run_as_their_course_asks(self):
        self.write_ladder("steps = output..triangles", "cse167")
        name = '"$(sed -n "s/^output //p" "$1" | cut -c -15)"'  # It has room for a short one only.
        self.submit("ann", f'[ $# = 1 ] && {MOCK_TOOLS}/raytracer "$1" {name}')
        line = self.grade_class()["ann"]
        self.assert_graded(line, line["possible"])


class ChoosingTest(LadderTest):
    def rows(self, text):
        self.write_ladder(text)
        rows = read_rubric(RAYTRACER, self.rubric).rows
        return [(row.name, row.points, getattr(row, "shares", None)) for row in rows]

    def test_a_milestone_is_a_few_lines(self):
        self.assertEqual(self.rows("steps = ambient, output..orientation\n[outline]\npoints = 25"),
                         [(step, points, {step: 1}) for step, points in
                          (("output", 10), ("outline", 25), ("orientation", 10), ("ambient", 10))])

    def test_a_row_may_have_several_steps_or_a_scene_of_its_own(self):
        self.assertEqual(self.rows("steps = output ambient\n[light]\npoints = 6\nsteps = ambient:2 diffuse\n"
                                   "[shadows]\npoints = 3\nscene = scenes/shadows.scd"),
                         [("output", 10, {"output": 1}), ("light", 6, {"ambient": 2, "diffuse": 1}),
                          ("shadows", 3, None)])

    def test_a_row_may_still_be_named_rubric(self):
        self.rubric.write_text("[rubric]\npoints = 3\nscene = scenes/ambient.scd\n")
        self.assertEqual([row.name for row in read_rubric(RAYTRACER, self.rubric).rows], ["rubric"])

    def test_the_sections_of_settings_may_have_a_capital(self):
        self.rubric.write_text("[Rubric]\ncourse = cs184\nsteps = output\n[Running]\nscene_seconds = 7\n")
        self.assertEqual(read_rubric(RAYTRACER, self.rubric).running.scene_seconds, 7)

    def test_mistakes_are_named(self):
        for text, message in (("steps = shadow", "[rubric] steps: cs184 has no step 'shadow'. It has output, "),
                              ("steps = ambient..output", "'output' comes before 'ambient'"),
                              ("steps = ambient:3", "takes no shares"),
                              ("steps = output\nseed = 1.5", "seed must be a whole number"),
                              ("steps = output\nvisibility = never", "[rubric] visibility must be one of"),
                              ("steps = output\n[output]\nlevels = 3", "[output] has the unknown key 'levels'"),
                              ("[a]\npoints = 1\nsteps = ambient:x", "[a] ambient:x must be a number"),
                              ("[a]\npoints = 1\nsteps = ambient:0", "has a share of the points"),
                              ("[a]\npoints = 1\nsteps = ambient\n[ambient]\npoints = 1", "in both [a] and [ambient]"),
                              ("[shadow]\npoints = 1", "[shadow] is no step of cs184, and has no scene"),
                              ("[a]\npoints = 1\nby_hand = yes", "no rows that the grader can judge")):
            with self.subTest(text), self.assertRaisesRegex(CannotGrade, re.escape(message)):
                self.rows(text)
        with self.assertRaisesRegex(CannotGrade, r"\[rubric\] course: .*cse167"):
            self.write_ladder("steps = output", "cs999")
            read_rubric(RAYTRACER, self.rubric)
        self.write_rubric()
        self.assert_refused(self.grade("--seed", "3"), "need a `course`")


class ScoringTest(LadderTest):
    is_contained = False

    def test_a_step_that_fails_or_is_unwritten_earns_nothing_and_nor_does_one_that_it_blocks(self):
        self.write_ladder("steps = ambient crowd shadows reach\n[running]\nscene_seconds = 1")
        self.submit("ann", f'[ "$(grep -c Sphere "$1")" -gt 10 ] && echo too many && kill -SEGV $$\n'
                           f'{drawing("no-shadows")}')
        self.assert_graded(self.grade_class()["ann"], 10)
        _, crowd, shadows, reach = (test["output"] for test in self.results("ann")["tests"])
        self.assertRegex(crowd, r"(?s)^crowd failed.*the program crashed.*too many")
        self.assertRegex(shadows, "^shadows is unwritten")
        self.assertRegex(reach, "^reach is blocked by shadows")

    def test_a_probe_that_the_machine_cuts_short_leaves_only_the_rows_that_need_it_unmarked(self):
        self.write_ladder("steps = ambient nearest crowd")
        self.submit("ann", f'[ "$(grep -c Sphere "$1")" -gt 10 ] && kill -KILL $$; {drawing("no-ambient")}')
        self.assertIn("which left crowd unmarked", self.grade_class("--deadline", "500")["ann"]["needs_a_person"])
        self.assertEqual(self.points_of("ann"), {"ambient": 0, "nearest": 10, "crowd": 0})

    def test_a_program_that_ignores_its_scene_needs_a_person(self):
        self.write_ladder("steps = output..ambient")
        self.submit("fixed", f"set -- mine.scd $2; {drawing()}")
        self.submit_files("fixed", {"mine.scd": (self.folder / "scenes/ambient.scd").read_text()})
        self.assert_needs_person(self.grade_class()["fixed"], "drew the same picture for every scene")

    def test_a_step_that_is_nearly_right_earns_part_of_its_points(self):
        self.submit("ann", drawing("view-from-origin"))
        self.write_ladder("steps = specular\nmost_partial_percent = 100")
        closeness = float(self.grade_class()["ann"]["specular"]) / 10
        self.assertTrue(0.4 < closeness < 1, closeness)
        self.write_ladder("steps = specular")
        self.assertAlmostEqual(float(self.grade_class()["ann"]["specular"]), 7.5 * closeness, delta=0.2)

    def test_a_step_that_only_deducts_costs_nothing_while_it_is_blocked(self):
        self.write_ladder("[placing]\npoints = 10\nsteps = translation:5\ndeducts = crowd:1 reach:2")
        self.submit("ann", f'[ "$(grep -c Sphere "$1")" -gt 10 ] || {drawing("no-shadows")}')
        self.assert_graded(self.grade_class()["ann"], 8)

    def test_a_write_past_the_pixels_that_only_a_small_picture_makes_fatal_still_gets_a_score(self):
        self.write_ladder("steps = output")
        overrun = "char* pixels = (char*)malloc(57600); memset(pixels, 1, 57600 + 480); free(malloc(999999));"
        self.submit_files("ann", {"main.cpp": calling_draw(includes="#include <string.h>", body=overrun),
                                  "Makefile": "raytracer:\n\t$(CXX) -fno-builtin main.cpp -o raytracer\n",
                                  "draw.sh": drawing()})
        self.assert_graded(self.grade_class()["ann"], 10, "writes past the end")

    def test_pictures_that_were_handed_in_earn_less_under_the_seed_that_a_class_draws(self):
        stored = self.class_folder / "copier/stored"
        RAYTRACER.run("coach", "--course=cs184", "--step=ambient", f"--scenes={stored}")
        for picture in stored.glob("right/*.png"):
            picture.rename(stored / f"{picture.stem}.scd.picture")
        self.submit("copier", 'cp "$(grep -lxF "$(head -1 "$1")" stored/*.scd | head -1).picture" "$2"')
        self.write_ladder("steps = translation ambient")
        self.assert_graded(self.grade_class()["copier"], 20)
        unseeded = rubric_digest(read_rubric(RAYTRACER, self.rubric))
        self.write_ladder("steps = translation ambient\nseed = 2027")
        self.assertNotEqual(rubric_digest(read_rubric(RAYTRACER, self.rubric)), unseeded)
        self.write_ladder("steps = translation ambient")
        (self.out / "seed.txt").unlink()
        self.assertLess(float(self.grade_class()["copier"]["points"]), 20)
        self.assertEqual(self.regraded_by(), set())  # The folder keeps its seed.

    def test_a_slow_program_has_longer_for_a_hard_probe_but_not_for_ever(self):
        self.write_ladder("steps = crowd\n[running]\nscene_seconds = 1")
        crowd = '[ "$(grep -c Sphere "$1")" -gt 10 ]'
        self.submit("slow", f"sleep 0.2; {crowd} && sleep 1.5; {drawing(size=(96, 96))}")
        self.submit("hanging", f"{crowd} && sleep 300; {drawing(size=(96, 96))}")
        grades = self.grade_class()
        self.assert_graded(grades["slow"], 10)
        self.assert_graded(grades["hanging"], 0, "ran out of time")
        self.assertIn("may only be slow", grades["hanging"]["check_this_score"])
        self.assertEqual([probe_seconds(60, earlier) for earlier in ([], [0.1, 0.2, 50], [2, 3, 4], [59])],
                         [60, 60, 300, 600])

    def test_a_person_marks_a_row(self):
        self.write_ladder("steps = output\n[style]\nby_hand = yes\npoints = 5")
        self.submit("ann", drawing())
        line = self.grade_class()["ann"]
        self.assertEqual([line[column] for column in ("points", "possible", "style")], ["10", "15", ""])
        self.assertIn("waits for a mark in style", line["notes"])
        self.assertNotIn("lost", line["notes"])
        (self.out / "marks.csv").write_text("student,row,points\nann,style,4\n")
        self.assertEqual(self.regraded_by(), set())
        self.assert_graded(line := self.grades()["ann"], 14)
        self.assertNotIn("waits", line["notes"])
        self.assertEqual([test["score"] for test in self.results("ann")["tests"]], [10, 4])

    def test_gradescope_is_told_what_to_show_when(self):
        self.submit("ann", drawing())
        for text, whole, rows in (("", "after_due_date", ["after_due_date"] * 2),
                                  ("[output]\nvisibility = visible", None, ["visible", "after_due_date"])):
            self.write_ladder(f"steps = output outline\nvisibility = after_due_date\n{text}")
            self.grade_class()
            results = self.results("ann")
            self.assertEqual((results.get("visibility"), [test["visibility"] for test in results["tests"]]),
                             (whole, rows))

    def test_the_report_holds_the_scene_that_it_tells_the_student_to_run(self):
        self.write_ladder("steps = diffuse\nseed = 90210")
        self.submit("ann", drawing("light-vector-not-normalised"))
        self.grade_class()
        page, output = Page(self.out / "reports/ann/report.html"), self.results("ann")["tests"][0]["output"]
        self.assertEqual(page.values("img", "alt"), ["Yours", "Expected"])
        self.assertNotRegex(page.text + output, "(?i)theirs|90210")
        link, = (attributes for tag, attributes in page.tags if "download" in attributes)
        (self.folder / link["download"]).write_bytes(scene := base64.b64decode(link["href"].partition(",")[2]))
        self.assertIn(scene.decode(), output)

        command = re.search(r"raytracer (explain .*)", output)[1]
        self.assertIn(command, page.text)
        explained = subprocess.run([RAYTRACER.path, *shlex.split(command), "--json"], cwd=self.folder, check=True,
                                   capture_output=True, text=True).stdout
        self.assertIn("diffuse", explained)
