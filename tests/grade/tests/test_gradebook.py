"""The class's files: ids, canvas.csv, late penalties and the page. Scores are made up, so nothing is built or run."""
import base64
import contextlib
import csv
import hashlib
import io
import json
import re
import shutil
import subprocess
import unittest

from grade import CannotGrade, MissingPackage, NeedsPerson
from grade.intake.roster import RosterReader, read_class
from grade.reporting.canvas_table import SKIPPED
from grade.reporting.gradebook import Gradebook
from grade.results import Result, RowResult
from grade.rubric import read_rubric

from .test_support import RAYTRACER, WORK, GraderTest, Page, zipped

ZIP = zipped(WORK)
NO_GLEW = MissingPackage("GLEW", "libglew-dev")
# Each work's submitters, as (name, id, address), and its time.
GRADESCOPE = {"submission_1": ([("Ann Lee", "007", "ann@example.edu")], "2026-10-06 06:59:40.250000000 Z"),
              "submission_2": ([("Bo Kim", "31", "bo@example.edu"), ("Cy Oh", "", "cy@example.edu")],
                               "2026-10-06 07:00:00.000000000 Z"),
              "submission_3": ([("Di Wu", "44", "di@example.edu")], "2026-10-08 01:00:00.000000000 -07:00")}


def gradescope_export():
    lines = []
    for folder, (people, time) in GRADESCOPE.items():
        lines += [f"{folder}:", f"  :created_at: {time}", "  :submitters:",
                  *(f"  - :name: {name}\n    :sid: {sid and repr(sid)}\n    :email: {to}" for name, sid, to in people)]
    return {"submission_metadata.yml": "\n".join(lines), **{f"{folder}/main.cpp": "" for folder in GRADESCOPE}}


class BookTest(GraderTest):
    def enter(self, files, settings="", class_origin="class", **outcomes):
        """An outcome is the credit of both rows, a need for a person, or a doubt. The default is full marks, 15."""
        rubric = read_rubric(RAYTRACER, self.rubric)
        self.out.mkdir(exist_ok=True)
        (self.out / "assignment.ini").write_text(settings)
        self.book = Gradebook(self.out, rubric, "digest")
        roster = read_class(self.submit_files("", files), RosterReader(self.folder, rubric.running, [], ()))
        with contextlib.redirect_stderr(io.StringIO()) as self.said:
            for student in self.book.enrol(roster, class_origin):
                outcome = outcomes.get(student.name, 1)
                credit = 0 if isinstance(outcome, NeedsPerson) else 1 if isinstance(outcome, str) else outcome
                self.book.save(Result(student.name, [RowResult(row, credit, "so") for row in rubric.rows],
                                      list(student.notes), doubts=[outcome] * isinstance(outcome, str),
                                      needs_person=str(outcome) * isinstance(outcome, NeedsPerson)))
        self.book.write()
        return self.grades()

    def mark(self, lines):
        (self.out / "marks.csv").write_text(f"student,row,points,comment\n{lines}\n")
        self.book.write()

    def canvas(self):
        return list(csv.reader(io.StringIO((self.out / "canvas.csv").read_text(encoding="utf-8"))))


class GradebookTest(BookTest):
    def test_canvas_gets_its_own_ids_and_no_score_for_ungraded_work(self):
        files = dict.fromkeys(("leeann_11_901_a.zip", "kimbo_12_902_a.zip", "ohcy_13_903_a.zip", "hw_4_1001_di.zip",
                               "=Points Possible.zip", "Ed_75_assignsubmission_file_a.zip"), ZIP)
        grades = self.enter(files, "[assignment]\ntitle = Rays, part 1 (812)", kimbo=NO_GLEW, ohcy=0)
        self.assertEqual(self.canvas(), [
            ["Student", "ID", "Section", "Rays, part 1 (812)"], ["'=points possible", "", "", "15"],
            ["Ed", "", "", "15"], ["hw", "", "", "15"], ["kimbo" + SKIPPED, "12", "", ""],
            ["leeann", "11", "", "15"], ["ohcy", "13", "", "0"]])
        # Canvas reads such a line as the assignment's points, and keeps them only if the cell is empty and unquoted.
        self.assertRegex((self.out / "canvas.csv").read_text(), r"\nkimbo[^,]*Points Possible[^,]*,12,,\n")
        self.assertEqual([grades[name]["id"] for name in ("leeann", "Ed", "hw")], ["11", "75", ""])
        self.mark("kimbo,,12.5,\nnobody,,3,")
        self.assertEqual(self.canvas()[4:], [["kimbo", "12", "", "12.5"], ["leeann", "11", "", "15"],
                                             ["ohcy", "13", "", "0"]])

    def test_canvas_gets_no_score_while_a_row_waits_for_its_mark(self):
        self.rubric.write_text(self.rubric.read_text() + "[style]\nby_hand = yes\npoints = 5\n")
        self.enter({"leeann_11_901_a.zip": ZIP}, leeann=0)
        self.assertEqual(self.canvas()[1][-1], "")
        self.mark("leeann,style,4,")
        self.assertEqual(self.canvas()[1][-1], "4")

    def test_one_students_two_works_give_canvas_one_score_once_they_agree(self):
        grades = self.enter({"leeann_11_901_a.zip": ZIP, "leeann_11_902_b.zip": ZIP}, leeann_11_901_a=0)
        self.assertEqual(self.canvas()[1:], [["leeann" + SKIPPED, "11", "", ""]])
        self.assertIn("the same student has the rows", grades["leeann_11_902_b"]["check_this_score"])
        self.mark("leeann_11_901_a,,15,")
        self.assertEqual(self.canvas()[1:], [["leeann", "11", "", "15"]])

    def test_each_of_gradescopes_submitters_has_a_line_with_an_id_and_an_address(self):
        group = self.enter(gradescope_export())["Bo Kim & Cy Oh"]
        self.assertEqual((group["id"], group["address"]), ("31", "bo@example.edu & cy@example.edu"))
        self.assertEqual(self.canvas()[:4], [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Ray tracer"],
            ["Ann Lee", "", "007", "ann@example.edu", "", "15"], ["Bo Kim", "", "31", "bo@example.edu", "", "15"],
            ["Cy Oh", "", "", "cy@example.edu", "", "15"]])

    def test_a_spreadsheet_that_respells_an_id_makes_no_mark(self):
        self.enter({"leeann_123456789012_901_a.zip": ZIP})
        table = self.out / "grades.csv"
        table.write_bytes(table.read_bytes().replace(b"123456789012", b"1.23457E+11"))
        with contextlib.redirect_stderr(io.StringIO()):
            self.book.write()
        self.assertFalse((self.out / "marks.csv").exists())

    def test_late_work_loses_a_share_of_the_possible_points_for_each_day_begun(self):
        """Ann is on time by 20 s, the group is late by 1 s, and Di by 2 days and an hour."""
        policy = "[assignment]\ndue = 2026-10-05 23:59 -07:00\nlate_percent_per_day = 10\n"
        for more, points in (("", [15, 13.5, 10.5]), ("late_percent = 10\nmost_late_percent = 30", [15, 12, 10.5]),
                             ("[Di Wu]\nextension_days = 2\n[Ann Lee]\ndays_late = 12", [0, 13.5, 13.5])):
            self.enter(gradescope_export(), policy + more)
            self.assertEqual([float(points) for points in self.points().values()], points)
        self.assertEqual((self.results("Di Wu")["score"], self.canvas()[-1][-1]), (13.5, "13.5"))
        self.assertRegex(Page(self.out / "reports/Di Wu/report.html").text,
                         r"13.5 / 15This work was 1 day late, which costs 1.5 of its 15 points")
        self.mark("Di Wu,ambient,0,\nAnn Lee,,14,")
        self.assertEqual((self.points()["Di Wu"], self.points()["Ann Lee"]), ("8.5", "14"))
        (self.out / "assignment.ini").unlink()
        self.book.write()
        self.assertEqual(self.results("Bo Kim & Cy Oh")["score"], 15)
        self.assertNotIn("day late", Page(self.out / "reports/Bo Kim & Cy Oh/report.html").text)

    def test_canvas_says_only_that_work_is_late(self):
        files = dict.fromkeys(("ann_LATE_11_901_a.zip", "bo_LATE_12_902_a.zip", "cy_13_903_a.zip", "di.zip"), ZIP)
        grades = self.enter(files, "[assignment]\nlate_percent_per_day = 20\n[bo]\nextension_days = 1\n"
                                   "[boo]\nextension_days = 1")
        self.assertEqual(self.points(), {"ann": "12", "bo": "15", "cy": "15", "di": "15"})
        self.assertIn("does not say how late", grades["ann"]["check_this_score"])
        self.assertIn("its extension was taken to cover that", grades["bo"]["check_this_score"])
        self.assertIn("[boo], who is not in the table", self.said.getvalue())
        self.assertIn("1 of the class count as on time", self.said.getvalue())

    def test_blackboards_times_are_in_the_zone_of_the_due_date(self):
        self.enter({f"HW_{name}_attempt_2026-10-{time}_a.zip": ZIP
                    for name, time in (("ann", "05-23-59-59"), ("bo", "06-00-00-00"))},
                   "[assignment]\ndue = 2026-10-05 +13:00\nlate_percent = 20")
        self.assertEqual(self.points(), {"ann": "15", "bo": "12"})

    def test_mistakes_in_the_settings_are_named(self):
        for line, message in (("due = Friday", "due must be written like"), ("due = 2026-02-30", "due must be"),
                              ("late_percent = 10%", "must be a number"), ("late = 1", "unknown key 'late'"),
                              ("starter = nowhere", "which does not exist")):
            with self.assertRaisesRegex(CannotGrade, f"assignment.ini: .*{message}"):
                self.enter({"ann.zip": ZIP}, f"[assignment]\n{line}")

    def test_a_list_of_format_2_opens(self):
        self.enter({"ann.zip": ZIP})
        (self.out / "class.json").write_text(json.dumps(
            {"format": 2, "seats": {"ann": {"origin": "/a", "class_origin": "/"}}, "unassigned": {}, "marked": []}))
        self.assertEqual([record.points for record in self.book.write()], [15])

    def enter_a_mixed_class(self):
        self.enter({f"{name}.zip": ZIP for name in ("s10", "s9", "ann", "bo", "cy", "di")}, s10=0.2, s9=0.8,
                   ann=NeedsPerson("did not build: <b>a typo", "mend it"), bo=NO_GLEW, cy=NO_GLEW, di="it <i>hums")

    def test_the_page_groups_those_who_need_a_person_by_cause(self):
        self.enter_a_mixed_class()
        self.assertRegex(Page(self.out / "index.html").text,
                         r"Needs GLEW, which is not installed \(2\)Next: sudo apt-get install libglew-dev.*\.bocy\n"
                         r"Did not build \(1\)Next: mend it.ann: <b>a typo")
        self.assertIn("Check this score: it <i>hums", Page(self.out / "index.html").text)
        self.mark("di,,15,")
        self.assertEqual(self.grades()["di"]["check_this_score"], "")

    @unittest.skipUnless(shutil.which("chromium"), "Chromium is not installed")
    def test_the_page_sorts_and_filters(self):
        self.enter_a_mixed_class()
        actions = """
            const seen = [], names = () => seen.push([...document.querySelectorAll("#class tbody tr")]
                .filter(row => row.checkVisibility()).map(row => row.cells[0].textContent).join());
            const enter = (id, value, event) => {
                Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event(event)); names(); };
            for (const column of [0, 1, 1]) { document.querySelectorAll("#class button")[column].click(); names(); }
            enter("show", "check", "change"); enter("show", "person", "change"); enter("search", "glew CY", "input");
            document.title = seen.join(" ");"""
        digest = base64.b64encode(hashlib.sha256(actions.encode()).digest()).decode()
        page = (self.out / "index.html").read_text().replace("script-src", f"script-src 'sha256-{digest}'")
        (driven := self.folder / "driven.html").write_text(f"{page}<script>{actions}</script>")
        shown = subprocess.run(["chromium", "--headless", "--no-sandbox", "--disable-background-networking",
                                f"--user-data-dir={self.folder / 'browser'}", "--dump-dom", driven.as_uri()],
                               capture_output=True, text=True, timeout=300).stdout
        self.assertEqual(re.search("<title>(.*)</title>", shown)[1].split(),
                         ["ann,bo,cy,di,s9,s10", "ann,bo,cy,s10,s9,di", "di,s9,s10,ann,bo,cy", "di", "ann,bo,cy", "cy"])
