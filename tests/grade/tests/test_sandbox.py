"""What students' code can reach, in each kind of sandbox. Every file and listener here is the test's own."""
import os
import shlex
import shutil
import socket
import subprocess
import sys
import unittest
from pathlib import Path

from .machines import CAN_MOUNT, HAS_BUBBLEWRAP, HAS_LANDLOCK, IS_ROOT, with_mounts, without
from .test_building import WINDOW_ONLY_PROGRAM
from .test_support import RAYTRACER, ROOT, SCRIPT_MAKEFILE, SIZE, GraderTest, by_student, calling_draw, drawing


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def is_running(marker):
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if marker.encode() in command.read_bytes():
                return True
        except OSError:
            continue
    return False


class Contained:
    """What holds in every sandbox. A subclass says which machine leads the grader to choose its own."""
    machine, layers, arguments, has_network = (), "", (), False

    def grade(self, *arguments, machine=(), **options):
        return super().grade(*self.arguments, *arguments, machine=[*machine, *self.machine], **options)

    def reached(self, probes, *arguments, **options):
        """The names of the commands that succeed, in the build or in the run."""
        script = "".join(f"({command}) > /dev/null 2>&1 && echo reached-{name}.\n" for name, command in probes.items())
        self.submit_files("prying", {"pry.sh": script + "true"})
        self.submit("prying", f"sh pry.sh; {drawing('no-ambient')}", SCRIPT_MAKEFILE + "\tsh pry.sh\n")
        line = self.grade_class("--fresh", *arguments, **options)["prying"]
        self.assert_graded(line, 10)
        self.assertEqual(line["sandbox"], "off" if "off" in arguments else self.layers)
        results = self.results("prying")
        built, ran = ({name for name in probes if f"reached-{name}." in log}
                      for log in (results["output"], results["tests"][1]["output"]))
        self.assertEqual(built, ran)
        return ran

    def listener(self, family, kind, address):
        listener = socket.socket(family, kind)
        self.addCleanup(listener.close)
        listener.bind(address)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        return python(f"import socket; s = socket.socket({family:d}, {kind:d}); s.connect({listener.getsockname()!r}); "
                      "s.send(b'1'); s.send(b'2')")

    def test_only_its_own_work_is_in_reach(self):
        (home := self.folder / "home").mkdir()
        (home / "letter").write_text("Dear")
        self.submit("other", drawing())
        self.grade_class()
        bystander = subprocess.Popen(["sleep", "600"])
        self.addCleanup(bystander.wait)
        self.addCleanup(bystander.kill)
        probes = {"home": f"cat {home}/letter", "classmate": f"cat {self.class_folder}/other/program.sh",
                  "grades": f"cat {self.out}/grades.csv", "expected": f"cat {self.out}/expected/row-output.png",
                  "rubric": f"cat {self.rubric}", "writing": f"echo >> {home}/letter", "own": "cat program.sh",
                  "mode": f"chmod 644 {home}/letter", "cutting": python(f"import os; os.truncate('{home}/letter', 2)"),
                  "drawings": "cat ../../../private/*/*/*expected.bmp", "signal": f"kill -CONT {bystander.pid}",
                  "limits": f"prlimit --pid {bystander.pid} --core=0",
                  "service": self.listener(socket.AF_UNIX, socket.SOCK_STREAM, str(home / "service")),
                  "tcp": self.listener(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
                  "udp": self.listener(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))}
        environment = {"HOME": str(home)}
        self.assertEqual(self.reached(probes, "--sandbox", "off", environment=environment), set(probes))
        self.assertEqual(self.reached(probes, environment=environment), {"own", *["tcp", "udp"] * self.has_network})

    def test_ordinary_work_is_not_hindered(self):
        probes = {"temporary": "echo > $(mktemp)", "output": "echo > /dev/stdout", "mode": "chmod 700 pry.sh",
                  "moving": "mkdir -p a b; echo > a/c; mv a/c b", "copying": "cp -p pry.sh copy",
                  "timeout": "timeout 0.1 sleep 60; [ $? = 124 ]", "child": "sleep 60 & kill $!"}
        self.submit_files("compiled", {"main.cpp": calling_draw(), "draw.sh": drawing()})
        self.submit_files("window", {"main.cpp": WINDOW_ONLY_PROGRAM, "draw.sh": drawing()})
        self.assertEqual(self.reached(probes, machine=["sh", "-c", 'umask 077; exec "$@"', "sh"]), set(probes))
        self.assert_graded(self.grades()["compiled"], 15)
        self.assert_graded(self.grades()["window"], 5, "drew in its window")

    def test_no_process_or_temporary_file_is_left_behind(self):
        marker = f"600.{os.getpid()}"
        hopper = python(f"import os, time\nend = time.time() + 30  # {marker}\nwhile time.time() < end:\n"
                        "    time.sleep(0.001); os.fork() and os._exit(0); os.setsid()")
        is_first = '[ -e "$TMPDIR/left" ] && exit 1; mkdir "$TMPDIR/left"'
        self.submit("detaching", f"{is_first}; (setsid nohup sleep {marker} &); {hopper}; {drawing()}",
                    f"{SCRIPT_MAKEFILE}\tsetsid sleep {marker} &\n")
        self.assert_graded(self.grade_class()["detaching"], 15)
        self.assertFalse(is_running(marker))

    def test_the_grader_follows_no_link_for_a_student(self):
        by_student(self.folder / "scenes/output.scd", SIZE).save(right := self.folder / "right.bmp")
        (kept := self.folder / "kept").write_text("kept")
        self.submit("linking", f"ln -sf {right} out.bmp; ln -sf {kept} scene.scd")
        self.submit_files("moving", {"Makefile": f"all:\n\tcat kept; cd .. && mv submission old && ln -s {self.folder} "
                                                 "submission; false\n", "kept": ""})
        grades = self.grade_class()
        self.assert_needs_person(grades["linking"], "there is no out.bmp")
        self.assertNotRegex(self.results("moving")["output"], "(?m)^kept")
        self.assertEqual(kept.read_text(), "kept")
        self.assertTrue(self.rubric.exists())


class HidesFiles(Contained):
    """What holds where the sandbox can hide files that any user may read."""

    def setUp(self):
        super().setUp()
        self.folder.chmod(0o755)

    def test_secrets_stay_hidden_within_a_shared_folder(self):
        (course := self.folder / "course").mkdir()
        self.class_folder, self.out = course / "class", course / "out"
        (course / "framework.h").touch()
        self.submit("other", drawing())
        probes = {"framework": f"cat {course}/framework.h", "writing": f"touch {course}/new",
                  "classmate": f"cat {course}/class/other/Makefile", "expected": f"cat {course}/out/expected/*",
                  "names": f"ls {course}/class | grep other"}
        self.assertEqual(self.reached(probes, "--share", course), {"framework"})

    def test_a_classmate_is_hidden_from_one_who_is_graded_alone(self):
        self.submit("bo/hw4", drawing())
        ann = self.submit("ann/hw4", f"cat {self.class_folder}/bo/hw4/Makefile || {drawing()}")
        self.assertEqual(self.grade("--submission", ann, "--share", self.class_folder).returncode, 0)
        self.assertEqual(self.points(), {"ann_hw4": "15"})

    @unittest.skipUnless(CAN_MOUNT, "it takes a folder of its own at /usr/local")
    def test_other_copies_of_our_programs_are_hidden(self):
        local = self.folder / "local"
        self.assertEqual(self.make("install", f"PREFIX={local}").returncode, 0)
        (local / "course").mkdir()
        (local / "course/draw").write_bytes(RAYTRACER.path.read_bytes() + b"another release")
        (local / "course/draw").chmod(0o755)
        shutil.copy("/bin/true", local / "bin/tool")
        probes = {"installed": "/usr/local/bin/raytracer --version", "renamed": "/usr/local/course/draw --version",
                  "copied": "grep -q ELF /usr/local/bin/raytracer", "parts": "ls /usr/local/libexec/raytracer/*",
                  "rubric": "cat /usr/local/share/raytracer/rubrics/rubric.ini", "tool": "/usr/local/bin/tool"}
        machine = with_mounts(f"mount --bind {local} /usr/local")
        self.assertEqual(self.reached(probes, "--sandbox", "off", machine=machine), set(probes))
        self.assertEqual(self.reached(probes, machine=machine), {"tool"})


@unittest.skipUnless(HAS_BUBBLEWRAP, "bubblewrap does not work here")
class BubblewrapTest(HidesFiles, GraderTest):
    layers = "bubblewrap"

    def test_a_low_limit_on_processes_leaves_it_on(self):
        self.submit("ann", drawing())
        line = self.grade_class(machine=["prlimit", "--nproc=2048"])["ann"]
        self.assertEqual((line["points"], line["sandbox"]), ("15", "bubblewrap"))

    def test_a_grade_from_outside_it_is_not_reused(self):
        self.submit("ann", drawing())
        self.assertEqual(self.regraded_by("--sandbox", "off"), {"ann"})
        self.assertEqual(self.results("ann")["extra_data"]["sandbox"], "off")
        self.assertEqual(self.regraded_by(), {"ann"})
        self.assertEqual(self.regraded_by(), set())

    def test_our_renderer_is_not_run_for_being_handed_in(self):
        self.submit("ann", './libdraw.so "$@"', SCRIPT_MAKEFILE + "\tchmod +x libdraw.so\n")
        self.submit_files("ann", {"libdraw.so": RAYTRACER.path.read_bytes()})
        self.assert_needs_person(self.grade_class()["ann"], "a copy of the grader's own renderer, as libdraw.so")


@unittest.skipUnless(HAS_LANDLOCK, "the kernel has no Landlock")
class LandlockTest(HidesFiles, GraderTest):
    machine, layers = without("namespaces", "users"), "Landlock, seccomp"


@unittest.skipUnless(HAS_LANDLOCK and IS_ROOT, "it takes Landlock and root")
class LandlockAndUserTest(HidesFiles, GraderTest):
    machine, layers = without("namespaces"), "Landlock, seccomp, a user of no rights"


@unittest.skipUnless(IS_ROOT and sys.platform == "linux", "it takes root")
class UserTest(Contained, GraderTest):
    machine, layers = without("namespaces", "landlock"), "seccomp, a user of no rights"

    def setUp(self):
        """The grader's own files are closed to other users, as they are on Gradescope."""
        super().setUp()
        self.sources = self.folder / "sources"
        shutil.copytree(ROOT / "src/grade", self.sources / "grade")
        self.raytracer = Path(shutil.copy(RAYTRACER.path, self.sources))

    def test_files_that_any_user_can_read_stop_the_run(self):
        self.folder.chmod(0o755)
        self.assert_refused(self.grade("--submission", self.submit("ann", drawing())), "any user can read")

    def test_files_in_public_folders_are_counted_and_removed(self):
        self.write_rubric(("output",), disk_megabytes=5)
        left = Path("/var/tmp", self.folder.name)
        self.submit("ann", f"head -c 9000000 /dev/zero > {left}; sleep 30")
        self.submit("bo", f"echo > {left}; {drawing()}")
        grades = self.grade_class("--jobs", "1")
        self.assert_needs_person(grades["ann"], "more than 5 MB of files")
        self.assert_graded(grades["bo"], 10)
        self.assertFalse(left.exists())


class UserAloneTest(UserTest):
    machine, layers = without("namespaces", "landlock", "seccomp"), "a user of no rights"
    arguments, has_network = ("--sandbox", "files"), True

    def test_an_open_network_is_never_the_default(self):
        self.assert_refused(self.grade("--sandbox", "auto", "--submission", self.submit("ann", drawing())), "seccomp: ")


@unittest.skipUnless(sys.platform == "linux", "it takes seccomp")
class NoSandboxTest(GraderTest):
    machine = without("namespaces", "landlock", "users")

    def test_nothing_is_run_until_a_person_says_so(self):
        ann = self.submit("ann", drawing(), f"{SCRIPT_MAKEFILE}\ttouch {self.folder}/ran\n")
        for arguments in ((), ("--sandbox", "required"), ("--sandbox", "files")):
            self.assert_refused(self.grade("--submission", ann, *arguments, machine=self.machine), "SANDBOX=off")
        self.assertFalse((self.folder / "ran").exists())
        self.assert_graded(self.grade_class("--sandbox", "off", machine=self.machine)["ann"], 15)
        self.assertTrue((self.folder / "ran").exists())

    def test_this_project_needs_none(self):
        self.assertEqual(self.grade(machine=self.machine).returncode, 0)

    def test_even_then_no_process_is_left_behind(self):
        marker = f"600.{os.getpid()}"
        self.submit("detaching", f"(setsid nohup sleep {marker} &); {drawing()}")
        self.assert_graded(self.grade_class("--sandbox", "off")["detaching"], 15)
        self.assertFalse(is_running(marker))
