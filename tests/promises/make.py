"""The release's make targets and variables still work."""
import functools
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .grading import check_grading
from .versions import Finished, Result, Version, failure_of, run
from .workshop import MAKE, Workshop, lacking

FILE_TARGETS = ("raytracer", "build/tests", "build/student", "build/bench/export_povray",
                "build/bench/render_ospray")
# Only a second make, started by `sanitize`, has a rule for it.
INTERNAL_TARGETS = {"sanitized-test"}

# For a target, the variables whose values have to reach its commands.
PASSED_ON = {
    "all": "CXX CXXFLAGS CPPFLAGS LDFLAGS LDLIBS INSTALL_DEPS BUILD PROGRAM",
    "serve": "PORT",
    "bench-diagnose": "MUTANTS",
    "test": "TESTS",
    "test-grade": "TESTS",
    "bench-grade": "STUDENTS",
    "install": "PREFIX DESTDIR PRIVATE_LIBRARIES",
    "uninstall": "PREFIX DESTDIR",
    "bench": "BENCH CORPUS PYTHON",
    "corpus": "SHARED EVERY_PATH",
    "fuzz": "FUZZ_CXX FUZZ_SECONDS FUZZ_TARGETS",
    "check-clang": "CLANG_CXX",
    "check-arm": "ARM_CXX",
    "check-windows": "MINGW_CXX",
}
# A variable that names a folder with something in it.
PREFIXES = (("build/bench/render_ospray", "OSPRAY_PREFIX", "include/ospray"),
            ("check-newest", "NEWEST_PREFIX", "include"), ("check-solution", "DOTNET_PREFIX", "lib/dotnet"))
# A setting, and what it alone brings into the commands of `make`.
SWITCHES = (("MINIMAL=1", "-DRT_MINIMAL"), ("WERROR=1", "-Werror"), ("JOINED=", "-c src/cli/main.cpp"))


@functools.cache
def rehearse(version: Version, *arguments: str) -> Finished:
    """Prints all commands of a target, with no setting of the calling make. With that shell, not even those run
    that start a second make."""
    return run([MAKE, "--dry-run", "--always-make", "SHELL=true", *arguments], version.tree,
               {"PATH": os.environ["PATH"]})


def check_targets(released: Version, present: Version) -> Iterator[Result]:
    phony = re.search(r"^\.PHONY: (.*)", rehearse(released, "--print-data-base", "clean").stdout, re.MULTILINE)
    assert phony
    for target in sorted({*phony[1].split(), *FILE_TARGETS} - INTERNAL_TARGETS):
        old, new = rehearse(released, "--silent", target), rehearse(present, "--silent", target)
        yield f"make {target}", failure_of(new) or ("it does nothing" if old.stdout and not new.stdout else "")


def check_variables(released: Version, present: Version, scratch: Path) -> Iterator[Result]:
    def check(target: str, setting: str, effect: str) -> Result:
        for version, problem in ((released, "it had no effect in the release"), (present, "it has no effect")):
            if effect in rehearse(version, target).stdout or effect not in rehearse(version, target, setting).stdout:
                return f"make {target} {setting}", problem
        return f"make {target} {setting}", ""

    for target, names in PASSED_ON.items():
        for name in names.split():
            yield check(target, f"{name}=chosen-value", "chosen-value")
    for target, name, inside in PREFIXES:
        (scratch / name / inside).mkdir(parents=True)
        yield check(target, f"{name}={scratch / name}", str(scratch / name))
    for setting, effect in SWITCHES:
        yield check("all", setting, effect)


def check_products(released: Version, workshop: Workshop, scratch: Path) -> Iterator[Result]:
    yield "make demo, run", workshop.make("demo") or lacking(workshop.program, workshop.build / "demo.bmp")
    place, prefix = (f"DESTDIR={scratch}/staged", "PREFIX=/opt/rt"), scratch / "staged/opt/rt"
    examples = (prefix / "share/raytracer" / path.relative_to(released.tree / "scd")
                for path in (released.tree / "scd/examples").rglob("*") if path.is_file())
    yield "make install, run", workshop.make("install", *place) or lacking(
        prefix / "bin/raytracer", prefix / "share/man/man1/raytracer.1", *examples)
    yield "raytracer-grade, run", failure_of(run([prefix / "bin/raytracer-grade", "--help"], scratch))
    yield "make uninstall, run", workshop.make("uninstall", *place) or ", ".join(
        f"{path} is left" for path in prefix.rglob("*") if path.is_file())
    yield "make dist, run", workshop.make("dist") or (
        "" if any(workshop.build.glob("raytracer-*.tar.gz")) else "there is no tarball")


def check_make(released: Version, present: Version, first_tree: Path, build: Path) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        yield from check_targets(released, present)
        yield from check_variables(released, present, scratch)
        workshop = Workshop(present, build, scratch)
        yield from check_products(released, workshop, scratch)
        yield from check_grading(released, first_tree, workshop, scratch)
        yield "make clean, run", workshop.make("clean") or ", ".join(
            f"{path} is left" for path in (workshop.build, workshop.program) if path.exists())
