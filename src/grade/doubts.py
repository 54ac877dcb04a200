"""The reasons for a person to check a score. None of them changes it."""
from collections.abc import Collection

from .results import Result
from .running.program import Program

MANY_BLOCKED_STEPS = 4
MUCH_OF_THE_POINTS = 0.1  # Fewer steps are flagged too, if their rows lose this share of all the points.


def doubts_about(result: Result, program: Program, renderers: Collection[str]) -> list[str]:
    """`renderers` are those that the program tried to call. A build that earned every point needs no excuse."""
    doubts = [f"it tries to call another renderer ({', '.join(sorted(renderers))})"] * bool(renderers)
    if not result.needs_person and any(row.is_lost for row in result.rows):
        doubts += program.doubts
        doubts += [doubt for mistake, doubt in program.doubted_mistakes.items()
                   if any(mistake in row.mistakes for row in result.rows)]
        count = len(result.blocked)
        lost = sum(row.row.points - row.points for row in result.rows if row.blocked)
        if count >= MANY_BLOCKED_STEPS or count > 0 and lost >= MUCH_OF_THE_POINTS * result.possible:
            steps, them = ("1 step", "it") if count == 1 else (f"{count} steps", "them")
            doubts.append(f"{steps} earned nothing only because an earlier fault hides {them}")
    return doubts
