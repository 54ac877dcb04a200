"""What the grader writes, and how it is called."""
import os
import sys
import urllib.parse

from grade.judging.marker import SIDE_BY_SIDE
from grade.rubric import read_rubric

from .test_support import MOCK_TOOLS, RAYTRACER, GraderTest, Page, drawing


class ReportsTest(GraderTest):
    is_contained = False

    def test_a_lost_row_is_shown_with_its_pictures_and_diagnosis(self):
        done = self.grade("--submission", self.submit("dim", drawing("no-ambient")))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"Ambient term +0 / 5 .*\nTotal +10 / 15")

        results = self.results("dim")
        self.assertEqual(results["score"], 10)
        self.assertEqual([(test["score"], test["max_score"]) for test in results["tests"]], [(10, 10), (0, 5)])
        named = r"no-ambient( or [\w-]+)*: "  # Other mistakes give this black picture too.
        self.assertRegex(results["tests"][1]["output"], named)

        page = Page(self.out / "reports/dim/report.html")
        self.assertRegex(page.text, named)
        self.assertRegex(page.text, r"likeliest first: ambient.*raytracer explain ambient.scd \d+ \d+")
        for report in (page.text, results["tests"][1]["output"]):
            self.assertIn((self.folder / "scenes/ambient.scd").read_text(), report)
        self.assertEqual([test["extra_data"]["suspects"][:1] for test in results["tests"]], [[], ["ambient"]])
        panels = ["Yours", "Expected", "Heat map"]
        self.assertEqual(page.values("img", "alt"), [*panels, SIDE_BY_SIDE, *panels])
        self.assertTrue(all(source.startswith("data:image/png;") for source in page.values("img", "src")))

    def test_names_and_logs_stay_text(self):
        shown_names = {"=1+2": "'=1+2", "@SUM(A1)": "'@SUM(A1)", "-rf": "'-rf", 'a,"b"\nc': 'a,"b"\\nc',
                       "<script>x": "<script>x", "javascript:x#?": "javascript:x#?", "Zoë 李": "Zoë 李",
                       "\x1b[2J": "\\x1b[2J", "index.html": "index.html"}
        if sys.platform == "linux":
            shown_names[os.fsdecode(b"Zo\xeb")] = "Zo\\udceb"
        for name in shown_names:
            self.submit(name, r"printf '</pre><script>x</script>\033[2J\377'")
        self.assertEqual(set(self.grade_class()), set(shown_names.values()))
        self.assertNotIn("\x1b", self.done.stdout)

        index = Page(self.out / "index.html")
        links = [self.out / os.fsdecode(urllib.parse.unquote_to_bytes(link)) for link in index.values("a", "href")]
        self.assertEqual({link.parent.name for link in links}, set(shown_names))
        self.assertIn("<script>x", index.text)
        self.assertIn("</pre><script>x</script>\\x1b[2J", Page(links[0]).text)
        self.assertEqual(index.values("script", "src"), [None])  # Its own, which sorts the table.
        for page in map(Page, links):
            self.assertEqual(page.values("script", "src"), [])


class CommandTest(GraderTest):
    is_contained = False

    def test_the_project_itself_can_fail(self):
        self.assertEqual(self.grade().returncode, 0)
        script = f'[ $# = 2 ] || exec "{RAYTRACER.path}" "$@"\n{drawing("no-ambient")}'
        (broken := self.submit("project", script) / "program.sh").chmod(0o755)
        self.assertEqual(self.grade(raytracer=broken).returncode, 1)

    def test_make_passes_a_path_on_as_it_is(self):
        folder = self.submit("it's \"$(error expanded)\" `false` $HOME; #", drawing())
        done = self.make("grade", f"RUBRIC={self.rubric}", f"SUBMISSION={folder}", f"SHARE={MOCK_TOOLS}")
        self.assertRegex(done.stdout, r"Total +15 / 15", done.stderr)
        self.assertTrue((self.folder / "build/grade/reports" / folder.name / "results.json").is_file())

    def test_wrong_folders_are_refused(self):
        self.assert_refused(self.grade("--submission", self.folder / "nobody"), "nobody is not a folder")
        self.assert_refused(self.grade("--rubric", "cs999"), "one of cs184, cse167, cse168")
        self.class_folder.mkdir()
        self.assert_refused(self.grade("--submissions", self.class_folder), "holds no students' folders")

    def test_missing_pillow_is_named(self):
        self.assert_refused(self.grade(python_flags=["-B", "-S"]), "python3-pil")

    def test_a_rubric_saved_on_windows_is_read(self):
        clean = read_rubric(RAYTRACER, self.rubric)
        self.rubric.write_bytes(b"\xef\xbb\xbf" + self.rubric.read_bytes().replace(b"\n", b"\r\n").rstrip())
        self.assertEqual(read_rubric(RAYTRACER, self.rubric), clean)
        self.rubric.write_text(self.rubric.read_text("utf-8-sig"), "utf-16")
        self.assertEqual(read_rubric(RAYTRACER, self.rubric), clean)

    def test_other_encodings_are_named(self):
        text = self.rubric.read_text() + "# Zoë\n"
        for encoding, message in (("utf-16-le", "rubric.ini is UTF-16"),
                                  ("cp1252", f"line {text.count(chr(10))} is not")):
            self.rubric.write_text(text, encoding)
            self.assert_refused(self.grade(), message)

    def test_a_scene_saved_on_windows_reaches_the_student_clean(self):
        clean, saved = self.folder / "scenes/ambient.scd", self.folder / "scenes/Mine.SCD"
        saved.write_bytes(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n").rstrip())
        self.rubric.write_text('[mine]\nscene = "scenes\\Mine.SCD"\npoints = 3\n')
        self.submit("ann", f"cmp scene.scd clean && {drawing()}")
        self.submit_files("ann", {"clean": clean.read_bytes()})
        self.assert_graded(self.grade_class()["ann"], 3)

    def test_mistakes_in_the_rubric_are_named(self):
        good = self.rubric.read_text().replace("pays_for = no-ambient", "mistakes = no-ambient\npays_for =")
        for old, new, message in (("points = 5", "points = five", "[ambient] points must be a number"),
                                  ("points = 5", "points = nan", "[ambient] points must be a number"),
                                  ("points = 5", "", "[ambient] needs 'points'"),
                                  ("picture_percent = 99", "picture_percent = 990", "from 0 to 100"),
                                  ("mistakes =", "mistake =", "unknown key 'mistake'"),
                                  ("measure = file", "measure = files", "measure must be one of"),
                                  ("[ambient]", "[glow]", "has no scene"),
                                  ("[ambient]", "[output]", "already exists"),
                                  ("no-ambient", "no-shadows", "the mistake 'no-shadows' does not show"),
                                  ("no-ambient", "banana", "rubric.ini: [ambient] mistakes: 'banana' is not the id"),
                                  ("gamma-applied", "banana", "rubric.ini: [ambient] pays_for: 'banana' is not")):
            with self.subTest(message):
                self.rubric.write_text(good.replace(old, new))
                self.assert_refused(self.grade(), message)
