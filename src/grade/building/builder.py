"""Offers the programs that a submission can be made into, starting with the one that its author meant."""
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from .. import KnownCause, MachineFailure, NeedsPerson
from ..files import Stamps, files_in, stamps, start_of, written_since
from ..intake.overrides import Override
from ..intake.unpack import LIBRARIES, PROGRAM_MAGICS, matches
from ..rubric import Rubric
from ..running.process import KEPT_BYTES, Ending
from ..running.program import Program
from ..running.scene_places import scenes_named_in
from ..running.workspace import Workspace
from .causes import GIVE_BUILD, empty_submodules, first_error, why_build_failed
from .headers import OwnLibrary, declared_folders, include_flags, own_libraries, unpack_missing_headers
from .languages import recipe_in_own_language
from .projects import BUILT_LANGUAGES, Project, dialect_of, likely_projects, relevance, text_of
from .recipes import Recipe, from_sources, likeliest_main, own_recipes
from .repairs import Repairs
from .toolchain import Toolchain, forgiving_flags

MOST_TRIES = 30
READ_LOG_BYTES = 1 << 20
PROGRAM_BYTES = 1 << 26  # Of a program, searched for its libraries and keywords.
WINDOW_LIBRARIES = re.compile(rb"lib(glut|glfw|SDL|X11)[\w.-]*\.so")
# The steps that start so are no help to a build: it would have passed without them.
UNAIDED = ("built at the second try", "built it with", "took its own", "made GLM", "made Embree", "compiled with Clang")
IGNORE_RAY_MASKS = """\
#define rtcIntersect1(scene, context, hit) ((hit)->ray.mask = ~0U, rtcIntersect1(scene, context, hit))
#define rtcOccluded1(scene, context, query) ((query)->mask = ~0U, rtcOccluded1(scene, context, query))"""


def excerpt(log: str) -> str:
    return log if len(log) <= 2 * KEPT_BYTES else f"{log[:KEPT_BYTES]}\n[some lines left out]\n{log[-KEPT_BYTES:]}"


def calls_plain_abs(project: Project) -> bool:
    """With only <cmath>, GCC's library takes `abs(0.5)` for the integer function. Apple's and Microsoft's do not."""
    texts = [text_of(source.path) for source in project.own_sources if source.language == "C++"]
    return (any(re.search(r"(?<![\w:.>])abs\s*\(", text) for text in texts) and
            not any(re.search(r"(float|double|int|define|T)\s+abs\s*\(", text) for text in texts))


def has_no_use_for_masks(project: Project) -> bool:
    """Intel's Embree 3 ignores a ray's mask, so students leave it 0 or unset. In Debian's, such a ray hits nothing."""
    text = "".join(text_of(source.path) for source in project.own_sources)
    return "embree3/rtcore.h" in project.includes and "rtcSetGeometryMask" not in text


def has_apple_channel_order(project: Project) -> bool:
    """Some versions of FreeImage.h exchange red and blue on a Mac, and their users then exchange them back."""
    return any(re.search(r"__APPLE__.*\n#define FREEIMAGE_COLORORDER ", text_of(source.path))
               for source in project.sources if source.path.name == "FreeImage.h")


def lacks_glm(project: Project, libraries: list[OwnLibrary]) -> bool:
    """Then the machine's is used, which is newer than most courses'."""
    return (any(include.lower().startswith("glm/") for include in project.includes) and
            not any(own.library.name == "GLM" for own in libraries))


class Builder:
    def __init__(self, workspace: Workspace, rubric: Rubric, override: Override) -> None:
        self.workspace, self.rubric, self.keywords, self.override = workspace, rubric, rubric.keywords, override
        self.running, self.root = workspace.running, workspace.copy / override.folder
        self.material_keys = {dialect: keys for scene in rubric.scenes for dialect, keys in scene.material_keys.items()}
        self.problems: list[NeedsPerson] = []
        self.log = ""  # Of each recipe, the first try and the last.
        self.projects: list[Project] = []  # The likeliest first.
        self.given_flags: dict[Path, list[str]] = {}  # What each project's own build passed to the compiler.
        self.lacks_return = False  # The last recipe compiled a function that should return a value and does not.

    def find_projects(self, made_on_mac: Sequence[Path]) -> None:
        """Call it once the work is unpacked, and before `programs`."""
        if not self.root.is_dir() or self.root.resolve() != self.root:
            raise NeedsPerson(f"has no folder {self.override.folder}", "correct `folder` in the overrides file")
        self.projects = likely_projects(self.root, self.keywords.union(*self.material_keys.values()))
        for project in self.projects:
            project.is_from_mac = project.language == "C++" and any(
                path.is_relative_to(project.folder) for path in made_on_mac)

    def programs(self) -> Iterator[Program]:
        """Each is built only when the one before it has drawn nothing."""
        projects, scenes = self.projects, self.rubric.scenes
        unpacked = [step for project in projects[:1]
                    for step in unpack_missing_headers(project, self.workspace.copy, self.running)]
        dialect = self.override.dialect or dialect_of(projects, self.material_keys)
        for program in self.candidates(self.root, projects):
            program.steps[:0] = unpacked
            program.named_scenes = scenes_named_in(text_of(source.path) for project in projects
                                                   for source in project.own_sources)
            if any(dialect in scene.respelled for scene in scenes):
                program.dialect = dialect
                program.steps.append(f"gave it the scenes in the {dialect} dialect, which its loader reads")
            if program.folder != self.workspace.copy:
                program.steps.insert(0, f"took the project in {self.workspace.shown(program.folder)}")
            yield program

    def why_no_program(self) -> NeedsPerson:
        give_commands = "see what was handed in, and give `build` and `run` commands in the overrides file"
        languages = [project.language for project in self.projects[:1] if project.language not in BUILT_LANGUAGES]
        return [*(problem for problem in self.problems if isinstance(problem, KnownCause)), *self.problems,
                *(NeedsPerson(f"has no makefile, and is written in {name}", give_commands) for name in languages),
                NeedsPerson("has no makefile, and no program in C, C++, Python, Java, Rust or Go", give_commands)][0]

    def candidates(self, root: Path, projects: list[Project]) -> Iterator[Program]:
        override = self.override
        if override.build:
            given = Recipe("the given command", override.build, f"built it with `{override.build}`")
            yield from self.built(Project(root), given)
            return
        for project in projects:
            recipes = [*own_recipes(project), recipe_in_own_language(project, self.running.program)]
            if project.language == "C++" or not relevance(project.sources):
                recipes.append(from_sources(project, self.running.program))
            for recipe in filter(None, recipes):
                # Code that strays outside an array may draw right with the student's compiler, and wrong with another.
                if project.is_from_mac and shutil.which("clang++", path=self.workspace.environment.get("PATH")):
                    yield from self.built(project, replace(recipe, uses_clang=True))
                yield from self.built(project, recipe)
            script = likeliest_main(project.sources_in("Python"), project.folder)
            if script and project.language == "Python":
                name = script.path.name
                yield Program(shlex.join([sys.executable, f"./{name}"]), name, script.path.parent,
                              steps=[f"ran {name} with Python"], departures={"build": "it is a Python script"})
        if override.run and not self.problems:
            yield Program("", "", root)

    def built(self, project: Project, recipe: Recipe) -> Iterator[Program]:
        """What a recipe leaves is removed afterwards, so that the next starts clean."""
        for forgives_return in (False, True):
            before = stamps(self.workspace.copy)
            try:
                flags = forgiving_flags(recipe.uses_clang) if forgives_return else []
                program = self.build(project, recipe, flags, before)
            except NeedsPerson as problem:
                self.problems += [problem] * (not recipe.uses_clang)  # GCC's try follows, and tells the cause.
                self.lacks_return = False
            else:
                if forgives_return:
                    program.steps.append("compiled without optimisation, since a function lacks its `return`")
                yield program
            for path in stamps(self.workspace.copy).keys() - before.keys():
                os.unlink(path)
            if not self.lacks_return:
                return

    def run(self, toolchain: Toolchain, script: str, folder: Path) -> Ending:
        ending = self.workspace.run(f"{toolchain.prepare()}\n{script}", folder, self.running.build_seconds,
                                    kept_bytes=READ_LOG_BYTES)
        if ending.machine_failure:
            self.log += excerpt(ending.log)
            raise MachineFailure(f"{ending.machine_failure} during the build")
        return ending

    def toolchain_for(self, project: Project, recipe: Recipe, libraries: list[OwnLibrary]) -> Toolchain:
        """One that is as like the student's as can be told before the build."""
        toolchain = Toolchain(Path(tempfile.mkdtemp(dir=self.workspace.aids)), self.workspace.writable)
        toolchain.flags += ["-include", "stdlib.h"] * calls_plain_abs(project)
        if recipe.uses_clang:
            toolchain.use_clang()
        if recipe.is_fallback:
            toolchain.header_flags += self.given_flags.get(project.folder, [])
            toolchain.header_flags += include_flags(declared_folders(project, self.workspace.copy))
            toolchain.flags += include_flags([project.folder])
        for own in libraries:
            toolchain.prefer(own.name, own.path)
        if lacks_glm(project, libraries):
            toolchain.header_flags.append("-DGLM_FORCE_CTOR_INIT=")
        if has_no_use_for_masks(project):
            toolchain.extend_header("embree3/rtcore.h", IGNORE_RAY_MASKS)
        return toolchain

    def build(self, project: Project, recipe: Recipe, flags: list[str], before: Stamps) -> Program:
        root = self.workspace.copy
        libraries = own_libraries(project, root)
        toolchain = self.toolchain_for(project, recipe, libraries)
        toolchain.flags += flags
        repairs = Repairs(toolchain, root, project.folder)
        steps = [recipe.step] * bool(recipe.step)
        steps += ["compiled with Clang, as the student's Mac did"] * recipe.uses_clang
        steps += ["made Embree ignore ray masks, as Intel's build of it does"] * has_no_use_for_masks(project)
        first = ending = self.run(toolchain, recipe.script, project.folder)
        logs = [first.log]
        if first.status not in (0, None) and recipe.tool == "make" and self.running.retry_flags:
            retry_flags = shlex.join(self.running.retry_flags)
            if (retry := self.run(toolchain, f"{recipe.script} {retry_flags}", project.folder)).status == 0:
                ending = retry
                steps.append(f"built at the second try, with {retry_flags}")
        while ending.status not in (0, None) and len(logs) < MOST_TRIES and (made := repairs.make(ending.log)):
            steps = [step for step in steps if not step.startswith("compiled with -std")] + made
            ending = self.run(toolchain, recipe.script, project.folder)
            logs.append(ending.log)
        steps = list(dict.fromkeys(steps)) + ["made the folders that the build writes to"] * toolchain.has_made_folders
        if not recipe.step:
            self.given_flags.setdefault(project.folder, []).extend(toolchain.given_flags())

        self.lacks_return = any("-Wreturn-type" in log for log in logs)
        self.log += f"$ {recipe.tool}, in {self.workspace.shown(project.folder)}\n{excerpt(first.log)}"
        if ending is not first:
            self.log += f"$ {recipe.tool}, after the grader {'; '.join(steps)}\n{excerpt(ending.log)}"
        error = (repairs.first_error or first_error(ending.log)).replace(f"{self.workspace.copy}/", "")
        # A makefile may go on to run the program, and fail there.
        path = self.find_program(project.folder, before) if ending.status == 0 or not error else None
        if path is None and not (ending.status == 0 and self.override.run):
            if ending.status == 0:
                raise NeedsPerson(f"{recipe.tool} left no program", GIVE_BUILD)
            raise why_build_failed(project, root, ending.log, error, f"{recipe.tool} {ending.describe()}",
                                   repairs.missing)
        if not repairs.gave_up_headers:
            steps += self.library_steps(project, libraries)
        program = self.program_at(path, project.folder, steps)
        program.doubts += ["the grader compiled its sources, without a build of the student's"] * recipe.is_fallback
        if project.is_from_mac and not recipe.uses_clang:
            program.doubts.append("the student built it with a Mac's Clang, and the grader with GCC")
        if has_apple_channel_order(project):
            program.doubted_mistakes["red-blue-swapped"] = "its FreeImage.h orders red and blue otherwise on a Mac"
        if repairs.gave_up_headers or lacks_glm(project, libraries) and self.had_own_glm(project):
            program.doubts.append("it was built with this machine's version of a library, and not the student's")
        return program

    def library_steps(self, project: Project, libraries: list[OwnLibrary]) -> list[str]:
        """A library that the work's own build finds is not worth a word."""
        given = self.given_flags.get(project.folder, [])
        steps = [f"took its own {own.library.name}, from {self.workspace.shown(own.path)}" for own in libraries
                 if not any(flag.endswith(str(own.path.parent)) for flag in given)]
        return steps + ["made GLM start matrices as the identity and vectors as zero, as it did before 0.9.9"
                        ] * lacks_glm(project, libraries)

    def had_own_glm(self, project: Project) -> bool:
        """Whether the work shows that its author had a copy, such as glm-0.9.7.1."""
        return (any(re.search(r"(?i)glm[-.]\d", text_of(path)) for path in project.build_files) or
                any("glm" in folder.name.lower() for folder in empty_submodules(self.workspace.copy)))

    def program_at(self, path: "Path | None", folder: Path, steps: list[str]) -> Program:
        program = Program("", "", folder, steps=steps)
        if any(not step.startswith(UNAIDED) for step in steps):
            program.departures["build"] = "it did not build as it was handed in"
        if path:
            program.command, program.name = shlex.quote(f"./{os.path.relpath(path, folder)}"), path.name
            program.opens_window = WINDOW_LIBRARIES.search(start_of(path, PROGRAM_BYTES)) is not None
            if path.name != self.running.program:
                program.departures["program-name"] = f"the program is named {path.name}, not {self.running.program}"
        return program

    def find_program(self, folder: Path, before: Stamps) -> "Path | None":
        """The one with the rubric's name, else the new one that has most of the scenes' keywords."""
        def is_program(path: Path) -> bool:
            return (os.access(path, os.X_OK) and start_of(path, 4).startswith((*PROGRAM_MAGICS, b"#!")) and
                    not matches(path.name, (*LIBRARIES, "*.o")) and "CMakeFiles" not in path.parts)

        def rank(path: Path) -> tuple[bool, int, bool, int, Path]:
            contents = start_of(path, PROGRAM_BYTES).lower()
            return (path.name != self.running.program, -sum(word.encode() in contents for word in self.keywords),
                    "test" in path.name.lower(), len(path.parts), path)

        named = [path for path, _ in files_in(folder) if path.name == self.running.program]
        programs = [path for path in named + written_since(before, self.workspace.copy) if is_program(path)]
        return min(programs, key=rank) if programs else None
