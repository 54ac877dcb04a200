"""Measures the renderer, beside POV-Ray and OSPRay where they are installed, and prints each figure by its target."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import corner_section
import own_sections
import path_section
import peer_sections
from contest import Bench
from measure import Failure

SECTIONS: dict[str, Callable[[Bench], None]] = {section.__name__: section for section in (
    peer_sections.spheres, peer_sections.meshes, peer_sections.mirrors, peer_sections.incoherent,
    path_section.paths, corner_section.corners,
    own_sections.threads, own_sections.parsing, own_sections.startup, own_sections.memory, own_sections.models,
    own_sections.diagnosis, own_sections.weekend, own_sections.coach, own_sections.textures, own_sections.animation)}


def section_names(text: str) -> list[str]:
    names = text.split(",")
    if not set(names) <= SECTIONS.keys():
        raise argparse.ArgumentTypeError("the sections are " + ", ".join(SECTIONS))
    return names


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parse_options() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("scenes", nargs="*", type=absolute, help="scenes to time against the peers, in place of the sections")
    add("--only", type=section_names, metavar="A,B", help="some of: " + ", ".join(SECTIONS))
    add("--runs", type=positive, default=5, help="runs of each program, of which the median counts (default 5)")
    add("--size", type=positive, default=1024, help="pixels a side; the targets are for the default, 1024")
    add("--threads", type=positive, default=cores, help="for every renderer (default: all cores)")
    add("--ours", action="store_true", help="leave out the peers")
    add("--program", type=absolute, default="raytracer", help="the renderer")
    add("--against", type=absolute, metavar="PROGRAM", help="another build of it, which takes a turn at every job")
    add("--folder", type=absolute, default="build/bench", help="for the peers' drivers, generated scenes and pictures")
    add("--corpus", type=absolute, default="../shared/corpus", help="the course scenes, which are used if present")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    bench = Bench(options.program, options.folder, options.corpus, options.size, options.threads, options.runs,
                  options.ours, options.against)
    bench.folder.mkdir(parents=True, exist_ok=True)
    print(f"{bench.size}×{bench.size}, 4 samples, {bench.threads} threads, medians of {bench.runs}.")
    print("Ours and POV-Ray are whole processes; OSPRay is its build and render alone.")
    print(f"Pictures are in {os.path.relpath(bench.folder)}. Look at a peer's before trusting its time.")
    if not bench.ours_only and not bench.has_povray():
        print("POV-Ray is missing: install the package povray.")
    if not bench.ours_only and not bench.has_ospray():
        print("OSPRay is missing: install micromamba, or give its folder as OSPRAY_PREFIX.")
    if not bench.corpus.is_dir():
        print("The course scenes are missing, so the sets are smaller: give their folder as CORPUS.")
    start = time.monotonic()
    try:
        if options.scenes:
            peer_sections.race(bench, "Scenes", options.scenes)
        for name in options.only or ([] if options.scenes else SECTIONS):
            bench.section = name
            SECTIONS[name](bench)
    except Failure as failure:
        sys.exit(str(failure))
    finally:
        bench.changes.show()
        bench.targets.show()
        print(f"\nThe benchmark took {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    main()
