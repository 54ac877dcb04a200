"""Tells a person why a build failed, once no repair is left to try."""
import os
import re
from collections.abc import Iterator
from pathlib import Path

from .. import KnownCause, MissingPackage, NeedsPerson
from ..files import files_in
from .libraries import LIBRARIES, SYSTEM_HEADER_FOLDERS, boost_library, library_with_header
from .projects import Project, text_of

GIVE_BUILD = "read the build's log in the report, and give `build` and `run` commands in the overrides file"
MEND_A_COPY = "build it in Visual Studio, or mend those lines in a copy and grade that"
COMPILE_ERROR = re.compile(r"^.+:\d+:(?:\d+:)? error: .*", re.MULTILINE)
# GCC's words for what Visual Studio accepts. No flag makes GCC accept the first, so no repair is tried on it.
TEMPORARY_BY_REFERENCE = "cannot bind non-const lvalue reference"
MICROSOFT_ONLY = re.compile(rf"{TEMPORARY_BY_REFERENCE}|invalid initialization of non-const reference|"
                            r"expected '\(' before 'each'|need 'typename' before|shadows template parameter|"
                            r"explicit specialization in non-namespace scope|not allowed in anonymous aggregate|"
                            r"'__(declspec|asm|try|interface|super|int64)'|pasting .* does not give a valid")
# The words of javac, Cargo and Go. Each group is the library's name.
NEEDS_DOWNLOAD = re.compile(r"error: package ([\w.]+) does not exist|no matching package named `(.+?)`|"
                            r"failed to (?:get|download) `(.+?)`|"
                            r"(?:provid(?:es|ing)|cannot find) package \"?([\w./-]+)|"
                            r"go: downloading (\S+)|([^\s:]+\.[^\s:]+): (?:module lookup disabled|missing go\.sum)")
NEEDS_NEWER_TOOL = re.compile(r"(?im)^.*(requires (go|rustc) (>= )?\d|invalid go version|error\[E0658\]|"
                              r"is older than the `\d+` edition|feature `edition\d+` is required|--enable-preview).*")
ANY_ERROR = re.compile(r"(?im)^.*(error(\[\w+\])?:|undefined reference|multiple definition|cannot find|not recognized|"
                       r"no rule to make|not found|CMake Error|missing separator|\.go:\d+:\d+: ).*")


def first_error(log: str) -> str:
    found = ANY_ERROR.search(log)
    return found[0].strip() if found else ""


def empty_submodules(root: Path) -> Iterator[Path]:
    """GitHub's zip of a repository leaves each submodule's folder empty."""
    for listing in (path for path, _ in files_in(root) if path.name == ".gitmodules"):
        for name in re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", text_of(listing)):
            folder = Path(os.path.normpath(listing.parent / name))
            if folder.is_relative_to(root) and not any(files_in(folder)):
                yield folder


def missing_submodule(root: Path, log: str) -> "KnownCause | None":
    """One that an error names. A header that is nowhere may be in any of them."""
    errors = "\n".join(re.findall(r"(?im)^CMake Error.*(?:\n(?: .*)?$)*|^.*(?:error|no rule|no such file).*", log))
    empty = list(empty_submodules(root))
    named = [folder for folder in empty if re.search(rf"(?i)(?<![a-z]){re.escape(folder.name)}(?![a-z])", errors)]
    if not (causes := named or empty * ("fatal error" in errors)):
        return None
    return KnownCause(f"has an empty git submodule: {', '.join(str(folder.relative_to(root)) for folder in causes)}",
                      "ask for the work with its submodules, or fill each folder of a copy from the address in "
                      ".gitmodules and grade that")


def other_embree(project: Project) -> "KnownCause | None":
    """The versions have different functions, and a system's package holds only one of them."""
    wanted = {found[1] for include in project.includes if (found := re.match(r"embree(\d)/", include))}
    folders = (*SYSTEM_HEADER_FOLDERS, *filter(None, os.environ.get("CPATH", "").split(":")))
    installed = {path.name[-1] for folder in folders for path in Path(folder).glob("embree[0-9]")}
    if not wanted or not installed or wanted & installed:
        return None
    return KnownCause(f"needs Embree {max(wanted)}, and this machine has Embree {max(installed)}",
                      f"unpack Intel's release of Embree {max(wanted)}, name its folders in CPATH, LIBRARY_PATH and "
                      "LD_LIBRARY_PATH, and grade again")


def missing_header(error: str) -> "KnownCause | None":
    """One that no package is known to hold."""
    header = re.search(r":\d+: fatal error: '?(.+?)(?:: No such file|' file not found)", error)
    if not header or library_with_header(header[1]):
        return None
    if re.match(r"Q[A-Zt]\w+(/|$)", header[1]):
        return KnownCause("is a Qt application", "see whether it can draw without a person at its window. If so, "
                          "install qtbase5-dev, and give `build = qmake && make` in the overrides file")
    if re.match(r"(?i)optix|cuda", header[1]):
        return KnownCause("needs NVIDIA's CUDA or OptiX", "run it on a machine that has them, and mark it by hand")
    return KnownCause(f"includes a header that was not handed in: {header[1]}",
                      "ask for that file, or offer its library through CPATH, and grade again")


def missing_for_cmake(log: str) -> "MissingPackage | None":
    text = " ".join(log.partition("CMake Error")[2].split())
    if part := re.search(r'provided by "boost_(\w+)"|Could NOT find Boost \(missing: (?!Boost_)(\w+)', text):
        boost = boost_library(part[1] or part[2])
        return MissingPackage(boost.name, boost.packages)
    package = re.search(r'(?:Could NOT find |provided by ")([A-Za-z]+)', text)
    return next((MissingPackage(library.name, library.packages) for library in LIBRARIES
                 if package and library.name.lower().removeprefix("lib").split()[0] == package[1].lower()), None)


def in_own_language(log: str) -> "KnownCause | None":
    if found := NEEDS_DOWNLOAD.search(log):
        return KnownCause(f"needs a library that must be downloaded: {''.join(found.groups(''))}",
                          "add the libraries to a copy (as jars, or with `cargo vendor` or `go mod vendor`), and grade "
                          "that")
    if found := NEEDS_NEWER_TOOL.search(log):
        return KnownCause(f"needs a newer compiler than this machine's: {found[0].strip()[:200]}",
                          "install one, put it first on the PATH, name its folder with SHARE= or --share, and grade "
                          "again")
    return None


def why_build_failed(project: Project, root: Path, log: str, error: str, ending: str,
                     missing: "MissingPackage | None") -> NeedsPerson:
    """`error` is the log's most telling line, `ending` is how the tool ended, and `missing` what a repair lacked."""
    if known := (missing_submodule(root, log) or other_embree(project) or missing_header(error) or missing or
                 missing_for_cmake(log) or in_own_language(log)):
        return known
    if MICROSOFT_ONLY.search(error):
        return KnownCause(f"has C++ that only Visual Studio accepts: {error[:300]}", MEND_A_COPY)
    if COMPILE_ERROR.match(error):
        is_from_studio = any(path.suffix != ".pbxproj" for path in project.ide_files)
        return KnownCause(f"did not build: {ending} ({error[:200]})", MEND_A_COPY if is_from_studio else
                          "see whether that line is a mistake. To grade the rest, mend it in a copy and grade that")
    return NeedsPerson(f"did not build: {ending}" + f" ({error[:200]})" * bool(error), GIVE_BUILD)
