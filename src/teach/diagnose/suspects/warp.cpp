// Fits a move and a stretch of the whole picture, which is what a wrong camera window gives.
#include <algorithm>
#include <array>
#include <cmath>

#include "src/teach/diagnose/suspects/theory.h"

namespace rt {
namespace {

/// Our picture as it would be if stretched about its centre and then moved.
struct Warp {
    enum Part : std::size_t { log_width, log_height, right, down };  ///< A move is a share of a side.
    std::array<double, 4> parts{};
    bool is_transposed = false, is_mirrored = false, is_upended = false;
};

class WarpFinder {
public:
    explicit WarpFinder(const Survey& survey) : survey_(survey) {}

    /// Tries each way of warping alone, and then refines the best in all of them.
    Warp find() const {
        constexpr std::array<std::array<double, 4>, 5> ways{
            {{2, 2, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
        Warp best;
        double least = error_of(best);
        const auto try_moving = [&](Warp from, const std::array<double, 4>& way, double amount) {
            for (std::size_t i = 0; i < way.size(); ++i) from.parts[i] += way[i] * amount;
            const double error = error_of(from);
            if (error >= 0.999 * least) return;
            least = error;
            best = from;
        };
        for (const auto& way : ways) {
            for (int step = -20; step <= 20; ++step) try_moving({}, way, step * std::abs(step) / 800.0);
        }
        for (int halvings = 5; halvings < 12; ++halvings) {
            for (const auto& way : ways) {
                for (const double sign : {-1, 1, -1, 1}) try_moving(best, way, std::ldexp(sign, -halvings));
            }
        }
        return best;
    }

    Theory theory_of(const Warp& warp, Stage stage, std::string sentence) const {
        Theory theory{.stage = stage, .sentence = std::move(sentence), .numbers = static_cast<int>(warp.parts.size())};
        for (const TracedPixel& pixel : survey_.pixels) theory.fits.push_back(fits(pixel, warp));
        return theory;
    }

private:
    /// The logarithm keeps a few large errors from outweighing many small ones.
    double error_of(const Warp& warp) const {
        double error = 0;
        for (std::size_t i = 0; i < survey_.pixels.size(); i += 4) {
            const TracedPixel& pixel = survey_.pixels[i];
            const auto source = source_of(pixel, warp);
            const Color ours = source ? blend_at(*source) : pixel.ours;
            error += std::log2(1 + (pixel.theirs - ours.min(255)).abs().sum() / 3);
        }
        return error;
    }

    struct Place {
        float x = 0, y = 0;  ///< These count pixels from the picture's corner.
    };

    Color blend_at(const Place& place) const {
        const Image& ours = survey_.ours;
        const float x = std::max(place.x - 0.5F, 0.0F), y = std::max(place.y - 0.5F, 0.0F);
        const int left = static_cast<int>(x), right = std::min(left + 1, ours.width - 1);
        const int top = static_cast<int>(y), bottom = std::min(top + 1, ours.height - 1);
        const float across = x - std::floor(x), down = y - std::floor(y);
        return (1 - down) * ((1 - across) * Color(ours.at(left, top)) + across * Color(ours.at(right, top))) +
               down * ((1 - across) * Color(ours.at(left, bottom)) + across * Color(ours.at(right, bottom)));
    }

    /// Returns the place in our picture that `warp` brings to `pixel`, unless it lies outside.
    std::optional<Place> source_of(const TracedPixel& pixel, const Warp& warp) const {
        const Image& ours = survey_.ours;
        double across = (pixel.x + 0.5) / ours.width - 0.5, down = (pixel.y + 0.5) / ours.height - 0.5;
        if (warp.is_transposed) std::swap(across, down);
        across = (across - warp.parts[Warp::right]) * std::exp(-warp.parts[Warp::log_width]);
        down = (down - warp.parts[Warp::down]) * std::exp(-warp.parts[Warp::log_height]);
        const double x = (0.5 + (warp.is_mirrored ? -across : across)) * ours.width;
        const double y = (0.5 + (warp.is_upended ? -down : down)) * ours.height;
        if (x < 0 || y < 0 || x > ours.width - 0.01 || y > ours.height - 0.01) return std::nullopt;
        return Place{static_cast<float>(x), static_cast<float>(y)};
    }

    bool fits(const TracedPixel& pixel, const Warp& warp) const {
        TracedPixel moved{.theirs = pixel.theirs, .ours = pixel.ours, .noise = pixel.noise};
        if (const auto source = source_of(pixel, warp)) {
            moved.ours = blend_at(*source);
            moved.noise = survey_.noise_at(static_cast<int>(source->x), static_cast<int>(source->y));
        }
        return moved.fits(moved.ours);
    }

    const Survey& survey_;
};

}  // namespace

std::vector<Theory> warp_theories(const Survey& survey) {
    const WarpFinder finder(survey);
    const Warp warp = finder.find();
    const std::string words =
        warp_in_words(std::exp(warp.parts[Warp::log_width]), std::exp(warp.parts[Warp::log_height]),
                      warp.parts[Warp::right] * survey.ours.width, warp.parts[Warp::down] * survey.ours.height);
    std::vector<Theory> theories{finder.theory_of(warp, Stage::outline, words)};
    for (int flips = 0; flips < 4; ++flips) {
        const Warp turned{.is_transposed = true, .is_mirrored = flips % 2 == 1, .is_upended = flips >= 2};
        theories.push_back(finder.theory_of(turned, Stage::output, "Rows and columns are exchanged."));
    }
    return theories;
}

}  // namespace rt
