"""The reasons for a person to check a score. None of them changes it."""
from collections.abc import Collection

from .results import Result
from .running.program import Program

MANY_BLOCKED_STEPS = 4


def doubts_about(result: Result, program: Program, renderers: Collection[str]) -> list[str]:
    """`renderers` are those that the program tried to call. A build that earned every point needs no excuse."""
    doubts = [f"it tries to call another renderer ({', '.join(sorted(renderers))})"] * bool(renderers)
    if not result.needs_person and any(row.is_lost for row in result.rows):
        doubts += program.doubts
        if len(result.blocked) >= MANY_BLOCKED_STEPS:
            doubts.append(f"{len(result.blocked)} steps earned nothing only because an earlier fault hides them")
    return doubts
