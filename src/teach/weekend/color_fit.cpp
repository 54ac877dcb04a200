// A block's light is a polynomial in the colours: each path multiplies the sky by the colours that it met. So the paths
// are traced once, and the Gauss-Newton method then fits the colours to the picture.
#include "src/teach/weekend/color_fit.h"

#include <algorithm>
#include <cmath>

namespace rt::weekend {
namespace {

using PartSet = std::bitset<all_parts>;

/// An error beyond about this many standard deviations counts in proportion, and not by its square.
constexpr double outlier = 2;

/// The ways in which readers make a level: as the book does, and by 255 with truncation or with rounding.
constexpr std::array<Rounding, 3> roundings{{{}, {255, 0}, {255, 0.5}}};

/// Solves the symmetric, positive definite system whose last column is its right side.
using NormalEquations = std::array<std::array<Rgb, all_parts + 1>, all_parts>;
Palette solve_each_channel(NormalEquations rows) {
    for (std::size_t pivot = 0; pivot < all_parts; ++pivot) {
        for (std::size_t row = 0; row < all_parts; ++row) {
            if (row == pivot) continue;
            const Rgb factor = rows[row][pivot] / rows[pivot][pivot];
            for (std::size_t i = pivot; i <= all_parts; ++i) rows[row][i] -= factor * rows[pivot][i];
        }
    }
    Palette solution;
    for (std::size_t i = 0; i < all_parts; ++i) solution[i] = rows[i][all_parts] / rows[i][i];
    return solution;
}

class ColorFitter {
public:
    ColorFitter(const Program& program, BlockPicture& picture, int paths)
        : program_(program), theirs_(picture.means(program.gamma)) {
        Rgb mean = Rgb::Zero();
        for (const Rgb& level : theirs_) mean += level / static_cast<double>(theirs_.size());
        for (const Rgb& level : theirs_) their_squares_ += (level - mean).square().sum();

        BookTracer tracer(program, picture.film);
        for (const Block& block : picture.blocks) {
            const Rgb& level = theirs_[blocks_.size()];
            TracedBlock& traced = blocks_.emplace_back();
            traced.deviation = picture.deviation(block, paths);
            for (int c = 0; c < 3; ++c) {
                traced.their_light[c] = std::pow(level[c] / 256, program.gamma);
                traced.slope[c] = levels_per_light(traced.their_light[c], program.gamma);
            }
            trace_block(tracer, block.area, picture.paths_for(block, paths));
        }
    }

    /// The parts that some path met.
    PartSet seen() const { return seen_; }

    ColorFit measure(const Palette& colors, PartSet changed) const {
        std::array<double, roundings.size()> costs{};
        std::array<double, 2> errors{}, counts{};
        double squares = 0;
        for (std::size_t b = 0; b < blocks_.size(); ++b) {
            Rgb light = Rgb::Zero();
            for (const PathRecord& term : blocks_[b].terms) light += term.light(colors);
            for (int c = 0; c < 3; ++c) {
                const double shown = after_gamma(std::clamp(light[c], 0.0, 1.0));
                for (std::size_t r = 0; r < roundings.size(); ++r) {
                    const double level = std::clamp(roundings[r].scale * shown + roundings[r].offset, 0.5, 255.5);
                    const double error = (level - theirs_[b][c]) / (outlier * blocks_[b].deviation[c]);
                    costs[r] += 2 * outlier * outlier * (std::sqrt(1 + error * error) - 1);
                }
                errors[blocks_[b].shows_sphere] += std::abs(256 * shown - theirs_[b][c]);
                squares += (256 * shown - theirs_[b][c]) * (256 * shown - theirs_[b][c]);
                ++counts[blocks_[b].shows_sphere];
            }
        }
        const auto best = static_cast<std::size_t>(std::min_element(costs.begin(), costs.end()) - costs.begin());
        const std::size_t kind = counts[1] > 0;
        return {colors,
                changed,
                roundings[best],
                costs[best] / (counts[0] + counts[1]),
                errors[kind] / counts[kind],
                1 - squares / their_squares_,
                rays_};
    }

    /// Takes one step of the Gauss-Newton method for the colours of `free`.
    void improve(Palette& colors, PartSet free) const {
        NormalEquations equations;
        for (auto& row : equations) row.fill(Rgb::Zero());
        for (Rgb& color : colors) color = color.max(1e-6);  // `add_block` divides by them.
        for (const TracedBlock& block : blocks_) add_block(block, colors, free, equations);
        for (std::size_t i = 0; i < all_parts; ++i) {
            equations[i][i] = 1.001 * equations[i][i] + 10;  // A colour that hardly shows stays as it is.
            for (std::size_t j = 0; j < i; ++j) equations[j][i] = equations[i][j];
        }
        const Palette step = solve_each_channel(equations);
        for (std::size_t i = 0; i < all_parts; ++i) {
            colors[i] = free[i] ? (colors[i] + step[i].max(-0.5).min(0.5)).max(0).min(1).eval() : program_.colors[i];
        }
    }

private:
    struct TracedBlock {
        std::vector<PathRecord> terms;  ///< Paths that met the same colours are summed into one.
        Rgb deviation, their_light;
        Rgb slope;  ///< In levels for each unit of light.
        bool shows_sphere = false;
    };

    double after_gamma(double light) const {
        return program_.gamma == 1   ? light
               : program_.gamma == 2 ? std::sqrt(light)
                                     : std::pow(light, 1 / program_.gamma);
    }

    void trace_block(BookTracer& tracer, const Rectangle& area, int paths) {
        TracedBlock& block = blocks_.back();
        const std::uint32_t seed = mix(0, static_cast<std::uint32_t>(blocks_.size()));
        const double share = program_.gain / paths;
        for (int sample = 0; sample < paths; ++sample) {
            const PathRecord& path = tracer.trace(area, seed, static_cast<std::uint32_t>(sample));
            rays_ += static_cast<std::size_t>(path.rays);
            block.shows_sphere |= path.first_hit.has_value();
            const bool sees_sky = path.zenith_share != 0 || path.horizon_share != 0;
            if (!sees_sky && path.own_light.isZero(0)) continue;

            auto term = std::find_if(block.terms.begin(), block.terms.end(),
                                     [&](const PathRecord& other) { return other.bounces == path.bounces; });
            if (term == block.terms.end()) {
                term = block.terms.insert(term, {path.bounces});
                for (std::size_t part = 0; part < sphere_parts; ++part) seen_[part] = seen_[part] || path.bounces[part];
            }
            if (sees_sky) seen_.set(zenith).set(horizon);
            term->zenith_share += share * path.zenith_share;
            term->horizon_share += share * path.horizon_share;
            term->own_light += share * path.own_light;
        }
    }

    static void add_block(const TracedBlock& block, const Palette& colors, PartSet free, NormalEquations& equations) {
        Rgb light = Rgb::Zero();
        Palette slopes;
        slopes.fill(Rgb::Zero());
        for (const PathRecord& term : block.terms) {
            const Rgb throughput = PathRecord{.bounces = term.bounces, .own_light = Rgb::Ones()}.light(colors);
            const Rgb value = throughput * (term.own_light + term.zenith_share * colors[zenith] +
                                            term.horizon_share * colors[horizon]);
            light += value;
            for (std::size_t part = 0; part < sphere_parts; ++part) slopes[part] += term.bounces[part] * value;
            slopes[zenith] += term.zenith_share * throughput;
            slopes[horizon] += term.horizon_share * throughput;
        }
        for (std::size_t part = 0; part < sphere_parts; ++part) slopes[part] /= colors[part];

        const Rgb scale = block.slope / block.deviation, error = block.their_light - light.min(1);
        const Rgb weight = scale.square() / (1 + (scale * error / outlier).square()).sqrt();
        for (std::size_t i = 0; i < all_parts; ++i) {
            if (!free[i]) continue;
            const Rgb weighted = weight * slopes[i];
            equations[i][all_parts] += weighted * error;
            for (std::size_t j = 0; j <= i; ++j) {
                if (free[j]) equations[i][j] += weighted * slopes[j];
            }
        }
    }

    const Program& program_;
    const std::vector<Rgb>& theirs_;
    std::vector<TracedBlock> blocks_;
    double their_squares_ = 1;  ///< The sum of the squared distances of their means from the mean of all.
    PartSet seen_;
    std::size_t rays_ = 0;
};

}  // namespace

double score_of_cost(double cost) { return std::log(cost + 0.5); }

ColorFit fit_colors(const Program& program, BlockPicture& picture, int paths, double penalty) {
    const ColorFitter fitter(program, picture, paths);
    const auto score = [&](const ColorFit& fit) {
        return score_of_cost(fit.cost) + penalty * static_cast<double>(fit.changed.count());
    };
    const auto refit = [&](Palette colors, PartSet free, int steps) {
        for (int step = 0; step < steps; ++step) fitter.improve(colors, free);
        return fitter.measure(colors, free);
    };
    ColorFit unchanged = fitter.measure(program.colors, {});
    if (program.has_acne) {
        // Acne darkens as a colour does, by no exact amount. So small changes of colour belong to it.
        constexpr double within_acne = 0.13;
        ColorFit fit = refit(program.colors, fitter.seen().reset(zenith).reset(horizon), 3);
        for (std::size_t part = 0; part < sphere_parts; ++part) {
            fit.changed[part] = (fit.colors[part] - program.colors[part]).abs().maxCoeff() > within_acne;
        }
        return fit;
    }
    if (score(unchanged) < score_of_cost(0.3) + penalty) return unchanged;

    // All colours are fitted, and then each is given back if the others can do without it.
    ColorFit best = refit(program.colors, fitter.seen(), 4);
    if (score_of_cost(best.cost) + penalty > score(unchanged)) return unchanged;
    for (const Part part : {horizon, zenith, left, right, center, ground}) {
        if (!best.changed[part]) continue;
        Palette colors = best.colors;
        colors[part] = program.colors[part];
        const ColorFit simpler = refit(colors, PartSet(best.changed).reset(part), part >= zenith ? 2 : 1);
        if (score(simpler) < score(best)) best = simpler;
    }
    return score(best) < score(unchanged) ? best : unchanged;
}

}  // namespace rt::weekend
