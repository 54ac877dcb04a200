"""Scores that a person should check, among them those of work that matches other work."""
import random
import re
import shutil
import unittest
from types import SimpleNamespace

from grade.doubts import doubts_about
from grade.matching.known_code import kit_outline, our_outline
from grade.matching.matcher import find_matches
from grade.matching.outline import cpp_files_in, outline_of
from grade.results import Result, RowResult
from grade.running.program import Program
from grade.running.renderers import renderers_named_in

from .test_support import ROOT, GraderTest, Page, calling_draw, drawing, zipped

needs_sim = unittest.skipUnless(shutil.which("sim_c++"), "similarity-tester is not installed")


def invented(seed, statements=120):
    """Code that shares only chance runs with that of another seed."""
    choose = random.Random(seed).choice

    def term(depth):
        if not depth:
            return choose(("a", "b.x", "2.5", "c[i]", "-d"))
        return choose(("({} + {})", "f({}, {})", "{} * {}", "{} / g({})", "{} - {}")).format(
            term(depth - 1), term(choose(range(depth))))

    return "".join(f"{choose(('a', 'b.y', 'c[0]'))} {choose(('=', '+='))} {term(2)};\n" for _ in range(statements))


def disguised(code):
    """With other names, comments and layout."""
    return re.sub(r"\b([a-di])\b", r"my_\1", code).replace(";\n", " ; /* mine */ ").replace("(", "(\n")


class DoubtTest(GraderTest):
    def test_a_fallback_build_that_loses_points_and_a_call_to_a_renderer_are_flagged(self):
        for name, habits in (("fallback", "no-ambient"), ("flawless", "")):
            self.submit_files(name, {"main.cpp": calling_draw(), "draw.sh": drawing(habits)})
        self.submit("quiet", f'povray "$1" 2> /dev/null || {drawing()}')
        self.submit("honest", drawing("no-ambient"))
        grades = self.grade_class()
        self.assertEqual({name: line["check_this_score"] for name, line in grades.items()}, {
            "fallback": "the grader compiled its sources, without a build of the student's", "flawless": "",
            "honest": "", "quiet": "it tries to call another renderer (povray)"})
        self.assertEqual(self.points(), {"fallback": "10", "flawless": "15", "honest": "10", "quiet": "15"})
        self.assertIn("Check the score of quiet: it tries", self.done.stdout)
        self.assertIn("povray", self.results("quiet")["extra_data"]["check_this_score"])
        self.assertNotIn("another renderer", self.results("quiet")["output"])

    def test_swapped_channels_are_flagged_if_the_header_swaps_them_on_a_mac(self):
        header = "#if defined(__APPLE__) || defined(FREEIMAGE_BIGENDIAN)\n#define FREEIMAGE_COLORORDER 1\n#endif\n"
        for name, habits, text in (("mac", "red-blue-swapped", header), ("other", "no-ambient", header),
                                   ("newer", "red-blue-swapped", header.replace("defined(__APPLE__) || ", ""))):
            self.submit_files(name, {"Makefile": "as5:\n\tg++ main.cpp -o as5\n", "main.cpp": calling_draw(),
                                     "draw.sh": drawing(habits), "include/FreeImage.h": text})
        self.write_rubric(rows=("orientation", "ambient"))
        grades = self.grade_class()
        self.assertEqual({name: line["check_this_score"] for name, line in grades.items()}, {
            "mac": "its FreeImage.h orders red and blue otherwise on a Mac", "other": "", "newer": ""})

    def test_only_an_installed_renderer_counts_as_another(self):
        self.assertEqual(renderers_named_in(['system("/usr/local/bin/raytracer a b")', "sh: 1: /opt/pbrt/pbrt: not"]),
                         {"/usr/local/bin/raytracer", "/opt/pbrt/pbrt"})
        self.assertEqual(renderers_named_in(['"usage: raytracer scene"', '"./raytracer "', '"/Users/a/raytracer"',
                                             '"/usr/src/raytracer/scene.scd"']), set())

    def test_many_blocked_steps_are_flagged(self):
        for count, points, doubts in ((3, 3, []), (1, 9, []),
                                      (4, 1, ["4 steps earned nothing only because an earlier fault hides them"]),
                                      (1, 11, ["1 step earned nothing only because an earlier fault hides it"])):
            rows = [RowResult(SimpleNamespace(points=points), 0, "", blocked=[f"step{n}"]) for n in range(count)]
            result = Result("ann", [*rows, RowResult(SimpleNamespace(points=100 - count * points), 1, "")])
            self.assertEqual(doubts_about(result, Program("", "", self.folder), ()), doubts)


@needs_sim
class MatchingTest(GraderTest):
    is_contained = False

    def matches(self, works, ours=(), kit=(), starter=None):
        found = find_matches({name: outline_of(code, ".cpp") for name, code in works.items()}, ours, kit,
                             starter and outline_of(starter, ".cpp"), self.folder)
        self.undecided = found.undecided
        return found.reasons

    def test_names_comments_and_layout_leave_an_outline_as_it_was(self):
        self.assertEqual(outline_of('#include <a>\nint n = f("};", \'"\', 1.5e3); // x;\nif (n) { return; }', ".cpp"),
                         ["int x =x (0 ,0 ,0 );", "if (x );", "return ;"])
        self.assertEqual(outline_of('def f(a):\n    """b; c"""\n\n    return a // 2  # d\n', ".py"),
                         ["x x (x ):;", "return x //0 ;"])

    def test_a_disguised_copy_is_found_and_so_is_its_source(self):
        found = self.matches({"ann": invented(1, 400), "bo": disguised(invented(1)), "cy": invented(2),
                              "short": invented(2, 20)})
        self.assertEqual(found, {"bo": ["100% of its code matches that of ann"],
                                 "ann": ["its code matches 100% of that of bo"]})

    def test_code_that_everyone_was_given_is_no_match(self):
        given = invented(0, 1500)

        def works(count, own):
            return {f"s{seed}": given + invented(seed, own) for seed in range(1, count + 1)}

        self.assertEqual(self.matches(works(2, 60), starter=given), {})
        self.assertEqual(self.matches(works(2, 60), kit=outline_of(given, ".cpp")), {})
        self.assertEqual(self.matches(works(3, 200)), {})  # Too few to show the starter, but each has written much.
        self.assertCountEqual(self.undecided, ["s1", "s2", "s3"])
        copy = given + disguised(invented(1, 60))
        self.assertEqual(set(self.matches({**works(5, 60), "copy": copy})), {"s1", "copy"})
        half = {"ann": given + invented(1, 600), "bo": given + invented(1, 450) + invented(2, 150)}
        self.assertEqual(set(self.matches(half, starter=given)), {"ann", "bo"})

    def test_a_large_class_shows_its_starter_and_so_its_copies(self):
        given, for_windows = invented(0, 100), invented(99, 300)
        works = {f"s{seed}": given + for_windows * (seed < 6) + invented(seed, 60) for seed in range(1, 25)}
        works.update(ann=given + invented(31, 500), bo=given + invented(31, 400) + invented(32, 150))
        copiers = {f"c{number}": given + invented(33) for number in range(6)}
        self.assertEqual(set(self.matches({**works, **copiers})), {"ann", "bo", *copiers})

    def test_our_own_source_is_found_however_many_copy_it_but_not_the_kit(self):
        def code_in(folder):
            return "\n".join(path.read_text() for path in cpp_files_in(ROOT / folder))

        works = {f"s{number}": code_in("src/reference") for number in range(5)}
        found = self.matches({**works, "ann": code_in("src/grade/kit/starter") + invented(1)}, our_outline(),
                             kit_outline())
        self.assertEqual(set(found), set(works))
        self.assertIn("matches the source of the grader's own ray tracer", found["s0"][-1])

    def test_a_match_is_flagged_for_the_person_alone_and_costs_nothing(self):
        self.submit("ann", drawing())
        self.submit_files("ann", {"shade.h": invented(1), "glm/glm.hpp": invented(2, 900)})
        self.grade_class()
        self.submit_files("bo", {"light.h": disguised(invented(1)), "glm/glm.hpp": invented(3, 900),
                                 "main.cpp": "int main() {}", "bitmap.h": "// MIT License\n" + invented(4, 900)})
        self.assertIn("Check the score of bo: 100% of its code matches that of ann",
                      self.grade("--submission", self.submit("bo", drawing())).stdout)
        self.assertEqual((self.points(), bool(self.grades()["ann"]["check_this_score"])),
                         ({"ann": "15", "bo": "15"}, True))
        self.assertNotIn("matches that", Page(self.out / "reports/bo/report.html").text + str(self.results("bo")))
        (self.out / "given.zip").write_bytes(zipped({"src/shade.h": invented(1)}))
        (self.out / "assignment.ini").write_text("[assignment]\nstarter = given.zip")
        self.assertEqual([line["check_this_score"] for line in self.grade_class().values()], ["", ""])
