"""What `raytracer facts` says of a scene file."""
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .raytracer import Raytracer, answer_of, messages_of

Size = tuple[int, int]

SCENE_SUFFIXES = (".scd", ".test", ".json", ".xml")
DIALECTS = ("cs184", "cs148")  # SCD has two, and a student's loader reads only that of their own course.


@dataclass(frozen=True)
class Scene:
    """A stored grade has a digest of its rubric's repr, so the fields that only follow from the file stay out of it."""
    path: Path
    keywords: frozenset[str]  # These are in lower case. The source of a program that reads the scene has most of them.
    output: str  # The picture that a .test scene names, or "".
    size: "Size | None"  # The size that a .test scene asks for.
    is_sampled: bool  # A right picture has noise.
    assets: tuple[Path, ...]  # The meshes and textures that it names, relative to its folder.
    errors: str = field(default="", repr=False)  # Why `raytracer` cannot draw it, or "".
    # These two are by dialect, for SCD. There is a text only for a dialect in which the scene is spelled differently.
    material_keys: Mapping[str, list[str]] = field(default_factory=dict, repr=False, compare=False)
    respelled: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)
    text: "bytes | None" = field(default=None, repr=False)  # A probe has no file, and its `path` is only a name.

    @property
    def kind(self) -> str:
        """One of SCENE_SUFFIXES, as a rule."""
        return self.path.suffix.lower()

    def contents(self, dialect: str = "") -> bytes:
        """As a loader of that dialect reads it."""
        return self.respelled.get(dialect) or self.text or self.path.read_bytes()


def scene_from_facts(path: Path, facts: dict[str, Any], texts: Mapping[str, bytes]) -> Scene:
    """`texts` has an SCD scene in each dialect."""
    files = {Path(os.path.normpath(path.parent / name)) for name in facts["files"]} - {path}
    assets = sorted(file.relative_to(path.parent) for file in files if file.is_relative_to(path.parent))
    respelled = {dialect: text for dialect, text in texts.items() if text != texts[facts["dialect"]]}
    # Only the .test courses ask a program to take its picture's name and size from the scene.
    is_test = path.suffix.lower() == ".test"
    return Scene(path, frozenset(facts["keywords"]), Path(facts["output"] or "").name if is_test else "",
                 (facts["size"][0], facts["size"][1]) if is_test and facts["size"] else None, facts["has_noise"],
                 tuple(assets), material_keys=facts["material_keys"] or {}, respelled=respelled)


def read_scene(raytracer: Raytracer, path: Path) -> Scene:
    def ask(*options: str) -> "subprocess.CompletedProcess[bytes]":
        return raytracer.run("facts", *options, "--", path.name, folder=path.parent)

    facts = answer_of(done := ask())
    texts = {dialect: ask("--in-dialect", dialect).stdout for dialect in DIALECTS if facts["dialect"]}
    return replace(scene_from_facts(path, facts, texts), errors="" if facts["can_render"] else messages_of(done))
