// Lane operations on plain arrays, so that one test can call the copy compiled for each instruction set.
#pragma once

#include <cstdint>

namespace rt::test {

/// Every array has room for the widest lanes.
struct LaneInputs {
    float x[16], y[16];
    std::uint32_t mask;
    float exponent;
};

struct LaneResults {
    int lanes;
    float power[16], log2[16], exp2[16], atan2[16], packed[16], fraction[16];
    float chosen_floats[16], chosen_doubles[16], chosen_ints[16];  ///< x in the lanes of the mask, and else y.
    double third_of_x[16], packed_doubles[16];
    double fma_together[16], fma_alone[16];  ///< 3 (x / 3) - x, which shows how it was rounded.
    std::uint32_t less_as_floats, less_as_doubles, less_as_ints;
    float lowest_x, highest_x;
};

}  // namespace rt::test

namespace rt::baseline {
void probe_lanes(const test::LaneInputs& in, test::LaneResults& out);
}
namespace rt::avx2 {
void probe_lanes(const test::LaneInputs& in, test::LaneResults& out);
}
namespace rt::avx512 {
void probe_lanes(const test::LaneInputs& in, test::LaneResults& out);
}

#ifdef RT_ISA
#include "framework/math/lanes/functions.h"
#include "framework/math/lanes/packing.h"

// NOLINTNEXTLINE(misc-definitions-in-headers): each includer defines it in a namespace of its own.
void rt::RT_ISA::probe_lanes(const test::LaneInputs& in, test::LaneResults& out) {
    const Floats x = Floats::load(in.x);
    const Floats y = Floats::load(in.y);
    out.lanes = lane_count;
    power(x, in.exponent).store(out.power);
    log2(abs(x)).store(out.log2);
    exp2(x).store(out.exp2);
    atan2(y, x).store(out.atan2);
    store_packed(x, in.mask, out.packed);
    store_packed(to_doubles(x), in.mask, out.packed_doubles);
    fraction(x).store(out.fraction);
    select(in.mask, x, y).store(out.chosen_floats);
    to_floats(select(in.mask, to_doubles(x), to_doubles(y))).store(out.chosen_doubles);
    to_floats(select(in.mask, to_ints(x), to_ints(y))).store(out.chosen_ints);
    (to_doubles(x) / 3).store(out.third_of_x);
    fma(to_doubles(x) / 3, 3, -to_doubles(x)).store(out.fma_together);
    for (int lane = 0; lane < lane_count; ++lane)
        out.fma_alone[lane] = RT_ISA::fma(out.third_of_x[lane], 3, -in.x[lane]);
    out.less_as_floats = x < y;
    out.less_as_doubles = to_doubles(x) < to_doubles(y);
    out.less_as_ints = to_ints(x) < to_ints(y);
    out.lowest_x = lowest_of(x);
    out.highest_x = highest_of(x);
}
#endif
