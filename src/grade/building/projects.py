"""Finds the ray tracer in a submission, which may also hold other homework, backups and whole libraries."""
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..files import files_in, start_of

MAKEFILES = ("GNUmakefile", "makefile", "Makefile", "MakeFile", "MAKEFILE", "Makefile.txt", "makefile.txt")
IDE_SUFFIXES = (".vcxproj", ".vcproj", ".pbxproj")
COMPILED = (".cpp", ".cc", ".cxx", ".c++", ".c")
SOURCES = (*COMPILED, ".h", ".hpp", ".hh", ".py")
READ_BYTES = 1 << 20
MOST_PROJECTS = 3
FEWEST_DIALECT_KEYS = 3


@dataclass(frozen=True)
class Source:
    path: Path
    keywords: frozenset[str]  # Those of the rubric's scenes that it has in quotes.
    has_main: bool


@dataclass
class Project:
    """A folder with a build file, or the top one. It owns the sources that no project within it does."""
    folder: Path
    makefile: "Path | None" = None
    has_cmake: bool = False
    ide_files: list[Path] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)


def text_of(path: Path) -> str:
    return start_of(path, READ_BYTES).decode(errors="replace")


def read_source(path: Path, keywords: frozenset[str]) -> Source:
    text = text_of(path)
    main = r"__main__|\bargv\b|\bargparse\b" if path.suffix == ".py" else r"(?m)^\s*(\w+\s+)?(_t|w)?main\s*\("
    quoted = {word.lower() for word in re.findall(r"""["'](\w+) ?["']""", text)}
    return Source(path, keywords & quoted, re.search(main, text) is not None)


def relevance(sources: Iterable[Source]) -> int:
    return len({keyword for source in sources for keyword in source.keywords})


def dialect_of(projects: Iterable[Project], material_keys: Mapping[str, list[str]]) -> str:
    """The dialect of SCD whose keys the sources have more of than any other's, or "" if there is none."""
    words = {word for project in projects for source in project.sources for word in source.keywords}
    counts = {dialect: len(words.intersection(keys)) for dialect, keys in material_keys.items()}
    leaders = [dialect for dialect, count in counts.items() if count == max(FEWEST_DIALECT_KEYS, *counts.values())]
    return leaders[0] if len(leaders) == 1 else ""


def all_projects(root: Path, keywords: frozenset[str]) -> list[Project]:
    projects = {root: Project(root)}

    def project_at(folder: Path) -> Project:
        return projects.setdefault(folder, Project(folder))

    files = [path for path, _ in files_in(root)]
    for path in files:
        if path.name in MAKEFILES and "CMAKE generated file" not in text_of(path):
            project = project_at(path.parent)
            project.makefile = min(project.makefile or path, path, key=lambda file: MAKEFILES.index(file.name))
        elif path.name == "CMakeLists.txt" and re.search(r"(?i)\b(project|add_executable)\s*\(", text_of(path)):
            project_at(path.parent).has_cmake = True
        elif path.suffix in IDE_SUFFIXES:
            in_bundle = path.suffix == ".pbxproj" and path.parent != root
            project_at(path.parents[in_bundle]).ide_files.append(path)
    for path in files:
        if path.suffix.lower() in SOURCES:
            owner = next(projects[folder] for folder in path.parents if folder in projects)
            owner.sources.append(read_source(path, keywords))
    return sorted(projects.values(), key=lambda project: (len(project.folder.parts), project.folder))


def likely_projects(root: Path, keywords: frozenset[str]) -> list[Project]:
    """Those that know most of the scenes' keywords, topmost first, and then the projects that hold or build them."""
    projects = all_projects(root, keywords)
    best = max(relevance(project.sources) for project in projects)
    if 4 * best < len(keywords):  # None stands out.
        built = [project for project in projects if project.makefile or project.has_cmake]
        return (built + [project for project in projects if project not in built and project.sources])[:MOST_PROJECTS]

    likeliest = [project for project in projects if relevance(project.sources) == best]
    first = likeliest[0]
    # A makefile in a folder of its own, beside the sources, comes before sources with no build file.
    builders = [project for project in projects if (project.makefile or project.has_cmake) and not project.sources and
                project.folder.parent == first.folder and not (first.makefile or first.has_cmake)]
    holders = [project for project in projects[::-1] if project.folder in first.folder.parents and
               (project.makefile or project.has_cmake)]
    return (builders[:1] + likeliest[:1] + holders[:1] + likeliest[1:])[:MOST_PROJECTS]
