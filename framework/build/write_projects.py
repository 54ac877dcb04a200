"""Writes Visual Studio's project files, which must list every source, from the Makefile's lists."""

import argparse
import posixpath
import re
import sys
from pathlib import Path, PurePosixPath

HERE = Path(__file__).parent

# rt.sln names the same two.
GUIDS = {"raytracer": "{5B1D6C0E-7A53-4C1F-9E57-0C5184A50001}", "tests": "{5B1D6C0E-7A53-4C1F-9E57-0C5184A50002}"}

# Lane templates crawl without inlining, so the kernels are optimised in Debug too. That rules out run-time checks.
OPTIMIZED = {"Optimization": "MaxSpeed", "InlineFunctionExpansion": "AnySuitable", "BasicRuntimeChecks": "Default",
             "SupportJustMyCode": "false"}
INSTRUCTION_SETS = {"avx2.cpp": "AdvancedVectorExtensions2", "avx512.cpp": "AdvancedVectorExtensions512"}


def backslashed(path: PurePosixPath) -> str:
    return str(path).replace("/", "\\")


def item(file: PurePosixPath, metadata: dict[str, str]) -> str:
    kind = {".cpp": "ClCompile", ".h": "ClInclude"}[file.suffix]
    opening = f'    <{kind} Include="..\\..\\{backslashed(file)}"'
    content = "".join(f"<{name}>{value}</{name}>" for name, value in metadata.items())
    return f"{opening}>{content}</{kind}>" if metadata else f"{opening} />"


def compiler_settings(source: PurePosixPath) -> dict[str, str]:
    settings = {"ObjectFileName": f"$(IntDir){backslashed(source.parent)}\\"}  # Names repeat between folders.
    if source.parent.name == "kernel":
        settings |= OPTIMIZED
    for ending, instruction_set in INSTRUCTION_SETS.items():
        if source.name.endswith(ending):
            settings["EnableEnhancedInstructionSet"] = instruction_set
    return settings


def headers_of(sources: list[PurePosixPath]) -> list[PurePosixPath]:
    """The project's headers that the sources include, at any depth. Shapes and materials have no source beside them."""
    found: set[PurePosixPath] = set()
    unread = list(sources)
    while unread:
        file = unread.pop()
        names = re.findall(r'^#include "(.*)"', Path(file).read_text(encoding="utf-8"), re.MULTILINE)
        # Includes start at the root, but those of students' code start at their own file, as a submission's would.
        new = {PurePosixPath(name if Path(name).exists() else posixpath.normpath(file.parent / name))
               for name in names} - found
        found |= new
        unread += new
    return sorted(found)


def project_files(name: str, sources: list[PurePosixPath], arguments: str) -> dict[str, str]:
    """The text of a project and of its folder view, by file name. Sources keep their order, which is the linker's."""
    headers = headers_of(sources)
    items = [item(source, compiler_settings(source)) for source in sources] + [item(file, {}) for file in headers]
    template = (HERE / "project.template.xml").read_text(encoding="utf-8")
    project = template.format(guid=GUIDS[name], arguments=arguments, items="\n".join(items))

    files = sources + headers
    shown_folders = sorted({backslashed(folder) for file in files for folder in file.parents if folder.name})
    filters = ['<?xml version="1.0" encoding="utf-8"?>',
               '<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">', "  <ItemGroup>",
               *(f'    <Filter Include="{folder}" />' for folder in shown_folders),
               *(item(file, {"Filter": backslashed(file.parent)}) for file in files),
               "  </ItemGroup>", "</Project>", ""]
    return {f"{name}.vcxproj": project, f"{name}.vcxproj.filters": "\n".join(filters)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    parser.add_argument("--scene", type=PurePosixPath, required=True, help="what F5 renders")
    parser.add_argument("--program", type=PurePosixPath, nargs="+", required=True, help="the renderer's sources")
    parser.add_argument("--tests", type=PurePosixPath, nargs="+", required=True, help="the test program's sources")
    options = parser.parse_args()

    files = project_files("raytracer", options.program, f"{backslashed(options.scene)} build\\demo.bmp --show")
    files |= project_files("tests", options.tests, "")
    for name, text in files.items():
        path = HERE / name
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if options.check:
            sys.exit(f"framework/build/{name} is out of date: run `make vs`")
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
