// Experiments on pictures that have no noise.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "src/teach/coach/experiment.h"
#include "src/teach/coach/probe_model.h"
#include "src/teach/judge/exact.h"

namespace rt::coach {
namespace {

struct PixelPlace {
    int x = 0, y = 0;

    Vector2 center() const { return {x + 0.5, y + 0.5}; }
};

struct Misfit : PixelPlace {
    int error = 0;  ///< In levels.
};

std::vector<PixelPlace> inner_pixels(const Bitmap& picture) {
    std::vector<PixelPlace> pixels;
    for (int y = unjudged_border; y < picture.height - unjudged_border; ++y) {
        for (int x = unjudged_border; x < picture.width - unjudged_border; ++x) pixels.push_back({x, y});
    }
    return pixels;
}

/// Returns up to `count` of `pixels`, scattered over the list.
template <class Pixel>
std::vector<PixelPlace> some_of(const std::vector<Pixel>& pixels, std::size_t count) {
    constexpr double golden = 0.6180339887;
    std::vector<PixelPlace> some;
    for (std::size_t i = 1; i <= std::min(count, pixels.size()); ++i) {
        const double share = std::fmod(golden * static_cast<double>(i), 1);
        some.push_back(pixels[static_cast<std::size_t>(share * static_cast<double>(pixels.size()))]);
    }
    return some;
}

int sum_of(const std::uint8_t* levels) { return levels[0] + levels[1] + levels[2]; }

/// Returns true if many pixels are wrong between two right ones of their row, or right between two wrong ones.
bool are_scattered(const std::vector<Misfit>& misfits, const Bitmap& picture) {
    std::vector<bool> is_wrong(picture.channels.size() / 3);
    for (const Misfit& pixel : misfits)
        is_wrong[std::size_t(pixel.y) * std::size_t(picture.width) + std::size_t(pixel.x)] = true;
    std::size_t lone = 0;
    for (std::size_t i = 1; i + 1 < is_wrong.size(); ++i)
        lone += is_wrong[i] != is_wrong[i - 1] && is_wrong[i] != is_wrong[i + 1];
    return 10 * lone > misfits.size();
}

class ExactExperiment : public Experiment {
public:
    explicit ExactExperiment(const Setup& setup)
        : Experiment(setup),
          aspect_(setup.aspect),
          allowed_excuses_(setup.allowed_excuses),
          seen_(aspect_of(thinned(*setup.picture), setup.aspect, setup.background)) {
        const Background own = aspect_ == Aspect::colors ? setup.background : Background();
        for (const PixelPlace& pixel : inner_pixels(seen_)) {
            if (!own.holds(seen_.at(pixel.x, pixel.y))) shown_.push_back(pixel);
        }
        telling_ = some_of(shown_, telling_pixels);
    }

    Fit compare(const ProgramModel& program) override { return fit_of(program, /*needs_facts=*/true); }
    Fit judge(const ProgramModel& program) override { return fit_of(program, /*needs_facts=*/false); }

    bool may_agree(const ProgramModel& program) override {
        const std::unique_ptr<ProbeModel> model = model_of(program);
        if (!model) return false;
        const bool has_only_dark_acne = program.has("shadow-acne") && !program.has("mirror-acne");
        if (has_only_dark_acne && !is_geometry(aspect_) && !fits_peaks(*model)) return false;
        std::size_t misfits = 0;
        for (const PixelPlace& pixel : telling_) {
            if (!passes_at(*model, program, pixel) && ++misfits > 2 + telling_.size() / 8) return false;
        }
        return true;
    }

    bool tells_apart(const ProgramModel& one, const ProgramModel& other) override {
        return differ_at(telling_, one, other);
    }

    bool are_alike_where_wrong(const ProgramModel& one, const ProgramModel& other) override {
        return !differ_at(wrong_, one, other);
    }

private:
    static constexpr std::size_t telling_pixels = 24;

    static constexpr std::size_t few_dozen = 32;

    Fit fit_of(const ProgramModel& program, bool needs_facts) {
        const std::unique_ptr<ProbeModel> model = model_of(program);
        if (!model) return {};
        if (!model->has_acne()) {
            const std::size_t many = allowed_misfits() + few_dozen, glimpsed = glimpse_misfits(*model, program, many);
            if (8 * glimpsed <= allowed_misfits()) return {Fit::Kind::agrees};
            if (glimpsed > many && !needs_facts) return {};
        }
        const std::vector<Misfit> misfits = misfits_of(*model, program);
        Fit fit{Fit::Kind::agrees};
        if (misfits.size() > allowed_misfits()) {
            fit = describe(Fit::Kind::differs, *model, program, misfits);
        } else if (model->has_acne() && !is_geometry(aspect_)) {
            fit = compare_through_acne(program);
        }
        if (!model->has_acne()) return fit;
        for (const PixelPlace& pixel : some_of(inner_pixels(seen_), 16 * telling_pixels))
            fit.model_light += model->levels_at(pixel.center()).sum();
        return fit;
    }

    bool differ_at(const std::vector<PixelPlace>& pixels, const ProgramModel& one, const ProgramModel& other) {
        constexpr float plain_difference = 8;
        const std::unique_ptr<ProbeModel> first = model_of(one), second = model_of(other);
        const auto differs = [&](const PixelPlace& pixel) {
            const Color gap = first->levels_at(pixel.center()).min(255) - second->levels_at(pixel.center()).min(255);
            return gap.abs().maxCoeff() > plain_difference || (second->wraps_levels() != first->wraps_levels() &&
                                                               first->levels_at(pixel.center()).maxCoeff() > 255);
        };
        return first && second && std::count_if(pixels.begin(), pixels.end(), differs) > 2;
    }

    /// Rounding in floats spoils a few pixels, as at the very rim of a ball.
    std::size_t allowed_misfits() const { return 6 + shown_.size() / 400; }

    std::unique_ptr<ProbeModel> model_of(const ProgramModel& program) {
        std::optional<ModelledScene> modelled = scene().as_seen_by(program);
        if (!modelled) return nullptr;
        return std::make_unique<ProbeModel>(std::move(*modelled), program, aspect_, seen_.width, seen_.height);
    }

    /// One ray settles most pixels, and the judge's rule takes sixteen or more.
    bool fits_at_center(ProbeModel& model, const PixelPlace& pixel) const {
        const std::uint8_t* const levels = seen_.at(pixel.x, pixel.y);
        const Color ours = model.levels_at(pixel.center()), theirs(levels[0], levels[1], levels[2]);
        if (model.wraps_levels() && (ours > 255).any()) return false;
        return ((ours.min(255) - theirs).abs() <= static_cast<float>(Tolerance().levels)).all();
    }

    bool fits_at(ProbeModel& model, const PixelPlace& pixel) const {
        const Patch patch{{pixel.x, pixel.y, 1, 1}};
        return fits_at_center(model, pixel) || estimate_cost(model, seen_, {&patch, 1}, 0) == 0;
    }

    /// A sky of several colours is not imitated, so it is passed over too.
    bool is_excused(ProbeModel& model, const ProgramModel& program, const PixelPlace& pixel) {
        const Background& sky = scene().background();
        if (sky.low != sky.high && !model.shape_at(pixel.center())) return true;
        const bool if_darker = program.excuses.grazing_light && allowed_excuses_.grazing_light;
        const bool if_brighter = program.excuses.reflections && allowed_excuses_.reflections;
        if (aspect_ == Aspect::outline || (!if_darker && !if_brighter)) return false;
        const float excess =
            static_cast<float>(sum_of(seen_.at(pixel.x, pixel.y))) - model.levels_at(pixel.center()).min(255).sum();
        if (excess < 0) return if_darker && model.has_grazing_light(pixel.center());
        const auto faces_a_shape = [&](double x, double y) { return model.faces_a_shape({pixel.x + x, pixel.y + y}); };
        return if_brighter && (faces_a_shape(0.5, 0.5) || faces_a_shape(0, 0) || faces_a_shape(1, 0) ||
                               faces_a_shape(0, 1) || faces_a_shape(1, 1));
    }

    bool passes_at(ProbeModel& model, const ProgramModel& program, const PixelPlace& pixel) {
        return fits_at(model, pixel) || is_excused(model, program, pixel);
    }

    /// The brightest pixel of a neighbourhood has most likely escaped the acne, so many of those must be just right.
    bool fits_peaks(ProbeModel& model) const {
        std::size_t fitting = 0;
        for (const PixelPlace& center : telling_) {
            PixelPlace peak = center;
            for (int y = center.y - unjudged_border; y <= center.y + unjudged_border; ++y) {
                for (int x = center.x - unjudged_border; x <= center.x + unjudged_border; ++x) {
                    if (sum_of(seen_.at(x, y)) > sum_of(seen_.at(peak.x, peak.y))) peak = {x, y};
                }
            }
            fitting += fits_at_center(model, peak) ||
                       (model.wraps_levels() && model.levels_at(peak.center()).maxCoeff() > 255);
        }
        return 4 * fitting >= telling_.size();
    }

    /// Counts the misfits among a quarter of the pixels, which lie in every row and column. It stops past `enough`.
    std::size_t glimpse_misfits(ProbeModel& model, const ProgramModel& program, std::size_t enough) {
        std::size_t misfits = 0;
        for (int y = unjudged_border; y < seen_.height - unjudged_border && misfits <= enough; ++y) {
            for (int x = unjudged_border + (2 * y + y / 2) % 4; x < seen_.width - unjudged_border; x += 4)
                misfits += !passes_at(model, program, {x, y});
        }
        return misfits;
    }

    /// The misfits come with the worst first.
    std::vector<Misfit> misfits_of(ProbeModel& model, const ProgramModel& program) {
        const Comparison comparison = compare_exact(model, seen_);
        const auto index = [&](const PixelPlace& pixel) {
            return std::size_t(pixel.y) * std::size_t(seen_.width) + std::size_t(pixel.x);
        };
        std::vector<Misfit> misfits;
        for (const PixelPlace& pixel : inner_pixels(seen_)) {
            if (comparison.is_misfit[index(pixel)] && !is_excused(model, program, pixel))
                misfits.push_back({pixel, comparison.error[index(pixel)]});
        }
        // A pixel in the middle of a wrong area is a better example than one on an edge.
        const auto error_around = [&](const PixelPlace& pixel) {
            const std::uint8_t* const error = &comparison.error[index(pixel)];
            const std::ptrdiff_t row = seen_.width;
            return 4 * std::min({error[0], error[-2], error[2], error[-2 * row], error[2 * row]}) + *error;
        };
        std::stable_sort(misfits.begin(), misfits.end(),
                         [&](const Misfit& a, const Misfit& b) { return error_around(a) > error_around(b); });
        return misfits;
    }

    /// A model with acne allows any pixel to be dark, so it fits too much. This looks at what escapes the acne.
    Fit compare_through_acne(const ProgramModel& program) {
        ProgramModel clean = program;
        std::erase_if(clean.mistakes, [](const MistakeForm* form) { return form->range.has_acne(); });
        const std::unique_ptr<ProbeModel> model = model_of(clean);
        const std::vector<Misfit> specks = misfits_of(*model, program);
        if (shows_through(specks)) return {Fit::Kind::agrees};

        // With one ray and one light, a pixel has all of its light or none.
        if (program.takes_one_sample && !program.has("mirror-acne") && model->shining_lights() == 1) {
            const std::unique_ptr<ProbeModel> unlit = model_of(clean.with(find_form("always-shadowed")));
            std::vector<Misfit> partly_lit = specks;
            std::erase_if(partly_lit, [&](const Misfit& speck) { return fits_at(*unlit, speck); });
            if (partly_lit.size() > allowed_misfits() + specks.size() / 8)
                return describe(Fit::Kind::differs, *model, program, partly_lit);
        }
        return describe(Fit::Kind::hidden_by_acne, *model, program, specks);
    }

    /// Returns true if nearly every speckled block also has some pixels that are just right.
    bool shows_through(const std::vector<Misfit>& specks) const {
        constexpr int side = 12, many_specks = 48;
        const int columns = seen_.width / side + 1;
        std::vector<std::array<int, 2>> blocks(std::size_t(columns * (seen_.height / side + 1)));
        const auto block = [&](const PixelPlace& pixel) -> auto& {
            return blocks[std::size_t(pixel.y / side) * std::size_t(columns) + std::size_t(pixel.x / side)];
        };
        const auto is_bright = [&](const PixelPlace& pixel) { return sum_of(seen_.at(pixel.x, pixel.y)) > 20; };
        for (const PixelPlace& pixel : shown_) block(pixel)[1] += is_bright(pixel);
        for (const PixelPlace& pixel : specks) {
            ++block(pixel)[0];
            block(pixel)[1] -= is_bright(pixel);
        }
        int speckled = 0, hidden = 0, clean = 0;
        for (const auto& [wrong, right] : blocks) {
            speckled += wrong >= many_specks;
            hidden += wrong >= many_specks && right < 2;
            clean += wrong < many_specks && right >= many_specks;
        }
        return 6 * hidden <= speckled + std::min(clean, speckled);
    }

    Fit describe(Fit::Kind kind, ProbeModel& model, const ProgramModel& program, const std::vector<Misfit>& misfits) {
        // Closeness is 0 once a quarter of the shapes' pixels are this many levels off.
        constexpr double far_off = 128;
        if (wrong_.empty()) {
            wrong_ = some_of(misfits, telling_pixels);
            telling_.insert(telling_.begin(), wrong_.begin(), wrong_.end());
        }
        const Vector2 scale(double(picture().width) / seen_.width, double(picture().height) / seen_.height);
        const auto in_picture = [&](std::size_t pixels) {
            return static_cast<std::size_t>(std::lround(static_cast<double>(pixels) * scale.prod()));
        };
        const Vector2 worst = misfits.front().center().cwiseProduct(scale);
        WrongPixel example = wrong_pixel(program, static_cast<int>(worst.x()), static_cast<int>(worst.y()));
        ProgramModel centered = program;  // Its ray is the one that `explain` follows in the right picture.
        centered.window = {};
        if (std::optional<ModelledScene> modelled = scene().as_seen_by(centered)) {
            ProbeModel colors(std::move(*modelled), centered, Aspect::colors, picture().width, picture().height);
            const Color levels = colors.levels_at({example.right_x + 0.5, example.right_y + 0.5}).max(0).min(255);
            example.expected = {int(levels[0]), int(levels[1]), int(levels[2])};
        }

        std::size_t too_dark = 0, too_bright = 0, black = 0;
        double error = 0;
        for (const Misfit& pixel : misfits) {
            const int theirs = sum_of(seen_.at(pixel.x, pixel.y));
            const auto ours = static_cast<int>(model.levels_at(pixel.center()).max(0).min(255).sum());
            too_dark += theirs < ours;
            too_bright += theirs > ours;
            black += theirs == 0 && ours > 0;
            error += std::min(pixel.error / far_off, 1.0);
        }
        std::vector<std::string> counts;
        const auto count = [&](std::size_t pixels, std::string_view what) {
            if (pixels > 0)
                counts.push_back(fmt::format("{} {}{}", in_picture(pixels), counts.empty() ? "pixels " : "", what));
        };
        const bool shows_shapes = is_geometry(aspect_);
        count(too_bright, shows_shapes ? "show a shape where there is none" : "are too bright");
        count(shows_shapes ? 0 : too_dark - black, "are too dark");
        count(shows_shapes ? too_dark : black, shows_shapes ? "miss a shape that is there" : "are wrongly black");
        count(misfits.size() - too_dark - too_bright, shows_shapes ? "show the wrong shape" : "have the wrong colour");
        return {.kind = kind,
                .wrong_pixels = in_picture(misfits.size()),
                .pixel = example,
                .facts = fmt::format("{}.", fmt::join(counts, ", and ")),
                .closeness = std::max(1 - 4 * error / static_cast<double>(shown_.size() + black), 0.0),
                .is_slight = misfits.size() <= allowed_misfits() + few_dozen,
                .is_only_black = 20 * black >= 19 * misfits.size(),
                .is_scattered = are_scattered(misfits, seen_)};
    }

    Aspect aspect_;
    Excuses allowed_excuses_;
    Bitmap seen_;                      ///< The aspect of the thinned picture.
    std::vector<PixelPlace> shown_;    ///< Its pixels that are not background.
    std::vector<PixelPlace> telling_;  ///< Those that `may_agree` looks at.
    std::vector<PixelPlace> wrong_;    ///< Those of them that were wrong in the first `compare` that differed.
};

}  // namespace

std::string describe_difference(const Probe& probe, const Fit& fit) {
    return fmt::format("The probe '{}' shows {}. In your picture, {}", probe.name, probe.shows, fit.facts);
}

WrongPixel Experiment::wrong_pixel(const ProgramModel& program, int x, int y) const {
    const Vector2 size(picture_.width, picture_.height);
    const Vector2 right =
        program.window.right_point(Vector2(x + 0.5, y + 0.5).cwiseQuotient(size), size).cwiseProduct(size);
    const std::uint8_t* const levels = picture_.at(x, y);
    return {.x = x,
            .y = y,
            .right_x = std::clamp(static_cast<int>(right.x()), 0, picture_.width - 1),
            .right_y = std::clamp(static_cast<int>(right.y()), 0, picture_.height - 1),
            .theirs = {levels[0], levels[1], levels[2]}};
}

Bitmap thinned(const Bitmap& picture) {
    constexpr double most_pixels = 20000, thinned_pixels = 10000;
    const double pixels = double(picture.width) * picture.height;
    if (pixels <= most_pixels) return picture;
    const double scale = std::sqrt(thinned_pixels / pixels);
    return resized(picture, static_cast<int>(std::ceil(scale * picture.width)),
                   static_cast<int>(std::ceil(scale * picture.height)));
}

bool is_blank(const Bitmap& picture, const Background& background) {
    const Bitmap few = thinned(picture);
    const std::vector<PixelPlace> pixels = inner_pixels(few);
    return std::all_of(pixels.begin(), pixels.end(),
                       [&](const PixelPlace& pixel) { return background.holds(few.at(pixel.x, pixel.y)); });
}

std::unique_ptr<Experiment> exact_experiment(const Setup& setup) { return std::make_unique<ExactExperiment>(setup); }

}  // namespace rt::coach
