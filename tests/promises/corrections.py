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
    new_warning: str = ""  # The text of the one warning that a model may gain.


FOUR_RULES = "(foldbounces 0) (backmirrors 0) (nestmedia 0) (smoothshadows 0)"
HALF_TEXEL = Correction("a bilinear texture was half a texel off", "(texelorigin corner)")
SIMPLE_GLASS, SIMPLE_LAMPS = "(simpleglass 1)", "(simplelamps 1)"
PLAIN_IMAGES = "(plainimages 1)"
WASHED_OUT = Correction("a texture was half a texel off and was not decoded from sRGB",
                        HALF_TEXEL.restored_by + PLAIN_IMAGES)
TEXEL_AND_SKY = Correction(WASHED_OUT.reason + ", and a sky gave a plain material pi times its light",
                           WASHED_OUT.restored_by + SIMPLE_LAMPS)
BOTH = "it has a ray offset, textures, glass and a sky"

CORRECTIONS = {
    "1 diagnose doubtful.scd other.bmp --json": Correction(
        "diagnose suspected stages that the picture did not single out", json_places=(".suspects", ".account")),
    "1 diagnose owl.scd unshadowed.bmp --json": Correction(
        "diagnose called a stage right that one kind of light never showed", json_places=(".account",)),
    "corrected/ray_offset.scd": Correction("a ray offset switched four other rules off", FOUR_RULES),
    "corrected/glass_boundaries.scd": Correction(
        "glass missed faces that touch, negative radii, the scaling of radiance and its facets", SIMPLE_GLASS),
    "corrected/glass_rim.scd": Correction("a smooth glass mesh trapped rays", SIMPLE_GLASS),
    "corrected/direct_lamp.scd": Correction("a lamp gave pi times its light, from its cut-outs too", SIMPLE_LAMPS),
    "corrected/model_lamp.scd": Correction("a model's lamp shone from its back", "(twosidedke 1)"),
    "corrected/smoothing_groups.scd": Correction("smoothing groups were not read", "(plainmeshes 1)"),
    "corrected/photograph.scd": Correction("an image was not decoded from sRGB, and lost its alpha", PLAIN_IMAGES),
    "ply/text.ply": Correction("edges were skipped without a word", new_warning="edges are not drawn"),
    "examples/bump.scd": WASHED_OUT,
    "examples/textures.scd": HALF_TEXEL,
    **{f"examples/{name}.scd": TEXEL_AND_SKY for name in ("materials", "shapes", "still_life")},
    "scd/everything.scd": Correction(BOTH, FOUR_RULES + TEXEL_AND_SKY.restored_by + SIMPLE_GLASS),

    "0 materials.scd a.bmp --size 48 --samples 1 --depth 1": Correction(TEXEL_AND_SKY.reason),
    "0 atelier.scd a.bmp --size 32 --integrator direct --samples 4": Correction(
        "lamps and skies gave a plain material pi times their light"),
    "0 scd/everything.scd": Correction(BOTH),
    "0 scd/everything.scd a.bmp --camera wide --backface flip": Correction(BOTH),
    "0 obj/house.obj a.bmp --size 32": Correction("a model's own scene had no gamma, and burnt out under paths"),
    "0 white_room.scd a.bmp --size 32 --integrator path": Correction(
        "--integrator path made flat colours glow and changed the exposure, and (integrator path) did not"),
}
