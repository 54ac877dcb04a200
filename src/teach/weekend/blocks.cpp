#include "src/teach/weekend/blocks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/teach/judge/regions.h"

namespace rt::weekend {
namespace {

constexpr double most_path_noise = 45;

/// Returns the standard deviation of a channel's noise, in levels. The few pixels on an edge count for little.
double grain_in(const Bitmap& picture, const Rectangle& area, int channel) {
    LightOfLevel levels{};
    std::iota(levels.begin(), levels.end(), 0.0F);
    const int stride = 1 + area.width / 16;
    std::vector<float> sizes;
    for (int y = area.y; y < area.y + area.height; y += stride) {
        for (int x = area.x; x < area.x + area.width; x += stride) {
            sizes.push_back(std::abs(grain_at(picture, levels, x, y, channel)));
        }
    }
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::nth_element(sizes.begin(), middle, sizes.end());
    double squares = 0;
    for (const float size : sizes) squares += std::pow(std::min(size, 5 * *middle + 0.5F), 2);
    constexpr double truncation = 0.1;  // The variance that whole levels give a smooth picture.
    return std::sqrt(std::max(squares / static_cast<double>(sizes.size()) - truncation, 0.0));
}

Block measure_block(const Bitmap& picture, const Rectangle& area) {
    Block block{area};
    for (int c = 0; c < 3; ++c) {
        std::array<int, 256> counts{};
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) ++counts[picture.at(x, y)[c]];
        }
        std::array<double, 5> moments{};
        for (std::size_t level = 0; level < counts.size(); ++level) {
            double term = counts[level] / double(area.width * area.height);
            block.histogram[std::size_t(c)][level] = static_cast<float>(term);
            for (double& moment : moments) moment += std::exchange(term, term * (static_cast<double>(level) + 0.5));
        }
        // Under a gamma of 2, a few bright pixels move the mean of a dark block further than they do without.
        const double plain = moments[2] - moments[1] * moments[1];
        const double under_gamma = (moments[4] - moments[2] * moments[2]) / (4 * moments[2]);
        block.contrast[c] = std::sqrt(std::max({plain, under_gamma, 0.0}));
        block.grain[c] = grain_in(picture, area, c);
    }
    block.path_noise = (10 * block.grain).min(most_path_noise);  // The book takes 100 samples.
    return block;
}

/// Where several rays share a pixel, about half the pixels on a sharp edge lie well between its two colours.
bool has_jagged_edges(const Bitmap& picture) {
    int edges = 0, blended = 0;
    for (int y = 1; y + 1 < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            for (int c = 0; c < 3; ++c) {
                const int above = picture.at(x, y - 1)[c], own = picture.at(x, y)[c], below = picture.at(x, y + 1)[c];
                const int step = std::abs(above - below);
                if (step < 60) continue;
                ++edges;
                blended += 4 * std::min(std::abs(own - above), std::abs(own - below)) > step;
            }
        }
    }
    return 12 * blended < edges;
}

}  // namespace

BlockPicture::BlockPicture(const Bitmap& picture, bool is_compressed)
    : film{picture.width, picture.height, has_jagged_edges(picture)}, slack_(is_compressed ? 1.2 : 0.35) {
    constexpr int columns = 16, rows = 9;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const int x = column * film.width / columns, y = row * film.height / rows;
            blocks.push_back(measure_block(
                picture, {x, y, (column + 1) * film.width / columns - x, (row + 1) * film.height / rows - y}));
        }
    }
}

const std::vector<Rgb>& BlockPicture::means(double gamma) {
    std::vector<Rgb>& all = means_[gamma];
    if (!all.empty()) return all;
    std::array<double, 256> light{};
    for (std::size_t level = 0; level < light.size(); ++level) {
        light[level] = std::pow(static_cast<double>(level) + 0.5, gamma);
    }
    for (const Block& block : blocks) {
        Rgb& mean = all.emplace_back();
        for (int c = 0; c < 3; ++c) {
            const double sum =
                std::inner_product(light.begin(), light.end(), block.histogram[std::size_t(c)].begin(), 0.0);
            mean[c] = std::pow(sum, 1 / gamma);
        }
    }
    return all;
}

void BlockPicture::expect_noise_of(const Program& program) {
    constexpr std::uint32_t paths = 64;
    BookTracer tracer(program, film);
    for (Block& block : blocks) {
        Rgb sum = Rgb::Zero(), squares = Rgb::Zero();
        for (std::uint32_t sample = 0; sample < paths; ++sample) {
            const Rgb light = tracer.trace(block.area, 0, sample).light(program.colors);
            sum += light;
            squares += light.square();
        }
        for (int c = 0; c < 3; ++c) {
            const double mean = sum[c] / paths, slope = levels_per_light(mean, program.gamma);
            const double variance = slope * slope * (squares[c] / paths - mean * mean) - std::pow(block.contrast[c], 2);
            block.path_noise[c] = std::clamp(std::sqrt(std::max(variance, 0.0)), block.path_noise[c], most_path_noise);
        }
    }
}

int BlockPicture::paths_for(const Block& block, int paths) const {
    const double need = (block.path_noise + block.contrast / 2).maxCoeff() / 25;
    return static_cast<int>(std::ceil(paths * std::clamp(need, 0.25, 1.5)));
}

Rgb BlockPicture::deviation(const Block& block, int paths) const {
    // Evenly spread paths have about half the variance of independent ones, and on an edge theirs falls as n^-1.5.
    const double count = paths_for(block, paths), pixels = block.area.width * block.area.height;
    const Rgb noise = block.path_noise.square() / (2 * count) + block.grain.square() / pixels;
    const Rgb edges = block.contrast.square() * (std::pow(count, -1.5) + 0.25 * std::pow(pixels, -1.5));
    return (slack_ * slack_ + noise + edges).sqrt();
}

double levels_per_light(double light, double gamma) {
    constexpr double darkest = 12.0 / 256;  // Towards black the slope has no bound.
    return 256 * std::pow(std::max(darkest, std::pow(std::max(light, 0.0), 1 / gamma)), 1 - gamma) / gamma;
}

Bitmap reduced(const Bitmap& picture, int reduction, double gamma) {
    const LightOfLevel light = light_of_levels(gamma);
    Bitmap small(picture.width / reduction, picture.height / reduction);
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            for (int c = 0; c < 3; ++c) {
                double sum = 0;
                for (int i = 0; i < reduction * reduction; ++i) {
                    sum += light[picture.at(x * reduction + i % reduction, y * reduction + i / reduction)[c]];
                }
                // Means of a few levels often lie halfway between two, and must not all round the same way.
                const double level = 255.5 * std::pow(sum / (reduction * reduction), 1 / gamma);
                small.at(x, y)[c] = static_cast<std::uint8_t>(level + ((x + y) % 2 == 0 ? 0.06 : -0.06));
            }
        }
    }
    return small;
}

std::size_t count_black_specks(const Bitmap& picture) {
    const auto brightness = [&](int x, int y) {
        return int{*std::max_element(picture.at(x, y), picture.at(x + 1, y))};
    };
    std::size_t black = 0, dim = 0;
    for (int y = 1; y + 1 < picture.height; ++y) {
        for (int x = 1; x + 1 < picture.width; ++x) {
            int least = 255, most = 0;
            for (const int i : {0, 1, 2, 3, 5, 6, 7, 8}) {
                const int neighbour = brightness(x - 1 + i % 3, y - 1 + i / 3);
                least = std::min(least, neighbour);
                most = std::max(most, neighbour);
            }
            const int own = brightness(x, y);
            if (least > 60 && 4 * least > 3 * most && 4 * own < 3 * least) ++(own == 0 ? black : dim);
        }
    }
    return black > dim ? black : 0;
}

}  // namespace rt::weekend
