#include "src/teach/diagnose/suspects/account.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>

namespace rt {
namespace {

/// Returns the levels that one light's part in `stage` adds to a pixel, or takes from it.
Color part_of(Stage stage, const LightTerms& light) {
    if (stage == Stage::diffuse) return light.visibility * light.diffuse;
    if (stage == Stage::highlight) return light.visibility * light.highlight;
    return stage == Stage::shadow ? light.hidden() : Color(light.shown() * std::abs(1 - light.falloff));
}

/// Counts the right pixels that would look plainly different without `stage`. Clamping or an edge can hide that.
/// A program has other code for point lights than for directional ones, so this is the count of the rarer kind.
int count_right_pixels(const Survey& survey, Stage stage) {
    std::map<bool, int> counts;  // Its key says whether the lights have a place.
    for (const TracedPixel& pixel : survey.pixels) {
        if (pixel.hits.empty()) continue;
        std::map<bool, float> parts;
        if (stage == Stage::ambient) parts[true] = pixel.hits.front().ambient.maxCoeff();
        for (const LightTerms& light : pixel.hits.front().lights) {
            const bool has_place = std::isfinite(light.distance);
            if (stage == Stage::ambient || (stage == Stage::falloff && !has_place)) continue;
            parts[has_place] += part_of(stage, light).maxCoeff();
        }
        const bool is_clear = !pixel.is_wrong && (pixel.theirs < 255).all();
        for (const auto& [kind, levels] : parts) counts[kind] += is_clear && levels >= 10 * pixel.noise.maxCoeff();
    }
    return counts.empty() ? 0 : std::min(counts.begin()->second, counts.rbegin()->second);
}

/// Returns true if a fault in `stage` could change the pixel.
bool could_spoil(const TracedPixel& pixel, Stage stage) {
    if (pixel.hits.empty()) return false;
    const std::vector<LightTerms>& lights = pixel.hits.front().lights;
    const auto can_glint = [](const LightTerms& light) { return light.full_highlight.maxCoeff() > 1; };
    return stage != Stage::highlight || std::any_of(lights.begin(), lights.end(), can_glint);
}

/// Returns the id that nearly all wrong pixels have, if the picture has other ids too.
template <class IdOf>
std::optional<std::uint32_t> find_shared(const Survey& survey, IdOf id_of) {
    std::map<std::uint32_t, int> wrong_by_id;
    int wrong = 0;
    for (const TracedPixel& pixel : survey.pixels) {
        wrong += pixel.is_wrong;
        if (!pixel.hits.empty()) wrong_by_id[id_of(pixel.hits.front())] += pixel.is_wrong;
    }
    for (const auto& [id, count] : wrong_by_id) {
        if (count > 0.95 * wrong && wrong_by_id.size() > 1) return id;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Stage> find_right_terms(const Survey& survey, const std::vector<bool>& is_explained) {
    constexpr int enough = 30;
    std::vector<Stage> right;
    for (const Stage stage : {Stage::ambient, Stage::diffuse, Stage::highlight, Stage::shadow, Stage::falloff}) {
        int doubtful = 0;
        for (std::size_t i = 0; i < survey.pixels.size(); ++i)
            doubtful += !is_explained[i] && could_spoil(survey.pixels[i], stage);
        if (count_right_pixels(survey, stage) >= enough + 10 * doubtful) right.push_back(stage);
    }
    return right;
}

std::string say_what_is_right(std::span<const Stage> cleared) {
    constexpr std::array<std::string_view, 6> nouns{"outlines",   "ambient light", "diffuse light",
                                                    "highlights", "shadows",       "falloff"};
    std::vector<std::string> right;
    for (const Stage stage : cleared) right.emplace_back(nouns.at(static_cast<std::size_t>(stage)));
    if (right.empty()) return "";
    std::string text = in_a_list(right) + (right.size() > 1 || right[0].ends_with('s') ? " are right." : " is right.");
    text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

std::string say_what_wrong_pixels_share(const Survey& survey, const PartNames& names) {
    std::vector<float> sizes;
    double brighter = 0;
    for (const TracedPixel& pixel : survey.pixels) {
        if (!pixel.is_wrong) continue;
        const Color error = pixel.theirs - pixel.ours.min(255);
        sizes.push_back(error.abs().maxCoeff());
        brighter += error.sum() > 0;
    }
    if (sizes.empty()) return "";
    std::sort(sizes.begin(), sizes.end());
    brighter /= static_cast<double>(sizes.size());
    const char* const way = brighter > 0.9 ? "too bright" : brighter < 0.1 ? "too dark" : "off";

    std::string place;
    if (const auto material = find_shared(survey, [](const HitTerms& hit) { return hit.material; })) {
        place = fmt::format(" have {}, and", names.material(*material));
    }
    if (const auto shape = find_shared(survey, [](const HitTerms& hit) { return hit.shape; })) {
        place = fmt::format(" lie on {}, and", names.shape(*shape));
    }
    return fmt::format("The wrong pixels{} are typically {:.0f} levels {}.", place, sizes[sizes.size() / 2], way);
}

const TracedPixel* find_telling_pixel(const Survey& survey, const std::vector<bool>& is_explained) {
    const TracedPixel* best = nullptr;
    double most = -1;
    for (std::size_t i = 0; i < survey.pixels.size(); ++i) {
        const TracedPixel& pixel = survey.pixels[i];
        if (!pixel.is_wrong) continue;
        // A clamped channel hides the number that the student's program computed.
        const double clarity = (is_explained[i] ? 1 : 0.1) *
                               (pixel.theirs.max(pixel.ours).maxCoeff() >= 255 ? 0.3 : 1) *
                               (pixel.hits.empty() ? 0.3 : 1) / (2 + pixel.noise.maxCoeff());
        const double worth = clarity * (pixel.theirs - pixel.ours.min(255)).abs().maxCoeff();
        if (worth <= most) continue;
        most = worth;
        best = &pixel;
    }
    return best;
}

}  // namespace rt
