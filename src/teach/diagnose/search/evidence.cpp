#include "src/teach/diagnose/search/evidence.h"

#include <algorithm>

#include "src/teach/diagnose/suspects/edges.h"

namespace rt {
namespace {

/// So few pixels can come to fit by chance, where something else is wrong too.
constexpr double few_dozen = 36;

bool is_above_black(std::uint8_t level) { return level > 2; }
bool is_unclamped(std::uint8_t level) { return level > 2 && level < 253; }

bool has_level(const Bitmap& picture, std::size_t pixel, bool (*test)(std::uint8_t)) {
    const std::uint8_t* const levels = &picture.channels[3 * pixel];
    return std::any_of(levels, levels + 3, test);
}

}  // namespace

MistakeFinder::MistakeFinder(Imitator& imitator, const Bitmap& picture)
    : imitator_(imitator),
      picture_(picture),
      pixels_(double(picture.width) * picture.height),
      strays_(std::max(4.0, pixels_ / 5000)),
      least_evidence_(std::max(4.0, pixels_ / 32768)),
      search_(imitator, picture, least_evidence_) {}

MistakeFinder::Result MistakeFinder::find_mistakes(const Hypothesis& known, std::vector<const MistakeForm*> forms,
                                                   bool may_look_ahead) {
    const Hypothesis best = search_.find_best(known, std::move(forms), may_look_ahead);
    known_ = known;
    const Hypothesis found = without_doubtful(best);
    // Any number of bugs can put out every light or miss every shape, so a blank picture proves none. The exception
    // is a scene that has nothing but the ambient term.
    const bool lacks_ambient = found.size() == 1 && (*found.begin())->mistake == &find_mistake("no-ambient");
    if ((is_blank(picture_) || count_lit() == 0) && !(lacks_ambient && is_complete(found))) return {known};

    Result result{found};
    double most = 0;
    for (const MistakeForm* form : found) {
        if (known.contains(form) || !gives_exact_colors(found, form)) continue;
        // A range of shadow offsets gives a range of colours, and many bugs put out the light in a place.
        if (form->range.most_shadow_offset > 0) continue;
        const double mended = weigh(found, form).mended_exactly;
        if (mended <= most || (form->mistake->id != "flat-shading" && 2 * count_mended_unlit(found, form) > mended))
            continue;
        result.clearest = form->mistake;
        most = mended;
    }
    return result;
}

Finding MistakeFinder::finding_of(const Hypothesis& hypothesis, const MistakeForm* form) {
    return {form->mistake, static_cast<std::size_t>(weigh(hypothesis, form).mended),
            search_.find_alternatives(hypothesis, form)};
}

bool MistakeFinder::reproduces_nearly_all(const Hypothesis& hypothesis) {
    return is_complete(hypothesis) || 10 * misfits_of(hypothesis) <= count_lit();
}

bool MistakeFinder::is_complete(const Hypothesis& hypothesis) {
    const bool is_exact =
        std::all_of(hypothesis.begin(), hypothesis.end(), [](auto* form) { return form->is_exact(); });
    const double from_imitation =
        hypothesis.empty() ? 0 : std::min(misfits_of({}) / (is_exact ? 50 : 10), pixels_ / 1000);
    return misfits_of(hypothesis) <= strays_ + from_imitation;
}

MistakeFinder::Evidence MistakeFinder::weigh(const Hypothesis& hypothesis, const MistakeForm* form) {
    const std::vector<bool>& with = fit_of(hypothesis).is_misfit;
    const std::vector<bool>& without = fit_of(without_form(hypothesis, form)).is_misfit;
    Evidence evidence;
    for (std::size_t i = 0; i < with.size(); ++i) {
        if (with[i] == without[i]) continue;
        ++(with[i] ? evidence.spoiled : evidence.mended);
        if (without[i] && has_level(picture_, i, is_unclamped)) ++evidence.mended_exactly;
    }
    return evidence;
}

/// Counts the pixels that the form mends, and that a program without any direct light would draw too.
double MistakeFinder::count_mended_unlit(const Hypothesis& hypothesis, const MistakeForm* form) {
    const std::span<const MistakeForm> forms = mistake_forms();
    const auto unlit =
        std::find_if(forms.begin(), forms.end(), [](auto& each) { return each.mistake->id == "always-shadowed"; });
    const std::vector<bool>& without_light = fit_of(with_form(known_, &*unlit)).is_misfit;
    const std::vector<bool>& with = fit_of(hypothesis).is_misfit;
    const std::vector<bool>& without = fit_of(without_form(hypothesis, form)).is_misfit;
    double count = 0;
    for (std::size_t i = 0; i < with.size(); ++i) {
        count += without[i] && !with[i] && !without_light[i] && has_level(picture_, i, is_unclamped);
    }
    return count;
}

double MistakeFinder::count_lit() const {
    double count = 0;
    for (std::size_t pixel = 0; 3 * pixel < picture_.channels.size(); ++pixel)
        count += has_level(picture_, pixel, is_above_black);
    return count;
}

/// Acne allows so wide a range of colours that it would hide many smooth errors, so the errors must be speckled.
/// A few specks prove nothing, since acne covers whole surfaces.
bool MistakeFinder::mends_speckles(const Hypothesis& hypothesis, const MistakeForm* form) {
    const Hypothesis rest = without_form(hypothesis, form);
    std::vector<bool> is_mended = fit_of(rest).is_misfit;
    const std::vector<bool>& is_left = fit_of(hypothesis).is_misfit;
    for (std::size_t i = 0; i < is_mended.size(); ++i) is_mended[i] = is_mended[i] && !is_left[i];
    if (100 * weigh(hypothesis, form).mended < count_lit()) return false;
    return imitator_.adopt(rest) &&
           has_speckles(draw_likeliest(imitator_, picture_.width, picture_.height).smooth, picture_, is_mended);
}

/// Returns true if the form gives many wrong pixels their very colours, which it would hardly do by chance. It may
/// spoil a few, where another bug hides it.
bool MistakeFinder::gives_exact_colors(const Hypothesis& hypothesis, const MistakeForm* form) {
    if (form->range.has_acne() && !mends_speckles(hypothesis, form)) return false;
    const Evidence evidence = weigh(hypothesis, form);
    return evidence.mended_exactly >= few_dozen + std::max(3 * evidence.spoiled, misfits_of(hypothesis) / 4);
}

/// Where something unknown is wrong too, a mistake can mend pixels by chance, so it must do more.
bool MistakeFinder::is_shown(const Hypothesis& hypothesis, const MistakeForm* form) {
    if (known_.contains(form)) return true;
    if (form->range.has_acne() && !mends_speckles(hypothesis, form)) return false;
    const Evidence evidence = weigh(hypothesis, form);
    // Among speckles, almost any further mistake mends a few by chance.
    const bool is_on_speckles = imitator_.scene_traits().is_speckled && hypothesis.size() > 1;
    if (is_on_speckles && 10 * evidence.mended < misfits_of({})) return false;
    // A range of shadow offsets widens what acne allows, and so fits some of the speckles that acne leaves.
    if (is_on_speckles && form->range.most_shadow_offset > 0 && !is_complete(hypothesis)) return false;
    // Pixels can come to fit just because the range of colours round them widens. The picture must come nearer too.
    const double nearer = fit_of(without_form(hypothesis, form)).distance - fit_of(hypothesis).distance;
    if (!form->range.is_wide() && nearer < evidence.mended / 2) return false;
    if (is_complete(hypothesis)) {
        return evidence.mended >= (hypothesis.size() == 1 ? least_evidence_ : few_dozen) + 3 * evidence.spoiled;
    }
    return gives_exact_colors(hypothesis, form) ||
           evidence.mended >= few_dozen + 50 * evidence.spoiled + 4 * misfits_of(hypothesis);
}

Hypothesis MistakeFinder::without_doubtful(const Hypothesis& hypothesis) {
    for (auto form = hypothesis.rbegin(); form != hypothesis.rend(); ++form) {
        if (!is_shown(hypothesis, *form)) return without_doubtful(without_form(hypothesis, *form));
    }
    return hypothesis;
}

}  // namespace rt
