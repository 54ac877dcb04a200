// Numbers that are computed side by side. `Floats`, `Doubles` and `Ints` all have `lane_count` lanes.
#pragma once

#include <array>
#include <bit>
#include <cmath>

#include "framework/math/lanes/registers.h"

namespace rt::RT_ISA {

/// The outcome of a comparison. It converts to the `LaneMask` of the lanes in which it holds. Until then it stays in
/// vector registers, where `select` can use it a dozen cycles sooner.
template <class T, class A, int BatchCount>
struct Condition {
    xsimd::batch_bool<T, A> lower, upper;  ///< They are the same if one register holds all the lanes.

    RT_INLINE operator LaneMask() const {
        if constexpr (BatchCount == 1) {
            return mask_of(lower);
        } else {
            return mask_of(lower) | mask_of(upper) << xsimd::batch<T, A>::size;
        }
    }
};

/// `Count` numbers in one or two registers. A scalar converts to lanes that all hold it.
template <class T, int Count, class A = Architecture>
class Lanes {
public:
    using Batch = xsimd::batch<T, A>;
    static constexpr int batch_size = static_cast<int>(Batch::size);
    static constexpr int batch_count = Count / batch_size;
    static_assert(batch_count == 1 || batch_count == 2);
    using Outcome = Condition<T, A, batch_count>;

    Batch batches[batch_count];

    Lanes() = default;
    RT_INLINE Lanes(T scalar) {
        batches[0] = Batch(scalar);
        batches[batch_count - 1].data = batches[0].data;
    }

    // Left to itself, GCC copies a struct 16 bytes at a time, which stalls the wider load that follows.
    RT_INLINE Lanes(const Lanes& other) { *this = other; }
    RT_INLINE Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment)
        batches[0].data = other.batches[0].data;
        if constexpr (batch_count == 2) batches[1].data = other.batches[1].data;
        return *this;
    }

    /// Lanes whose register `i` is `make_batch(i)`.
    template <class MakeBatch>
    RT_INLINE static Lanes from_batches(MakeBatch make_batch) {
        Lanes lanes;
        lanes.batches[0].data = make_batch(0).data;
        if constexpr (batch_count == 2) lanes.batches[1].data = make_batch(1).data;
        return lanes;
    }

    RT_INLINE static Lanes load(const T* values) {
        return from_batches([&](int i) { return Batch::load_unaligned(values + i * batch_size); });
    }
    RT_INLINE void store(T* values) const {
        for (int i = 0; i < batch_count; ++i) batches[i].store_unaligned(values + i * batch_size);
    }

    /// Lanes in which lane `i` is `value_of(i)`.
    template <class ValueOf>
    RT_INLINE static Lanes gather(ValueOf value_of) {
        T values[Count];
        for (int lane = 0; lane < Count; ++lane) values[lane] = value_of(lane);
        return load(values);
    }

    RT_INLINE T operator[](int lane) const {
        T value;
        std::memcpy(&value, reinterpret_cast<const char*>(batches) + sizeof(T) * std::size_t(lane), sizeof(T));
        return value;
    }

#define RT_LANEWISE(signature, expression)                      \
    RT_INLINE friend Lanes signature {                          \
        return from_batches([&](int i) { return expression; }); \
    }
#define RT_COMPARISON(op)                                                                                \
    RT_INLINE friend Outcome operator op(const Lanes& a, const Lanes& b) {                               \
        return {a.batches[0] op b.batches[0], a.batches[batch_count - 1] op b.batches[batch_count - 1]}; \
    }
    RT_LANEWISE(operator+(const Lanes& a, const Lanes& b), a.batches[i] + b.batches[i])
    RT_LANEWISE(operator-(const Lanes& a, const Lanes& b), a.batches[i] - b.batches[i])
    RT_LANEWISE(operator*(const Lanes& a, const Lanes& b), quickest::mul(a.batches[i], b.batches[i]))
    RT_LANEWISE(operator/(const Lanes& a, const Lanes& b), a.batches[i] / b.batches[i])
    RT_LANEWISE(operator&(const Lanes& a, const Lanes& b), a.batches[i] & b.batches[i])
    RT_LANEWISE(operator^(const Lanes& a, const Lanes& b), a.batches[i] ^ b.batches[i])
    RT_LANEWISE(operator<<(const Lanes& a, int bits), a.batches[i] << bits)
    RT_LANEWISE(operator>>(const Lanes& a, int bits), a.batches[i] >> bits)
    RT_LANEWISE(operator-(const Lanes& a), -a.batches[i])
    RT_LANEWISE(min(const Lanes& a, const Lanes& b), quickest::min(a.batches[i], b.batches[i]))
    RT_LANEWISE(max(const Lanes& a, const Lanes& b), quickest::max(a.batches[i], b.batches[i]))
    RT_LANEWISE(abs(const Lanes& a), xsimd::abs(a.batches[i]))
    RT_LANEWISE(sqrt(const Lanes& a), xsimd::sqrt(a.batches[i]))
    RT_LANEWISE(floor(const Lanes& a), round_safely(a.batches[i], [](const Batch& x) { return quickest::floor(x); }))
    /// a b + c, and a b - c. They round once where the instruction set can.
    RT_LANEWISE(fma(const Lanes& a, const Lanes& b, const Lanes& c),
                multiply_add(a.batches[i], b.batches[i], c.batches[i]))
    RT_LANEWISE(fms(const Lanes& a, const Lanes& b, const Lanes& c),
                multiply_subtract(a.batches[i], b.batches[i], c.batches[i]))
    RT_LANEWISE(select(LaneMask mask, const Lanes& yes, const Lanes& no),
                blend<T>(mask >> (i * batch_size), yes.batches[i], no.batches[i]))
    RT_LANEWISE(select(const Outcome& holds, const Lanes& yes, const Lanes& no),
                xsimd::select(i == 0 ? holds.lower : holds.upper, yes.batches[i], no.batches[i]))
    RT_COMPARISON(<)
    RT_COMPARISON(<=)
    RT_COMPARISON(>)
    RT_COMPARISON(>=)
#undef RT_LANEWISE
#undef RT_COMPARISON

    RT_INLINE friend LaneMask equal(const Lanes& a, const Lanes& b) {
        LaneMask mask = 0;
        for (int i = 0; i < batch_count; ++i) mask |= mask_of(a.batches[i] == b.batches[i]) << (i * batch_size);
        return mask;
    }
};

inline constexpr int lane_count = static_cast<int>(Register<float>::size);
inline constexpr LaneMask all_lanes = (1U << lane_count) - 1;

using Floats = Lanes<float, lane_count>;
using Doubles = Lanes<double, lane_count>;
using Ints = Lanes<std::int32_t, lane_count>;
using Bits = Lanes<std::uint32_t, lane_count>;  ///< For hashes. Their sums and products wrap.

/// For one lane. They round exactly as they do for all the lanes.
RT_INLINE double fma(double a, double b, double c) { return has_fused_multiply_add ? std::fma(a, b, c) : a * b + c; }
RT_INLINE double fms(double a, double b, double c) { return fma(a, b, -c); }

RT_INLINE Floats to_floats(const Doubles& x) {
    return Floats::from_batches([&](int) { return narrow(x.batches[0], x.batches[1]); });
}
RT_INLINE Floats to_floats(const Ints& x) {
    return Floats::from_batches([&](int) { return xsimd::to_float(x.batches[0]); });
}
RT_INLINE Doubles to_doubles(const Floats& x) {
    return Doubles::from_batches([&](int half) { return widen(x.batches[0], half); });
}

/// The sums of neighbouring lanes, those of `a` first.
RT_INLINE Floats sums_of_pairs(const Floats& a, const Floats& b) {
    return Floats::from_batches([&](int) { return add_pairs(a.batches[0], b.batches[0]); });
}

RT_INLINE Ints bits_of(const Floats& x) {
    return Ints::from_batches([&](int) { return same_bits<Ints::Batch>(x.batches[0]); });
}
RT_INLINE Floats from_bits(const Ints& x) {
    return Floats::from_batches([&](int) { return same_bits<Floats::Batch>(x.batches[0]); });
}

RT_INLINE Bits to_bits(const Ints& x) {
    return Bits::from_batches([&](int) { return same_bits<Bits::Batch>(x.batches[0]); });
}
RT_INLINE Ints to_ints(const Bits& x) {
    return Ints::from_batches([&](int) { return same_bits<Ints::Batch>(x.batches[0]); });
}

/// Truncates toward zero.
RT_INLINE Ints to_ints(const Floats& x) {
    return Ints::from_batches([&](int) { return quickest::to_int(x.batches[0]); });
}

template <int Count, class A>
RT_INLINE float lowest_of(const Lanes<float, Count, A>& x) {
    if constexpr (Lanes<float, Count, A>::batch_count == 1) {
        return lowest(x.batches[0].data);
    } else {
        return lowest(quickest::min(x.batches[0], x.batches[1]).data);
    }
}
RT_INLINE float highest_of(const Floats& x) { return -lowest_of(-x); }

/// The positions of a mask's set bits, for a range-based loop.
template <class Mask>
struct SetBits {
    Mask rest;

    RT_INLINE SetBits begin() const { return *this; }
    RT_INLINE Mask end() const { return 0; }
    RT_INLINE bool operator!=(Mask none) const { return rest != none; }
    RT_INLINE int operator*() const { return std::countr_zero(rest); }
    RT_INLINE void operator++() { rest &= rest - 1; }
};

template <class Mask>
RT_INLINE SetBits<Mask> set_bits(Mask mask) {
    return {mask};
}

/// Calls `visit(value, lanes)` once for each distinct value that `values` has in the lanes of `mask`.
/// Neighbouring rays mostly hit the same thing, so this usually is a single call with scalar data.
template <class Visit>
RT_INLINE void for_each_distinct(const Ints& values, LaneMask mask, Visit visit) {
    while (mask != 0) {
        const std::int32_t value = values[std::countr_zero(mask)];
        const LaneMask lanes = mask & equal(values, value);
        visit(static_cast<std::uint32_t>(value), lanes);
        mask &= ~lanes;
    }
}

}  // namespace rt::RT_ISA
