// Rules that exist only to match one course's program. Importers set them, and no rule implies another.
#pragma once

namespace rt {

/// The point of a texel at which a bilinear lookup gives just its colour.
enum class TexelOrigin { corner, center };

struct Compatibility {
    /// METU starts shadow rays and bounces this far along the shading normal.
    double ray_offset = 0;

    /// A bent normal or a rough surface can send a bounce through the true surface, and it is then folded back.
    /// METU's is not, which shows as a dark fringe.
    bool folds_bounces = true;

    /// METU starts the mirror ray of an opaque surface in front of it, even if it is seen from behind.
    bool mirrors_from_behind = true;

    /// METU's bounces are black if they hit nothing.
    bool bounces_see_background = true;

    /// In METU's program a ray that leaves glass is in air, and every index of refraction is relative to air.
    bool nests_media = true;

    /// A smooth mesh's shadow rays start on the curved surface that its normals stand for. Those of METU, CS636 and
    /// CSE 167 start on the flat triangle, which gives its own shadow a blocky edge.
    bool smooths_shadows = true;

    /// METU puts a texel's colour at its top left corner, and does not blend across the image's edge. It also looks up
    /// a backdrop at each pixel's corner.
    TexelOrigin texel_origin = TexelOrigin::center;

    /// METU's glass is one smooth surface at a time. It misses a face that touches it, keeps a ray that its shading
    /// normals trap, does not scale radiance by the indices, has no facets, and takes a negative radius as positive.
    bool simple_glass = false;

    /// Under `whitted`, `direct` and `analytic`, METU and CSE 168 shade a point of a lamp or a sky as a point light. On
    /// a material that is not normalised that is pi times as bright. They choose the point without regard to the BRDF,
    /// the sky's brightness or the lamp's cut-outs, and Lambert's formula does not stop at the horizon.
    bool simple_lamps = false;

    /// An MTL material with `Ke` shines from the back of its faces too.
    bool two_sided_ke = false;

    /// METU takes an image as levels of red, green and blue: with no alpha, no more than 8 bits, and no sRGB curve. The
    /// colours of vertices are then taken as they are stored too.
    bool plain_images = false;

    /// Version 2 of SCD did not read an OBJ file's smoothing groups, the colours of faces, or any colour in SMF.
    bool plain_meshes = false;

    /// The rules that a course applies to some materials only.
    struct OfMaterial {
        bool opaque_shadow = false;  ///< METU's glass casts a full shadow.
        bool lit_inside = true;      ///< METU's glass gets no ambient or direct light on its inner side.
    };
};

}  // namespace rt
