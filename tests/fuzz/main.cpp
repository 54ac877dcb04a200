// libFuzzer's entry points. One program serves every target: $FUZZ_TARGET chooses.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/exercises.h"

namespace {

const rt::fuzz::Target& chosen_target() {
    const char* const name = std::getenv("FUZZ_TARGET");
    const auto target = std::ranges::find(rt::fuzz::targets, name ? name : "", &rt::fuzz::Target::name);
    rt::fuzz::require(target != rt::fuzz::targets.end(), "FUZZ_TARGET must name a folder of tests/fuzz/seeds");
    return *target;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const rt::fuzz::Target& target = chosen_target();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}
