// A mistake's part in one picture.
#pragma once

#include <vector>

#include "src/teach/mistakes/mistake.h"

namespace rt {

struct Finding {
    const Mistake* mistake = nullptr;
    std::size_t pixels = 0;                    ///< The pixels that the mistake accounts for, given the other findings.
    std::vector<const Mistake*> alternatives;  ///< Other mistakes that would give the same picture.
};

}  // namespace rt
