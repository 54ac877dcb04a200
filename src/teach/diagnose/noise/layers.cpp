#include "src/teach/diagnose/noise/layers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <eigen3/Eigen/Cholesky>
#include <utility>

#include "src/teach/diagnose/suspects/wording.h"
#include "src/teach/judge/regions.h"
#include "src/teach/mistakes/edits.h"

namespace rt {
namespace {

struct Layer {
    std::string_view name;
    Stage stage;
};

constexpr std::array<Layer, 4> layers{{{"light that the camera sees directly", Stage::ambient},
                                       {"direct light on matte surfaces", Stage::diffuse},
                                       {"direct light in highlights", Stage::highlight},
                                       {"light that has bounced more than once", Stage::bounce}}};

/// Returns programs that each draw one more layer than the one before.
std::array<Reweighting, layers.size()> programs_for_layers(const RenderSettings& settings) {
    std::array<Reweighting, layers.size()> programs;
    programs.fill({.depth = 0, .samples = settings.samples});
    programs.front().depth = -1;
    mistakes::drop_specular_lobes(programs[1].steps);
    programs.back().depth = settings.depth;
    return programs;
}

/// The mean light in one channel of one region, in the student's picture and in each of our layers.
struct RegionMeans {
    double theirs = 0;
    Eigen::Vector4d ours = Eigen::Vector4d::Zero();

    double error() const { return theirs - ours.sum(); }

    /// A bright region counts for less in the fit, because noise grows with the light.
    double weight() const { return 1 / (theirs + ours.sum() + 0.02); }
};

std::vector<RegionMeans> region_means(const Bitmap& theirs, const std::vector<Image>& sums, const FilmSettings& film) {
    const LightOfLevel light = light_of_levels(gamma_of(film));
    const Bitmap ours = develop(sums.back(), film);
    const RegionGrid grid(ours.width, ours.height);
    std::vector<RegionMeans> means(3 * grid.size());
    for (std::size_t i = 0; i < means.size(); ++i) {
        const Rectangle area = grid.area_of(i / 3);
        const double share = 1.0 / (area.width * area.height);
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) {
                means[i].theirs += share * light[theirs.at(x, y)[i % 3]];
                const double whole = sums.back().at(x, y)[i % 3], shown = share * light[ours.at(x, y)[i % 3]];
                double below = 0;
                for (std::size_t layer = 0; layer < layers.size(); ++layer) {
                    const double part = whole > 0 ? sums[layer].at(x, y)[i % 3] / whole : 1;
                    means[i].ours[Eigen::Index(layer)] += shown * (part - std::exchange(below, part));
                }
            }
        }
    }
    return means;
}

/// Returns the correlation, from -1 to 1, between the two pictures' changes from each region to the next.
double correlation_of_changes(const std::vector<RegionMeans>& means) {
    double both = 0, theirs = 0, ours = 0;
    for (std::size_t i = 3; i < means.size(); ++i) {
        const double their = std::sqrt(means[i].theirs) - std::sqrt(means[i - 3].theirs);
        const double our = std::sqrt(means[i].ours.sum()) - std::sqrt(means[i - 3].ours.sum());
        both += their * our;
        theirs += their * their;
        ours += our * our;
    }
    return ours < 1e-6 ? 1 : both / std::sqrt(theirs * ours + 1e-12);
}

struct LayerFit {
    Eigen::Vector4d scales, shares;  ///< Each layer's scale in their picture, and its share of ours.
    Eigen::Vector4d blame;           ///< The weighted squared error that each layer's scale stands for.
    double explained = 0;            ///< The share of the error that the scales remove.
    double brightness = 1;           ///< The light of the student's whole picture, over that of ours.
};

LayerFit fit_layers(const std::vector<RegionMeans>& means) {
    Eigen::Matrix4d products = Eigen::Matrix4d::Zero();
    Eigen::Vector4d moments = Eigen::Vector4d::Zero(), totals = Eigen::Vector4d::Zero();
    double squared_error = 0, theirs = 0;
    for (const RegionMeans& each : means) {
        products += each.weight() * each.ours * each.ours.transpose();
        moments += each.weight() * each.error() * each.ours;
        squared_error += each.weight() * each.error() * each.error();
        totals += each.ours;
        theirs += each.theirs;
    }
    // A layer that hardly shows is taken to be right.
    const Eigen::Matrix4d ridge = Eigen::Matrix4d::Identity() * (1e-5 * products.trace());
    const Eigen::Vector4d changes = (products + ridge).ldlt().solve(moments);
    return {changes.array() + 1, totals / totals.sum(), changes.array().square() * products.diagonal().array(),
            changes.dot(moments) / (squared_error + 1e-30), theirs / totals.sum()};
}

std::string verdict_on(double scale) {
    return std::abs(scale - 1) < 0.015 ? "right" : brightness_in_words(std::max(scale, 0.0));
}

}  // namespace

LayerAccount account_by_layers(World& world, const SceneAccel& accel, const RenderOptions& options,
                               const PixelLattice& lattice, const Bitmap& picture) {
    const std::vector<RegionMeans> means = region_means(
        lattice.pick_from(picture),
        draw_reweighted(world, accel, options, lattice, programs_for_layers(world.settings)), world.settings.film);
    const LayerFit fit = fit_layers(means);
    const std::string overall = fmt::format("Taken as a whole, the light is {}.", verdict_on(fit.brightness));
    if (correlation_of_changes(means) < 0.5)
        return {{Stage::outline, Stage::diffuse, Stage::output},
                overall + " Light and dark are not where they belong."};

    std::vector<Eigen::Index> order;
    std::vector<std::string> parts;
    for (Eigen::Index layer = 0; layer < fit.scales.size(); ++layer) {
        if (fit.shares[layer] < 0.01) continue;
        order.push_back(layer);
        parts.push_back(fmt::format("{} is {}", layers[std::size_t(layer)].name, verdict_on(fit.scales[layer])));
    }
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return fit.blame[a] > fit.blame[b]; });
    LayerAccount account;
    for (const Eigen::Index layer : order) {
        if (account.suspects.empty() || fit.blame[layer] > 0.05 * fit.blame[order.front()])
            account.suspects.push_back(layers[std::size_t(layer)].stage);
    }
    if (account.suspects.size() == 1 && fit.explained > 0.9) account.lead = account.suspects.front();
    if (fit.explained > 0.5) {
        account.words = fmt::format("{} By the best fit, {}.", overall, fmt::join(parts, "; "));
    } else {
        account.words = overall + " The errors are local: no scale on direct or bounced light accounts for them.";
        account.suspects.insert(account.suspects.end(), {Stage::shadow, Stage::outline});
    }
    return account;
}

}  // namespace rt
