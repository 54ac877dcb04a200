"""A class's table over several runs, and rubrics of an instructor's own."""
import os
import shutil
import urllib.parse

from .test_support import MOCK_TOOLS, SCRIPT_MAKEFILE, SIZE, WORK, GraderTest, Page, by_student, drawing, zipped


class ClassTest(GraderTest):
    is_contained = False

    def test_grading_one_again_keeps_the_rest(self):
        for name in ("ann", "bo"):
            self.submit(name, drawing("no-ambient"))
        self.grade_class()
        self.assertEqual(self.grade("--submission", self.submit("bo", drawing())).returncode, 0)
        self.assertEqual(self.grade().returncode, 0)
        self.assertEqual({name: line["points"] for name, line in self.grades().items()}, {"ann": "10", "bo": "15"})
        self.assertEqual(set(Page(self.out / "index.html").values("a", "href")),
                         {"reports/ann/report.html", "reports/bo/report.html"})
        self.assertEqual(list(self.grades()["ann"]),
                         ["student", "points", "possible", "output", "ambient", "notes", "needs_a_person", "comment",
                          "sandbox", "check_this_score", "id", "address"])

    def test_a_run_goes_on_from_the_last(self):
        for name in ("ann", "bo", "cy"):
            self.submit(name, drawing())
        self.assertEqual(self.regraded_by(), {"ann", "bo", "cy"})
        self.assertIn("3 of 3 graded", self.done.stderr)
        self.submit("bo", drawing("no-ambient"))
        self.submit("di", drawing())
        shutil.rmtree(self.class_folder / "cy")
        self.assertEqual(self.regraded_by(), {"bo", "di"})
        self.assertEqual(list(self.grades()), ["ann", "bo", "di"])
        self.assertEqual(self.regraded_by("--only", "ann"), {"ann"})
        self.assertEqual(self.regraded_by("--fresh"), {"ann", "bo", "di"})

        self.rubric.write_text(self.rubric.read_text().replace("points = 5", "points = 6"))
        self.assertEqual(self.regraded_by("--only", "ann"), {"ann"})
        self.assert_graded(self.grades()["di"], 15, "graded with another rubric")
        self.assertEqual(self.regraded_by(), {"bo", "di"})

    def test_work_of_one_name_from_two_places_has_two_rows(self):
        ann, bob = self.submit("ann/hw4", drawing()), self.submit("bob/hw4", drawing("no-ambient"))
        for folder in (ann, bob, ann):
            self.assertEqual(self.grade("--submission", folder).returncode, 0)
        self.assertEqual(self.points(), {"ann_hw4": "15", "bob_hw4": "10"})
        for folder, habits in (("monday/cy", "no-ambient"), ("friday/cy", "")):
            self.grade("--submission", self.submit(folder, drawing(habits)))
        self.grade("--submission", self.submit("mended", drawing()), "--name", "bob_hw4")
        self.assertEqual(self.points(), {"ann_hw4": "15", "bob_hw4": "15", "cy": "10", "friday_cy": "15"})

    def test_a_newer_export_replaces_the_last_and_another_section_joins_it(self):
        exports = {"first.zip": ("ann", "bo", "cy"), "second.zip": ("ann", "bo", "di"), "other.zip": ("ann", "ed")}
        for name, students in exports.items():
            (self.folder / name).write_bytes(zipped({f"{student}.zip": zipped(WORK) for student in students}))
            self.assertEqual(self.grade("--submissions", self.folder / name).returncode, 0)
        self.assertEqual(set(self.points()), {"ann", "bo", "di", "other.zip_ann", "ed"})

    def test_graders_share_a_results_folder(self):
        names = ("ann", "bo", "cy", "di")
        folders = [self.submit(name, drawing()) for name in names]
        for runs in ([("--submission", folder) for folder in folders],
                     [("--submissions", self.class_folder, "--only", name) for name in names]):
            shutil.rmtree(self.out, ignore_errors=True)
            graders = [self.start(*run) for run in runs]
            self.assertEqual([grader.wait() for grader in graders], [0] * 4)
            self.assertEqual(self.points(), dict.fromkeys(names, "15"))

    def test_students_run_side_by_side(self):
        """Each build waits at a pipe for the other."""
        self.is_contained = True
        self.write_rubric(build_seconds=20)
        os.mkfifo(pipe := self.folder / "pipe")
        for name, meeting in (("ann", f"echo > {pipe}"), ("bo", f"cat {pipe}")):
            self.submit(name, drawing(), f"{SCRIPT_MAKEFILE}\t{meeting}\n")
        for line in self.grade_class("--jobs", "2", "--share", pipe).values():
            self.assert_graded(line, 15)

    def test_the_page_shows_the_pictures_and_the_commonest_mistakes(self):
        for name, habits in (("ann", "no-ambient"), ("b#o", "no-ambient"), ("cy", "")):
            self.submit(name, drawing(habits))
        self.submit("di", "", "all:\n\tfalse\n")
        self.grade_class()
        page = Page(self.out / "index.html")
        self.assertRegex(page.text, r"no-ambient\s*2\s*ann, b#o")
        self.assertRegex(page.text, r"di\s*needs a person\s*did not build")
        self.assertIn("Ambient term: lost by 2 of 3", page.text)
        pictures = [self.out / urllib.parse.unquote(source) for source in page.values("img", "src")]
        self.assertEqual([path.parent.name for path in pictures], 2 * ["expected", "ann", "b#o", "cy"])
        self.assertTrue(all(path.is_file() for path in pictures))


class OwnRubricTest(GraderTest):
    is_contained = False

    def test_a_folder_of_scenes_is_a_rubric(self):
        (own := self.folder / "own").mkdir()
        for name in ("ambient", "specular"):
            shutil.copy(self.folder / f"scenes/{name}.scd", own)
        (own / "square.obj").write_text("v -1 -1 -4\nv 1 -1 -4\nv 1 1 -4\nv -1 1 -4\nf 1 2 3 4\n")
        (own / "mesh.scd").write_text((own / "ambient.scd").read_text().replace(
            "(Sphere rust (radius 1)", '(Include rust "square.obj"'))
        # This course wants the half vector, and says so with a picture.
        by_student(own / "specular.scd", SIZE, ["half-vector-highlight"]).save(own / "specular.png")
        for name, habits in (("blinn", "half-vector-highlight"), ("phong", "")):
            self.submit(name, f'grep -q square $1 && exec {MOCK_TOOLS}/raytracer "$@" --size 99\n{drawing(habits)}')
        grades = self.grade_class("--rubric", own)
        self.assert_graded(grades["blinn"], 30)
        self.assert_graded(grades["phong"], 20, "lost specular")
        self.assertEqual(self.results("phong")["tests"][2]["extra_data"]["suspects"], [])

    def test_a_row_has_its_own_tolerances_and_partial_credit(self):
        expected = by_student(self.folder / "scenes/ambient.scd", SIZE)
        expected.paste((9, 9, 9), (0, 0, 200, 21))  # The envelope excuses its last line, which leaves a tenth.
        expected.save(self.folder / "banded.png")
        rows = {"strict": "", "loose": "levels = 9", "few": "picture_percent = 90",
                "partial": "picture_percent = 100\npartial_percent = 60", "none": "partial_percent = 95"}
        self.rubric.write_text("".join(f"[{name}]\nscene = scenes/ambient.scd\nimage = banded.png\npoints = 8\n{keys}\n"
                                       for name, keys in rows.items()))
        self.submit("ann", drawing())
        line = self.grade_class()["ann"]
        self.assertEqual([line[name] for name in rows], ["0", "8", "8", "6", "0"])
