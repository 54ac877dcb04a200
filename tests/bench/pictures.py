"""A rough comparison of our picture with a peer's, so that a peer that drew nothing is noticed."""

import statistics
from pathlib import Path

GRID = 48


def grid_levels(path: Path, size: int) -> list[int]:
    """The levels at a grid of places in a square BMP or binary PPM, from the top left."""
    is_bmp = path.suffix == ".bmp"
    row_bytes = (3 * size + 3) // 4 * 4 if is_bmp else 3 * size
    first = path.stat().st_size - row_bytes * size
    places = [(2 * step + 1) * size // (2 * GRID) for step in range(GRID)]
    levels: list[int] = []
    with path.open("rb") as file:
        for y in places:
            for x in places:
                file.seek(first + row_bytes * (size - 1 - y if is_bmp else y) + 3 * x)
                levels += file.read(3)[::-1 if is_bmp else 1]
    return levels


def mean_difference(ours: Path, our_size: int, theirs: Path, their_size: int) -> float:
    """In levels out of 255."""
    return statistics.fmean(abs(a - b) for a, b in zip(grid_levels(ours, our_size), grid_levels(theirs, their_size)))
