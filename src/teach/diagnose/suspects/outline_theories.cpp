#include "src/teach/diagnose/suspects/outline_theories.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "src/teach/diagnose/suspects/wording.h"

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
        double least = rough_bits(best);
        const auto try_moving = [&](Warp from, const std::array<double, 4>& way, double amount) {
            for (std::size_t i = 0; i < way.size(); ++i) from.parts[i] += way[i] * amount;
            const double bits = rough_bits(from);
            if (bits >= 0.999 * least) return;
            least = bits;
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
        Theory theory{stage, std::move(sentence), 8 * bits_for_number};
        for (const TracedPixel& pixel : survey_.pixels) theory.bits += bits_of(pixel, warp);
        theory.outcomes.assign(survey_.pixels.size(), Theory::Outcome::allowed);
        return theory;
    }

private:
    double rough_bits(const Warp& warp) const {
        double bits = 0;
        for (std::size_t i = 0; i < survey_.pixels.size(); i += 4) {
            const TracedPixel& pixel = survey_.pixels[i];
            const auto source = source_of(pixel, warp);
            const Color ours = source ? blend_at(*source) : pixel.ours;
            bits += std::log2(1 + (pixel.theirs - ours.min(255)).abs().sum() / 3);
        }
        return bits;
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

    double bits_of(const TracedPixel& pixel, const Warp& warp) const {
        TracedPixel moved{.theirs = pixel.theirs, .ours = pixel.ours, .noise = pixel.noise};
        if (const auto source = source_of(pixel, warp)) {
            moved.ours = blend_at(*source);
            moved.noise = survey_.noise_at(static_cast<int>(source->x), static_cast<int>(source->y));
        }
        return bits_to_correct(moved.misfit(moved.ours));
    }

    const Survey& survey_;
};

std::string warp_in_words(const Warp& warp, const Image& picture) {
    std::vector<std::string> changes;
    const double wide = std::exp(warp.parts[Warp::log_width]), tall = std::exp(warp.parts[Warp::log_height]);
    const auto add_size = [&](double factor, const char* word) {
        if (std::abs(factor - 1) > 0.01) changes.push_back(fmt::format("{:.2f} times as {} as is right", factor, word));
    };
    const auto add_move = [&](double distance, const char* forward, const char* back) {
        if (std::abs(distance) < 0.75) return;
        changes.push_back(fmt::format("{:.0f} px too far {}", std::abs(distance), distance > 0 ? forward : back));
    };
    if (std::abs(wide / tall - 1) < 0.01) {
        add_size(wide, "large");
    } else {
        add_size(wide, "wide");
        add_size(tall, "tall");
    }
    add_move(warp.parts[Warp::right] * picture.width, "right", "left");
    add_move(warp.parts[Warp::down] * picture.height, "down", "up");
    if (changes.empty()) changes.emplace_back("slightly out of place");
    return fmt::format("Everything is {}: look at how a pixel becomes a camera ray.", in_a_list(changes));
}

Theory misplaced_shapes(const Survey& survey, const EdgeEvidence& edges) {
    double wrong = 1, on_misses = 0;
    for (const TracedPixel& pixel : survey.pixels) {
        wrong += pixel.is_wrong;
        on_misses += pixel.is_wrong && pixel.hits.empty();
    }
    const double belief = std::clamp((edges.share_lost() - 0.12) / 0.45, 0.0, 1.0);
    const bool has_new_shapes = edges.added > edges.kept / 2 + 8 || on_misses > wrong / 20;
    const double certainty = std::clamp((edges.share_lost() - 0.6) / 0.3, 0.0, 1.0);
    const double share = std::lerp(std::lerp(has_new_shapes ? 0.7 : 0.9, 0.18, belief), 0.02, certainty);
    const std::string sentence =
        belief > 0.2 ? fmt::format(
                           "Outlines are out of place: {:.0f}% of those beside wrong pixels are not where they belong. "
                           "Look at the camera, the transforms and the intersection.",
                           100 * edges.share_lost())
                     : "No term accounts for the wrong pixels, so their rays may hit the wrong point or shape.";
    return {Stage::outline, sentence, share * bits_without_theory(survey.pixels),
            std::vector(survey.pixels.size(), Theory::Outcome::allowed)};
}

}  // namespace

std::vector<Theory> outline_theories(const Survey& survey, const EdgeEvidence& edges) {
    std::vector<Theory> theories{misplaced_shapes(survey, edges)};
    const WarpFinder finder(survey);
    const Warp warp = finder.find();
    theories.push_back(finder.theory_of(warp, Stage::outline, warp_in_words(warp, survey.ours)));
    // A sentence with figures is worth more than one without, as long as it is mostly true.
    if (theories.back().bits < 0.35 * bits_without_theory(survey.pixels)) {
        theories.back().bits = std::min(theories.back().bits, 0.99 * theories.front().bits);
    }
    for (int flips = 0; flips < 4; ++flips) {
        const Warp turned{.is_transposed = true, .is_mirrored = flips % 2 == 1, .is_upended = flips >= 2};
        theories.push_back(finder.theory_of(turned, Stage::output, "Rows and columns are exchanged."));
    }
    return theories;
}

}  // namespace rt
