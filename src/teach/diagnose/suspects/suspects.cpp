#include "src/teach/diagnose/suspects/suspects.h"

#include <algorithm>

#include "src/teach/diagnose/suspects/formula_theories.h"
#include "src/teach/diagnose/suspects/open_theories.h"
#include "src/teach/diagnose/suspects/outline_theories.h"

namespace rt {
namespace {

/// Returns the best theory of each stage, if it comes near the best of all.
std::vector<Theory> leading_theories(std::vector<Theory> theories, double plain) {
    constexpr std::size_t most = 3;
    std::stable_sort(theories.begin(), theories.end(),
                     [](const Theory& a, const Theory& b) { return a.bits < b.bits; });
    const double least = theories.front().bits;
    std::vector<Theory> leading;
    for (Theory& theory : theories) {
        const bool is_near = theory.bits <= least + std::min(0.1 * plain + least / 2, (plain - least) / 2);
        const auto has_stage = [&](const Theory& other) { return other.stage == theory.stage; };
        if (!leading.empty() && (!is_near || leading.size() == most)) break;
        if (std::none_of(leading.begin(), leading.end(), has_stage)) leading.push_back(std::move(theory));
    }
    return leading;
}

}  // namespace

double RankedTheories::share_unpredicted() const {
    double wrong = 0, unpredicted = 0;
    for (std::size_t i = 0; i < survey.pixels.size(); ++i) {
        wrong += survey.pixels[i].is_wrong;
        unpredicted += survey.pixels[i].is_wrong && theories.front().outcomes[i] != Theory::Outcome::predicted;
    }
    return wrong > 0 ? unpredicted / wrong : 0;
}

RankedTheories find_suspects(World& world, const SceneAccel& accel, const RenderOptions& options,
                             const PartNames& names, const Bitmap& ours, const Bitmap& theirs,
                             const std::vector<bool>& is_wrong) {
    RankedTheories ranked{take_survey(world, accel, options, theirs, is_wrong),
                          compare_edges(world, accel, options, ours, theirs, is_wrong),
                          share_speckled(ours, theirs, is_wrong)};
    const Survey& survey = ranked.survey;
    if (is_blank(theirs)) {
        const std::vector anything(survey.pixels.size(), Theory::Outcome::allowed);
        const Theory no_hits{Stage::outline, "The picture is black: rays may hit nothing at all.", 0, anything};
        const Theory no_colors{Stage::output, "The picture is blank: colours may not reach the file.", 0, anything};
        ranked.theories = {no_hits, no_colors};
        if (!std::equal(theirs.at(0, 0), theirs.at(1, 0), std::array<std::uint8_t, 3>{}.begin())) {
            ranked.theories = {no_colors, no_hits};
        }
        return ranked;
    }
    std::vector<Theory> theories = formula_theories(survey, names, options.threads);
    for (Theory& theory : open_theories(survey)) theories.push_back(std::move(theory));
    for (Theory& theory : outline_theories(survey, ranked.edges)) theories.push_back(std::move(theory));
    ranked.theories = leading_theories(std::move(theories), bits_without_theory(survey.pixels));
    return ranked;
}

}  // namespace rt
