"""Who handed in what. The names follow the sources that src/grade/intake/exports.py cites."""
import random
import shutil

from grade.intake.roster import RosterReader, read_class
from grade.rubric import read_rubric

from .test_support import RAYTRACER, WORK, GraderTest, zipped

ZIP, MAIN = zipped(WORK), "int main() {}"
UUID = "3f2b8c1e-9d4a-4e6f-8a7b-0c1d2e3f4a5b"


def folder(name):
    return {f"{name}/{file}": text for file, text in WORK.items()}


class RosterTest(GraderTest):
    def setUp(self):
        super().setUp()
        self.running = read_rubric(RAYTRACER, self.rubric).running

    def roster(self, files, is_zipped=False, whole=()):
        shutil.rmtree(self.class_folder, ignore_errors=True)
        path = self.submit_files("", {"all.zip": zipped(files)} if is_zipped else files) / ("all.zip" * is_zipped)
        return read_class(path, RosterReader(self.folder, self.running, [], whole))

    def assert_roster(self, files, students, unassigned=(), **options):
        """`students` are their names, or a dictionary from those to the names that they gave their files."""
        for is_zipped in (False, True):
            with self.subTest(files=list(files), is_zipped=is_zipped):
                roster = self.roster(files, is_zipped, **options)
                found = {student.name: sorted(student.parts) for student in roster.students}
                self.assertEqual(found if isinstance(students, dict) else set(found), students)
                self.assertEqual(set(roster.unassigned), set(unassigned))
        return {student.name: student for student in roster.students}

    def test_names_that_only_look_like_canvas(self):
        groups = [("hw_4_1001_ann", "hw_4_1002_bob"), ("cse_167_3_alice", "cse_167_3_bob"), ("cse_167_3_alice",),
                  ("as5_2026_10_05_alice", "as5_2026_10_06_bob"), ("as5_2026_1005_cy", "as5_2026_1005_di")]
        for names in (*groups, sum(groups, ())):
            self.assert_roster({f"{name}.zip": ZIP for name in names}, set(names))
            self.assert_roster({f"{name}.cpp": MAIN for name in names}, set(names))
        self.assert_roster({"hw_4_1001_ann.zip": ZIP, "hw_4_1002_bob.py": "__main__", "hw_4_1003_cy.rar": "Rar!"},
                           {"hw_4_1001_ann", "hw_4_1002_bob", "hw_4_1003_cy"})

    def test_canvas(self):
        students = self.assert_roster(
            {f"leebo_LATE_12_903_main-{UUID}.cpp": '#include "vec-3.h"\n' + MAIN, "leebo_LATE_12_904_vec-3.h": "",
             f"leebo_LATE_12_905_Makefile-{UUID}": "", f"smithann_11_901_as5-{UUID}.tar.gz": "",
             "smithann_11_902_pictures-1.zip": zipped({"a.png": ""}), "anon_Ab3dE_906_main.cpp": MAIN,
             "anon_Ab3dE_907_a.h": "", "LATE_anon_12345_908_a.zip": ZIP, "anon_zZ9aa_text.html": "",
             "müllerjo_LATE_13_link.html": "", "team_a_14_909_a.zip": ZIP},
            {"leebo": ["Makefile", "main.cpp", "vec-3.h"], "smithann": ["as5.tar.gz", "pictures.zip"],
             "anon_Ab3dE": ["a.h", "main.cpp"], "anon_12345": ["a.zip"], "anon_zZ9aa": ["text.html"],
             "müllerjo": ["link.html"], "team_a": ["a.zip"]})
        self.assertEqual({name for name, student in students.items() if "late" in student.notes},
                         {"leebo", "anon_12345", "müllerjo"})

    def test_moodle(self):
        self.assert_roster({"Ann Lee_71_assignsubmission_file_/a.zip": ZIP,
                            "Ann Lee_71_assignsubmission_onlinetext_/onlinetext.html": "",
                            **folder("Bo Kim_72_assignsubmission_file"), **folder("Bo Kim_73_assignsubmission_file"),
                            "Cy_74_assignsubmission_onlinetext/onlinetext.html": "",
                            "Di_75_assignsubmission_file_main.cpp": MAIN, "Di_75_assignsubmission_file_a_b.h": ""},
                           {"Ann Lee": ["file", "onlinetext"], "Bo Kim_72": ["file"], "Bo Kim_73": ["file"],
                            "Cy": ["onlinetext"], "Di": ["a_b.h", "main.cpp"]})

    def test_blackboard(self):
        ann, earlier = "HW_4_ann_lee_attempt_2026-10-05-09-30-00", "HW_4_ann_lee_attempt_2026-10-01-23-59-59_main.cpp"
        self.assert_roster({f"{ann}.txt": "", f"{ann}_main.cpp": MAIN, f"{ann}_Makefile": "", earlier: MAIN,
                            "HW_4_bo_lee_attempt_2026-10-05-09-30-00_a.zip": ZIP},
                           {"ann_lee": ["Makefile", "main.cpp", "receipt.txt"], "bo_lee": ["a.zip"]}, [earlier])

    def test_folders_that_gather_students(self):
        self.assert_roster({"class/ann.zip": ZIP, "class/bo.zip": ZIP, "notes/todo.txt": ""}, {"ann", "bo"}, ["notes"])
        self.assert_roster({"export/fall/ann.zip": ZIP, "export/fall/bo.zip": ZIP}, {"ann", "bo"})
        self.assert_roster({**folder("Monday/ann"), **folder("Monday/bo/hw4"), "Tuesday/ann.zip": ZIP,
                            "Tuesday/1002.zip": ZIP, "Tuesday/list.csv": "", "sec3/cy.zip": ZIP, "di.zip": ZIP},
                           {"Monday_ann", "bo", "ann.zip", "1002", "cy", "di"}, ["Tuesday/list.csv"])
        self.assert_roster({"a.zip": zipped({"ann.zip": ZIP, "bo.zip": ZIP}), "section 2/cy.cpp": MAIN,
                            "section 2/di.cpp": MAIN}, {"ann", "bo", "cy", "di"})

    def test_one_students_folders_stay_together(self):
        self.assert_roster({**folder("ann/hw3"), **folder("ann/hw4-linux_osx"), "bo/bo_final.zip": ZIP,
                            "bo/hw4 (old).zip": ZIP, "cy/Geometry/a.cpp": "", "cy/Math/b.cpp": "", "cy/App/c.cpp": MAIN,
                            **folder("di"), "di/Zebra.zip": ZIP, "di/Okapi.zip": ZIP, "ed/report.pdf": "",
                            **folder("flo.d"), **folder("class_clown")},
                           {"ann", "bo", "cy", "di", "ed", "flo.d", "class_clown"})
        unclear = {**folder("ann/Zebra"), **folder("ann/Okapi"), **folder("bo")}
        self.assert_roster(unclear, {"Zebra", "Okapi", "bo"})
        self.assert_roster(unclear, {"ann", "bo"}, whole=["ann"])

    def test_whatever_the_names_each_file_has_one_place_and_each_archive_its_own_row(self):
        choose = random.Random(22).choice
        for _ in range(60):
            names = {choose(("", "", "sec1/", "sec2/")) + "_".join(
                choose(words) for words in (("hw", "Hw", "ann"), ("4", "LATE_4", "x"), ("100", "101", "102", "7"),
                                            ("a.zip", "b.zip", "a.cpp", "a.pdf"))) for _ in range(8)}
            roster = self.roster({name: ZIP if name.endswith(".zip") else MAIN for name in names})
            placed = [*(file for student in roster.students for file in student.files), *roster.unassigned]
            for name in names:
                self.assertEqual(sum(place in (name, name.partition("/")[0]) for place in placed), 1, (name, names))
            self.assertEqual(len({student.name.casefold() for student in roster.students}), len(roster.students))
            for student in roster.students:
                self.assertLess(sum(file.endswith((".zip", ".cpp")) for file in student.files), 2, names)
