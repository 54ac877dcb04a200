"""Submissions as they are really handed in."""
import os
import shutil
import sys
import unittest.mock

from grade.judge import draw

from .test_support import SCRIPT_MAKEFILE, SIZE, TOOLS, GraderTest, drawing

# As the course's makefile does, this names the library before the object that needs it.
LIBRARY_FIRST_MAKEFILE = "raytracer: main.o\n\t$(CXX) {libraries} main.o -o raytracer\n"

GLUT_PROGRAM = r"""
#include <GL/glut.h>
#include <cstdlib>
int main(int argc, char** argv) {
    glutInit(&argc, argv);
    glutCreateWindow("raytracer");
    glutDisplayFunc([] { std::system("sh draw.sh scene.scd out.bmp"); });
    glutMainLoop();
}
"""


class BuildingTest(GraderTest):
    def test_builds_that_fail_get_a_clear_row_and_the_class_goes_on(self):
        self.submit_files("a-typo", {"Makefile": "raytracer: main.o\n", "main.cpp": "int main() { retrun 0; }"})
        self.submit_files("b-no-makefile", {"main.cpp": ""})
        self.submit("c-other-name", drawing(), "all:\n\tcp program.sh as5\n")
        self.submit("d-good", drawing())
        grades = self.grade_class()
        self.assert_graded(grades["a-typo"], 0, "did not build: make exited with status 2")
        self.assertIn("retrun", self.results("a-typo")["output"])
        self.assert_graded(grades["b-no-makefile"], 0, "has no Makefile")
        self.assert_graded(grades["c-other-name"], 0, "no program named raytracer")
        self.assert_graded(grades["d-good"], 15)

    def test_an_endless_build_is_stopped(self):
        self.write_rubric(build_seconds=0.5)
        self.submit("endless", drawing(), "all:\n\tsleep 300\n")
        self.assert_graded(self.grade_class()["endless"], 0, "make was stopped after 0.5 s")

    def test_stale_files_are_deleted_from_the_copy_only(self):
        checks = "\ttest ! -e obj/main.o -a ! -e OLD.BMP -a ! -e tool\n\ttest -e libgiven.so -a -e mesh.obj\n"
        binary = TOOLS.student.read_bytes()
        folder = self.submit("stale", drawing(), SCRIPT_MAKEFILE + checks)
        self.submit_files("stale", {"raytracer": b"\xcf\xfa\xed\xfe from a Mac", "obj/main.o": "", "OLD.BMP": "",
                                    "tool": binary, "libgiven.so": binary, "mesh.obj": ""})
        before = sorted(folder.rglob("*"))
        self.assert_graded(self.grade_class()["stale"], 15)
        self.assertEqual(sorted(folder.rglob("*")), before)

    def test_a_picture_that_was_handed_in_earns_nothing(self):
        folder = self.submit("idle", "true")
        draw(TOOLS.student, self.folder / "scenes/output.scd", SIZE).save(folder / "out.bmp")
        self.assert_graded(self.grade_class()["idle"], 0, "there is no out.bmp")

    def test_an_unpacked_archive_is_graded_as_it_is(self):
        folder = self.submit("packed/as5 final", drawing())
        self.submit_files("packed", {"__MACOSX/Makefile": "junk", "as5 final/lib/Makefile": "junk"})
        os.mkfifo(folder / "pipe")
        (folder / "loop").symlink_to(".")
        (folder / "dangling").symlink_to("nothing")
        (folder / "Makefile").chmod(0o400)
        (self.class_folder / "late.zip").touch()
        grades = self.grade_class()
        self.assertEqual(list(grades), ["packed"])
        self.assert_graded(grades["packed"], 15)
        self.assertIn("skipped late.zip", self.done.stderr)

    def test_the_graders_own_variables_do_not_reach_a_submission(self):
        self.submit("plain", drawing(), SCRIPT_MAKEFILE + '\ttest -z "$(BUILD)$(CXXFLAGS)"\n')
        environment = {"MAKEFLAGS": "BUILD=elsewhere", "CXXFLAGS": "-Werror"}
        self.assert_graded(self.grade_class(environment=environment)["plain"], 15)

    @unittest.skipUnless(sys.platform == "linux", "only GNU linkers mind the order")
    def test_libraries_before_objects_build_at_the_second_try(self):
        self.submit_files("ordered", {
            "Makefile": "CXX = g++ -Wl,--as-needed\n" + LIBRARY_FIRST_MAKEFILE.format(libraries="-lpng"),
            "main.cpp": '#include <cstdlib>\nextern "C" unsigned png_access_version_number();\n'
                        'int main() { png_access_version_number(); std::system("sh draw.sh scene.scd out.bmp"); }',
            "draw.sh": drawing()})
        self.assert_graded(self.grade_class()["ordered"], 15, "second try")
        self.write_rubric(retry_flags="")
        self.assert_graded(self.grade_class()["ordered"], 0, "did not build")


@unittest.skipUnless(sys.platform == "linux", "macOS has GLUT and a display of its own")
class GlutTest(GraderTest):
    def setUp(self):
        super().setUp()
        self.submit_files("window", {"Makefile": LIBRARY_FIRST_MAKEFILE.format(libraries="-lglut -lGLU -lGL"),
                                     "main.cpp": GLUT_PROGRAM, "draw.sh": drawing()})

    def grade_with_only(self, *tools, scripts={}):
        """On a machine that has no display, and only these programs."""
        (path := self.folder / "bin").mkdir()
        for tool in ("sh", *tools):
            (path / tool).symlink_to(shutil.which(tool))
        for name, script in scripts.items():
            (path / name).write_text(f"#!/bin/sh\n{script}\n")
            (path / name).chmod(0o755)
        with unittest.mock.patch.dict(os.environ):
            os.environ.pop("DISPLAY", None)
            return self.grade("--submissions", self.class_folder, environment={"PATH": str(path)})

    def test_a_window_that_never_closes_costs_nothing(self):
        self.assert_graded(self.grade_class()["window"], 15)

    def test_missing_xvfb_is_named(self):
        self.assert_refused(self.grade_with_only("make", scripts={"g++": "true"}), "apt-get install xvfb")

    def test_missing_glut_is_named(self):
        self.assert_refused(self.grade_with_only("make", scripts={"g++": "false"}), "apt-get install freeglut3-dev")

    def test_a_missing_compiler_is_named(self):
        self.assert_refused(self.grade_with_only("make"), "apt-get install g++")

    def test_an_xvfb_that_does_not_start_is_named(self):
        self.assert_refused(self.grade_with_only("make", "g++", scripts={"Xvfb": "false"}), "Xvfb did not start")
