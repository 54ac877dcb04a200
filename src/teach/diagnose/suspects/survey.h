// A sample of a picture's pixels, each beside every term that the renderer adds up for it.
//
// Colours here are linear levels: 255 is white, and ours are not clamped. Terms include the weight of their ray, so
// a pixel is the plain sum of its hits' terms, however often their rays have bounced.
#pragma once

#include <vector>

#include "src/render/render.h"

namespace rt {

/// What one light does at one hit.
struct LightTerms {
    std::size_t light = 0;                                               ///< An index into `World::lights`.
    Color diffuse = Color::Zero(), highlight = Color::Zero();            ///< The terms without any shadow.
    Color full_diffuse = Color::Zero(), full_highlight = Color::Zero();  ///< The terms at N.L = 1 and R.V = 1.
    float visibility = 0;  ///< This is 1 for a light behind the surface, to which no ray is cast.
    float cosine = 0, falloff = 1, distance = 0;
    float lobe = 0;         ///< R.V or N.H, raised to the material's exponent.
    float axis_cosine = 1;  ///< The cosine of the angle off a spot light's axis.

    Color both() const { return diffuse + highlight; }
    Color shown() const { return visibility * both(); }
    Color hidden() const { return (1 - visibility) * both(); }
};

struct HitTerms {
    RayTrace::Kind kind = RayTrace::Kind::camera;
    int depth = 0;
    ShapeId shape = no_shape;
    MaterialId material = 0;
    Color weight = Color::Ones(), ambient = Color::Zero();
    bool is_textured = false;
    std::vector<LightTerms> lights;

    Color total() const;
};

struct TracedPixel {
    int x = 0, y = 0;
    bool is_wrong = false;
    Color theirs = Color::Zero(), ours = Color::Zero();
    Color noise = Color::Ones();  ///< A right program may differ from ours by three times this many levels.

    std::vector<HitTerms> hits;            ///< The hits of the pixel's central ray and its bounces, depth first.
    std::vector<HitTerms> extra_hits;      ///< The hits of a few more bounces than the scene asks for.
    Color bounce_weight = Color::Zero();   ///< The total weight of the rays that leave the first hit.
    Color escaped_weight = Color::Zero();  ///< The total weight of the bounces that hit nothing.

    Color bounced() const;  ///< Returns the light that does not come from the first hit itself.

    /// Returns true if a program that computes `predicted` could store `theirs`.
    bool fits(const Color& predicted) const;
};

/// Numbers the commonest ids from 0, and gives all others the next number.
class Ranking {
public:
    Ranking() = default;
    Ranking(const std::vector<std::size_t>& occurrences, std::size_t most);

    int operator[](std::size_t id) const;
    const std::vector<std::size_t>& ids() const { return ids_; }

private:
    std::vector<std::size_t> ids_;
};

struct Survey {
    static constexpr int ranked_lights = 4, ranked_materials = 11;

    int height = 0;                   ///< That of the picture.
    std::vector<TracedPixel> pixels;  ///< Up to a thousand wrong pixels, and as many others.
    Ranking lights, materials;
};

/// `is_wrong` has an entry for each pixel of `picture`. `accel` is the tree of `world`, which is changed and then
/// restored.
Survey take_survey(World& world, const SceneAccel& accel, const RenderOptions& options, const Bitmap& picture,
                   const std::vector<bool>& is_wrong);

/// Picks about `wanted` of `items`, spread over all of them. It picks the same ones each time.
std::vector<std::size_t> thin_out(const std::vector<std::size_t>& items, std::size_t wanted);

}  // namespace rt
