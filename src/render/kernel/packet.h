// Rays travel in packets of 64. A packet is held as a few parts, each with one ray per lane, and every step of the
// kernel is a loop over the parts that still have work.
//
// No ray's result ever depends on the other rays of its packet. That is why threads and crops change no byte.
#pragma once

#include <array>
#include <variant>

#include "framework/math/lanes/vectors.h"

namespace rt::RT_ISA {

inline constexpr int packet_size = 64;
inline constexpr int part_count = packet_size / lane_count;

/// One bit per ray of a packet.
using RayMask = std::uint64_t;

template <class T>
using PerPart = std::array<T, part_count>;

RT_INLINE LaneMask lanes_of(RayMask rays, int part) {
    return static_cast<LaneMask>(rays >> (part * lane_count)) & all_lanes;
}
RT_INLINE RayMask rays_of(LaneMask lanes, int part) { return RayMask{lanes} << (part * lane_count); }

/// The parts in which a mask has any rays, for a range-based loop.
struct ActiveParts {
    struct Part {
        int index;
        LaneMask lanes;
    };
    RayMask rest;

    RT_INLINE int index() const { return static_cast<int>(static_cast<unsigned>(std::countr_zero(rest)) / lane_count); }
    RT_INLINE ActiveParts begin() const { return *this; }
    RT_INLINE RayMask end() const { return 0; }
    RT_INLINE bool operator!=(RayMask none) const { return rest != none; }
    RT_INLINE Part operator*() const { return {index(), lanes_of(rest, index())}; }
    RT_INLINE void operator++() { rest &= ~rays_of(all_lanes, index()); }
};

RT_INLINE ActiveParts parts_of(RayMask rays) { return {rays}; }

/// The rays of a packet that have one value.
struct Distinct {
    std::uint32_t value;
    RayMask rays;
};

/// The value of the first of `rays`, and all of them that share it. `values_of(part)` gives `Ints`.
template <class ValuesOf>
RT_INLINE Distinct first_distinct(RayMask rays, ValuesOf values_of) {
    const auto first = static_cast<unsigned>(std::countr_zero(rays));
    const std::int32_t value = values_of(static_cast<int>(first / lane_count))[static_cast<int>(first % lane_count)];
    RayMask same = 0;
    for (const auto [part, lanes] : parts_of(rays)) same |= rays_of(equal(values_of(part), value), part);
    return {static_cast<std::uint32_t>(value), rays & same};
}

/// Calls `visit(value, rays)` once for each value that `rays` have.
template <class ValuesOf, class Visit>
RT_INLINE void for_each_group(RayMask rays, ValuesOf values_of, Visit visit) {
    while (rays != 0) {
        const Distinct group = first_distinct(rays, values_of);
        visit(group.value, group.rays);
        rays &= ~group.rays;
    }
}

/// Some rays of a packet, divided by their values.
class Groups {
public:
    RT_INLINE const Distinct* begin() const { return list_; }
    RT_INLINE const Distinct* end() const { return list_ + size_; }
    RT_INLINE void clear() { size_ = 0; }

    /// For a value that is known to be new.
    RT_INLINE void append(const Distinct& group) { list_[size_++] = group; }

    RT_INLINE void merge(const Distinct& group) {
        int place = 0;
        while (place < size_ && list_[place].value != group.value) ++place;
        if (place == size_) return append(group);
        list_[place].rays |= group.rays;
    }

private:
    Distinct list_[packet_size];
    int size_;
};

/// The points origin + t direction, for start < t < end. A direction need not be unit, so t means the same in every
/// space into which a ray is transformed.
struct Rays {
    DoubleVec origin, direction;
    Doubles start, end;
    Floats time;      ///< From 0 to 1 while the shutter is open. Set only if something moves.
    Ints left_shape;  ///< The convex shape that the ray leaves outward and so cannot hit again, or `none`.
};

using Packet = PerPart<Rays>;

/// In `Ints`, the absence of a shape or material.
inline constexpr std::int32_t none = -1;

/// What rays hit. The distance is their `end`.
struct Hits {
    Ints shape, triangle;
    Floats second_share, third_share;  ///< Barycentric weights of a triangle's second and third corner.
};

/// Returns `visit(kind)` for what a variant holds. Unlike `std::visit`, it is inlined by every compiler.
template <std::size_t Index = 0, class Variant, class Visit>
RT_INLINE auto visit_kind(const Variant& variant, Visit visit) {
    if constexpr (Index + 1 < std::variant_size_v<Variant>) {
        if (variant.index() != Index) return visit_kind<Index + 1>(variant, visit);
    }
    return visit(*std::get_if<Index>(&variant));
}

struct UnitSquare {
    Floats u, v;
};

/// What shadow rays met.
struct Shadows {
    Colors exponent;  ///< If it was dimmed, log2 of the share of light that transparent surfaces let through.
    Ints blocker;
};

}  // namespace rt::RT_ISA
