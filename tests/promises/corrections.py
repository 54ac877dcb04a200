"""Results of the release that were wrong. Putting one right breaks no promise, but it has to be listed here.

A key is a scene, with its folder, or a line of commands.txt. The scenes in corrected/ were written to show a fault.
The others are the release's own, and happen to have one.
"""
from dataclasses import dataclass
from pathlib import Path

CORRECTED_SCENES = Path(__file__).resolve().parent / "corrected"
NOT_CORRECTED = "it is listed as corrected, but its result is the same"


@dataclass(frozen=True)
class Correction:
    reason: str
    restored_by: str = ""  # Properties of `Settings` with which the scene must give the released picture again.
    share_kept: float = 0  # The percentage of pixels that the fault does not reach, and that must still agree.
    json_places: tuple[str, ...] = ()  # If there are any, the rest of a command's JSON must still agree.


FOUR_RULES = "(foldbounces 0) (backmirrors 0) (nestmedia 0) (smoothshadows 0)"
HALF_TEXEL = Correction("a bilinear texture was half a texel off", "(texelorigin corner)")
BOTH = "it has both a ray offset and textures"

CORRECTIONS = {
    "corrected/ray_offset.scd": Correction("a ray offset switched four other rules off", FOUR_RULES),
    **{f"examples/{name}.scd": HALF_TEXEL for name in ("bump", "materials", "shapes", "still_life", "textures")},
    "scd/everything.scd": Correction(BOTH, FOUR_RULES + HALF_TEXEL.restored_by),

    "0 materials.scd a.bmp --size 48 --samples 1 --depth 1": Correction(HALF_TEXEL.reason, share_kept=95),
    "0 scd/everything.scd": Correction(BOTH),
    "0 scd/everything.scd a.bmp --camera wide --backface flip": Correction(BOTH),
    "0 white_room.scd a.bmp --size 32 --integrator path": Correction(
        "--integrator path made flat colours glow and changed the exposure, and (integrator path) did not"),
}
