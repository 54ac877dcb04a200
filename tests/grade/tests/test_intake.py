"""Archives, and classes as Canvas and Gradescope export them."""
import io
import random
import shutil
import subprocess
import tarfile
import zipfile

from .test_support import WORK, GraderTest, Page, drawing, zipped

METADATA = """---
submission_101:
  :submitters:
  - :name: Zoë O'Neil
    :sid: '1'
  - :sid: '2'
    :name: 'Li: Wei'
  :created_at: 2024-03-01 10:00:00.000000000 Z
  :history:
  - :submitters:
    - :name: An Earlier Partner
submission_102:
  :submitters:
  - :name: "../Sam"
"""


def tarred(files, links={}):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, target in links.items():
            (member := tarfile.TarInfo(name)).type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
        for name, content in files.items():
            (member := tarfile.TarInfo(name)).size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return data.getvalue()


class IntakeTest(GraderTest):
    is_contained = False

    def assert_class(self, *names):
        grades = self.grade_class()
        self.assertEqual(set(grades), set(names))
        for line in grades.values():
            self.assert_graded(line, 15)
        return grades

    def test_archives_are_named_after_their_students(self):
        self.submit_files("", {"ann.zip": zipped(WORK, "as5 final/really final/"),
                               "bo.b.tar.gz": tarred(WORK, links={"here": "."}), "cy.ZIP": zipped(WORK, "windows\\"),
                               "di.zip": zipped({"inner.zip": zipped(WORK), "__MACOSX/._inner.zip": "junk"}),
                               "ed.zip": zipped(WORK), "ed/as5.tgz": tarred(WORK)})
        self.assert_class("ann", "bo.b", "cy", "di", "ed", "ed.zip")

    def test_an_export_of_canvas(self):
        files = {"smithann_11_901_as5-1.zip": zipped(WORK), "smithann_11_902_picture.png": "",
                 "leebo_LATE_12_903_Makefile-2": WORK["Makefile"], "leebo_LATE_12_904_program-2.sh": WORK["program.sh"],
                 "kimjo_13_905_a.zip": zipped(WORK), "kimjo_14_906_a.zip": zipped(WORK)}
        self.class_folder = self.submit_files("", {"submissions.zip": zipped(files)}) / "submissions.zip"
        self.assertIn("late", self.assert_class("smithann", "leebo", "kimjo_13", "kimjo_14")["leebo"]["notes"])

    def test_an_export_of_gradescope(self):
        files = {"submission_metadata.yml": METADATA, "submission_102/as5.zip": zipped(WORK),
                 **{f"submission_101/{name}": text for name, text in WORK.items()}}
        folder = self.submit_files("assignment_7_export", files)
        names = ("Zoë O'Neil & Li: Wei", "_._Sam")
        self.assert_class(*names)
        self.assertEqual(self.grade("--submission", folder / "submission_101").returncode, 0)
        self.assertEqual(set(self.grades()), set(names))
        self.class_folder = shutil.make_archive(self.folder / "export", "zip", self.class_folder)
        self.assert_class(*names)

    def test_a_zip_that_windows_made_with_deflate64(self):
        """The repeat lies further back than plain Deflate can refer to."""
        noise = random.Random(1).randbytes(40_000)
        work = self.submit_files("../work", {"a/noise": 2 * noise, "b.o": "stale", **WORK})
        self.class_folder.mkdir(exist_ok=True)
        subprocess.run(["7z", "a", "-mm=Deflate64", self.class_folder / "ann.zip", "."], cwd=work, check=True,
                       capture_output=True)
        with zipfile.ZipFile(self.class_folder / "ann.zip") as archive:
            self.assertEqual(archive.getinfo("a/noise").compress_type, 9)
            self.assertLess(archive.getinfo("a/noise").compress_size, 50_000)
        damaged = bytearray((self.class_folder / "ann.zip").read_bytes())
        damaged[20_000] ^= 1
        self.submit_files("", {"bo [1].zip": bytes(damaged)})
        grades = self.grade_class()
        self.assert_graded(grades["ann"], 15)
        self.assert_needs_person(grades["bo [1]"], "a/noise is damaged")

    def test_every_student_has_a_row_and_every_file_a_place(self):
        self.submit_files("", {"hw_4_1001_ann.zip": zipped(WORK), "hw_4_1002_bob.zip": zipped({"Makefile": "x:"}),
                               "cy.java": "class Main {}", "leedi_17_link.html": "<a>", "<b>list.pdf": ""})
        grades = self.grade_class()
        self.assertEqual(self.points(), {"hw_4_1001_ann": "15", "hw_4_1002_bob": "0", "cy": "0", "leedi": "0"})
        self.assert_needs_person(grades["cy"], "give `build` and `run` commands")
        self.assert_needs_person(grades["leedi"], "is a link or some text")
        self.assertIn("<b>list.pdf is unassigned", self.done.stderr)
        self.assertRegex(Page(self.out / "index.html").text, r"Unassigned files\s*FileWhy\s*<b>list.pdf")

    def test_the_results_are_no_student(self):
        self.submit("ann", drawing())
        for self.out in (self.class_folder / "grades", self.class_folder / "results/hw4"):
            self.assert_class("ann")
            self.assert_class("ann")

    def test_a_folder_has_the_limit_of_an_archive(self):
        self.write_rubric(unpacked_megabytes=1)
        self.submit_files("large", {**WORK, "zeros": bytes(2 << 20)})
        self.submit_files("pictured", {**WORK, "old.bmp": bytes(2 << 20)})
        grades = self.grade_class()
        self.assert_needs_person(grades["large"], "more than 1 MB")
        self.assert_graded(grades["pictured"], 15)

    def test_bad_archives_are_refused_and_the_class_goes_on(self):
        self.write_rubric(unpacked_megabytes=1)
        outside = self.folder / "outside"
        outside.mkdir()
        causes = {
            "up.zip": (zipped({**WORK, f"../../../../../../..{outside}/a": ""}), "escapes its folder"),
            "absolute.tgz": (tarred({**WORK, f"{outside}/a": ""}), "escapes its folder"),
            "link.tgz": (tarred({**WORK, "out/a": ""}, links={"out": str(outside)}), "escapes its folder"),
            "chain.tgz": (tarred({**WORK, "b/a": ""}, links={"a": ".", "b": "a/.."}), "writes through the link b"),
            "large.zip": (zipped({**WORK, "zeros": bytes(2 << 20)}), "more than 1 MB"),
            "nested.zip": (zipped({f"{n}.zip": zipped({"zeros": bytes(600_000)}) for n in "ab"}), "more than 1 MB"),
            "cut.zip": (zipped(WORK)[:-40], "could not be unpacked"),
            "other.rar": (b"Rar!", "not a zip or tar"),
        }
        self.submit_files("", {name: data for name, (data, _) in causes.items()})
        self.submit("good", drawing())
        grades = self.grade_class()
        for name, (_, cause) in causes.items():
            with self.subTest(name):
                self.assert_needs_person(grades[name.split(".")[0]], cause)
        self.assert_graded(grades["good"], 15)
        self.assertEqual(list(outside.iterdir()), [])
