"""A student's limits, and the machine's. Passing the first costs points. Meeting the second is never a grade."""
import json
import sys
import time
import unittest

from grade.running.drawings import scene_deadline

from .machines import CAN_MOUNT, with_mounts
from .test_support import SCRIPT_MAKEFILE, GraderTest, drawing

BUSY = "i=0; while [ $i -lt 400000 ]; do i=$((i + 1)); done"


@unittest.skipUnless(sys.platform == "linux", "the limits are read from /proc")
class StudentsLimitsTest(GraderTest):
    def test_memory_and_processes_are_limited(self):
        self.write_rubric(("output",), memory_megabytes=100, processes=20)
        self.submit("large", f"{sys.executable} -S -c 'import time; a = b\"x\" * 150_000_000; time.sleep(300)'")
        self.submit("many", "for i in $(seq 30); do (setsid sleep 300 &); done; sleep 300")
        grades = self.grade_class()
        self.assert_needs_person(grades["large"], "more than 100 MB of memory")
        self.assert_needs_person(grades["many"], "more than 20 processes")

    def test_each_run_has_the_whole_of_its_time(self):
        """The build computes for longer than a scene may."""
        self.write_rubric(("output",), scene_seconds=0.6)
        work = f"{sys.executable} -S -c 'while __import__(\"time\").process_time() < 0.7: pass'"
        self.submit("ann", f"sleep 0.15; {drawing(size=(64, 64))}", f"{SCRIPT_MAKEFILE}\t{work}\n")
        self.assert_graded(self.grade_class()["ann"], 10)

    def test_the_total_of_files_is_limited_and_costs_only_that_row(self):
        self.write_rubric(("output", "ambient"), disk_megabytes=4)
        megabyte = "head -c 1000000 /dev/zero"
        scripts = {"many": f"for i in 1 2 3 4 5 6; do {megabyte} > log$i; done",
                   "temporary": f"for i in 1 2 3 4 5 6; do {megabyte} > $(mktemp); done",
                   "closed": f"mkdir -m 300 a; for i in 1 2 3 4 5 6; do {megabyte} > a/$i; done",
                   "removed": f"exec 3> a; rm a; for i in 1 2 3 4 5 6; do {megabyte} >&3; done"}
        for name, script in scripts.items():
            self.submit(name, f"grep -q white $1 || {{ {script}; sleep 300; }}; {drawing()}")
        self.submit("first", f"grep -q white $1 && {{ {scripts['many']}; sleep 300; }}; {drawing()}")
        self.assertEqual({name: line["points"] for name, line in self.grade_class().items()},
                         {**dict.fromkeys(scripts, "10"), "first": "5"})
        for name in scripts:
            self.assertIn("more than 4 MB of files", self.results(name)["tests"][1]["output"])

    def test_deep_and_closed_folders_are_cleaned_up(self):
        (scratch := self.folder / "scratch").mkdir()
        nest = f"{sys.executable} -S -c 'import os\nfor _ in range({{}}): os.mkdir(d := \"{{}}\"); os.chdir(d)'".format
        self.submit("deep", f"{nest(1200, 'd')}; mkdir -p a/b; chmod 0 a; {drawing()}")
        self.submit("deeper", f"{nest(30, 200 * 'd')}; sleep 300")
        grades = self.grade_class(environment={"TMPDIR": str(scratch)})
        self.assert_graded(grades["deep"], 15)
        self.assert_needs_person(grades["deeper"], "MB of files")
        self.assertEqual(list(scratch.iterdir()), [])


class MachineFailureTest(GraderTest):
    def grade_on_small_disk(self, script="true", *arguments):
        (scratch := self.folder / "scratch").mkdir(exist_ok=True)
        machine = with_mounts(f"mount -t tmpfs -o size=40m none {scratch}; (cd {scratch}; {script})")
        return self.grade("--submissions", self.class_folder, "--jobs", "2", *arguments, machine=machine,
                          environment={"TMPDIR": str(scratch)})

    @unittest.skipUnless(CAN_MOUNT, "it takes a small disk of its own")
    def test_a_classmate_who_fills_the_disk_costs_nothing(self):
        self.write_rubric(("output", "ambient", "diffuse", "specular"), scene_seconds=1)
        self.submit("logging", "yes >> log; sleep 300")
        self.submit("right", f"sleep 0.3; {drawing()}")
        self.assertEqual(self.grade_on_small_disk().returncode, 0)
        self.assert_graded(self.grades()["right"], 31)
        self.assert_needs_person(self.grades()["logging"], "the scratch disk")

    @unittest.skipUnless(CAN_MOUNT, "it takes a small disk of its own")
    def test_a_disk_that_is_already_full_stops_the_run(self):
        self.submit("right", drawing())
        self.assert_refused(self.grade_on_small_disk("head -c 41000000 /dev/zero > full"), "TMPDIR")

    def test_what_the_machine_cuts_short_is_not_kept_and_replaces_no_grade(self):
        """The file stands for the state of the machine."""
        (shared := self.folder / "shared").mkdir()
        self.submit("killed", f"grep -q white $1 || [ ! -e {shared}/short ] || kill -KILL $$; {drawing()}")
        self.submit("compiled", drawing(), f"{SCRIPT_MAKEFILE}\t@[ ! -e {shared}/short ] || cp Makefile /dev/full\n")
        (shared / "short").touch()
        grades = self.grade_class("--share", shared)
        self.assertRegex(grades["killed"]["needs_a_person"], "the system killed the program.*left ambient unmarked")
        self.assert_needs_person(grades["compiled"], "No space left on device")
        (shared / "short").unlink()
        self.assertEqual(self.regraded_by("--share", shared), {"killed", "compiled"})
        (shared / "short").touch()
        for line in self.grade_class("--share", shared, "--fresh").values():
            self.assert_graded(line, 15)

    def test_the_machines_own_limit_on_files_is_no_grade(self):
        self.submit("large", f"grep -q white $1 || exec head -c 9000000 /dev/zero > big; {drawing()}")
        line = self.grade_class(machine=["sh", "-c", 'ulimit -f 8000; exec "$@"', "sh"])["large"]
        self.assertIn("the machine's own `ulimit`", line["needs_a_person"])

    @unittest.skipUnless(CAN_MOUNT, "it must hide /proc")
    def test_without_proc_a_preview_is_not_taken_for_the_picture(self):
        self.write_rubric(("ambient",))
        self.submit("progressive", f'{drawing("no-ambient")}; {BUSY}; sleep 1; {drawing()}')
        line = self.grade_class("--sandbox", "off", machine=with_mounts("mount -t tmpfs none /proc"))["progressive"]
        self.assert_graded(line, 5)


class DeadlineTest(GraderTest):
    def test_a_scene_that_hangs_leaves_time_for_the_others(self):
        for scenes, probes, earlier, allowed in ((10, 0, [1], 450), (10, 0, [1, 20], 100), (9, 0, [40], 50),
                                                 (0, 0, [40], 500), (0, 60, [4, 4, 60], 260), (2, 60, [], 430)):
            now = time.monotonic()
            self.assertAlmostEqual(scene_deadline(now + 500, scenes, probes, earlier) - now, allowed, delta=1)

    def test_rows_after_a_hanging_one_are_marked(self):
        self.write_rubric(scene_seconds=3000)
        ann = self.submit("ann", f"grep -q white $1 && sleep 3000; {drawing()}")
        done = self.grade("--submission", ann, "--deadline", "25", "--results", results := self.folder / "results.json")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual([test["score"] for test in json.loads(results.read_text())["tests"]], [0, 5])
        self.assertIn("deadline came, which left output unmarked", self.grades()["ann"]["needs_a_person"])

    def test_the_results_are_written_after_every_row(self):
        self.write_rubric(scene_seconds=3000)
        ann, results = self.submit("ann", f"grep -q white $1 || sleep 3000; {drawing()}"), self.folder / "results.json"
        grader = self.start("--submission", ann, "--results", results)
        while not results.exists() or json.loads(results.read_text())["score"] == 0:
            self.assertIsNone(grader.poll())
            time.sleep(0.05)
        self.assertEqual(json.loads(results.read_text())["score"], 10)
        self.assertIn("stopped before it finished", json.loads(results.read_text())["output"])

    def test_students_who_were_not_reached_have_a_row(self):
        self.write_rubric(scene_seconds=3000)
        for name in ("ann", "bo", "cy"):
            self.submit(name, "sleep 3000")
        grades = self.grade_class("--deadline", "12", "--jobs", "1")
        self.assertEqual(list(grades), ["ann", "bo", "cy"])
        for line in grades.values():
            self.assert_needs_person(line, "deadline")
