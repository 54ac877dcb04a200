"""Finds the ray tracer in a submission, which may also hold other homework, backups and whole libraries."""
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..files import files_in, start_of

MAKEFILES = ("GNUmakefile", "makefile", "Makefile", "MakeFile", "MAKEFILE", "Makefile.txt", "makefile.txt")
IDE_SUFFIXES = (".vcxproj", ".vcproj", ".pbxproj")
COMPILED = (".cpp", ".cc", ".cxx", ".c++", ".c")
MANIFESTS = ("Cargo.toml", "go.mod", "pom.xml", "build.gradle")
# By the ending. Of two languages that know the scenes equally well, the earlier is taken.
LANGUAGES = {".py": "Python", **dict.fromkeys((*COMPILED, ".h", ".hpp", ".hh"), "C++"), ".java": "Java", ".rs": "Rust",
             ".go": "Go", ".cs": "C#", ".js": "JavaScript", ".ts": "TypeScript", ".hs": "Haskell", ".jl": "Julia",
             ".kt": "Kotlin", ".scala": "Scala", ".swift": "Swift", ".zig": "Zig", ".rb": "Ruby", ".ml": "OCaml"}
BUILT_LANGUAGES = ("C++", "Python", "Java", "Rust", "Go")
MAINS = {"Python": r"__main__|\bargv\b|\bargparse\b", "C++": r"(?m)(^|[;}])[ \t]*(\w+\s+)?(_t|w)?main\s*\("}
OTHER_MAIN = r"\b(void|fn|func)\s+main\s*\("
# The name of a folder or a file that holds someone else's library.
VENDORED = re.compile(r"(?i)(glm|eigen|boost|glew|glfw|glad|(free)?glut|freeimage|embree|stb|nupengl)([\W_\d].*)?|"
                      r"(lodepng|cimg|easybmp|tiny_?(obj|xml|exr)|pugi|imgui).*|gl|khr|"
                      r"vendor|third.?party|3rd.?party|externals?|packages|site-packages|node_modules")
READ_BYTES = 1 << 20
MOST_PROJECTS = 3
FEWEST_DIALECT_KEYS = 3


@dataclass(frozen=True)
class Source:
    path: Path
    keywords: frozenset[str]  # Those of the rubric's scenes that it has in quotes.
    has_main: bool
    includes: frozenset[str]  # Of C and C++, with forward slashes.
    is_vendored: bool  # It is part of a library that was handed in with the work.

    @property
    def language(self) -> str:
        return LANGUAGES[self.path.suffix.lower()]


@dataclass
class Project:
    """A folder with a build file, or the top one. It owns the sources that no project within it does."""
    folder: Path
    makefile: "Path | None" = None
    has_cmake: bool = False
    ide_files: list[Path] = field(default_factory=list)
    is_from_mac: bool = False  # It was handed in with objects or programs that a Mac had compiled.
    manifests: list[str] = field(default_factory=list)  # Of MANIFESTS.
    sources: list[Source] = field(default_factory=list)

    @property
    def build_files(self) -> list[Path]:
        return [*filter(None, [self.makefile]), *[self.folder / "CMakeLists.txt"] * self.has_cmake, *self.ide_files]

    @property
    def own_sources(self) -> list[Source]:
        return [source for source in self.sources if not source.is_vendored]

    @property
    def includes(self) -> frozenset[str]:
        return frozenset(include for source in self.own_sources for include in source.includes)

    def sources_in(self, language: str) -> list[Source]:
        return [source for source in self.sources if source.language == language]

    @property
    def language(self) -> str:
        """The one that knows most of the scenes' keywords, and of equals one that has a program."""
        def rank(language: str) -> tuple[int, bool, bool]:
            sources = self.sources_in(language)
            return relevance(sources), any(source.has_main for source in sources), bool(sources)

        return max(dict.fromkeys(LANGUAGES.values()), key=rank)


def text_of(path: Path) -> str:
    return start_of(path, READ_BYTES).decode(errors="replace")


def read_source(path: Path, root: Path, keywords: frozenset[str]) -> Source:
    text = text_of(path)
    main = MAINS.get(LANGUAGES[path.suffix.lower()], OTHER_MAIN)
    includes = re.findall(r'#[ \t]*include[ \t]*[<"]([^>"\n]+)', text)
    quoted = {word.lower() for word in re.findall(r"""["'](\w+) ?["']""", text)}
    return Source(path, keywords & quoted, re.search(main, text) is not None,
                  frozenset(include.replace("\\", "/") for include in includes),
                  any(map(VENDORED.fullmatch, path.relative_to(root).parts)))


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
        elif path.name in MANIFESTS:
            project_at(path.parent).manifests.append(path.name)
    for path in files:
        if path.suffix.lower() in LANGUAGES:
            owner = next(projects[folder] for folder in path.parents if folder in projects)
            owner.sources.append(read_source(path, root, keywords))
    return sorted(projects.values(), key=lambda project: (len(project.folder.parts), project.folder))


def likely_projects(root: Path, keywords: frozenset[str]) -> list[Project]:
    """Those that know most of the scenes' keywords, topmost first, and then the projects that hold or build them."""
    projects = all_projects(root, keywords)
    best = max(relevance(project.sources) for project in projects)
    if 4 * best < len(keywords):  # None stands out.
        built = [project for project in projects if project.makefile or project.has_cmake or project.manifests]
        return (built + [project for project in projects if project not in built and project.sources])[:MOST_PROJECTS]

    likeliest = [project for project in projects if relevance(project.sources) == best]
    first = likeliest[0]
    # A makefile in a folder of its own, beside the sources, comes before sources with no build file.
    builders = [project for project in projects if (project.makefile or project.has_cmake) and not project.sources and
                project.folder.parent == first.folder and not (first.makefile or first.has_cmake)]
    holders = [project for project in projects[::-1] if project.folder in first.folder.parents and
               (project.makefile or project.has_cmake)]
    return (builders[:1] + likeliest[:1] + holders[:1] + likeliest[1:])[:MOST_PROJECTS]
