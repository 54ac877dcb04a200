#include "src/teach/diff/difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/teach/json.h"

namespace rt {

Difference compare(const Bitmap& a, const Bitmap& b, const DiffOptions& options) {
    PictureModel model({&b});
    Difference difference{a.width, a.height, options,
                          compare_exact(model, a, Tolerance::of_pixels(options.level, options.shift))};
    std::int64_t sum = 0, sum_of_squares = 0;
    for (std::size_t i = 0; i < a.channels.size(); ++i) {
        const int error = std::abs(a.channels[i] - b.channels[i]);
        sum += error;
        sum_of_squares += std::int64_t{error} * error;
        if (error <= difference.max_error) continue;
        difference.max_error = error;
        difference.worst_x = static_cast<int>(i / 3 % std::size_t(a.width));
        difference.worst_y = static_cast<int>(i / 3 / std::size_t(a.width));
    }
    const auto count = static_cast<double>(a.channels.size());
    difference.mean_error = static_cast<double>(sum) / count;
    difference.psnr = sum == 0 ? std::numeric_limits<double>::infinity()
                               : 10 * std::log10(255 * 255 * count / static_cast<double>(sum_of_squares));
    return difference;
}

std::string to_text(const Difference& difference) {
    const int level = difference.options.level;
    const std::string place = fmt::format(", first at {} {}", difference.worst_x, difference.worst_y);
    // The share is rounded down, so that 100% means every pixel.
    const double share = std::floor(difference.comparison.percent_fitting() * 1000) / 1000;
    return fmt::format(
        "{}: {:.3f}% of pixels are within {} level{} ({} are not), and {}% must be\n"
        "size           {}x{}\n"
        "mean error     {:.4f}\n"
        "maximum error  {}{}\n"
        "PSNR           {:.2f} dB\n",
        difference.is_alike() ? "alike" : "different", share, level, level == 1 ? "" : "s",
        difference.comparison.misfits, difference.options.share, difference.width, difference.height,
        difference.mean_error, difference.max_error, difference.max_error > 0 ? place : "", difference.psnr);
}

std::string to_json(const Difference& difference) {
    const Json worst = difference.max_error > 0 ? Json::array({difference.worst_x, difference.worst_y}) : Json();
    const Json whole = Json::object({{"alike", difference.is_alike()},
                                     {"width", difference.width},
                                     {"height", difference.height},
                                     {"level", difference.options.level},
                                     {"share_required", difference.options.share},
                                     {"share_within", difference.comparison.percent_fitting()},
                                     {"differing_pixels", difference.comparison.misfits},
                                     {"mean_error", difference.mean_error},
                                     {"max_error", difference.max_error},
                                     {"worst_pixel", worst},
                                     {"psnr", difference.psnr}});
    return json_text(whole) + '\n';
}

}  // namespace rt
