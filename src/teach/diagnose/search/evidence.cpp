#include "src/teach/diagnose/search/evidence.h"

#include <algorithm>

#include "src/teach/diagnose/suspects/edges.h"

namespace rt {

MistakeFinder::MistakeFinder(Imitator& imitator, const Bitmap& picture)
    : imitator_(imitator),
      picture_(picture),
      pixels_(double(picture.width) * picture.height),
      least_evidence_(std::max(4.0, pixels_ / 32768)),
      search_(imitator, picture, least_evidence_) {}

Hypothesis MistakeFinder::find_mistakes(double share_to_beat) {
    // Any number of bugs can put out every light or miss every shape, so a blank picture proves none. The exception
    // is a scene that has nothing but the ambient term.
    const Hypothesis found = without_doubtful(search_.find_best(share_to_beat > 0.03));
    const bool lacks_ambient = found.size() == 1 && (*found.begin())->mistake == &find_mistake("no-ambient");
    if (is_blank(picture_) && !(lacks_ambient && is_complete(found))) return {};
    const bool explains_most =
        misfits_of(found) <= std::min(0.5, share_to_beat) * misfits_of({}) && 10 * misfits_of(found) <= count_lit();
    return is_complete(found) || explains_most ? found : Hypothesis{};
}

std::vector<Finding> MistakeFinder::findings_of(const Hypothesis& hypothesis) {
    std::vector<Finding> findings;
    for (const MistakeForm* form : hypothesis) {
        findings.push_back({form->mistake, static_cast<std::size_t>(weigh(hypothesis, form).mended),
                            search_.find_alternatives(hypothesis, form)});
    }
    return findings;
}

bool MistakeFinder::is_complete(const Hypothesis& hypothesis) {
    const double stray = std::max(4.0, pixels_ / 5000);
    const bool is_exact =
        std::all_of(hypothesis.begin(), hypothesis.end(), [](auto* form) { return form->is_exact(); });
    const double from_imitation =
        hypothesis.empty() ? 0 : std::min(misfits_of({}) / (is_exact ? 50 : 10), pixels_ / 1000);
    return misfits_of(hypothesis) <= stray + from_imitation;
}

MistakeFinder::Evidence MistakeFinder::weigh(const Hypothesis& hypothesis, const MistakeForm* form) {
    const std::vector<bool>& with = fit_of(hypothesis).is_misfit;
    const std::vector<bool>& without = fit_of(without_form(hypothesis, form)).is_misfit;
    Evidence evidence;
    for (std::size_t i = 0; i < with.size(); ++i) {
        if (with[i] == without[i]) continue;
        ++(with[i] ? evidence.spoiled : evidence.mended);
        if (without[i] && is_lit(i)) ++evidence.mended_lit;
    }
    return evidence;
}

bool MistakeFinder::is_lit(std::size_t pixel) const {
    const std::uint8_t* const levels = &picture_.channels[3 * pixel];
    return std::max({levels[0], levels[1], levels[2]}) > 2;
}

double MistakeFinder::count_lit() const {
    double count = 0;
    for (std::size_t pixel = 0; 3 * pixel < picture_.channels.size(); ++pixel) count += is_lit(pixel);
    return count;
}

/// Acne allows so wide a range of colours that it would hide many smooth errors, so the errors must be speckled.
bool MistakeFinder::mends_speckles(const Hypothesis& hypothesis, const MistakeForm* form) {
    const Hypothesis rest = without_form(hypothesis, form);
    std::vector<bool> is_mended = fit_of(rest).is_misfit;
    const std::vector<bool>& is_left = fit_of(hypothesis).is_misfit;
    for (std::size_t i = 0; i < is_mended.size(); ++i) is_mended[i] = is_mended[i] && !is_left[i];
    return imitator_.adopt(rest) && share_speckled(draw_likeliest(imitator_, picture_.width, picture_.height).smooth,
                                                   picture_, is_mended) > 0.08;
}

/// Where something unknown is wrong too, a mistake can mend pixels by chance, so it must do more.
bool MistakeFinder::is_shown(const Hypothesis& hypothesis, const MistakeForm* form) {
    if (form->range.has_acne() && !mends_speckles(hypothesis, form)) return false;
    const Evidence evidence = weigh(hypothesis, form);
    // Pixels can come to fit just because the range of colours round them widens. The picture must come nearer too.
    const double nearer = fit_of(without_form(hypothesis, form)).distance - fit_of(hypothesis).distance;
    if (!form->range.is_wide() && nearer < evidence.mended / 2) return false;
    if (is_complete(hypothesis)) return evidence.mended >= least_evidence_ + 3 * evidence.spoiled;
    return evidence.mended_lit >= 4 * least_evidence_ + 10 * evidence.spoiled + misfits_of(hypothesis) / 2;
}

Hypothesis MistakeFinder::without_doubtful(const Hypothesis& hypothesis) {
    for (auto form = hypothesis.rbegin(); form != hypothesis.rend(); ++form) {
        if (!is_shown(hypothesis, *form)) return without_doubtful(without_form(hypothesis, *form));
    }
    return hypothesis;
}

}  // namespace rt
