#include "src/render/textures/mipmap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "framework/image/tone_mapping.h"

namespace rt {
namespace {

/// Calls `visit(texel, share)` for the texels of a row of `size` that lie under texel `index` of a row of `fewer`.
template <class Visit>
void for_each_covered(int index, int fewer, int size, Visit visit) {
    const double width = double(size) / fewer;
    const double start = index * width;
    for (int texel = static_cast<int>(start); texel < std::min<double>(start + width, size); ++texel) {
        visit(texel, (std::min(texel + 1.0, start + width) - std::max<double>(texel, start)) / width);
    }
}

float light_of(std::uint8_t level) { return light_of_srgb_level[level]; }
float light_of(float stored) { return from_srgb(stored); }

template <class Channel>
Pixels<Channel> halved(const Pixels<Channel>& image, bool is_srgb) {
    constexpr double white = std::is_integral_v<Channel> ? 255 : 1;
    Pixels<Channel> half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            std::array<double, 3> sum{};
            for_each_covered(y, half.height, image.height, [&](int row, double row_share) {
                for_each_covered(x, half.width, image.width, [&](int column, double share) {
                    const Channel* rgb = image.at(column, row);
                    for (int c = 0; c < 3; ++c)
                        sum[c] += (is_srgb ? light_of(rgb[c]) : float(rgb[c])) * row_share * share;
                });
            });
            for (int c = 0; c < 3 && is_srgb; ++c) sum[c] = white * apply_gamma(float(sum[c]), srgb_curve);
            // Halves round to even, or each level would be a little brighter than the last.
            for (int c = 0; c < 3; ++c)
                half.at(x, y)[c] = static_cast<Channel>(std::is_integral_v<Channel> ? std::rint(sum[c]) : sum[c]);
        }
    }
    return half;
}

}  // namespace

Mipmap make_mipmap(const Raster& image, bool is_srgb) {
    return std::visit(
        [&](const auto& pixels) {
            Mipmap mipmap{pixels.width, pixels.height, {}};
            for (const auto* last = &pixels; last->width > 1 || last->height > 1;) {
                last = &std::get<std::decay_t<decltype(pixels)>>(mipmap.levels.emplace_back(halved(*last, is_srgb)));
            }
            return mipmap;
        },
        image);
}

}  // namespace rt
