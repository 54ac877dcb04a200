#include "src/teach/diagnose/suspects/theory.h"

#include <algorithm>

namespace rt {

double bits_to_correct(double misfit) { return misfit + bits_for_place * std::min(1.0, misfit / 2); }

Theory predicting_theory(Stage stage, std::string sentence, const std::vector<TracedPixel>& pixels,
                         const std::vector<Color>& predicted, int numbers) {
    Theory theory{stage, std::move(sentence), bits_for_number * numbers};
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const double misfit = pixels[i].misfit(predicted[i]);
        theory.bits += bits_to_correct(misfit);
        theory.outcomes.push_back(misfit < 1 ? Theory::Outcome::predicted : Theory::Outcome::refuted);
    }
    return theory;
}

double bits_without_theory(const std::vector<TracedPixel>& pixels) {
    double bits = 1;
    for (const TracedPixel& pixel : pixels) bits += bits_to_correct(pixel.misfit(pixel.ours));
    return bits;
}

}  // namespace rt
