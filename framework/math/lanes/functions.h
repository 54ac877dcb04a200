// Elementary functions on lanes, to about single precision.
#pragma once

#include <numbers>

#include "framework/math/lanes/lanes.h"

namespace rt::RT_ISA {

/// For positive `x`.
RT_INLINE Floats log2(const Floats& x) {
    // Split x into 2^exponent times a mantissa between sqrt(1/2) and sqrt(2).
    constexpr std::int32_t root_half_bits = 0x3F3504F3;
    const Ints bits = bits_of(x);
    const Ints exponent = (bits - root_half_bits) >> 23;
    const Floats mantissa = from_bits(bits - (exponent << 23));

    // ln m = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1).
    constexpr float c = 2 * std::numbers::log2e_v<float>;
    const Floats s = (mantissa - 1) / (mantissa + 1);
    const Floats s2 = s * s;
    return fma(s, fma(s2, fma(s2, fma(s2, c / 7, c / 5), c / 3), c), to_floats(exponent));
}

/// Exact at whole numbers. It gives 0 from -100 down, which keeps slow denormal numbers out of later products.
RT_INLINE Floats exp2(const Floats& x) {
    // Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the low bits.
    constexpr float rounder = 0x1.8p23F + 127;
    const Floats limited = min(max(x, -100), 127);
    const Floats rounded = limited + rounder;
    const Floats whole_power = from_bits(bits_of(rounded) << 23);

    // The Taylor series of e^y.
    const Floats y = (limited - (rounded - rounder)) * std::numbers::ln2_v<float>;
    const Floats tail = fma(y, fma(y, fma(y, 1.0F / 720, 1.0F / 120), 1.0F / 24), 1.0F / 6);
    return select(x > -100, whole_power * fma(y, fma(y, fma(y, tail, 0.5F), 1), 1), 0);
}

/// max(0, base) to the power `exponent`, where 0^0 is 1 and any other power of 0 is 0.
/// A result below 1e-10 may be given as 0, which spares most of the work outside a highlight.
RT_INLINE Floats power(const Floats& base, float exponent) {
    // What depends only on the exponent comes first, so that the compiler can take it out of a loop.
    const float least = exponent > 24 ? 1 - 24 / exponent : 0;  // (1 - k/p)^p is less than e^-k.
    const float size = exponent < 0 ? -exponent : exponent;
    const int whole = static_cast<int>(size <= 512 ? size : 0);
    const bool is_whole = static_cast<float>(whole) == size;

    if (exponent == 0) return 1;
    const auto matters = base > least;
    if (LaneMask{matters} == 0) return 0;
    if (!is_whole) return select(matters, exp2(log2(base) * exponent), 0);

    Floats square = select(matters, exponent < 0 ? 1 / base : base, 0);
    Floats product = (whole & 1) != 0 ? square : 1;
    for (int bits = whole >> 1; bits != 0; bits >>= 1) {
        square = square * square;
        if ((bits & 1) != 0) product = product * square;
    }
    return product;
}

/// `x`, negated in the lanes where `sign` is negative.
RT_INLINE Floats times_sign(const Floats& x, const Floats& sign) { return x ^ (sign & -0.0F); }

/// The angle of (x, y) from -pi to pi, and 0 at the origin.
inline Floats atan2(const Floats& y, const Floats& x) {
    const Floats safe_x = select(equal(x, 0) & equal(y, 0), 1, x);
    return Floats::from_batches([&](int) { return xsimd::atan2(y.batches[0], safe_x.batches[0]); });
}

/// The fractional part, in [0, 1]. It is 0 for an `x` that is not finite.
RT_INLINE Floats fraction(const Floats& x) {
    const Floats part = x - floor(x);
    return select(part >= 0, part, 0);
}

template <class L>
RT_INLINE L clamp(const L& x, const std::type_identity_t<L>& low, const std::type_identity_t<L>& high) {
    return select(x > low, min(x, high), low);
}

}  // namespace rt::RT_ISA
