#include "src/teach/diagnose/search/pixel_sample.h"

#include <algorithm>
#include <cmath>

#include "framework/math/hash.h"
#include "src/teach/diagnose/suspects/survey.h"

namespace rt {

PixelSample::PixelSample(const Bitmap& picture, const Comparison& fit) {
    constexpr std::size_t half = 96;
    std::vector<std::size_t> misfits, lit, black;
    for (std::size_t i = 0; i < fit.is_misfit.size(); ++i) {
        const std::uint8_t* const levels = &picture.channels[3 * i];
        (fit.is_misfit[i] ? misfits : std::max({levels[0], levels[1], levels[2]}) > 2 ? lit : black).push_back(i);
    }
    for (const std::size_t index : thin_out(misfits, half)) add(picture, index, 1);

    // A pixel that fits may stand for more of the picture than a misfit does, and spoiling it then costs more.
    const auto add_some = [&](const std::vector<std::size_t>& indices, std::size_t wanted) {
        const double weight =
            static_cast<double>(indices.size() * half) / static_cast<double>(wanted * misfits.size() + 1);
        for (const std::size_t index : thin_out(indices, wanted)) add(picture, index, std::clamp(weight, 0.5, 4.0));
    };
    add_some(lit, 3 * half / 4);
    add_some(black, half / 4);

    // In a shuffled order, the first few pixels already tell a bad hypothesis.
    const auto key_of = [](const Pixel& pixel) {
        return mix(mix(0, static_cast<std::uint32_t>(pixel.place.x)), static_cast<std::uint32_t>(pixel.place.y));
    };
    std::stable_sort(pixels_.begin(), pixels_.end(), [&](auto& a, auto& b) { return key_of(a) < key_of(b); });
}

void PixelSample::add(const Bitmap& picture, std::size_t index, double weight) {
    const auto width = static_cast<std::size_t>(picture.width);
    const PixelPlace place{static_cast<int>(index % width), static_cast<int>(index / width)};
    const auto levels_at = [&](int right, int down) {
        const std::uint8_t* const levels = picture.at(std::clamp(place.x + right, 0, picture.width - 1),
                                                      std::clamp(place.y + down, 0, picture.height - 1));
        return Color(levels[0], levels[1], levels[2]);
    };
    // A slope rises on one side and falls on the other. A sharp edge and a speck are no slopes.
    const Color own = levels_at(0, 0);
    const auto slope_along = [&](int right, int down) -> Color {
        const Color before = own - levels_at(-right, -down), after = levels_at(right, down) - own;
        return (before * after > 0).select(before.abs().min(after.abs()), 0);
    };
    pixels_.push_back({place, own, 2 + (slope_along(1, 0) + slope_along(0, 1)) / 2, weight});
}

double PixelSample::cost_of_batch(Imitator& imitator, std::span<const Pixel> batch) {
    // The extremes of acne are so far apart that a pixel between them is only weak evidence. A shadow offset gives a
    // pixel one extreme or the other. If it could lie between them, two wild ones would fit any picture.
    const bool has_acne = imitator.range().has_acne();
    const double cost_between_variants = has_acne ? 0.6 : 0;
    const StudentModel::Traits traits = imitator.traits();
    struct Misfit {
        const Pixel* pixel = nullptr;
        Color low = Color::Constant(255), high = Color::Zero();
        float excess = 255;
    };
    std::vector<Misfit> misfits;
    for (const Pixel& pixel : batch) misfits.push_back({&pixel});

    double cost = 0;
    for (std::size_t variant = 0; variant < (traits.variants_differ_widely ? traits.variants : 1); ++variant) {
        std::vector<PixelPlace> places;
        places.reserve(misfits.size());
        for (const Misfit& misfit : misfits) places.push_back(misfit.pixel->place);
        const std::vector<Color> drawn = imitator.draw_centers(places, variant);
        for (std::size_t i = 0; i < misfits.size(); ++i) {
            auto& [pixel, low, high, excess] = misfits[i];
            low = has_acne ? low.min(drawn[i]) : drawn[i];
            high = has_acne ? high.max(drawn[i]) : drawn[i];
            excess = std::min(excess, ((low - pixel->levels).max(pixel->levels - high) - pixel->tolerance).maxCoeff());
            if (excess <= 0 && variant > 0) cost += pixel->weight * cost_between_variants;
        }
        std::erase_if(misfits, [](const Misfit& misfit) { return misfit.excess <= 0; });
    }
    for (const Misfit& misfit : misfits) cost += misfit.pixel->weight * (1 + std::log2(1 + misfit.excess / 4));
    return cost;
}

double PixelSample::cost_of(Imitator& imitator, double enough) const {
    const std::size_t batch = imitator.traits().needs_whole_image ? pixels_.size() : 24;
    double cost = 0;
    for (std::size_t first = 0; first < pixels_.size() && cost <= enough; first += batch) {
        cost += cost_of_batch(imitator, std::span(pixels_).subspan(first, std::min(batch, pixels_.size() - first)));
    }
    return cost;
}

}  // namespace rt
