"""The files that a person types, as editors and spreadsheets really save them. Nothing is built or run."""
import codecs
import contextlib
import io
import json
import unicodedata
from datetime import datetime, timezone

from grade import CannotGrade
from grade.intake.overrides import read_overrides
from grade.reporting.assignment import read_assignment
from grade.reporting.gradebook import Gradebook
from grade.reporting.marks import Mark, read_marks
from grade.rubric import read_rubric

from .test_gradebook import ZIP, BookTest, gradescope_export
from .test_support import RAYTRACER, Page

ZOE = "Zoë O'Neil"


def ways_to_save(text):
    """Notepad's encodings, and the line ends of Windows and of Excel for the Mac."""
    windows = text.replace("\n", "\r\n")
    return [text.encode(), text.rstrip("\n").encode(), windows.encode("utf-8-sig"), text.replace("\n", "\r").encode(),
            codecs.BOM_UTF16_LE + windows.encode("utf-16-le"), codecs.BOM_UTF16_BE + windows.encode("utf-16-be")]


class TypedFilesTest(BookTest):
    def saved(self, name, contents):
        self.out.mkdir(exist_ok=True)
        (self.out / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return self.out / name

    def test_the_assignment_with_a_word_processors_punctuation(self):
        text = ("[Assignment]\ntitle = “Homework 4”\ndue = 2026-10-05\u00a023:59 –07:00\nstarter = “..\\scenes”\n"
                "[zoë o’neil]\nextension_days = 2\n")
        for contents in ways_to_save(text) + [unicodedata.normalize("NFD", text)]:
            self.saved("assignment.ini", contents)
            read = read_assignment(self.out, [ZOE, "bo"])
            self.assertEqual((read.title, read.due, read.starter.resolve(), read.extensions),
                             ("Homework 4", datetime(2026, 10, 6, 6, 59, tzinfo=timezone.utc),
                              (self.folder / "scenes").resolve(), {ZOE: 2}))

    def test_commands_get_straight_quotes(self):
        for contents in ways_to_save("[ann]\nbuild = make CXX=‘g++ -w’\nrun = “./my tracer” {scene}\n"):
            ann = read_overrides(self.saved("overrides.ini", contents))["ann"]
            self.assertEqual((ann.build, ann.run), ("make CXX='g++ -w'", '"./my tracer" {scene}'))
        self.write_rubric(("output",), retry_flags="CXX=‘g++ -w’")
        for contents in ways_to_save(self.rubric.read_text()):
            self.rubric.write_bytes(contents)
            self.assertEqual(read_rubric(RAYTRACER, self.rubric).running.retry_flags, ["CXX=g++ -w"])

    def test_marks_from_any_spreadsheet(self):
        for text in ('student,row,points,comment\nZoë O’Neil,Ambient,2.5,"Close, but dim"\n,,,\n',
                     "Student;Row;Points;Comment\nZoë O'Neil;ambient;2,5;Close, but dim\n",
                     "student\trow\tpoints\tcomment\nZoë O'Neil\tambient\t2.5\tClose, but dim\n",
                     'student, row, points, comment\nZoë O\'Neil, ambient, 2.5, "Close, but dim"\n'):
            for contents in ways_to_save(text):
                self.assertEqual(read_marks(self.saved("marks.csv", contents), [ZOE], ["ambient"]),
                                 {ZOE: {"ambient": Mark(2.5, "Close, but dim")}})

    def test_a_mark_that_is_typed_into_the_table(self):
        self.enter({f"{ZOE}.zip": ZIP})
        table = (self.out / "grades.csv").read_text(encoding="utf-8-sig")
        for points, contents in enumerate(ways_to_save(table.replace('"15","15"', '"POINTS","15"'))):
            for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
                contents = contents.replace("POINTS".encode(encoding), str(points).encode(encoding))
            self.saved("grades.csv", contents)
            with contextlib.redirect_stderr(io.StringIO()):
                self.book.write()
            self.assertEqual(self.points(), {ZOE: str(points)})

    def test_gradescopes_list_after_an_editor_has_saved_it(self):
        export = gradescope_export()
        for contents in ways_to_save(export["submission_metadata.yml"]):
            self.assertEqual(list(self.enter({**export, "submission_metadata.yml": contents})),
                             ["Ann Lee", "Bo Kim & Cy Oh", "Di Wu"])

    def test_what_cannot_be_read_is_refused_with_its_cause(self):
        self.enter({f"{ZOE}.zip": ZIP})
        (self.out / "assignment.ini").unlink()
        table, header = (self.out / "grades.csv").read_bytes(), "student,row,points,comment\n"
        for name, contents, cause in (
                ("grades.csv", table.decode("utf-8-sig").encode("cp1252"), "line 2 is not UTF-8"),
                ("marks.csv", f"{header}{ZOE},,3,".encode("cp1252"), "line 2 is not UTF-8"),
                ("marks.csv", f'{header}{ZOE},,3,"good\nbo,,4,\n', "line 2 has a quote"),
                ("marks.csv", f"{header}{ZOE},,3,“good, but late”\n", "straight quotes"),
                ("marks.csv", ZIP, "a spreadsheet's own kind of file"),
                ("marks.xlsx", ZIP, "marks.xlsx is not read"),
                (".grades.json", "[[", ".grades.json is damaged"),
                ("assignment.ini", "[assignment]\nstarter = ~nobody-at-all/hw4", "which does not exist"),
                ("assignment.ini", "[assignment]\ndue = 0001-01-01", "due must be written like"),
                ("assignment.ini", "[bo]\ndays_late = 1e308", "from 0 to 1000000000"),
                ("assignment.ini.txt", "[assignment]", "under the name assignment.ini"),
                ("assignment.ini", "{\\rtf1\\ansi [assignment]}", "Save it as plain text"),
                ("assignment.ini", "[assignment]\ntitle = Four\n  late_percent = 10", "'late_percent' is indented")):
            with self.subTest(cause), self.assertRaisesRegex(CannotGrade, cause):
                self.saved(name, contents)
                self.book.write()
            (self.out / name).unlink()
        with self.assertRaisesRegex(CannotGrade, r"\[ann\] run has a long dash"):
            read_overrides(self.saved("overrides.ini", "[ann]\nrun = ./trace {scene} —fast"))

    def test_a_folder_with_only_a_table_and_reports_opens_whole(self):
        """The first grader wrote such folders. Bo's points have since been typed over."""
        self.saved("grades.csv", '\ufeff"student","points","possible","output","ambient","notes"\r\n'
                                 '"ann","10","15","10","0","lost ambient"\r\n"bo","9","15","0","0","no makefile"\r\n')
        for name, scores in (("ann", (10, 0)), ("bo", (0, 0))):
            (reports := self.out / "reports" / name).mkdir(parents=True)
            tests = [{"name": "Row", "score": score, "max_score": most} for score, most in zip(scores, (10, 5))]
            (reports / "results.json").write_text(json.dumps({"score": sum(scores), "output": "", "tests": tests}))
            (reports / "report.html").write_text(f"<h1>{name} {sum(scores)}</h1>")
        Gradebook(self.out, read_rubric(RAYTRACER, self.rubric), "digest").enrol_project("raytracer")
        self.enter({"cy.zip": ZIP}, class_origin="")
        self.assertEqual(self.points(), {"ann": "10", "bo": "9", "cy": "15"})
        self.assertIn("lost ambient", self.grades()["ann"]["notes"])
        self.assertIn("bo 9 / 15", Page(self.out / "reports/bo/report.html").text)
