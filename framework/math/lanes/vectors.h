// A vector or a colour in each lane. Eigen's types are only read here, coefficient by coefficient.
#pragma once

#include "framework/math/algebra.h"
#include "framework/math/lanes/functions.h"

namespace rt::RT_ISA {

template <class L>
struct Vec {
    L x, y, z;

    RT_INLINE const L& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    RT_INLINE friend Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    RT_INLINE friend Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    RT_INLINE friend Vec operator*(const Vec& a, const Vec& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    RT_INLINE friend Vec operator*(const Vec& a, const L& k) { return {a.x * k, a.y * k, a.z * k}; }
    RT_INLINE friend Vec operator-(const Vec& a) { return {-a.x, -a.y, -a.z}; }

    /// a k + b
    RT_INLINE friend Vec fma(const Vec& a, const L& k, const Vec& b) {
        return {fma(a.x, k, b.x), fma(a.y, k, b.y), fma(a.z, k, b.z)};
    }
    template <class Mask>
    RT_INLINE friend Vec select(const Mask& mask, const Vec& yes, const Vec& no) {
        return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
    }
    RT_INLINE friend L dot(const Vec& a, const Vec& b) { return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z)); }
    RT_INLINE friend Vec cross(const Vec& a, const Vec& b) {
        return {fms(a.y, b.z, a.z * b.y), fms(a.z, b.x, a.x * b.z), fms(a.x, b.y, a.y * b.x)};
    }
    RT_INLINE friend L length(const Vec& a) { return sqrt(dot(a, a)); }
    RT_INLINE friend Vec normalized(const Vec& a) { return a * (1 / length(a)); }
    RT_INLINE friend L largest_magnitude(const Vec& a) { return max(max(abs(a.x), abs(a.y)), abs(a.z)); }
};

using FloatVec = Vec<Floats>;
using DoubleVec = Vec<Doubles>;
using Colors = Vec<Floats>;     ///< Red, green and blue in x, y and z.
using ScalarVec = Vec<double>;  ///< One vector that all the lanes share.

RT_INLINE ScalarVec to_scalars(const Vector3& v) { return {v.data()[0], v.data()[1], v.data()[2]}; }
RT_INLINE ScalarVec magnitudes(const ScalarVec& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
RT_INLINE double sum_of_magnitudes(const ScalarVec& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

RT_INLINE DoubleVec broadcast(const ScalarVec& v) { return {v.x, v.y, v.z}; }
RT_INLINE DoubleVec broadcast(const Vector3& v) { return {v.data()[0], v.data()[1], v.data()[2]}; }
RT_INLINE FloatVec broadcast(const Vector3f& v) { return {v.data()[0], v.data()[1], v.data()[2]}; }
RT_INLINE Colors broadcast(const Color& c) { return {c.data()[0], c.data()[1], c.data()[2]}; }
RT_INLINE Colors gray(const Floats& level) { return {level, level, level}; }

RT_INLINE Floats mean_of(const Colors& c) { return (c.x + c.y + c.z) * (1.0F / 3); }
RT_INLINE Colors exp2(const Colors& c) { return {exp2(c.x), exp2(c.y), exp2(c.z)}; }

RT_INLINE FloatVec to_floats(const DoubleVec& v) { return {to_floats(v.x), to_floats(v.y), to_floats(v.z)}; }
RT_INLINE FloatVec to_floats(const ScalarVec& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
RT_INLINE DoubleVec to_doubles(const FloatVec& v) { return {to_doubles(v.x), to_doubles(v.y), to_doubles(v.z)}; }

/// `columns` holds a 3x3 matrix column by column, as Eigen stores it.
template <class T, class L>
RT_INLINE Vec<L> multiply(const T* columns, const Vec<L>& v) {
    const T* m = columns;
    return {fma(v.x, m[0], fma(v.y, m[3], v.z * m[6])), fma(v.x, m[1], fma(v.y, m[4], v.z * m[7])),
            fma(v.x, m[2], fma(v.y, m[5], v.z * m[8]))};
}

RT_INLINE FloatVec transform(const Matrix3f& matrix, const FloatVec& v) { return multiply(matrix.data(), v); }

template <class L>
RT_INLINE Vec<L> transform_direction(const Affine& map, const Vec<L>& v) {
    return multiply(map.data(), v);
}

template <class L>
RT_INLINE Vec<L> transform_point(const Affine& map, const Vec<L>& p) {
    const double* m = map.data();
    return {fma(p.x, m[0], fma(p.y, m[3], fma(p.z, m[6], m[9]))), fma(p.x, m[1], fma(p.y, m[4], fma(p.z, m[7], m[10]))),
            fma(p.x, m[2], fma(p.y, m[5], fma(p.z, m[8], m[11])))};
}

/// Half the size of the box around a box with this `half_size`, once that is transformed.
RT_INLINE ScalarVec transform_half_size(const Affine& map, const ScalarVec& half_size) {
    const double* m = map.data();
    return {dot(magnitudes({m[0], m[3], m[6]}), half_size), dot(magnitudes({m[1], m[4], m[7]}), half_size),
            dot(magnitudes({m[2], m[5], m[8]}), half_size)};
}

/// `v`, turned round in the lanes where it points away from `side`.
RT_INLINE FloatVec facing(const FloatVec& v, const FloatVec& side) {
    const Floats agreement = dot(v, side);
    return {times_sign(v.x, agreement), times_sign(v.y, agreement), times_sign(v.z, agreement)};
}

/// `v` made unit, or `fallback` in the lanes where it has no direction.
RT_INLINE FloatVec normalized_or(const FloatVec& v, const FloatVec& fallback) {
    const Floats size = length(v);
    return select((size > 1e-18F) & (size < 1e18F), v * (1 / size), fallback);
}

/// Some vector across `v`, of about the same length.
template <class L>
RT_INLINE Vec<L> any_perpendicular(const Vec<L>& v) {
    return select(abs(v.x) > abs(v.z), Vec<L>{-v.y, v.x, 0}, Vec<L>{0, -v.z, v.y});
}

}  // namespace rt::RT_ISA
