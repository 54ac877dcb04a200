"""seed.txt: the seed of a class's probes, where neither the rubric nor the command line gives one."""
from pathlib import Path

from .. import CannotGrade
from ..ladder import MOST_SEED, new_seed
from .safe_files import locked, write_whole


def seed_of_results(folder: Path, is_class: bool) -> int:
    """A class draws one, and every later run on its folder uses it. Until then, the probes are those of `coach`."""
    path = folder / "seed.txt"
    if is_class:
        with locked(folder):
            if not path.exists():
                write_whole(path, f"{new_seed()}\n")
    text = path.read_bytes().strip() if path.exists() else b"0"
    if not text.isdigit() or len(text) > 10 or int(text) > MOST_SEED:
        raise CannotGrade(f"{path} is damaged. Remove it and grade the class again")
    return int(text)
