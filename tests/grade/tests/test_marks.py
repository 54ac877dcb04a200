"""What a person adds to the results, and the folders that an earlier release left."""
import csv
import io
import os
import shutil
import subprocess

from .test_support import ROOT, GraderTest, Page, drawing


class MarksTest(GraderTest):
    is_contained = False

    def setUp(self):
        super().setUp()
        self.table, self.marks = self.out / "grades.csv", self.out / "marks.csv"
        self.submit("ann", drawing("no-ambient"))
        self.submit_files("007", {"README": "I ran out of time"})

    def typed(self, edits, delimiter=","):
        """The table as a spreadsheet saves it, with other cells for some students."""
        lines = [{**line, **edits.get(name, {})} for name, line in self.grades().items()]
        writer = csv.DictWriter(text := io.StringIO(), list({key: 0 for line in lines for key in line}),
                                delimiter=delimiter)
        writer.writeheader()
        writer.writerows(lines[::-1])
        return text.getvalue().encode()

    def kept(self, folder):
        return [path.read_bytes() for path in (folder / "kept").iterdir()]

    def test_what_is_typed_into_the_table_survives_and_shows_everywhere(self):
        self.grade_class()
        self.table.write_bytes(typed := self.typed({"ann": {"ambient": "2,5", "comment": "=close <b>"},
                                                    "007": {"student": "7", "points": "12", "late": "2 days"}}, ";"))
        for arguments in (("--only", "007"), ("--fresh",), ()):
            grades = self.grade_class(*arguments)
            self.assert_graded(grades["ann"], 12.5, "marked by hand, where the grader gave 10")
            self.assert_graded(grades["007"], 12)
            self.assertEqual([line["comment"] for line in grades.values()], ["late: 2 days", "'=close <b>"])
            self.assertEqual([test["score"] for test in self.results("ann")["tests"]], [10, 2.5])
            self.assertEqual((self.results("007")["score"], self.results("ann")["output"].count("=close")), (12, 1))
            for page in ("index.html", "reports/ann/report.html"):
                self.assertRegex(Page(self.out / page).text, r"(?s)ann\s*12.5 / 15.*=close <b>")
        self.assertEqual(self.kept(self.out), [typed])

    def test_a_mark_goes_when_its_line_does(self):
        self.grade_class()
        page = (self.out / "reports/ann/report.html").read_text()
        self.marks.write_bytes(b"\xef\xbb\xbfStudent,Row,Points,Comment\r\nann,,14,Well argued\r\n\r\nanne,,,Who?")
        grades = self.grade_class()
        self.assert_graded(grades["ann"], 14)
        self.assert_needs_person(grades["anne"], "is named in marks.csv")
        self.marks.unlink()
        self.assert_graded(self.grade_class()["ann"], 10)
        self.assertEqual((self.results("ann")["score"], (self.out / "reports/ann/report.html").read_text()), (10, page))

    def test_a_table_that_was_open_during_a_run_brings_back_no_old_grade(self):
        self.grade_class()
        stale = self.typed({"007": {"points": "3"}})
        self.submit("ann", drawing())
        self.grade_class()
        self.table.write_bytes(stale)
        self.grade_class()
        self.assertEqual(self.points(), {"007": "3", "ann": "15"})

    def test_any_edited_file_is_kept(self):
        self.grade_class()
        files = ("grades.csv", "index.html", "reports/ann/report.html", "reports/ann/results.json")
        for file in files:
            (self.out / file).write_bytes(b"mine, in " + file.encode())
        self.grade_class("--fresh")
        for file in files:
            self.assertIn(b"mine, in " + file.encode(), self.kept((self.out / file).parent))

    def test_mistakes_in_the_marks_are_located(self):
        self.out.mkdir()
        for lines, message in (("ann,,ten,", "line 2: points must be a number"), (",,3,", "line 2 names no student"),
                               ("ann,glow,3,", "line 2: the rubric has no row 'glow'"),
                               ("ann,,3,\nann,,4,", "line 3 gives ann other points"),
                               ("ann,,3,good, but late", "line 2 has more cells")):
            self.marks.write_text(f"student,row,points,comment\n{lines}\n")
            self.assert_refused(self.grade("--submissions", self.class_folder), f"marks.csv: {message}")

    def test_marks_do_not_pass_to_another_assignment(self):
        self.grade_class()
        self.table.write_bytes(typed := self.typed({"ann": {"points": "14"}}))
        self.write_rubric(("diffuse", "specular"))
        self.assertIn("marks for another rubric", self.grade("--submissions", self.class_folder).stderr)
        self.assertEqual(self.table.read_bytes(), typed)

    def test_make_clean_spares_them(self):
        self.out = self.folder / "build/grade"
        clean = ["make", "clean", f"BUILD={self.out.parent}", f"PROGRAM={self.folder}/none"]
        for edited in ("", "grades.csv", "assignment.ini"):
            shutil.rmtree(self.out, ignore_errors=True)
            self.grade_class()
            if edited:
                (self.out / edited).write_text("# mine")
            if edited == "grades.csv":
                os.utime(self.out / "index.html", (0, 0))
            subprocess.run(clean, cwd=ROOT, check=True, capture_output=True)
            self.assertEqual(self.out.exists(), bool(edited))

    def test_a_folder_of_format_1_opens_whole(self):
        """The release wrote it, for ann and bo. Then bo's points were typed over."""
        shutil.copytree(ROOT / "tests/grade/results-format-1", self.out)
        self.table.write_bytes(self.table.read_bytes().replace(b'"bo","0"', b'"bo","9"'))
        self.assertEqual(self.grade("--submission", self.submit("cy", drawing())).returncode, 0)
        self.assertEqual(self.points(), {"ann": "10", "bo": "9", "cy": "15"})
        self.assertEqual(self.grades()["ann"]["sandbox"], "not recorded")
        self.assertEqual(self.results("bo")["score"], 9)
        self.submit("ann", drawing())
        self.assertIn("ann", self.regraded_by())
        self.assertEqual(self.points(), {"007": "0", "ann": "15", "bo": "9", "cy": "15"})
