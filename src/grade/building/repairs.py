"""Reads why a build failed, and changes the toolchain so that the next try may pass."""
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from .. import MissingPackage
from ..files import files_in
from .causes import COMPILE_ERROR, TEMPORARY_BY_REFERENCE
from .headers import in_any_case, nearest_header
from .libraries import (FOREIGN_HEADERS, PRELUDE, SYSTEM_HEADER_FOLDERS, TOOL_PACKAGES, library_with_header,
                        library_with_symbol)
from .projects import COMPILED
from .toolchain import Toolchain

# Both GCC's and Clang's words.
MISSING_HEADER = re.compile(r"^(.+?):\d+:\d+: fatal error: '?(.+?)(?:: No such file|' file not found)", re.MULTILINE)
MISSING_TOOL = re.compile(r"([\w+.-]+): (?:No such file or directory|[Cc]ommand not found|not found)$", re.MULTILINE)
UNKNOWN_OPTION = re.compile(r"(?:unrecognized (?:command.line )?option|unknown argument:?) '(-[^']+)'")
# The words of make, the linker, GCC, Clang and CMake for an object or a source that is not there.
MISSING_FILE = re.compile(r"No rule to make target [`'](.+?)'|(?:cannot find|\w: (?:fatal )?error:) ([^:\n]+): No such|"
                          r"no such file or directory: '(.+?)'|Cannot find source file:\s+(.+)")
UNDECLARED = re.compile(r"error: .*(member of 'std'|namespace 'std'|(not|not been) declared|incomplete type)")
WHOLE_LIBRARY = "#if defined __cplusplus && __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif"
STANDARDS = ("gnu++14", "gnu++98", "gnu++17", "gnu++20")
STALE_RULES = "%.h: ;\n%.hpp: ;\n%.inl: ;\n%.tcc: ;\n/usr/%: ;\n/opt/%: ;\n/Library/%: ;\n/Applications/%: ;\n"


class Repairs:
    """Each method makes the repairs of one kind that the log calls for, and yields what it did."""

    def __init__(self, toolchain: Toolchain, root: Path, folder: Path) -> None:
        self.toolchain, self.root, self.folder = toolchain, root, folder
        self.missing: "MissingPackage | None" = None  # The likely cause, if the build fails in the end.
        self.standards = list(STANDARDS)
        self.first_error = ""  # Of the code itself, before other standards were tried on it.
        self.gave_up_headers = False  # The work did not compile with the headers that were chosen for it.

    def make(self, log: str) -> list[str]:
        """Empty when nothing is left to try."""
        self.missing = None
        steps = [step for kind in (self.tools, self.options, self.names, self.rules, self.headers, self.linking)
                 for step in kind(log)]
        return steps or ([] if self.missing else list(self.language(log)))

    def tools(self, log: str) -> Iterator[str]:
        for name in sorted(set(MISSING_TOOL.findall(log)) - set(self.toolchain.compilers)):
            if re.fullmatch(r"(g\+\+|gcc|clang|clang\+\+)(-mp)?[-\d.]*", name):
                self.toolchain.compilers[name] = "g++" if "++" in name else "gcc"
                yield f"used {self.toolchain.compilers[name]} for {name}"
            elif name in TOOL_PACKAGES:
                self.missing = MissingPackage(name, TOOL_PACKAGES[name])

    def options(self, log: str) -> Iterator[str]:
        toolchain = self.toolchain
        for option in sorted(set(UNKNOWN_OPTION.findall(log))):
            dropped = toolchain.dropped_with_value if option in ("-framework", "-arch") else toolchain.dropped
            if option not in dropped:
                dropped += [option, f"-Wl,{option}"]
                yield f"left out the option {option}"
        if re.search(r"\[-Werror[=,]", log) and "-w" not in toolchain.flags:
            toolchain.dropped.append("-Werror*")
            toolchain.flags.append("-w")
            yield "let warnings pass"

    def names(self, log: str) -> Iterator[str]:
        """A link gives a file the name by which Windows and macOS would find it. An object may need its source's."""
        folders = [self.folder, *map(Path, re.findall(r"Entering directory [`'](.+)'", log))]
        for name in dict.fromkeys(map("".join, MISSING_FILE.findall(log))):
            names = [name, *(name[:-2] + suffix for suffix in COMPILED if name.endswith(".o"))]
            for folder, written in itertools.product(dict.fromkeys(folders), names):
                link = folder
                for part in written.split("/"):  # The first part that is missing may be a folder.
                    if not os.path.lexists(link := link / part):
                        break
                target = in_any_case(link.parent, link.name)
                if in_any_case(folder, written) and target and target.is_relative_to(self.root):
                    if not os.path.lexists(link) and link not in self.toolchain.links:
                        self.toolchain.links[link] = target
                        yield f"took {target.name} for {link.name}, as a system that ignores letter case does"
                    break

    def rules(self, log: str) -> Iterator[str]:
        if re.search(r"No rule to make target .(/\S+|.*\.(h|hpp|inl|tcc))', needed", log):
            if not self.toolchain.rules.read_text():
                self.toolchain.rules.write_text(STALE_RULES)
                yield "ignored a stale list of dependencies"

    def headers(self, log: str) -> Iterator[str]:
        for includer, written in dict.fromkeys(MISSING_HEADER.findall(log)):
            name = written.replace("\\", "/")
            header = self.find_header(includer, name)
            stand_in = FOREIGN_HEADERS.get(name.lower())
            if header and self.toolchain.add_header(written, f'#include "{header}"'):
                is_misspelt = not str(header).endswith(written.lstrip("./"))
                yield ("found headers whose names are in the wrong letter case or have backslashes" if is_misspelt else
                       "found headers that are not on the include path")
            elif stand_in and self.toolchain.add_header(written, f"#include <{stand_in}>"):
                yield f"stood in for {written}, which Linux does not have"
            elif library := library_with_header(name):
                self.missing = MissingPackage(library.name, library.packages)
        if "GLM_ENABLE_EXPERIMENTAL before" in log and "-DGLM_ENABLE_EXPERIMENTAL=" not in self.toolchain.flags:
            self.toolchain.flags.append("-DGLM_ENABLE_EXPERIMENTAL=")
            yield "allowed GLM's experimental headers, as its older versions do"
        for name in sorted(set(re.findall(r"did you forget to '#include <([\w.]+)>'", log))):
            if self.toolchain.add_header(f"grader_{name}.h", f"#ifdef __cplusplus\n#include <{name}>\n#endif"):
                self.toolchain.flags += ["-include", f"grader_{name}.h"]
                yield f"included <{name}>, which other compilers bring in unasked"

    def find_header(self, includer: str, name: str) -> "Path | None":
        """Beside its includer, else the one in the submission that is nearest to it, else the system's."""
        home = Path(os.path.normpath(self.folder / includer)).parent
        beside = in_any_case(home, name)
        if beside and beside.is_relative_to(self.root):
            return beside
        if own := nearest_header((path for path, _ in files_in(self.root)), name, home):
            return own
        if ".." in name or name.startswith("/"):
            return None
        return next(filter(None, (in_any_case(Path(folder), name) for folder in SYSTEM_HEADER_FOLDERS)), None)

    def linking(self, log: str) -> Iterator[str]:
        toolchain = self.toolchain
        for flag in sorted(set(re.findall(r"cannot find (-l[\w+.-]+)", log)) - set(toolchain.dropped)):
            toolchain.dropped.append(flag)
            if flag in toolchain.libraries:
                toolchain.libraries.remove(flag)
            yield f"left out {flag}, which is not here"
        if re.search(r"\.a\b.*(file format not recognized|archive has no index|recompile with -fPI|error adding)", log):
            if "-L.*" not in toolchain.dropped:
                toolchain.dropped += ["-L.*", "-Llib*"]
                yield "used this machine's libraries for those that came with it"
        symbols = set(re.findall(r"undefined reference to (?:symbol )?[`'](.+?)(?:@.*)?'", log))
        if not toolchain.first_link_flags and not all(map(library_with_symbol, symbols)) and re.search(r" -l\w", log):
            toolchain.first_link_flags.append("-Wl,--no-as-needed")
            yield "linked with libraries that are listed before the objects"
        for library in sorted(set(filter(None, map(library_with_symbol, symbols))), key=lambda library: library.name):
            if library.flags in toolchain.dropped:
                self.missing = MissingPackage(library.name, library.packages)
            elif library.flags not in toolchain.libraries:
                toolchain.libraries.append(library.flags)
                yield f"linked with {library.flags}"

    def language(self, log: str) -> Iterator[str]:
        error = COMPILE_ERROR.search(log)
        flags = self.toolchain.flags
        if TEMPORARY_BY_REFERENCE in log:
            self.first_error = next(line for line in log.splitlines() if TEMPORARY_BY_REFERENCE in line)
        if error is None or ".java:" in error[0] or TEMPORARY_BY_REFERENCE in log:
            return
        if self.toolchain.add_header("grader_prelude.h", PRELUDE):
            flags += ["-fpermissive", "-Wno-narrowing", "-include", "grader_prelude.h"]
            yield "allowed what older compilers did (-fpermissive, and the usual standard headers)"
        elif UNDECLARED.search(log) and self.toolchain.add_header("grader_library.h", WHOLE_LIBRARY):
            flags += ["-include", "grader_library.h"]
            yield "included the whole standard library, of which other compilers bring in more unasked"
        elif self.standards:
            self.first_error = self.first_error or error[0]
            flags[:] = [flag for flag in flags if not flag.startswith("-std=")] + [f"-std={self.standards.pop(0)}"]
            yield f"compiled with {flags[-1]}"
        elif self.toolchain.header_flags and not self.gave_up_headers:
            self.gave_up_headers = True
            self.toolchain.header_flags.clear()
            flags[:] = [flag for flag in flags if not flag.startswith("-std=")]
            yield "used this machine's libraries as they are, since it did not compile otherwise"
