// The glass that a ray is inside. Glass may lie in other glass, so that is a list, and each list gets a number.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "scd/world.h"

namespace rt {

/// Whether `glass` is a body that light travels through. The assignment's glass is only a surface that bends rays.
inline bool is_body(const Glass& glass) { return glass.has_fresnel || !glass.absorption.isZero(0); }

/// No substance has an index under 1, so such a one is already relative to what surrounds it, as a bubble's 1 / 1.5 is.
inline bool has_relative_index(const Glass& glass) { return glass.refraction_index < 1; }

/// A surface of glass, as a ray crosses it.
struct GlassFace {
    MaterialId material;
    bool is_exit;
};

/// The way of a ray across one boundary.
struct Passage {
    std::int32_t before, after;  ///< The media on its two sides.
    float ratio;                 ///< The index of refraction before it, over the index after it.
    bool is_seam;                ///< The same glass lies on both sides, so there is no surface to see.
};

/// One thread's numbers for media. They differ from thread to thread, but what they stand for does not.
class Media {
public:
    static constexpr std::int32_t air = -1;

    explicit Media(const World& world);
    ~Media();

    /// The medium of a ray in `medium` after it has entered, or left, the glass of `material`.
    std::int32_t entered(std::int32_t medium, MaterialId material);
    std::int32_t left(std::int32_t medium, MaterialId material);

    Passage cross(std::int32_t medium, GlassFace face);

    /// Across the face that was `hit` and an `other` that lies against it. If the ray enters both, the one that
    /// `is_inner` is the hit, or else the other.
    Passage cross(std::int32_t medium, GlassFace hit, GlassFace other, bool is_inner);

    /// The innermost glass. `medium` is not air.
    const Glass& glass_of(std::int32_t medium) const;

    /// The index of `medium` as a ray that came from air has met it: the product of its refractions.
    float index_from_air(std::int32_t medium) const;

    /// Keeps the table small. No ray may hold a number.
    void tidy();

private:
    struct Layer {
        MaterialId material;
        std::int32_t around;
    };
    Layer layer_of(std::int32_t medium) const;

    /// The index of refraction on the outer side of `glass`, which lies in `medium`.
    float index_around(const Glass& glass, std::int32_t medium) const;

    const World& world_;
    std::vector<Layer> nested_;  ///< Glass in air has its material's number, and these come after those.
    std::map<std::pair<std::int32_t, MaterialId>, std::int32_t> numbers_;
};

}  // namespace rt
