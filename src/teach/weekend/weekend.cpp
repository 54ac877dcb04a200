// From the search's best guess to a verdict. The search only proposes: the judge says whether a guess fits.
#include "src/teach/weekend/weekend.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/judge/compressed.h"
#include "src/teach/judge/regions.h"
#include "src/teach/weekend/book_findings.h"
#include "src/teach/weekend/guess_search.h"

namespace rt::weekend {
namespace {

std::string label_of(const BookImage& image) { return fmt::format("1.{:02}", image.number); }

std::vector<const BookImage*> claimed_images(const Claim& claim, bool is_jagged) {
    std::vector<const BookImage*> images;
    bool knows_edition = false;
    for (const BookImage& image : book_images()) {
        const std::string_view edition = edition_of(image.release);
        if (!claim.edition.empty() && claim.edition != edition &&
            !claim.edition.starts_with(fmt::format("{}.", edition)))
            continue;
        knows_edition = true;
        const std::string number = std::to_string(image.number);
        // The means of blocks cannot tell 1.05 from 1.06, and the edges can. Nothing tells 1.08 from 1.07.
        const bool is_wanted = claim.image.empty() ? image.number != (is_jagged ? 6 : 5) && image.number != 8
                                                   : claim.image == label_of(image) || claim.image == number ||
                                                         claim.image == "1." + number;
        if (is_wanted) images.push_back(&image);
    }
    if (!knows_edition) {
        throw Error(fmt::format("the book has no edition {}; try 4, 3 or 2016", in_quotes(claim.edition)));
    }
    if (images.empty()) {
        throw Error(fmt::format("no listing {}makes an image {}; give its number in edition 4, such as 1.14",
                                claim.edition.empty() ? "" : "of that edition ", in_quotes(claim.image)));
    }
    return images;
}

/// The judge's answer for one guess.
struct Judgement {
    std::vector<bool> is_misfit;  ///< For each pixel of the reader's picture.
    std::size_t misfits = 0;
};

/// The judge sees both pictures reduced to about 200 pixels across, which is enough for its regions.
Judgement judge_trial(const Trial& trial, const PictureFile& file, const Film& film) {
    const Program program = trial.program(film);
    const int reduction = std::clamp(static_cast<int>(std::lround(std::sqrt(film.width * (film.height / 22500.0)))), 1,
                                     std::min(film.width, film.height) / 16);
    const Bitmap theirs = reduced(file.bitmap, reduction, program.gamma);
    const Bitmap ours = draw(program, film, reduction, program.has_bounces() ? 16 : 8, trial.fit.rounding);
    const bool is_fitted = trial.fit.changed.any() || !trial.guess.variations.empty();
    const RegionTolerance tolerance{.gamma = program.gamma,
                                    .shift = 0.5 / reduction,
                                    .spread = (program.has_acne ? 0.1 : 0) + (is_fitted ? 0.01 : 0)};
    const std::vector<bool> small = file.format == "jpeg"
                                        ? find_misfit_blocks(theirs, ours)
                                        : compare_regions(theirs, ours, tolerance).mask(ours.width, ours.height);

    Judgement judgement;
    for (int y = 0; y < film.height; ++y) {
        for (int x = 0; x < film.width; ++x) {
            const int column = std::min(x / reduction, ours.width - 1), row = std::min(y / reduction, ours.height - 1);
            judgement.is_misfit.push_back(small[std::size_t(row) * std::size_t(ours.width) + std::size_t(column)]);
            judgement.misfits += judgement.is_misfit.back();
        }
    }
    return judgement;
}

/// A program that does not average its samples clamps nearly every pixel, which the means of blocks cannot follow. So
/// nothing that was fitted to its picture is kept, and the judge alone decides on that one mistake.
Trial without_fits_if_overexposed(const Trial& trial, const Film& film) {
    for (const ChosenVariation& chosen : trial.guess.variations) {
        const Guess alone{trial.guess.image, {chosen}};
        if (alone.program(film).gain >= 10) return {alone, {.colors = alone.image->program.colors}, trial.score};
    }
    return trial;
}

/// Returns what a right program is for this reader. It keeps their own numbers only if `best` `nearly_fits`.
Trial corrected(const Trial& best, bool nearly_fits, const Film& film) {
    Trial right_trial = best;
    right_trial.guess = nearly_fits ? best.guess.without_mistakes() : Guess{best.guess.image};
    if (!nearly_fits || best.fit.changed.none()) right_trial.fit.colors = right_trial.guess.program(film).colors;
    return right_trial;
}

/// Says which sphere the misfits lie on, if most lie on one, and which section that sphere's material comes from.
void point_to_misfits(Diagnosis& diagnosis, const Program& program, const Film& film) {
    BookTracer tracer(program, film);
    std::array<std::size_t, sphere_parts + 1> counts{};
    std::size_t all = 0;
    const std::size_t stride = 1 + diagnosis.is_wrong.size() / 5000 * 2, width = std::size_t(film.width);
    for (std::size_t i = 0; i < diagnosis.is_wrong.size(); i += stride) {
        if (!diagnosis.is_wrong[i]) continue;
        ++counts[tracer.trace({int(i % width), int(i / width), 1, 1}, 0, 0).first_hit.value_or(zenith)];
        ++all;
    }
    const auto part = static_cast<Part>(std::max_element(counts.begin(), counts.end()) - counts.begin());
    if (all == 0 || 10 * counts[part] < 7 * all) return;
    const Sphere* sphere = program.find(part);
    constexpr std::array<std::string_view, 5> sections{"Adding a Sphere", "Shading with Surface Normals",
                                                       "Diffuse Materials", "Metal", "Dielectrics"};
    diagnosis.add_words(fmt::format("Most of what differs is on {}, which the section \"{}\" covers.",
                                    sphere ? name_of_part(program, part) : "the sky",
                                    sphere ? sections[std::size_t(sphere->material)] : "Sending Rays Into the Scene"));
}

void name_image(BookDiagnosis& result, const BookImage& image) {
    result.image = label_of(image);
    if (image.number != last_image) result.edition = edition_of(image.release);
    result.title = title_of(image.number);
    result.section = section_of(image);
}

void list_same_images(BookDiagnosis& result, const Trial& best, const RankedTrials& trials) {
    for (const Trial& trial : trials) {
        const BookImage& image = *trial.guess.image;
        const std::string name = fmt::format("{} of edition {}", label_of(image), edition_of(image.release));
        std::vector<std::string>& names = result.same_images;
        const bool is_new =
            image.number != best.guess.image->number && std::count(names.begin(), names.end(), name) == 0;
        if (is_new && trial.score < best.score + clear_lead / 2) names.push_back(name);
    }
}

/// Whether the picture is the image that was fitted to it, however wrongly drawn.
bool resembles(const ColorFit& fit) { return fit.typical_error < 5 || (fit.typical_error < 25 && fit.likeness > 0.65); }

void leave_unjudged(BookDiagnosis& result, std::string_view why) {
    result.is_judged = false;
    result.diagnosis.verdict = Verdict::unexplained;
    result.diagnosis.add_words(why);
}

void judge_best_guess(BookDiagnosis& result, const RankedTrials& trials, const PictureFile& file, const Film& film) {
    Diagnosis& diagnosis = result.diagnosis;
    const Trial best = without_fits_if_overexposed(most_cautious(trials), film);
    const Judgement judgement = judge_trial(best, file, film);
    const bool nearly_fits = 10 * judgement.misfits < judgement.is_misfit.size();

    const Trial right_program = corrected(best, nearly_fits, film);
    const bool is_same_program = nearly_fits && best.guess.count_mistakes() == 0;
    const Judgement wrong = is_same_program ? judgement : judge_trial(right_program, file, film);
    diagnosis.is_wrong = wrong.is_misfit;
    diagnosis.wrong_pixels = wrong.misfits;
    diagnosis.unexplained_pixels = nearly_fits ? judgement.misfits : wrong.misfits;
    result.draw_right_picture = [program = right_program.program(film), film] {
        constexpr double paths = 2e6;
        return draw(program, film, 1, static_cast<int>(std::clamp(paths / film.width / film.height, 1.0, 100.0)));
    };

    name_image(result, *best.guess.image);
    list_same_images(result, best, trials);
    if (nearly_fits) {
        diagnosis.findings = findings_of(best, trials);
        result.differences = differences_of(best, film);
        if (diagnosis.findings.size() == 1 && wrong.misfits > judgement.misfits) {
            diagnosis.findings.front().pixels = wrong.misfits - judgement.misfits;
        }
        for (const auto& [variation, value] : best.guess.variations) {
            if (!variation->number && !variation->is_change) diagnosis.add_words(variation->words);
        }
    }
    const double allowed_cost = best.program(film).has_acne ? 1.5 * most_cost : most_cost;
    const bool fits = judgement.misfits == 0 && best.fit.cost < allowed_cost &&
                      diagnosis.findings.size() == best.guess.count_mistakes();
    diagnosis.verdict = !fits                        ? Verdict::unexplained
                        : diagnosis.findings.empty() ? Verdict::correct
                                                     : Verdict::explained;
    // Numbers that were fitted to a picture which they do not explain may be standing in for its mistake.
    if (!fits && best.fit.cost > most_cost) result.differences.clear();
    if (!fits) {
        diagnosis.add_words(diagnosis.findings.empty()
                                ? "The picture differs from the book's, and no known mistake explains it."
                                : "Something else differs too, and no known mistake explains it.");
        if (diagnosis.findings.empty()) point_to_misfits(diagnosis, right_program.program(film), film);
    }
    diagnosis.add_words(note_on_print(*best.guess.image));
}

/// Adds what the file and its single pixels show, whatever the picture is.
void add_faults_of_file(BookDiagnosis& result, const PictureFile& file) {
    Diagnosis& diagnosis = result.diagnosis;
    for (const FileFault& fault : file.faults) {
        if (diagnosis.verdict == Verdict::correct) diagnosis.verdict = Verdict::explained;
        diagnosis.findings.push_back({fault.mistake});
        diagnosis.add_words(fault.evidence);
    }
    for (const Finding& finding : diagnosis.findings) diagnosis.add_suspect(finding.mistake->stage);
    if (!diagnosis.suspects.empty()) diagnosis.lead = diagnosis.suspects.front();
    constexpr std::size_t fewest_specks = 5;
    if (const std::size_t specks = count_black_specks(file.bitmap); specks >= fewest_specks && file.faults.empty()) {
        diagnosis.verdict = Verdict::unexplained;
        diagnosis.add_words(fmt::format(
            "{} black pixels stand alone in bright places. One sample that is not a number (NaN) can do that.",
            specks));
    }
    if (file.is_utf16) {
        diagnosis.add_words(
            "The file is UTF-16, as PowerShell's > saves it, and most viewers refuse that. Run the program from cmd, "
            "or let it write the file itself.");
    }
    if (file.format == "jpeg")
        diagnosis.add_words("This is a JPEG, and its compression hides any fault that is faint.");
}

}  // namespace

BookDiagnosis diagnose(const PictureFile& file, const Claim& claim) {
    const Bitmap& picture = file.bitmap;
    BookDiagnosis result;
    result.diagnosis.width = picture.width;
    result.diagnosis.height = picture.height;
    if (std::min(picture.width, picture.height) < BlockPicture::least_side) {
        throw Error(fmt::format("the picture is {}x{}, and must have at least {} pixels each way", picture.width,
                                picture.height, BlockPicture::least_side));
    }
    const auto [darkest, brightest] = std::minmax_element(picture.channels.begin(), picture.channels.end());
    if (*brightest == 0 || *darkest >= 254) {
        leave_unjudged(result, *brightest == 0
                                   ? "The picture is all black, so it shows no image of the book. Look for 1 / "
                                     "samples_per_pixel in integers, and for a depth that starts at 0."
                                   : "The picture is all white, so it shows no image of the book. Check that the sum "
                                     "of a pixel's samples is divided by their number.");
        add_faults_of_file(result, file);
        return result;
    }
    BlockPicture blocks(picture, file.format == "jpeg");
    Trials trials(blocks);
    const RankedTrials rivals = search_guesses(trials, claimed_images(claim, blocks.film.is_jagged));
    const Trial& best = rivals.best();

    if (!resembles(best.fit) && claim.image.empty()) {
        leave_unjudged(result,
                       "The picture does not look like any image of book 1. If it is meant to be one, say which.");
    } else if (best.guess.image->number == last_image) {
        name_image(result, *best.guess.image);
        leave_unjudged(result,
                       "The last scene is laid out by random numbers, so it has no right picture. To check your "
                       "program, render the scene of image 1.22 with it.");
    } else {
        judge_best_guess(result, rivals, file, blocks.film);
    }
    add_faults_of_file(result, file);
    return result;
}

}  // namespace rt::weekend
