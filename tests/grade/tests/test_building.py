"""Submissions as they are really handed in."""
import os
import shutil
import sys
import unittest.mock
from pathlib import Path

from .test_support import MOCK_TOOLS, SCRIPT_MAKEFILE, SIZE, STUDENT, GraderTest, by_student, calling_draw, drawing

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

WINDOW_ONLY_PROGRAM = r"""
#include <GL/glut.h>
#include <cstdio>
#include <cstdlib>
char bmp[54 + 3 * 200 * 200];
int main(int argc, char** argv) {
    std::system("sh draw.sh scene.scd pixels");
    std::fread(bmp, 1, sizeof bmp, std::fopen("pixels", "rb"));
    glutInit(&argc, argv);
    glutInitWindowSize(200, 200);
    glutInitWindowPosition(31, 18);
    glutCreateWindow("raytracer");
    glutDisplayFunc([] { glDrawPixels(200, 200, GL_BGR, GL_UNSIGNED_BYTE, bmp + 54); glFinish(); });
    glutMainLoop();
}
"""


class BuildingTest(GraderTest):
    def test_builds_that_fail_get_a_clear_row_and_the_class_goes_on(self):
        self.submit_files("a-typo", {"Makefile": "raytracer: main.o\n", "main.c": "int main() { retrun 0; }"})
        self.submit_files("b-no-program", {"README": "", "Main.hs": ""})
        self.submit_files("c-no-library", {"main.cpp": calling_draw(includes="#include <tbb/nothing_here.h>")})
        self.submit_files("d-no-module", {"main.py": "import sys, nothing_here; print(sys.argv)"})
        self.submit("e-good", drawing())
        grades = self.grade_class()
        self.assert_needs_person(grades["a-typo"], "did not build: make exited with status 2")
        self.assertIn("retrun", grades["a-typo"]["needs_a_person"])
        self.assertRegex(self.results("a-typo")["output"], r"(?s)^Not graded. This needs a person.*retrun")
        self.assert_needs_person(grades["b-no-program"], "has no makefile")
        self.assert_needs_person(grades["c-no-library"], "apt-get install libtbb-dev")
        self.assert_needs_person(grades["d-no-module"], "the Python module nothing_here")
        self.assert_graded(grades["e-good"], 15)
        self.assertIn("4 of 5 could not be graded", self.done.stdout)

    def assert_all_built(self, submissions):
        """Each gets full marks, and a report that says what was done."""
        for name, (files, _) in submissions.items():
            self.submit_files(name, {"draw.sh": drawing(), **files})
        grades = self.grade_class()
        for name, (_, step) in submissions.items():
            with self.subTest(name):
                self.assert_graded(grades[name], 15, step)
                self.assertIn(step, self.results(name)["output"])

    def test_every_kind_of_project_is_built(self):
        main = calling_draw("int helper();", body="helper();")
        helper = "int helper() { return 0; }"
        python = "import subprocess, sys\ndef draw():\n    subprocess.run(['sh', 'draw.sh', *sys.argv[1:]])"
        self.assert_all_built({
            "cmake": ({"CMakeLists.txt": "cmake_minimum_required(VERSION 3.5)\nproject(as5 CXX)\n"
                                         "add_executable(as5 main.cpp)", "main.cpp": calling_draw(),
                       "build/Makefile": "# CMAKE generated file: DO NOT EDIT!", "build/CMakeCache.txt": ""}, ""),
            "studio": ({"as5.vcxproj": r'<ClCompile Include="Src\Main.cpp" /><ClCompile Include="Src\new.cpp" />',
                        "src/main.cpp": main, "src/new.cpp": helper,
                        "src/a_draft.cpp": "int helper() { __builtin_trap(); }"}, "the sources of as5.vcxproj"),
            "xcode": ({"as5.xcodeproj/project.pbxproj": "/* tracer.cpp in Sources */", "as5/tracer.cpp": calling_draw(),
                       "as5/main.cpp": "int main() {}"}, "starting from tracer.cpp"),
            "bare": ({"my code/main.cpp": main, "my code/helper.cpp": helper, "my code/unused.cpp": "broken",
                      "my code/vector_test.cpp": "int main() {}"}, "compiled the sources with g++"),
            "python": ({"main.py": "import film\nif __name__ == '__main__':\n    film.draw()", "film.py": python},
                       "ran main.py with Python"),
        })

    def test_builds_from_other_machines_are_helped(self):
        def making(command, main=calling_draw(), **files):
            return {"Makefile": f"as5:\n\t{command}\n", "main.cpp": main, **files}

        plain = "g++ main.cpp -o as5"
        self.assert_all_built({
            "no-bin": (making("g++ main.cpp -o bin/as5"), "made the folders"),
            "stale-list": ({"Makefile": f"as5: /usr/include/gone/cdefs.h old.h\n\t{plain}\n",
                            "main.cpp": calling_draw()}, "a stale list of dependencies"),
            "case": ({"Makefile": "as5:\n\tg++ src/main.cpp -o as5\n", "include/vector.h": '#include "COLOR.h"',
                      "include/color.h": "#include <Math.h>",
                      "src/main.cpp": calling_draw(includes='#include "../Include\\Vector.h"')}, "wrong letter case"),
            "mac": (making("g++-4 -arch x86_64 -framework GLUT -lobjc_none main.cpp -o as5",
                           calling_draw(includes="#include <GLUT/glut.h>")), "stood in for GLUT/glut.h"),
            "old": (making(plain, calling_draw("struct A { int A::f() { return INT_MAX; } };")), "older compilers"),
            "headers": (making(plain, calling_draw(includes="#include <iostream>",
                                                   body="std::cout << std::setprecision(2);")), "standard library"),
            "older": (making(plain, calling_draw("void f() throw(int) {}")), "-std=gnu++14"),
            "strict": (making(plain + " -Wall -Werror", calling_draw(body="int unused;")), "let warnings pass"),
            "no-return": (making(plain + " -O2", calling_draw("int greet() { puts(\"hello\"); }", body="greet();")),
                          "lacks its `return`"),
            "abs": (making(plain, '#include <cmath>\n#include <cstdlib>\nint main() { if (abs(0.5) > 0) '
                                  'return std::system("sh draw.sh scene.scd out.bmp"); }'), ""),
        })

    def test_a_variable_that_is_never_set_is_zero_whatever_lay_on_the_stack(self):
        functions = ("void dirty() { volatile int a[64]; for (int i = 0; i < 64; ++i) a[i] = 7; }\n"
                     "int peek() { volatile int a[64]; return a[30]; }")
        source = calling_draw(functions, body="dirty(); if (peek()) return 1;")
        self.assert_all_built({name: ({"Makefile": f"as5:\n\t{name} main.cpp -o as5\n", "main.cpp": source}, "")
                               for name in ("g++", "clang++") if shutil.which(name)})

    @unittest.skipUnless(Path("/usr/include/embree3").is_dir(), "Embree 3 is not installed")
    def test_rays_with_no_mask_hit_as_in_intels_embree(self):
        body = """RTCDevice device = rtcNewDevice(0); RTCScene scene = rtcNewScene(device);
            RTCGeometry ball = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
            float* at = (float*)rtcSetNewGeometryBuffer(ball, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, 16, 1);
            at[0] = at[1] = 0; at[2] = 5; at[3] = 1;
            rtcCommitGeometry(ball); rtcAttachGeometry(scene, ball); rtcCommitScene(scene);
            RTCIntersectContext context; rtcInitIntersectContext(&context);
            RTCRayHit hit = {}; hit.ray.dir_z = 1; hit.ray.tfar = 9;
            rtcIntersect1(scene, &context, &hit); if (hit.ray.tfar > 4.5) return 1;"""
        files = {"Makefile": "as5:\n\tg++ main.cpp -lembree3 -o as5\n",
                 "main.cpp": calling_draw(includes="#include <embree3/rtcore.h>", body=body)}
        self.assert_all_built({"masks": (files, "ignore ray masks")})

    def test_the_ray_tracer_is_found_among_other_homework(self):
        self.submit_files("all", {"Makefile": "all:\n\tfalse\n", "hw1/Makefile": "hw1: hw1.cpp\n",
                                  "hw1/hw1.cpp": "int main() {}", "hw5/Makefile": "as5: as5.cpp\n",
                                  "hw5/as5.cpp": calling_draw('// "Sphere" "Light" "Camera" "Material" "radius"'),
                                  "hw5/draw.sh": drawing()})
        self.assert_graded(self.grade_class()["all"], 15, "took the project in hw5")

    def test_a_loader_of_the_other_dialect_gets_its_scenes_in_that(self):
        self.write_rubric(("output", "ambient", "shadows"))
        self.submit("fork", f'grep -q "(ka " $1 || {MOCK_TOOLS}/raytracer "$@" --size 200')
        self.submit_files("fork", {"loader.h": '"ma" "ml" "ms" "msp" "msm" "mt" "mtn"'})
        self.assert_graded(self.grade_class()["fork"], 22, "the cs148 dialect")

    def test_a_person_can_give_the_commands(self):
        self.submit_files("odd one", {"deep/make.sh": "cp program go", "deep/program": 'shift\n' + drawing()})
        self.submit("flags", '[ "$3" = --best ] || exit 1\n' + drawing())
        self.assert_needs_person(self.grade_class()["odd one"], "overrides file")
        (overrides := self.folder / "overrides.ini").write_text(
            "[odd one]\nfolder = deep\nbuild = sh make.sh\nrun = sh go '#' {scene} {image}\n"
            "[flags]\nrun = {program} {scene} {image} --best\n[nobody]\n")
        for line in self.grade_class("--overrides", overrides).values():
            self.assert_graded(line, 15, "ran it with")
        self.assertIn("[nobody], who is not in this class", self.done.stderr)
        overrides.write_text("[flags]\nrum = x\n")
        self.assertIn("unknown key 'rum'", self.grade("--overrides", overrides).stderr)

    def test_an_endless_build_is_stopped(self):
        self.write_rubric(build_seconds=0.5)
        self.submit("endless", drawing(), "all:\n\tsleep 300\n")
        self.assert_needs_person(self.grade_class()["endless"], "make was stopped after 0.5 s")

    def test_stale_files_are_deleted_from_the_copy_only(self):
        checks = "\ttest ! -e obj/main.o -a ! -e OLD.BMP -a ! -e tool\n\ttest -e libgiven.so -a -e mesh.obj\n"
        binary = STUDENT.read_bytes()
        folder = self.submit("stale", drawing(), SCRIPT_MAKEFILE + checks)
        self.submit_files("stale", {"raytracer": b"\xcf\xfa\xed\xfe from a Mac", "obj/main.o": "", "OLD.BMP": "",
                                    "tool": binary, "libgiven.so": binary, "mesh.obj": ""})
        before = sorted(folder.rglob("*"))
        self.assert_graded(self.grade_class()["stale"], 15)
        self.assertEqual(sorted(folder.rglob("*")), before)

    def test_a_picture_that_was_handed_in_earns_nothing(self):
        folder = self.submit("idle", "true")
        by_student(self.folder / "scenes/output.scd", SIZE).save(folder / "out.bmp")
        self.assert_needs_person(self.grade_class()["idle"], "there is no out.bmp")

    def test_an_unpacked_archive_is_graded_as_it_is(self):
        folder = self.submit("packed/as5 final", drawing())
        self.submit_files("packed", {"__MACOSX/Makefile": "junk", "as5 final/lib/Makefile": "junk"})
        os.mkfifo(folder / "pipe")
        (folder / "loop").symlink_to(".")
        (folder / "dangling").symlink_to("nothing")
        (folder / "Makefile").chmod(0o400)
        (self.class_folder / "notes.pdf").touch()
        grades = self.grade_class()
        self.assertEqual(list(grades), ["packed"])
        self.assert_graded(grades["packed"], 15)
        self.assertIn("notes.pdf is unassigned", self.done.stderr)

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
        self.assert_graded(self.grade_class()["ordered"], 15, "linked with -lpng")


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
            return self.grade("--submissions", self.class_folder, "--share", path, environment={"PATH": str(path)})

    def test_a_window_that_never_closes_costs_nothing(self):
        self.assert_graded(self.grade_class()["window"], 15)

    def test_a_picture_in_the_window_alone_costs_the_output_row(self):
        self.submit_files("window", {"main.cpp": WINDOW_ONLY_PROGRAM})
        self.assert_graded(self.grade_class()["window"], 5, "drew in its window")

    def test_missing_xvfb_is_named(self):
        self.assert_refused(self.grade_with_only("make", scripts={"g++": "true"}), "apt-get install xvfb")

    def test_missing_glut_is_named(self):
        self.assert_refused(self.grade_with_only("make", scripts={"g++": "false"}), "apt-get install freeglut3-dev")

    def test_a_missing_compiler_is_named(self):
        self.assert_refused(self.grade_with_only("make"), "apt-get install g++")

    def test_an_xvfb_that_does_not_start_is_named(self):
        done = self.grade_with_only("make", scripts={"g++": "true", "Xvfb": "false"})
        self.assert_refused(done, "Xvfb did not start")
