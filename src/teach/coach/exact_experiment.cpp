// Experiments on pictures that have no noise.
#include <fmt/format.h>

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

std::vector<PixelPlace> inner_pixels(const Bitmap& picture) {
    std::vector<PixelPlace> pixels;
    for (int y = unjudged_border; y < picture.height - unjudged_border; ++y) {
        for (int x = unjudged_border; x < picture.width - unjudged_border; ++x) pixels.push_back({x, y});
    }
    return pixels;
}

/// Returns up to `count` of `pixels`, scattered over the list.
std::vector<PixelPlace> some_of(const std::vector<PixelPlace>& pixels, std::size_t count) {
    constexpr double golden = 0.6180339887;
    std::vector<PixelPlace> some;
    for (std::size_t i = 1; i <= std::min(count, pixels.size()); ++i) {
        const double share = std::fmod(golden * static_cast<double>(i), 1);
        some.push_back(pixels[static_cast<std::size_t>(share * static_cast<double>(pixels.size()))]);
    }
    return some;
}

int sum_of(const std::uint8_t* levels) { return levels[0] + levels[1] + levels[2]; }

class ExactExperiment : public Experiment {
public:
    ExactExperiment(const std::string& text, const std::string& extension, const Bitmap& whole, Aspect aspect,
                    const Background& background)
        : Experiment(text, extension, whole), aspect_(aspect), seen_(aspect_of(thinned(whole), aspect, background)) {
        const Background own = aspect == Aspect::colors ? background : Background();
        for (const PixelPlace& pixel : inner_pixels(seen_)) {
            if (!own.holds(seen_.at(pixel.x, pixel.y))) shown_.push_back(pixel);
        }
        telling_ = some_of(shown_, telling_pixels);
    }

    Fit compare(const Portrait& portrait) override {
        const std::unique_ptr<ProbeModel> model = model_of(portrait);
        if (!model) return {};
        const std::vector<PixelPlace> misfits = misfits_of(*model, portrait);
        if (misfits.size() > allowed_misfits()) return describe(Fit::Kind::differs, *model, portrait, misfits);
        if (!model->has_acne() || aspect_ == Aspect::outline || aspect_ == Aspect::nearest) return {Fit::Kind::agrees};

        Portrait clean = portrait;
        std::erase_if(clean.mistakes, [](const MistakeForm* form) { return form->range.has_acne(); });
        const std::unique_ptr<ProbeModel> clean_model = model_of(clean);
        const std::vector<PixelPlace> specks = misfits_of(*clean_model, portrait);
        if (shows_through(specks)) return {Fit::Kind::agrees};
        return describe(Fit::Kind::hidden_by_acne, *clean_model, portrait, specks);
    }

    bool may_agree(const Portrait& portrait) override {
        const std::unique_ptr<ProbeModel> model = model_of(portrait);
        if (!model) return false;
        std::size_t misfits = 0;
        for (const PixelPlace& pixel : telling_) {
            const Patch patch{{pixel.x, pixel.y, 1, 1}};
            if (estimate_cost(*model, seen_, {&patch, 1}, 0) > 0 && ++misfits > 2 + telling_.size() / 8) return false;
        }
        return true;
    }

private:
    static constexpr std::size_t telling_pixels = 24;

    /// Rounding in floats spoils a few pixels, as at the very rim of a ball.
    std::size_t allowed_misfits() const { return 6 + shown_.size() / 400; }

    std::unique_ptr<ProbeModel> model_of(const Portrait& portrait) {
        std::optional<PortrayedScene> portrayed = scene().portray(portrait);
        if (!portrayed) return nullptr;
        return std::make_unique<ProbeModel>(std::move(*portrayed), portrait, aspect_, seen_.width, seen_.height);
    }

    /// The misfits come with the worst first. A sky of several colours is not imitated, so it is passed over.
    std::vector<PixelPlace> misfits_of(ProbeModel& model, const Portrait& portrait) const {
        const Comparison comparison = compare_exact(model, seen_);
        const auto index = [&](const PixelPlace& pixel) { return std::size_t(pixel.y * seen_.width + pixel.x); };
        const bool has_sky = aspect_ == Aspect::colors && portrait.background.low != portrait.background.high;
        std::vector<PixelPlace> misfits;
        for (const PixelPlace& pixel : inner_pixels(seen_)) {
            if (comparison.is_misfit[index(pixel)] && (!has_sky || model.shape_at(pixel.center())))
                misfits.push_back(pixel);
        }
        const auto error_around = [&](const PixelPlace& pixel) {
            const std::uint8_t* const error = &comparison.error[index(pixel)];
            return 4 * std::min({error[0], error[-2], error[2], error[-2 * seen_.width], error[2 * seen_.width]}) +
                   *error;
        };
        std::stable_sort(misfits.begin(), misfits.end(),
                         [&](const PixelPlace& a, const PixelPlace& b) { return error_around(a) > error_around(b); });
        return misfits;
    }

    /// Acne allows any pixel to be dark. So nearly every speckled block must also have some pixels that are just right.
    bool shows_through(const std::vector<PixelPlace>& specks) const {
        constexpr int side = 8, many_specks = 16;
        const int columns = seen_.width / side + 1;
        std::vector<std::array<int, 2>> blocks(std::size_t(columns * (seen_.height / side + 1)));
        const auto block = [&](const PixelPlace& pixel) -> auto& {
            return blocks[std::size_t(pixel.y / side * columns + pixel.x / side)];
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

    Fit describe(Fit::Kind kind, ProbeModel& model, const Portrait& portrait, const std::vector<PixelPlace>& misfits) {
        if (!has_wrong_pixels_) {
            const std::vector<PixelPlace> wrong = some_of(misfits, telling_pixels);
            telling_.insert(telling_.begin(), wrong.begin(), wrong.end());
            has_wrong_pixels_ = true;
        }
        const Vector2 scale(double(picture().width) / seen_.width, double(picture().height) / seen_.height);
        const Vector2 worst = misfits.front().center().cwiseProduct(scale);
        Fit fit{kind, static_cast<std::size_t>(static_cast<double>(misfits.size()) * scale.prod()),
                wrong_pixel(portrait, static_cast<int>(worst.x()), static_cast<int>(worst.y()))};
        if (std::optional<PortrayedScene> portrayed = scene().portray(portrait)) {
            ProbeModel colors(std::move(*portrayed), portrait, Aspect::colors, picture().width, picture().height);
            const Color levels = colors.levels_at({fit.pixel->x + 0.5, fit.pixel->y + 0.5}).max(0).min(255);
            fit.pixel->expected = {int(levels[0]), int(levels[1]), int(levels[2])};
        }

        std::size_t too_dark = 0, too_bright = 0, black = 0;
        for (const PixelPlace& pixel : misfits) {
            const int theirs = sum_of(seen_.at(pixel.x, pixel.y));
            const auto ours = static_cast<int>(model.levels_at(pixel.center()).max(0).min(255).sum());
            too_dark += theirs < ours;
            too_bright += theirs > ours;
            black += theirs == 0 && ours > 0;
        }
        const auto count = [&](std::size_t some) { return std::lround(static_cast<double>(some) * scale.prod()); };
        if (aspect_ == Aspect::colors || aspect_ == Aspect::shadows) {
            fit.facts =
                fmt::format("{} pixels are too bright, and {} are too dark{}.", count(too_bright), count(too_dark),
                            black > 0 ? fmt::format(", of which {} are black", count(black)) : "");
        } else {
            const std::size_t other = misfits.size() - too_dark - too_bright;
            fit.facts = fmt::format("{} pixels show a shape where there is none, and {} miss one that is there{}.",
                                    count(too_bright), count(too_dark),
                                    other > 0 ? fmt::format("; {} show the wrong shape", count(other)) : "");
        }
        return fit;
    }

    Aspect aspect_;
    Bitmap seen_;                      ///< The aspect of the thinned picture.
    std::vector<PixelPlace> shown_;    ///< Its pixels that are not background.
    std::vector<PixelPlace> telling_;  ///< Those that `may_agree` looks at.
    bool has_wrong_pixels_ = false;
};

}  // namespace

WrongPixel Experiment::wrong_pixel(const Portrait& portrait, int x, int y) const {
    const Vector2 size(picture_.width, picture_.height);
    const Vector2 right =
        portrait.window.right_point(Vector2(x + 0.5, y + 0.5).cwiseQuotient(size), size).cwiseProduct(size);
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

std::unique_ptr<Experiment> exact_experiment(const std::string& text, const std::string& extension,
                                             const Bitmap& picture, Aspect aspect, const Background& background) {
    return std::make_unique<ExactExperiment>(text, extension, picture, aspect, background);
}

}  // namespace rt::coach
