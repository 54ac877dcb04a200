"""Running the present makefile for real, without touching the checkout."""
import os
from pathlib import Path

from .versions import Finished, Version, failure_of, run

MAKE = os.environ.get("MAKE", "make")


class Workshop:
    """Runs make in the present tree, with the objects that it has built. All that is written goes to `scratch`."""

    def __init__(self, present: Version, build: Path, scratch: Path) -> None:
        self.tree, self.build, self.program = present.tree, scratch / "build", scratch / "raytracer"
        self.build.mkdir()
        (self.build / "objects").symlink_to(build / "objects")

    def run(self, *arguments: str) -> Finished:
        return run([MAKE, f"BUILD={self.build}", f"PROGRAM={self.program}", *arguments], self.tree)

    def make(self, *arguments: str) -> str:
        return failure_of(self.run(*arguments))


def lacking(*paths: Path) -> str:
    return ", ".join(f"{path} is missing" for path in paths if not path.is_file())
