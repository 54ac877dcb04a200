// A theory says that one stage of a program is wrong, and how. It is judged by the pixels that it leaves wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/teach/diagnose/suspects/survey.h"
#include "src/teach/diagnose/suspects/wording.h"
#include "src/teach/mistakes/stage.h"

namespace rt {

struct Theory {
    Stage stage = Stage::outline;
    std::string sentence;    ///< What is wrong if it holds.
    std::vector<bool> fits;  ///< For each traced pixel, whether a program with this fault could draw it.

    /// A theory that predicts each pixel's colour has fitted this many numbers. Any other gives only a range.
    std::optional<int> numbers{};
};

/// One term follows another formula, whose numbers are found by regression. The plainest theories come first.
std::vector<Theory> formula_theories(const Survey& survey, const PartNames& names, int threads);

/// One term is wrong in any way, so the errors have its colour and stay within what it can give. The theories that
/// leave the least room come first. A term of the shading has none if it seems wrong mostly inside reflections.
std::vector<Theory> range_theories(const Survey& survey);

}  // namespace rt
