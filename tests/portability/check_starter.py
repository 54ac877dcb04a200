"""Checks the kit's starter code for other systems, as far as Linux can.

Usage: PYTHONPATH=src check_starter.py DOTNET COMPILER...
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from check_solution import msbuild, write_stand_ins
from grade.kit import COURSES
from grade.kit.starter import write_starter


def expect(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"the starter: it is not so that {claim}")


def check_solution(stand_ins: Path, starter: Path) -> None:
    for configuration in ("Debug", "Release"):
        # The stand-ins compile nothing, so this is the program that the solution then copies for check.bat.
        (built := starter / "build" / configuration).mkdir(parents=True)
        (built / "raytracer.exe").write_text(configuration)
        log = msbuild(stand_ins, str(starter / "raytracer.sln"), configuration)
        expect(f"built raytracer {configuration}" in log and "error" not in log, f"{configuration} builds:\n{log}")
        expect((starter / "build/raytracer.exe").read_text() == configuration, "check.bat gets the last build")
    project = json.loads(msbuild(stand_ins, str(starter / "raytracer.vcxproj"), "Debug", "-getItem:ClCompile,ClInclude",
                                 "-getProperty:LocalDebuggerCommandArguments,LocalDebuggerWorkingDirectory,"
                                 "PlatformToolset"))
    items, properties = project["Items"], project["Properties"]
    for kind, pattern in (("ClCompile", "*.cpp"), ("ClInclude", "*.h")):
        expect({Path(item["FullPath"]) for item in items[kind]} == set(starter.rglob(pattern)), f"it lists {pattern}")
    expect(all(item["LanguageStandard"] == "stdcpp17" for item in items["ClCompile"]), "the sources are C++17")
    expect(properties["PlatformToolset"] == "v143", "the toolset is that of the Visual Studio in use")
    expect(Path(properties["LocalDebuggerWorkingDirectory"]) == starter, "F5 runs in the starter's folder")
    expect("first.scene" in properties["LocalDebuggerCommandArguments"], "F5 draws the first scene")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        write_stand_ins(folder)
        for course in COURSES:
            write_starter(starter := folder / course, course, "first.scene")
            check_solution(folder, starter)
            for compiler in sys.argv[2:]:
                done = subprocess.run(["make", "--silent", "--always-make", f"CXX={compiler}",
                                       "CXXFLAGS=-Werror -Wpedantic"], cwd=starter)
                expect(done.returncode == 0, f"{course} builds with {compiler}")
    print("The starter's solution evaluates as it should, and its code builds")


if __name__ == "__main__":
    main()
