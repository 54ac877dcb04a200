"""Builds Java, Rust and Go with their usual tools, which are told to download nothing."""
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path

from ..files import files_in
from .projects import Project, Source, text_of
from .recipes import BUILD_FOLDER, Recipe, likeliest_main

NO_BUILD_FILE = "compiled the sources with {}, starting from {}"
# The JVM would otherwise start threads for each core, and size its heap by the machine.
JAVA_OPTIONS = "-XX:+UseSerialGC -Xmx2g -Djava.awt.headless=true"


def relative(source: Source, project: Project) -> str:
    return shlex.quote(f"./{source.path.relative_to(project.folder)}")


def is_test(source: Source, folder: Path) -> bool:
    """Or a backup. Only the top folders count, since those below them are Java's packages."""
    *folders, _ = source.path.relative_to(folder).parts
    return (any(re.fullmatch(r"(?i)(unit)?tests?|old|backup", name) for name in folders[:2]) or
            "org.junit" in text_of(source.path))


def java_recipe(project: Project, main: Source, program: str) -> Recipe:
    """Maven and Gradle download their own plug-ins, so javac stands in for them. The program is a script."""
    sources = [source for source in project.sources_in("Java") if source.path.name != "module-info.java" and
               (source is main or not is_test(source, project.folder))]
    jars = [str(path) for path, _ in files_in(project.folder) if path.suffix == ".jar"]
    classes = project.folder / BUILD_FOLDER
    class_path = shlex.quote(os.pathsep.join([str(classes), *jars]))
    package = re.search(r"(?m)^\s*package\s+([\w.]+)\s*;", text_of(main.path))
    main_class = shlex.quote(f"{package[1]}.{main.path.stem}" if package else main.path.stem)
    launcher = f'#!/bin/sh\nexec java {JAVA_OPTIONS} -cp {class_path} {main_class} "$@"'
    target = shlex.quote(f"{BUILD_FOLDER}/{program}")
    return Recipe("javac", f"javac -encoding UTF-8 -proc:none -nowarn -cp {class_path} -d {BUILD_FOLDER} "
                           f"{' '.join(relative(source, project) for source in sources)} && "
                           f"printf '%s\\n' {shlex.quote(launcher)} > {target} && chmod +x {target}",
                  NO_BUILD_FILE.format("javac", main.path.name))


def rust_recipe(project: Project, main: Source, program: str) -> Recipe:
    """A lock file only pins downloads, and an older Cargo refuses that of a newer."""
    if "Cargo.toml" in project.manifests:
        return Recipe("cargo", f"rm -f Cargo.lock && cargo build --release --offline --target-dir {BUILD_FOLDER}",
                      "built it with Cargo")
    return Recipe("rustc", f"mkdir -p {BUILD_FOLDER} && rustc -O --edition 2021 --crate-name program "
                           f"{relative(main, project)} -o {BUILD_FOLDER}/{shlex.quote(program)}",
                  NO_BUILD_FILE.format("rustc", main.path.name))


def go_recipe(project: Project, main: Source, program: str) -> Recipe:
    """An older Go would build for 1.22 without a word, although each turn of a loop has its own variables there."""
    has_module = "go.mod" in project.manifests
    package = shlex.quote(f"./{main.path.parent.relative_to(project.folder)}")
    lines = [f"export GOPROXY=off GOTOOLCHAIN=local GO111MODULE={'on' if has_module else 'off'}"]
    wanted = re.search(r"(?m)^go 1\.(\d+)", text_of(project.folder / "go.mod"))
    if wanted and int(wanted[1]) >= 22:
        lines.append(f"go version | grep -E 'go1\\.(1?[0-9]|2[01])\\b' && "
                     f"echo 'error: go.mod requires go 1.{wanted[1]}' && exit 1")
    lines.append(f"go build -o {BUILD_FOLDER}/{shlex.quote(program)} {package}")
    return Recipe("go", "\n".join(lines),
                  "built it with Go" if has_module else NO_BUILD_FILE.format("Go", main.path.name))


RECIPES: dict[str, Callable[[Project, Source, str], Recipe]] = {
    "Java": java_recipe, "Rust": rust_recipe, "Go": go_recipe}


def recipe_in_own_language(project: Project, program: str) -> "Recipe | None":
    """None for C, C++ and Python, and for a project with no main function."""
    main = likeliest_main(project.sources_in(project.language), project.folder)
    return RECIPES[project.language](project, main, program) if main and project.language in RECIPES else None
