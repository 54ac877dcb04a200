"""The ways to build a project, as shell commands."""
import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .projects import COMPILED, MAKEFILES, Project, Source, relevance, text_of

BUILD_FOLDER = "grader-build"
NOT_THE_PROGRAM = re.compile(r"(?i)(unit)?tests?|examples?|samples?|docs?|bench\w*|old|backup|glm.*|eigen.*")
MOST_SOURCES = 300


@dataclass(frozen=True)
class Recipe:
    tool: str  # For messages.
    script: str
    step: str = ""  # Empty if this is the student's makefile or CMake project.
    is_fallback: bool = False  # The grader chose the C++ sources and the compiler's flags.
    uses_clang: bool = False  # In place of GCC.


def likeliest_main(sources: list[Source], folder: Path) -> "Source | None":
    """The one whose folder knows the scenes' language best."""
    def rank(main: Source) -> tuple[bool, int, bool, int]:
        parts = main.path.relative_to(folder).parts
        return (any(map(NOT_THE_PROGRAM.fullmatch, parts[:-1])) or "test" in main.path.stem.lower(),
                -relevance(source for source in sources if source.path.parent == main.path.parent),
                not re.search(r"(?i)main|ray_?trac", main.path.stem), len(parts))

    mains = [source for source in sources if source.has_main]
    return min(mains, key=rank) if mains else None


def listed_sources(project: Project) -> list[Source]:
    """Those that its Visual Studio or Xcode project names, if that is a program. Otherwise all."""
    sources = [source for source in project.sources if source.path.suffix.lower() in COMPILED]
    text = "".join(map(text_of, project.ide_files)).lower()
    listed = [source for source in sources if re.search(rf'[\s"/\\]{re.escape(source.path.name.lower())}\b', text)]
    return listed if any(source.has_main for source in listed) else sources


def from_sources(project: Project, program: str) -> "Recipe | None":
    """All but the main file go into an archive, so that a stray or broken file matters only if it is needed."""
    sources = listed_sources(project)
    main = likeliest_main(sources, project.folder)
    if main is None:
        return None
    ways = {source.path: Path(os.path.relpath(source.path.parent, main.path.parent)).parts
            for source in sources if not source.has_main}
    others = [path for path, way in ways.items() if not any(map(NOT_THE_PROGRAM.fullmatch, way))]
    others.sort(key=lambda path: len(ways[path]))
    lines = [f"mkdir -p {BUILD_FOLDER}"]
    for index, path in enumerate([main.path, *others[:MOST_SOURCES]]):
        target = f"{BUILD_FOLDER}/{f'part{index:03}' if index else 'main'}.o"
        compiler = "gcc" if path.suffix == ".c" else "g++ -x c++"
        name = shlex.quote(f"./{path.relative_to(project.folder)}")
        lines.append(f"[ -f {target} ] || {compiler} -O2 -fno-strict-aliasing -c {name} -o {target}")
    lines.append(f"cd {BUILD_FOLDER} && [ -f main.o ] && rm -f parts.a && ar rcs parts.a $(ls | grep '^part.*o$') && "
                 f"g++ -pthread main.o parts.a -o {shlex.quote(program)}")
    origin = f"the sources of {project.ide_files[0].name}" if project.ide_files else "the sources"
    return Recipe("g++", "\n".join(lines), f"compiled {origin} with g++, starting from {main.path.name}",
                  is_fallback=True)


def own_recipes(project: Project) -> Iterator[Recipe]:
    """The student's. -k shows every error in one try."""
    if project.makefile:
        is_usual = project.makefile.name in MAKEFILES[:3]
        yield Recipe("make", "make -k" + f" -f {project.makefile.name}" * (not is_usual))
    if project.has_cmake:
        yield Recipe("cmake", f"CXXFLAGS=-O2 cmake -S . -B {BUILD_FOLDER} -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "
                              f"--no-warn-unused-cli && cmake --build {BUILD_FOLDER} -- -k")
