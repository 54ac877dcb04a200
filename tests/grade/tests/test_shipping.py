"""The grader away from the checkout: installed, and on Gradescope."""
import json
import os
import shutil
import subprocess
import unittest
import zipfile

from .machines import CAN_MOUNT, IS_ROOT, with_mounts, without
from .test_support import MOCK_TOOLS, ROOT, GraderTest, drawing


class ShippingTest(GraderTest):
    def test_the_installed_command_grades_from_anywhere(self):
        staged = self.folder / "staging área"
        self.assertEqual(self.make("install", f"DESTDIR={staged}", "PREFIX=/rt").returncode, 0)
        prefix = (staged / "rt").rename(self.folder / "moved here")
        self.submit("ann", drawing("no-falloff"))
        self.submit_files("ann", {"copied.h": (ROOT / "scd/flatten/flatten.cpp").read_text()})
        (self.folder / "grade.py").write_text("raise SystemExit(9)")
        done = subprocess.run([prefix / "bin/raytracer-grade", "--submissions", "class", "--share", MOCK_TOOLS],
                              cwd=self.folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
        self.assertRegex(done.stdout, r"ann +95 / 100", done.stderr)
        if shutil.which("sim_c++"):
            self.assertIn("matches the source of the grader's own ray tracer", done.stdout)
        self.assertTrue((self.folder / "grades/grades.csv").is_file())
        programs = [path.name for path in prefix.rglob("*") if path.is_file() and path.read_bytes()[:4] == b"\x7fELF"]
        self.assertLessEqual(set(programs), {"raytracer"})
        self.assertEqual(self.make("uninstall", f"PREFIX={prefix}").returncode, 0)
        self.assertEqual([path for path in prefix.rglob("*") if path.is_file()], [])

    def run_on_gradescope(self, *lacking):
        """In Gradescope's layout, with the system's packages in place of those of setup.sh, and no checkout."""
        root = self.folder / "root"
        shutil.rmtree(root / "autograder", ignore_errors=True)
        with zipfile.ZipFile(self.folder / "build/autograder.zip") as archive:
            archive.extractall(root / "autograder/source")
        shutil.copytree(self.class_folder / "ann", root / "autograder/submission")
        mounts = [f"mkdir -p {root}{path}; mount --rbind {path} {root}{path}"
                  for path in ("/usr", "/etc", "/bin", "/lib", "/lib64", "/proc", "/dev")]
        mounts += [f"mkdir -p -m 1777 {root}/tmp {root}/opt; cp {MOCK_TOOLS}/student {root}/opt"]
        script = "cd /autograder; apt-get() { :; }; . source/setup.sh; bash source/run_autograder"
        done = subprocess.run([*with_mounts("; ".join(mounts)), *without("namespaces", *lacking), "chroot", root, "env",
                               "-i", "PATH=/usr/bin:/bin", "bash", "-c", script],
                              cwd=self.sources, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads((root / "autograder/results/results.json").read_text())

    @unittest.skipUnless(CAN_MOUNT and IS_ROOT and os.uname().machine == "x86_64", "it takes root and x86-64")
    def test_the_autograder_is_safe_whatever_gradescopes_kernel_has(self):
        self.rubric.write_text("[rubric]\ncourse = cs184\nsteps = output\n"
                               "[own]\nscene = scenes/ambient.scd\npoints = 5\ndrawn_by = raytracer\n")
        self.assertEqual(self.make("autograder", f"RUBRIC={self.rubric}", "DEADLINE=2300", "SEED=5").returncode, 0)
        with zipfile.ZipFile(self.folder / "build/autograder.zip") as archive:
            self.assertIn("--seed 5 --deadline 2300 ", archive.read("run_autograder").decode())
            self.assertEqual([name for name in archive.namelist() if name.startswith("bin/")], ["bin/raytracer"])
        results = "/autograder/results/results.json"
        self.submit("ann", f"""/autograder/source/bin/raytracer "$@" && exit
            cat /autograder/source/rubric/rubric.ini {results} && exit
            echo '{{"score": 20}}' > {results} && exit
            {drawing("no-ambient").replace(str(MOCK_TOOLS), "/opt")}""")
        for lacking in ((), ("landlock", "seccomp")):
            outcome = self.run_on_gradescope(*lacking)
            self.assertEqual([test["score"] for test in outcome["tests"]], [10, 0])
            self.assertIn("no-ambient", outcome["tests"][1]["output"])
            self.assertIn("a user of no rights", outcome["extra_data"]["sandbox"])
