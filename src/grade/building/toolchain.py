"""Stand-ins for the compilers, through which a build that we do not control gets other flags and headers."""
import contextlib
import functools
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from ..files import open_beneath

# `../` in an include must stay inside the folder of added headers.
HEADER_DEPTH = "headers/a/b/c/d"
READ_BYTES = 1 << 20  # Of the list of calls.
ZERO_LOCALS = "-ftrivial-auto-var-init=zero"
ALLOW_ZERO_LOCALS = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"  # Before Clang 16.
NO_TRAPS = "-fno-unreachable-traps"

WRAPPER = """#!/bin/sh
{{ printf '%s\\t' "$PWD" "$@"; echo; }} >> {calls}
previous= links=yes
for word; do
    shift
    case $previous in
        {dropped_with_value}) previous=; continue ;;
        -o | -MF) [ "${{word%/*}}" = "$word" ] || [ -d "${{word%/*}}/" ] || mkdir -p -- "${{word%/*}}" {made} ;;
    esac
    previous=$word
    case $word in
        {dropped}) continue ;;
        -c | -E | -S | -M | -MM | -v | --version | -dump*) links= ;;
    esac
    set -- "$@" "$word"
done
[ -z "$links" ] || set -- {first_link_flags} "$@" {libraries}
PATH=${{PATH#*:}} exec {compiler} {first_flags} "$@" {flags}
"""


def any_of(patterns: Iterable[str]) -> str:
    """For `case`. Only a final * is special."""
    return " | ".join(["''", *(shlex.quote(pattern.rstrip("*")) + "*" * pattern.endswith("*") for pattern in patterns)])


@functools.cache
def takes_flags(compiler: str, *flags: str) -> bool:
    return bool(shutil.which(compiler)) and subprocess.run(
        [compiler, *flags, "-E", "-x", "c", os.devnull], capture_output=True).returncode == 0


def zeroing_flags(compiler: str) -> list[str]:
    """These start each unset local variable at 0, so that no grade depends on what lay on this machine's stack.

    The list is empty for a compiler that cannot do so, such as GCC 11."""
    choices = [ZERO_LOCALS], [ZERO_LOCALS, ALLOW_ZERO_LOCALS]
    return next((flags for flags in choices if takes_flags(compiler, *flags)), [])


def forgiving_flags(uses_clang: bool) -> list[str]:
    """With these, a function that lacks its `return` returns. Clang and GCC 13 would stop the program there."""
    if uses_clang:
        return ["-O0", "-fno-strict-return"]
    return ["-O0", NO_TRAPS] if takes_flags("g++", NO_TRAPS) else ["-O0"]


def find_compilers() -> list[str]:
    """Also tries their flags. A process that calls it before it forks spares each of its workers that."""
    found = [name for name in ("g++", "c++", "gcc", "cc", "clang++", "clang") if shutil.which(name)]
    for name in found:
        zeroing_flags(name)
    return found


class Toolchain:
    """As it is made, it leaves a right program as it is, and only makes any folder that an output needs."""

    def __init__(self, folder: Path, writable: Path) -> None:
        """A build can only read `folder`. It can change anything in `writable`, so only the sandbox writes there."""
        self.writable, self.scratch = writable, writable / f"build-{folder.name}"
        self.folder, self.headers, self.rules = folder, folder / HEADER_DEPTH, folder / "rules.mk"
        self.compilers = {name: name for name in find_compilers()}
        self.flags = ["-g0"]  # Added last, so that they win. Debugging information would only slow the build.
        self.header_flags: list[str] = []  # These choose between the submission's headers and the machine's.
        self.links: dict[Path, Path] = {}  # The symbolic links to make, with their targets.
        self.first_flags: list[str] = []
        self.first_link_flags: list[str] = []
        self.libraries: list[str] = []
        self.dropped: list[str] = []
        self.dropped_with_value: list[str] = []
        self.headers.mkdir(parents=True)
        (folder / "bin").mkdir()
        self.rules.touch()

    def add_header(self, name: str, text: str) -> bool:
        """It is found only if the build has no header of that name. False if it cannot be added, or was already."""
        path = Path(os.path.normpath(self.headers / name))
        if not path.is_relative_to(self.folder / "headers") or os.path.lexists(path):
            return False
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", errors="surrogateescape")
        return True

    def extend_header(self, name: str, text: str) -> None:
        """Whatever includes the header of that name gets `text` after it, whichever copy of it the build has."""
        path = self.folder / "extended" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#pragma once\n#pragma GCC system_header\n#include_next <{name}>\n{text}\n")
        self.first_flags += ["-I", str(self.folder / "extended")]

    def use_clang(self) -> None:
        """Under every name, as on a Mac."""
        self.compilers = {name: "clang++" if "++" in name else "clang" for name in self.compilers}

    def prefer(self, name: str, path: Path) -> None:
        """Includes that start with `name` get `path`, unless the build's own include path has that name."""
        self.links[self.scratch / name] = path
        self.header_flags += ["-isystem", str(self.scratch)]

    @property
    def has_made_folders(self) -> bool:
        return os.path.lexists(self.scratch / "made")

    def given_flags(self) -> list[str]:
        """Those with which the build has called the compilers, and which change the meaning of a source."""
        flags, calls = [], b""
        with contextlib.suppress(OSError), open_beneath(self.writable, self.scratch / "calls") as file:
            calls = file.read(READ_BYTES)
        for call in os.fsdecode(calls).replace("\0", "").splitlines():
            folder, _, words = call.partition("\t")
            for flag, path in re.findall(r"(?:^|\t)(-I|-isystem|-iquote)\t?([^\t]+)", words):
                flags.append(flag + os.path.normpath(os.path.join(folder, path)))
            flags += (word for word in words.split("\t") if re.fullmatch(r"-D.+|-std=\w+\+\+\w+|-fopenmp", word))
        return list(dict.fromkeys(flags))

    def prepare(self) -> str:
        """Writes the stand-ins, and gives the shell's lines that put them to use."""
        for name, compiler in self.compilers.items():
            (path := self.folder / "bin" / name).write_text(WRAPPER.format(
                compiler=compiler, calls=shlex.quote(str(self.scratch / "calls")),
                first_flags=shlex.join([*zeroing_flags(compiler), *self.first_flags]),
                flags=shlex.join([*self.header_flags, *self.flags, "-idirafter", str(self.headers)]),
                first_link_flags=shlex.join(self.first_link_flags), libraries=shlex.join(self.libraries),
                dropped=any_of(self.dropped + self.dropped_with_value),
                dropped_with_value=any_of(self.dropped_with_value).replace("''", "' '"),
                made=shlex.quote(str(self.scratch / "made"))), errors="surrogateescape")
            path.chmod(0o755)
        return "\n".join([
            shlex.join(["mkdir", "-p", str(self.scratch)]),
            *(shlex.join(["ln", "-sfn", str(target), str(link)]) for link, target in self.links.items()),
            f"export PATH={shlex.quote(str(self.folder / 'bin'))}:\"$PATH\" MAKEFILES={shlex.quote(str(self.rules))}"])
