#include "src/teach/diagnose/noise/noisy_diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/teach/diagnose/noise/layers.h"
#include "src/teach/diagnose/noise/path_search.h"
#include "src/teach/judge/trial_settings.h"
#include "src/teach/mistakes/drawing.h"

namespace rt {
namespace {

// The work is bounded in rays, not in seconds, so that the answer is the same on every machine.
constexpr double rays_to_record = 8e6;
constexpr int most_samples_to_record = 256;

/// Returns the pixel of `area` whose two colours are both nearest to their pictures' means there.
TellingPixel typical_pixel(const Bitmap& theirs, const Bitmap& ours, const Rectangle& area) {
    const auto colors_at = [&](int x, int y) {
        const std::uint8_t *their = theirs.at(x, y), *our = ours.at(x, y);
        return Eigen::Array<int, 6, 1>(their[0], their[1], their[2], our[0], our[1], our[2]).cast<double>().eval();
    };
    Eigen::Array<double, 6, 1> mean = Eigen::Array<double, 6, 1>::Zero();
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) mean += colors_at(x, y) / (area.width * area.height);
    }
    TellingPixel pixel;
    double nearest = infinity;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            const double distance = (colors_at(x, y) - mean).square().sum();
            if (distance < nearest) pixel = {x, y};
            nearest = std::min(nearest, distance);
        }
    }
    std::copy_n(theirs.at(pixel.x, pixel.y), 3, pixel.theirs.begin());
    std::copy_n(ours.at(pixel.x, pixel.y), 3, pixel.ours.begin());
    return pixel;
}

/// Finds the cause of a comparison that does not fit.
class NoisyDiagnoser {
public:
    NoisyDiagnoser(const Graph& graph, NoisyModel& model, const NoisyComparison& comparison, const Bitmap& picture)
        : graph_(graph), model_(model), comparison_(comparison), picture_(picture) {}

    void blame_noise(Diagnosis& diagnosis) const {
        diagnosis.verdict = Verdict::explained;
        const Mistake& too_noisy = find_mistake("too-noisy");
        diagnosis.findings = {{&too_noisy, diagnosis.is_wrong.size()}};
        diagnosis.lead = too_noisy.stage;
        diagnosis.suspects = {too_noisy.stage, Stage::output};
        diagnosis.account = fmt::format(
            "The mean of every region is right, but the noise is about {:.1f} times what it should be, as if there "
            "were {:.0f} times fewer samples.",
            comparison_.noise, comparison_.noise * comparison_.noise);
    }

    void blame_means(Diagnosis& diagnosis) {
        TrialSettings settings(model_.world);
        const double ratio = model_.limit_samples(most_samples_to_record);
        const double pixels = rays_to_record / (model_.rays_per_sample * settings->samples);
        const PixelLattice lattice(picture_.width, picture_.height,
                                   static_cast<int>(std::ceil(std::sqrt(double(picture_.width) * picture_.height /
                                                                        std::clamp(pixels, 1024.0, 65536.0)))));
        const RegionTolerance tolerance{gamma_of(settings->film), 1.0 / lattice.stride, ratio};
        diagnosis.findings =
            find_path_mistakes(model_, traits_of_scene(graph_, model_.world), lattice, tolerance, picture_);
        diagnosis.findings.empty() ? blame_layers(diagnosis, lattice) : blame_findings(diagnosis);
    }

    /// Each pixel has a colour that some sample could give it, so the fault lies in how an effect is sampled.
    void blame_sampled_effects(Diagnosis& diagnosis) const {
        const Rectangle& worst = comparison_.regions.misfits.front();
        const std::vector<Light>& lights = model_.world.lights;
        const auto has_area = [](const Light& light) { return light.point() && light.point()->edges; };
        diagnosis.verdict = Verdict::unexplained;
        diagnosis.unexplained_pixels = diagnosis.wrong_pixels;
        if (std::any_of(lights.begin(), lights.end(), has_area)) diagnosis.add_suspect(Stage::shadow);
        if (model_.world.settings.depth > 0) diagnosis.add_suspect(Stage::bounce);
        diagnosis.add_suspect(Stage::outline);
        diagnosis.account = fmt::format(
            "Each pixel could be right by chance, but the mean of the {}x{} pixels from {} {} is not. Check how soft "
            "shadows, rough mirrors, the lens and motion are sampled.",
            worst.width, worst.height, worst.x, worst.y);
    }

private:
    void blame_findings(Diagnosis& diagnosis) const {
        diagnosis.verdict = Verdict::explained;
        for (Finding& finding : diagnosis.findings) {
            finding.pixels = diagnosis.findings.size() == 1 ? diagnosis.wrong_pixels
                                                            : std::min(finding.pixels, diagnosis.is_wrong.size());
        }
        diagnosis.blame_findings();
    }

    void blame_layers(Diagnosis& diagnosis, const PixelLattice& lattice) {
        LayerAccount account = account_by_layers(model_.world, model_.accel, model_.options, lattice, picture_);
        const Rectangle& worst = comparison_.regions.misfits.front();
        diagnosis.verdict = Verdict::unexplained;
        diagnosis.unexplained_pixels = diagnosis.wrong_pixels;
        diagnosis.lead = account.lead;
        diagnosis.suspects = std::move(account.suspects);
        diagnosis.account = fmt::format("{} The plainest error is in the {}x{} pixels from {} {}.", account.words,
                                        worst.width, worst.height, worst.x, worst.y);
        if (comparison_.is_too_noisy())
            diagnosis.account += fmt::format(" The noise is about {:.1f} times what it should be.", comparison_.noise);
    }

    const Graph& graph_;
    NoisyModel& model_;
    const NoisyComparison& comparison_;
    const Bitmap& picture_;
};

/// Returns true if the scene's noise comes from paths or lamps that `find_path_mistakes` can record.
bool samples_paths(const World& world) {
    const IntegratorKind kind = world.settings.integrator.kind;
    const auto is_shape = [](const Light& light) { return light.kind() == LightKind::shape; };
    return kind == IntegratorKind::path ||
           (kind == IntegratorKind::direct && std::any_of(world.lights.begin(), world.lights.end(), is_shape));
}

}  // namespace

Diagnosis diagnose_through_noise(const Graph& graph, NoisyModel& model, const Bitmap& picture,
                                 const std::function<Diagnosis()>& diagnose_exactly) {
    const NoisyComparison comparison = model.compare(picture);
    Diagnosis diagnosis{.width = picture.width, .height = picture.height, .ours = comparison.ours};
    diagnosis.is_wrong = comparison.regions.mask(picture.width, picture.height);
    if (comparison.fits()) return diagnosis;
    const std::vector<Rectangle>& misfits = comparison.regions.misfits;
    diagnosis.wrong_pixels = comparison.regions.misfit_pixels();
    diagnosis.pixel = typical_pixel(picture, comparison.ours,
                                    misfits.empty() ? Rectangle{0, 0, picture.width, picture.height} : misfits.front());
    NoisyDiagnoser diagnoser(graph, model, comparison, picture);
    if (misfits.empty()) {
        diagnoser.blame_noise(diagnosis);
    } else if (samples_paths(model.world)) {
        diagnoser.blame_means(diagnosis);
    } else if (Diagnosis exact = diagnose_exactly(); exact.verdict != Verdict::correct) {
        exact.cleared.clear();  // The exact rule allows a sampled effect almost any colour.
        return exact;
    } else {
        diagnoser.blame_sampled_effects(diagnosis);
    }
    return diagnosis;
}

}  // namespace rt
