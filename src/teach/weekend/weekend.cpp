// From the search's best guess to a verdict. The search only proposes: the judge says whether a guess fits.
#include "src/teach/weekend/weekend.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/judge/compressed.h"
#include "src/teach/judge/regions.h"
#include "src/teach/weekend/guess_search.h"

namespace rt::weekend {
namespace {

/// A rival whose score is within this of the best explains the picture as well.
constexpr double clear_lead = 0.12;

/// The judge looks at one region at a time. A cost above this shows a faint error that is spread over many.
constexpr double most_cost = 2.2;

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
        throw Error(fmt::format("no listing {}makes an image {}; docs/weekend.md lists the images, such as 1.14",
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

/// Of the guesses that are about as good as the best, the one that accuses least is believed.
const Trial& most_cautious(const std::vector<Trial>& trials) {
    const Trial* chosen = &trials.front();
    for (const Trial& trial : trials) {
        if (trial.score < trials.front().score + clear_lead &&
            trial.guess.count_mistakes() < chosen->guess.count_mistakes())
            chosen = &trial;
    }
    return *chosen;
}

/// Less than this is no change that a reader typed.
bool has_other_color(const Trial& trial, const Program& book, Part part) {
    return trial.fit.changed[part] && (trial.fit.colors[part] - book.colors[part]).abs().maxCoeff() > 0.025;
}

/// Nearly every pixel of such a program is clamped, which the means of blocks cannot follow. The judge alone decides.
bool is_burnt_out(const Program& program) { return program.gain >= 10; }

/// Returns false if the mistake may only be standing in for something else.
bool is_proven(const Variation& mistake, const Trial& best, const std::vector<Trial>& trials) {
    const Program& book = best.guess.image->program;
    if (mistake.part == "sky" && (has_other_color(best, book, zenith) || has_other_color(best, book, horizon)))
        return false;

    const Guess rest = best.guess.without(mistake);
    const auto without =
        std::find_if(trials.begin(), trials.end(), [&](const Trial& trial) { return trial.guess == rest; });
    const double cost_without = without == trials.end() ? 0 : without->fit.cost;
    // Fitted numbers are never exact, and a faint mistake can make up for that. Many of them can imitate anything.
    const auto changes = std::count_if(rest.variations.begin(), rest.variations.end(),
                                       [](const auto& entry) { return entry.first->is_change; });
    if (changes > 2 || (changes > 0 && cost_without < 2 * most_cost)) return false;
    // Where something is left over, the mistake must account for most of the error.
    return best.fit.cost < most_cost || 4 * (best.fit.cost - 1) < cost_without - 1;
}

std::vector<Finding> findings_of(const Trial& best, const std::vector<Trial>& trials) {
    std::vector<Finding> findings;
    for (const auto& [variation, value] : best.guess.variations) {
        if (!variation->mistake || !is_proven(*variation, best, trials)) continue;
        Finding& finding = findings.emplace_back(Finding{&words_of(*variation->mistake)});
        for (const BookMistake& other : book_mistakes()) {
            const auto replaces_it = [&, own = variation->mistake](const Trial& trial) {
                return trial.score < best.score + clear_lead && trial.guess.makes(other) && !trial.guess.makes(*own);
            };
            if (!best.guess.makes(other) && std::any_of(trials.begin(), trials.end(), replaces_it))
                finding.alternatives.push_back(&words_of(other));
        }
    }
    return findings;
}

std::vector<Difference> differences_of(const Trial& trial, const Film& film) {
    const auto rounded = [](double value) { return std::round(100 * value) / 100 + 0.0; };
    const auto channels = [&](const Rgb& color) {
        return std::vector{rounded(color[0]), rounded(color[1]), rounded(color[2])};
    };
    std::vector<Difference> differences;
    Program book = Guess{trial.guess.image}.program(film);
    for (const Part part : {ground, center, left, right, zenith, horizon}) {
        if (!has_other_color(trial, book, part)) continue;
        const bool is_shared = part == center && book.has_one_reflectance;
        differences.push_back(
            {is_shared ? "the reflectance" : fmt::format("the colour of {}", name_of_part(book, part)),
             channels(book.colors[part]), channels(trial.fit.colors[part])});
    }
    for (const auto& [variation, value] : trial.guess.variations) {
        if (!variation->is_change) continue;
        if (!variation->number) {
            differences.push_back({variation->words});
            continue;
        }
        differences.push_back({variation->words, {rounded(variation->number(book))}, {rounded(value)}});
    }
    return differences;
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
                                    sphere ? sections[std::size_t(sphere->finish)] : "Sending Rays Into the Scene"));
}

void name_image(BookDiagnosis& result, const BookImage& image) {
    result.image = label_of(image);
    if (image.number != last_image) result.edition = edition_of(image.release);
    result.title = title_of(image.number);
    result.section = section_of(image);
}

void list_same_images(BookDiagnosis& result, const Trial& best, const std::vector<Trial>& trials) {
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

void judge_best_guess(BookDiagnosis& result, const std::vector<Trial>& trials, const PictureFile& file,
                      const Film& film) {
    Diagnosis& diagnosis = result.diagnosis;
    Trial best = most_cautious(trials);
    if (is_burnt_out(best.program(film))) {
        std::erase_if(best.guess.variations, [&](const auto& entry) {
            return !is_burnt_out(Guess{best.guess.image, {entry}}.program(film));
        });
        best.fit = {.colors = best.guess.image->program.colors};
    }
    const Judgement judgement = judge_trial(best, file, film);
    const bool nearly_fits = 10 * judgement.misfits < judgement.is_misfit.size();

    Trial right_program = best;
    right_program.guess = best.guess.without_mistakes();
    if (!nearly_fits) right_program.guess.variations.clear();
    if (!nearly_fits || best.fit.changed.none()) right_program.fit.colors = right_program.guess.program(film).colors;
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
                                ? "The picture differs from the book's, and it cannot tell why."
                                : "Something else differs too, and the picture cannot tell why.");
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
    const std::vector<Trial> trials = search_guesses(blocks, claimed_images(claim, blocks.film.is_jagged));
    const Trial& best = trials.front();

    if (!resembles(best.fit) && claim.image.empty()) {
        leave_unjudged(result,
                       "The picture does not look like any image of book 1. If it is meant to be one, say which.");
    } else if (best.guess.image->number == last_image) {
        name_image(result, *best.guess.image);
        leave_unjudged(result,
                       "The last scene is laid out by random numbers, so it has no right picture. To check your "
                       "program, render the scene of image 1.22 with it.");
    } else {
        judge_best_guess(result, trials, file, blocks.film);
    }
    add_faults_of_file(result, file);
    return result;
}

}  // namespace rt::weekend
