"""A build reads the student's own headers and tools, and one that fails is given its real cause."""
import shutil
import unittest
import unittest.mock
from pathlib import Path

from grade.building import causes
from grade.building.projects import all_projects
from grade.running.scene_places import other_scene_in

from .test_support import SCRIPT_MAKEFILE, GraderTest, calling_draw, drawing, zipped

# The machine's GLM, if it has one, lacks this name.
OWN_GLM = {"glm/glm.hpp": '#include "detail/version.hpp"', "glm/detail/version.hpp": "const int own_glm = 0;"}
USES_OWN_GLM = calling_draw(includes="#include <glm/glm.hpp>", body="if (own_glm) return 1;")
KEYWORDS = '// "Sphere" "Light" "Camera" "Material" "radius" "color"\n'


def within(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def making(command, main, **files):
    return {"Makefile": f"as5:\n\t{command}\n", "main.cpp": main, **files}


def needs(*tools):
    """Only what is in the system's folders can be reached from the sandbox."""
    missing = [tool for tool in tools if not shutil.which(tool, path="/usr/bin:/usr/local/bin")]
    return unittest.skipIf(missing, f"{' and '.join(missing)} is not installed")


class OwnBuildTest(GraderTest):
    def graded(self, submissions):
        for name, files in submissions.items():
            self.submit_files(name, {"draw.sh": drawing(), **files})
        return self.grade_class()

    def test_the_headers_that_were_handed_in_win(self):
        plain = "g++ -I./glm-0.9.2.7 main.cpp -o as5"
        grades = self.graded({
            "named": making(plain, USES_OWN_GLM, **within("glm-0.9.2.7", OWN_GLM)),
            "elsewhere": making("g++ -I/Users/ann/glm main.cpp -o as5", USES_OWN_GLM, **within("lib/GLM", OWN_GLM)),
            "zipped": making(plain, USES_OWN_GLM, **{"libs.zip": zipped(OWN_GLM, "glm-0.9.2.7/"),
                                                     "backup.zip": zipped({"main.cpp": "broken"})}),
            "bare": {"main.cpp": USES_OWN_GLM, "glm.zip": zipped(within("a", OWN_GLM) | {"README": ""})},
        })
        self.assertEqual((grades["named"]["points"], grades["named"]["notes"]), ("15", ""))
        self.assert_graded(grades["elsewhere"], 15, "took its own GLM, from lib/GLM/glm")
        self.assert_graded(grades["zipped"], 15, "unpacked libs.zip")
        self.assertNotIn("backup.zip", grades["zipped"]["notes"])
        self.assert_graded(grades["bare"], 15, "took its own GLM, from glm/a/glm")

    def test_the_fallback_keeps_the_builds_folders_and_definitions(self):
        """The nearest vec.h is the wrong one, and a folder's own math.h must not hide the C library's."""
        headers = {"old/vec.h": "#error", "third/new/vec.h": "", "third/new/math.h": "#error"}
        main = calling_draw(includes='#include "vec.h"\n#include <math.h>')
        grades = self.graded({
            "make": {"Makefile": "PLACE = third/new\nas5:\n\t@g++ $(addprefix -iquote ,$(PLACE)) -DRAYS=1 -E main.cpp "
                                 "> /dev/null\n\tfalse\n", "main.cpp": main + "int rays = RAYS;", **headers},
            "studio": {"as5.vcxproj": r"<AdditionalIncludeDirectories>$(ProjectDir)Third\New;%(More)<",
                       "main.cpp": main, **headers}})
        for line in grades.values():
            self.assert_graded(line, 15, "compiled the sources")

    @unittest.skipUnless(Path("/usr/include/glm").is_dir(), "GLM is not installed")
    def test_the_machines_glm_starts_a_matrix_as_the_courses_did(self):
        main = calling_draw(includes="#include <glm/mat2x2.hpp>\n#include <new>", body="""
            float memory[4] = {7, 7, 7, 7};
            if ((*new (memory) glm::mat2)[0][0] != 1) return 1;""")
        self.assert_graded(self.graded({"ann": making("g++ main.cpp -o as5", main)})["ann"], 15, "made GLM start")

    def test_names_in_the_wrong_letter_case_are_found(self):
        files = {"main.cpp": calling_draw("int area();", body="area();"), "Src/Shape.cpp": "int area() { return 0; }"}
        link = "as5: main.o {0}\n\tg++ main.o {1} -o as5\nShape.o:\n\tg++ -c Src/Shape.cpp\n"
        grades = self.graded({"linked": {"Makefile": link.format("Shape.o", "shape.o"), **files},
                              "no-rule": {"Makefile": link.format(*2 * ["src/shape.o"]), **files}})
        self.assert_graded(grades["linked"], 15, "took Shape.o for shape.o")
        self.assert_graded(grades["no-rule"], 15, "took Shape.cpp for shape.cpp")
        self.assertNotIn("compiled the sources", grades["linked"]["notes"] + grades["no-rule"]["notes"])

    @needs("clang++")
    def test_work_from_a_mac_is_built_with_clang_and_else_with_gcc(self):
        def only_with(condition, **files):
            return making("g++ main.cpp -o as5", f"#if {condition}\n{calling_draw()}#endif\n", **files)

        from_mac = {"main.o": b"\xcf\xfa\xed\xfe"}
        grades = self.graded({"mac": only_with("__clang__", **from_mac), "linux": only_with("!__clang__"),
                              "gnu": only_with("!__clang__", **from_mac, **{"draw.sh": drawing("no-ambient")})})
        self.assert_graded(grades["mac"], 15, "compiled with Clang")
        self.assertEqual((grades["linux"]["points"], grades["linux"]["notes"]), ("15", ""))
        self.assertIn("and the grader with GCC", grades["gnu"]["check_this_score"])

    def test_a_person_is_told_the_real_cause(self):
        def failing(message):
            """Its compiler's words are printed, which costs less than finding them again."""
            return {"Makefile": "as5:\n\t@cat said; false\n", "said": message}

        def printing(message):
            return {"Makefile": SCRIPT_MAKEFILE, "program.sh": f"#!/bin/sh\necho '{message}'; exit 1"}

        self.is_contained = False
        expected = {
            "boost": (failing("ld: cannot find -lboost_timer\nundefined reference to `boost::timer::stop()'"),
                      "sudo apt-get install libboost-timer-dev"),
            "cmake": (failing('CMake Error at x:1 (find_package):\n  Could not find a package configuration file\n'
                              '  provided by "boost_program_options"'), "libboost-program-options-dev"),
            "submodule": ({"main.cpp": '#include "linalg.h"\nint main() {}',
                           ".gitmodules": '[submodule "x"]\n\tpath = lib/vectors\n'}, "git submodule: lib/vectors"),
            "header": ({"main.cpp": '#include "glad/glad.h"\nint main() {}', "b.cpp": "#include <tbb/none.h>"},
                       "includes a header that was not handed in: glad/glad.h"),
            "qt": (failing("main.cpp:2:10: fatal error: QApplication: No such file or directory"), "a Qt application"),
            "studio": ({"main.cpp": "struct V {}; void f(V&); int main() { f(V()); }"}, "only Visual Studio accepts"),
            "crash": ({"main.cpp": "int main() { __builtin_trap(); }"}, "crashed before it drew anything"),
            "raises": (printing("Traceback (most recent call last):"), "crashed before it drew anything"),
            "fixed": (printing("No such file or directory: /hw/three.scd"), "its own: /hw/three.scd"),
            "sharp": ({"Program.cs": KEYWORDS}, "is written in C#"),
        }
        grades = self.graded({name: files for name, (files, _) in expected.items()})
        for name, (_, cause) in expected.items():
            with self.subTest(name):
                self.assert_needs_person(grades[name], cause)
        self.assertNotIn("`run` command", grades["crash"]["needs_a_person"])
        self.assertEqual(other_scene_in("usage: trace input.scd\ncould not open scene.scd"), "")
        self.assertEqual(other_scene_in("could not open ../scenes/scene.scd"), "../scenes/scene.scd")

    def test_the_wrong_embree_is_named(self):
        [project] = all_projects(self.submit_files("ann", {"main.cpp": "#include <embree3/rtcore.h>"}), frozenset())
        with unittest.mock.patch.object(causes, "SYSTEM_HEADER_FOLDERS", [self.folder]):
            self.assertIsNone(causes.other_embree(project))
            (self.folder / "embree4").mkdir()
            self.assertIn("needs Embree 3, and this machine has Embree 4", str(causes.other_embree(project)))
            (self.folder / "embree3").mkdir()
            self.assertIsNone(causes.other_embree(project))

    @needs("javac")
    def test_java(self):
        main = KEYWORDS + """package hw.tracer;  // θ
            public class Main { public static void main(String[] words) throws Exception { Film.draw(words); } }"""
        film = """package hw.tracer; class Film { static void draw(String[] words) throws Exception {
            new ProcessBuilder("sh", "draw.sh", words[0], words[1]).start().waitFor(); } }"""
        maven = {"pom.xml": "", "src/main/java/hw/tracer/Main.java": main, "src/main/java/hw/tracer/Film.java": film,
                 "src/test/java/FilmTest.java": "import org.junit.Test;"}
        grades = self.graded({"maven": maven, "needy": {"Main.java": "import org.joml.Vector3f;" + main.replace(
            "package hw.tracer;", "")}})
        self.assert_graded(grades["maven"], 15, "with javac, starting from Main.java")
        self.assert_needs_person(grades["needy"], "must be downloaded: org.joml")
        self.assertNotIn("after the grader", self.results("needy")["output"])  # No repair of C++ is tried on it.

    @needs("cargo", "rustc")
    def test_rust(self):
        main = KEYWORDS + """fn main() {
            std::process::Command::new("sh").arg("draw.sh").args(std::env::args().skip(1)).status().unwrap(); }"""
        manifest = '[package]\nname = "tracer"\nversion = "0.1.0"\nedition = "2021"\n'
        grades = self.graded({"cargo": {"Cargo.toml": manifest, "Cargo.lock": "version = 99", "src/main.rs": main},
                              "bare": {"ray tracer.rs": main},
                              "needy": {"Cargo.toml": manifest + '[dependencies]\nglam = "0.2"', "src/main.rs": main}})
        self.assert_graded(grades["cargo"], 15, "built it with Cargo")
        self.assert_graded(grades["bare"], 15, "with rustc")
        self.assert_needs_person(grades["needy"], "must be downloaded: glam")

    @needs("go")
    def test_go(self):
        main = KEYWORDS + """package main
            import ("os"; "os/exec")
            func main() { exec.Command("sh", "draw.sh", os.Args[1], os.Args[2]).Run() }"""
        module = "module tracer\ngo 1.18\n"
        pins = "".join(f"a.test/vec v1.1.0{part} h1:{43 * 'A'}=\n" for part in ("", "/go.mod"))
        grades = self.graded({"module": {"go.mod": module, "cmd/trace/main.go": main}, "bare": {"main.go": main},
                              "needy": {"go.mod": module, "main.go": main.replace('"os";', '"os"; "a.test/vec";')},
                              "pinned": {"go.mod": module + "require a.test/vec v1.1.0\n", "go.sum": pins,
                                         "main.go": main.replace('"os";', '"os"; "a.test/vec";')},
                              "newer": {"go.mod": "module tracer\ngo 1.99\n", "main.go": main}})
        self.assert_graded(grades["module"], 15, "built it with Go")
        self.assert_graded(grades["bare"], 15, "with Go, starting from main.go")
        for name in ("needy", "pinned"):
            self.assert_needs_person(grades[name], "must be downloaded: a.test/vec")
        self.assert_needs_person(grades["newer"], "needs a newer compiler")
