// The instruction sets for which the kernel is compiled.
#pragma once

#include <array>
#include <string_view>

// MinGW's GCC cannot align the stack for AVX registers (GCC bug 54412), so it builds the baseline alone.
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__MINGW32__)
#define RT_HAS_WIDE_KERNELS 1
#else
#define RT_HAS_WIDE_KERNELS 0
#endif

namespace rt {

enum class Isa { baseline, avx2, avx512 };

inline constexpr std::array all_isas{Isa::baseline, Isa::avx2, Isa::avx512};

std::string_view name_of(Isa isa);

/// True if this build, this processor and its operating system can all run `isa`.
bool is_supported(Isa isa);

Isa best_isa();

}  // namespace rt
