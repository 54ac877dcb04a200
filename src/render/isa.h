// The instruction sets for which the kernel is compiled.
#pragma once

#include <array>
#include <string_view>

namespace rt {

enum class Isa { baseline, avx2, avx512 };

inline constexpr std::array all_isas{Isa::baseline, Isa::avx2, Isa::avx512};

std::string_view name_of(Isa isa);

/// True if this build, this processor and its operating system can all run `isa`.
bool is_supported(Isa isa);

Isa best_isa();

}  // namespace rt
