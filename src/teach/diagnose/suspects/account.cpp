#include "src/teach/diagnose/suspects/account.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace rt {
namespace {

/// Returns the levels that each stage adds to a pixel or takes from it.
std::map<Stage, float> parts_of_stages(const TracedPixel& pixel) {
    std::map<Stage, float> parts;
    if (pixel.hits.empty() || (pixel.theirs == 255).all()) return parts;
    const HitTerms& hit = pixel.hits.front();
    parts[Stage::outline] = 255;
    parts[Stage::ambient] = 2 * hit.ambient.maxCoeff();
    parts[Stage::bounce] = pixel.bounced().maxCoeff();
    parts[Stage::texture] = hit.is_textured ? hit.total().maxCoeff() : 0;
    for (const LightTerms& light : hit.lights) {
        parts[Stage::diffuse] += light.visibility * light.diffuse.maxCoeff();
        parts[Stage::highlight] += light.visibility * light.highlight.maxCoeff();
        parts[Stage::shadow] += light.hidden().maxCoeff();
        parts[Stage::falloff] += light.falloff != 1 ? light.shown().maxCoeff() : 0;
    }
    return parts;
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

std::string say_what_is_right(const RankedTheories& ranked, std::span<const Theory::Outcome> outcomes,
                              std::span<const Stage> suspects) {
    constexpr float least_visible_part = 10;
    constexpr std::array<std::string_view, 8> nouns{"outlines", "ambient light", "diffuse light", "highlights",
                                                    "shadows",  "falloff",       "bounces",       "textures"};
    std::map<Stage, std::map<Theory::Outcome, int>> counts;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        for (const auto& [stage, part] : parts_of_stages(ranked.survey.pixels[i])) {
            if (part >= least_visible_part) ++counts[stage][outcomes[i]];
        }
    }
    std::vector<std::string> right;
    for (auto& [stage, count] : counts) {
        const int predicted = count[Theory::Outcome::predicted], refuted = count[Theory::Outcome::refuted];
        const bool is_confirmed = predicted >= 8 + 10 * refuted && 3 * predicted >= count[Theory::Outcome::allowed];
        const bool has_edges = stage == Stage::outline && ranked.edges.kept > 20 * (ranked.edges.lost + 1);
        if ((is_confirmed || has_edges) && std::find(suspects.begin(), suspects.end(), stage) == suspects.end()) {
            right.emplace_back(nouns[static_cast<std::size_t>(stage)]);
        }
    }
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

const TracedPixel* find_telling_pixel(const Survey& survey, const Theory& theory) {
    const TracedPixel* best = nullptr;
    double most = -1;
    for (std::size_t i = 0; i < survey.pixels.size(); ++i) {
        const TracedPixel& pixel = survey.pixels[i];
        if (!pixel.is_wrong) continue;
        // A clamped channel hides the number that the student's program computed.
        const double clarity = (theory.outcomes[i] == Theory::Outcome::refuted ? 0.1 : 1) *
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
