"""The command behind `make check-promises`. It exits with 1 if a promise is broken."""
import argparse
import sys
from pathlib import Path

from .commands import check_commands
from .corrections import CORRECTIONS
from .make import check_make
from .scenes import check_scenes
from .versions import Version


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(prog="promises", description=__doc__)
    for name in ("build", "program", "released-tree", "released-program", "first-tree"):
        parser.add_argument(f"--{name}", type=absolute, required=True)
    parser.add_argument("--only", choices=("scenes", "commands", "make"))
    parser.add_argument("more_scenes", type=absolute, nargs="*", help="folders of scenes to compare too")
    arguments = parser.parse_args()
    released = Version(arguments.released_tree, arguments.released_program)
    present = Version(Path.cwd(), arguments.program)

    parts = {"scenes": check_scenes(released, present, arguments.first_tree, arguments.more_scenes),
             "commands": check_commands(released, present),
             "make": check_make(released, present, arguments.first_tree, arguments.build)}
    is_broken, unseen = False, set(CORRECTIONS)
    for part in [arguments.only] if arguments.only else parts:
        kept = broken = 0
        for name, problem in parts[part]:
            unseen.discard(name)
            if problem:
                print(f"BROKEN {name}: {problem}", flush=True)
            elif name in CORRECTIONS:
                print(f"corrected {name}: {CORRECTIONS[name].reason}")
            kept, broken = kept + (not problem), broken + bool(problem)
        print(f"{part}: {kept} promises kept, {broken} broken", flush=True)
        is_broken |= broken > 0 or kept == 0
    if unseen and not arguments.only:
        print("BROKEN corrections that name nothing that was checked:", ", ".join(sorted(unseen)))
        return 1
    return int(is_broken)


sys.exit(main())
