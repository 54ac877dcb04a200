// The ways in which a reader's program can differ from the listings of one image.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/teach/weekend/book_mistakes.h"

namespace rt::weekend {

/// There are three kinds. Some are ways that another edition has or allows. A change is something that readers do on
/// purpose, most often to a number. The rest are the forms of mistakes.
struct Variation {
    std::string part;  ///< Two variations that name the same part of a program are never tried together.
    std::function<bool(const BookImage&)> applies;
    std::function<void(Program&)> edit{};  ///< A number has none.

    /// For a number: where the program holds it, its range, and a change that is just large enough to see.
    std::function<double&(Program&)> number{};
    double least = 0, most = 0, step = 0;
    std::vector<double> typical_values{};           ///< Values that are too far off to reach in small steps.
    std::function<bool(const Program&)> matters{};  ///< If this is empty, the number shows in any program.

    std::string words{};  ///< A number's name, or else a sentence for the reader. It may be empty.
    bool is_change = false;
    const BookMistake* mistake = nullptr;
    bool moves_everything = false;  ///< With it, a picture need not look like its image at all.
};

/// The editions' ways, then the changes, then the forms of the mistakes. A program is edited in this order.
std::span<const Variation> all_variations();

/// Returns the name of a sphere or of a colour in `program`, such as "the left ball".
std::string_view name_of_part(const Program& program, Part part);

}  // namespace rt::weekend
