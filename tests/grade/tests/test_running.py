"""Programs that misbehave, and the pictures that they leave."""
import contextlib
import io
import os
import select
import signal
import struct
import subprocess
import sys
import time
import unittest

from PIL import Image

from grade.running.picture_file import Unfinished, picture_reader

from .test_support import JUDGE, MOCK_TOOLS, RAYTRACER, GraderTest, drawing


class RunningTest(GraderTest):
    def open_lifeline(self):
        """A pipe, and a shell command that leaves a child holding it open for as long as that child lives."""
        os.mkfifo(path := self.folder / "lifeline")
        self.sharing = ("--share", path)
        self.lifeline = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, self.lifeline)
        return f"exec 3>{path}; trap '' TERM; sleep 300 & echo >&3"

    def read_lifeline(self):
        self.assertTrue(select.select([self.lifeline], [], [], 60)[0], "a student's process is still running")
        return os.read(self.lifeline, 100)

    def assert_children_ended(self):
        while self.read_lifeline():
            pass

    def test_each_failure_gets_a_clear_row(self):
        self.is_contained = False  # Each of these is tried with every form of arguments.
        self.submit("crash", "echo about to fail; kill -SEGV $$")
        self.submit("cut", drawing(output="whole") + '; head -c 1000 whole > "$2"')
        self.submit("text", 'echo a picture > "$2"')
        self.submit("tiny", drawing(size=(8, 8)))
        self.submit("pipe", 'mkfifo "$2"')
        self.submit("misnamed", drawing(output="output.bmp"))
        self.submit("deaf", f"set -- own.scd $2; {drawing()}")
        self.submit_files("deaf", {"own.scd": (self.folder / "scenes/specular.scd").read_text()})
        self.submit("once", f"grep -q white $1 && {drawing()}")
        grades = self.grade_class()
        self.assert_needs_person(grades["crash"], "crashed (Segmentation fault")
        self.assertIn("about to fail", self.results("crash")["tests"][0]["output"])
        self.assert_needs_person(grades["cut"], "out.bmp cannot be read, since the file ends before its last pixel")
        self.assert_needs_person(grades["text"], "out.bmp cannot be read, since it is not a BMP")
        self.assert_needs_person(grades["tiny"], "out.bmp is 8 x 8")
        self.assert_needs_person(grades["pipe"], "there is no out.bmp")
        self.assert_needs_person(grades["deaf"], "the same picture for every scene")
        self.assert_graded(grades["misnamed"], 5, "lost output")
        self.assertIn("wrote output.bmp and not out.bmp", self.results("misnamed")["tests"][0]["output"])
        self.assert_graded(grades["once"], 10, "lost ambient")
        self.assertIn("there is no out.bmp", self.results("once")["tests"][1]["output"])

    def test_what_follows_a_whole_picture_costs_nothing(self):
        self.write_rubric(scene_seconds=3000)
        self.submit("hangs", f"{self.open_lifeline()}; {drawing()}; sleep 3000")
        self.submit("crashes", f"{drawing()}; kill -ABRT $$")
        self.submit("slow", drawing(output="whole") + '; (head -c 999 whole; sleep .2; tail -c +1000 whole) > "$2"')
        self.submit("chatty", f"yes pixel | head -c 50000000; {drawing()}")
        self.submit("asks", f"read answer; {drawing()}")
        self.submit("wide", drawing(size=(250, 201)))
        self.submit("small", drawing(size=(64, 64)))
        for line in self.grade_class(*self.sharing).values():
            self.assert_graded(line, 15)
        self.assert_children_ended()

    def test_the_time_limit_ends_the_whole_process_group(self):
        self.write_rubric(("output", "ambient", "diffuse", "specular"), scene_seconds=0.5)
        self.submit("floods", f"{self.open_lifeline()}; echo first; yes flood")
        self.submit("silent", "exec sleep 300 >&- 2>&-")
        grades = self.grade_class(*self.sharing)
        self.assert_children_ended()
        for line in grades.values():
            self.assert_needs_person(line, "ran out of time")
        first, *_, last = (test["output"] for test in self.results("floods")["tests"])
        self.assertRegex(first, r"(?s)stopped after 0.5 s.*first.*bytes left out.*flood")
        self.assertLess(len(first), 10_000)
        self.assertIn("not run", last)

    def test_stopping_the_grader_ends_the_student_and_keeps_the_grades_so_far(self):
        self.submit("a-good", drawing())
        self.submit("b-endless", f"{self.open_lifeline()}; wait")
        (scratch := self.folder / "scratch").mkdir()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            grader = self.start("--submissions", self.class_folder, "--jobs", "1", *self.sharing,
                                environment={"TMPDIR": str(scratch)})
            while not self.read_lifeline():
                time.sleep(0.05)
            grader.send_signal(number)
            self.assertEqual(grader.wait(60), -number if number == signal.SIGKILL else 128 + number)
            self.assert_children_ended()
            self.assertEqual(self.points(), {"a-good": "15"})
            self.assertTrue(number == signal.SIGKILL or not list(scratch.iterdir()))

    def test_a_signal_during_a_finaliser_is_not_lost(self):
        """Python drops what is raised in one, and several run as each student's process ends."""
        script = ("import os, signal; from grade import classroom\n"
                  "class Finished:\n    def __del__(self): os.kill(os.getpid(), signal.SIGINT); sum(range(999))\n"
                  "classroom.listen_for_signals()\n"
                  "for item, _ in classroom.in_parallel(str, 'ab', 1, 1e99): print(item); Finished()")
        done = subprocess.run([sys.executable, "-B", "-c", script], cwd=self.sources, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (130, "a\n"))

    def test_any_arguments_and_picture_cost_at_most_the_output_row(self):
        convert = f'{MOCK_TOOLS}/raytracer "$1" {{}} --size 64 --quiet'.format
        sized = f'[ $# = 4 ] || exit 1; {MOCK_TOOLS}/student "$1" '
        scripts = {"scene-alone": f"[ $# = 1 ] || exit 1; {convert('picture.png')}",
                   "size-last": sized + '"$2" "$3" "$4"', "size-between": sized + '"$4" "$2" "$3"',
                   "threads": f'[ "$2" -gt 0 ] || exit 1; {convert("out.ppm")}',
                   "switch": f'[ "$3" = 1 ] && sleep 300; [ "$3" = 0 ] || exit 1; {drawing(size=(64, 64))}',
                   "png-only": 'case $2 in *.png) ' + convert('"$2"') + ";; esac",
                   "png-named-bmp": convert("a.png") + '; mv a.png "$2"',
                   "subfolder": f"mkdir -p ../images; {convert('../images/a.png')}",
                   "piped": convert("/tmp/$$.ppm") + "; cat /tmp/$$.ppm; rm /tmp/$$.ppm"}
        for name, script in scripts.items():
            self.submit(name, script)
        for name, line in self.grade_class().items():
            with self.subTest(name):
                self.assert_graded(line, 5, "lost output")
        self.assertIn("ran it as `raytracer {scene} {width} {height} {image}`", self.results("size-between")["output"])

    def test_a_guess_at_the_arguments_is_not_taken_for_slowness(self):
        self.write_rubric(("output",), scene_seconds=0.3)
        self.submit("ann", '[ $# = 3 ] && exec sleep 300; echo "usage: rt scene picture lens"; exit 1')
        self.assert_needs_person(self.grade_class()["ann"], 'status 1, and there is no out.bmp (it printed "usage: rt '
                                 'scene picture lens"), and with the guess `{scene} {image} 0` it ran out of time')

    def test_a_program_that_opens_a_scene_of_its_own_is_given_ours_there(self):
        own = (self.folder / "scenes/specular.scd").read_text()
        for name, source, script in (
                ("fixed", 'read("tests/four.scd");', "set -- tests/four.scd $2"),
                ("joined", 'read(folder + "four.scd");', "set -- tests/four.scd $2"),
                ("prefixed", "", 'set -- "../in/$1" $2; [ -e $1 ] || { echo "Unable to open $1"; exit 1; }'),
                ("default", 'read(argc > 1 ? argv[1] : "tests/four.scd");', "")):
            self.submit(name, f"{script}\n{drawing(size=(64, 64))}")
            self.submit_files(name, {"tests/four.scd": own, "main.cpp": source})
        grades = self.grade_class()
        self.assert_graded(grades.pop("default"), 15)
        for line in grades.values():
            self.assert_graded(line, 5, "since it opens a scene of its own; lost output")

    def test_the_rubric_says_what_a_departure_costs(self):
        self.rubric.write_text(self.rubric.read_text().replace("= file", "= file\nrequires = program-name"))
        self.submit("misnamed-picture", drawing(output="mine.bmp"))
        self.submit("misnamed-program", drawing(), "as5:\n\tcp program.sh as5\n")
        grades = self.grade_class()
        self.assert_graded(grades["misnamed-picture"], 15)
        self.assert_graded(grades["misnamed-program"], 5)

    def test_a_preview_is_not_taken_for_the_picture(self):
        busy = "i=0; while [ $i -lt 200000 ]; do i=$((i + 1)); done"
        self.submit("progressive", f'{drawing("no-ambient")}; {busy}; {drawing()}')
        self.assert_graded(self.grade_class()["progressive"], 15)

    def test_a_slow_first_scene_costs_only_its_row(self):
        self.write_rubric(("output", "ambient", "diffuse"), scene_seconds=1)
        self.submit("slow", f"grep -q white $1 && sleep 300; {drawing()}")
        self.assert_graded(self.grade_class()["slow"], 13, "lost output")

    @unittest.skipUnless(sys.platform == "linux", "elsewhere, the limit is on the clock's time")
    def test_a_loaded_machine_costs_no_time(self):
        """The program gets a sixth of one core, so its 0.3 s of work take 1.8 s."""
        self.write_rubric(("output",), scene_seconds=1)
        work = "import time\nwhile time.process_time() < 0.3: pass"
        core = min(os.sched_getaffinity(0))
        self.submit("starved", f"taskset -c {core} {sys.executable} -S -c '{work}'; {drawing()}")
        with contextlib.ExitStack() as stack:
            for _ in range(5):
                load = stack.enter_context(subprocess.Popen(["timeout", "60", "taskset", "-c", str(core), "yes"],
                                                            stdout=subprocess.DEVNULL))
                stack.callback(load.terminate)
            self.assert_graded(self.grade_class()["starved"], 10)

    def test_a_flip_or_swap_costs_only_its_own_row(self):
        self.write_rubric(("output", "orientation", "diffuse", "translation"))
        self.submit("upside-down", drawing("flipped-vertically"))
        self.submit("all-three", drawing("flipped-vertically flipped-horizontally red-blue-swapped"))
        for line in self.grade_class().values():
            self.assert_graded(line, 23, "undone for the later rows; lost orientation")


class PictureFileTest(unittest.TestCase):
    """One program reads all of a test's pictures, good and bad in turn, as it does a student's."""

    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.reader = stack.enter_context(picture_reader(RAYTRACER, JUDGE.folder))

    def read(self, pixels, width=201, height=200, bits=24, offset=54, header_size=40):
        header = struct.pack("<2sIIIIiiHH24x", b"BM", 0, 0, offset, header_size, width, height, 1, bits)
        return self.reader.read(io.BytesIO(header + pixels)).image

    def test_ppm_as_students_write_it(self):
        rest = 32 * 32 - 1
        for data, first in ((b"P3\n# mine\n32 32\n255\n300 -4 7.0\n" + b"0 0 0\n" * rest, (255, 0, 7)),
                            (b"P3\r\n32\r\n32\r\n15\r\n15 5 0 " + b"0\t0\t0\r\n" * rest, (255, 85, 0)),
                            (b"P6 32 32 255\n\n \3" + bytes(3 * rest), (10, 32, 3)),
                            (b"P6\r\n32 32\r\n255\r\n\1\2\3" + bytes(3 * rest), (1, 2, 3)),
                            (b"P6\n32 32\n65535\n\xff\xff\x80\x80\0\0" + bytes(6 * rest), (255, 128, 0))):
            with self.subTest(data[:20]):
                self.assertEqual(self.reader.read(io.BytesIO(data)).image.getpixel((0, 0)), first)
                with self.assertRaisesRegex(Unfinished, "ends before"):
                    self.reader.read(io.BytesIO(data[:-9]))

    def test_a_png_is_read_only_when_it_is_whole(self):
        Image.new("RGBA", (40, 32), (1, 2, 3, 255)).save(png := io.BytesIO(), "PNG")
        self.assertEqual(self.reader.read(io.BytesIO(png.getvalue())).image.getcolors(), [(40 * 32, (1, 2, 3))])
        with self.assertRaisesRegex(Unfinished, "ends too early"):
            self.reader.read(io.BytesIO(png.getvalue()[:-20]))

    def test_depths_and_row_orders(self):
        expected = Image.new("RGB", (201, 200))
        expected.putpixel((0, 0), (3, 2, 1))
        for bits, stride in ((24, 604), (32, 804)):
            top, rest = b"\1\2\3".ljust(stride, b"\0"), bytes(199 * stride)
            self.assertEqual(self.read(rest + top, bits=bits).tobytes(), expected.tobytes())
            self.assertEqual(self.read(top + rest, bits=bits, height=-200).tobytes(), expected.tobytes())

    def test_damaged_files_are_refused(self):
        whole = bytes(604 * 200)
        for pixels, fields, message in ((whole[1:], {}, "ends before"), (whole, {"width": 2**31 - 1}, "past the limit"),
                                        (whole, {"width": 4097}, "of 4096"), (whole, {"width": -201}, "no pixels"),
                                        (whole, {"width": 31}, "sides must be"), (whole, {"bits": 0}, "0 bits"),
                                        (whole, {"offset": 2**32 - 1}, "ends before")):
            with self.subTest(fields), self.assertRaisesRegex(Unfinished, message):
                self.read(pixels, **fields)
