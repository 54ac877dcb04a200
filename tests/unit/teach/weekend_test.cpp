// `diagnose --course weekend`, on the pictures of a stand-in reader.
#include "src/teach/weekend/weekend.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "framework/io/error.h"
#include "src/teach/mistakes/mistakes.h"
#include "src/teach/weekend/color_fit.h"
#include "src/teach/weekend/guess.h"
#include "tests/reports.h"
#include "tests/unit/teach/book_reader.h"

namespace rt::test {
namespace {

using book::Reader;

weekend::BookDiagnosis diagnose_reader(Reader reader, const weekend::Claim& claim = {}, int samples = 8) {
    return weekend::diagnose({reader.draw(160, 90, samples), {}, "ppm"}, claim);
}

/// The image, the edition, the verdict and the mistakes.
std::string outcome_of(const weekend::BookDiagnosis& result) {
    std::string outcome = result.image + ' ' + result.edition + ' ' + std::string(result.verdict());
    for (const Finding& finding : result.diagnosis.findings) outcome += ' ' + std::string(finding.mistake->id);
    return outcome;
}

/// An image in which each mistake shows.
const std::map<std::string, int> images_of_mistakes{{"flipped-vertically", 5},
                                                    {"flipped-horizontally", 4},
                                                    {"gamma-missing", 13},
                                                    {"samples-not-averaged", 6},
                                                    {"red-blue-swapped", 5},
                                                    {"rows-off-by-one", 5},
                                                    {"aspect-ignored", 3},
                                                    {"viewport-misplaced", 5},
                                                    {"fovy-in-radians", 21},
                                                    {"fovy-half-angle", 21},
                                                    {"nothing-in-focus", 22},
                                                    {"viewport-not-at-focus", 22},
                                                    {"sky-direction-not-unit", 2},
                                                    {"sky-of-camera-ray", 10},
                                                    {"sky-blend", 3},
                                                    {"normal-not-normalised", 5},
                                                    {"quadratic-formula", 4},
                                                    {"second-root-missing", 16},
                                                    {"far-root", 5},
                                                    {"last-hit-wins", 5},
                                                    {"hits-behind-camera", 5},
                                                    {"normal-inward", 5},
                                                    {"normal-color", 4},
                                                    {"radius-not-squared", 3},
                                                    {"shadow-acne", 10},
                                                    {"rejection-reversed", 14},
                                                    {"random-vector-one-sided", 9},
                                                    {"scatter-direction", 10},
                                                    {"fuzz-on-long-direction", 14},
                                                    {"reflection-formula", 13},
                                                    {"total-reflection-missing", 17},
                                                    {"index-ratio", 16},
                                                    {"normal-not-turned", 16},
                                                    {"refraction-formula", 16},
                                                    {"schlick-reflectance", 18},
                                                    {"schlick-missing", 18},
                                                    {"bubble-not-inverted", 18}};

TEST_CASE("weekend: each mistake is in the one list, and draws what the stand-in reader does") {
    for (const weekend::BookMistake& mistake : weekend::book_mistakes()) {
        const std::string id(mistake.id);
        INFO(id);
        CHECK(find_mistake(id).stage == mistake.stage);
        CHECK((mistake.summary.ends_with('.') && mistake.advice.ends_with('.') && !mistake.section.empty()));

        // Two mistakes are faint. One shows in edition 3, whose random vectors are not made unit.
        const int number = images_of_mistakes.at(id);
        const bool is_old = id == "rejection-reversed", is_faint = is_old || id == "schlick-missing";
        const weekend::Release release = is_old ? weekend::Release::v3_2 : weekend::Release::v4;
        weekend::Guess right;
        for (const weekend::BookImage& image : weekend::book_images()) {
            const bool is_it = image.number == number && image.release == release;
            if (is_it && (!right.image || number == 18)) right.image = &image;
        }
        weekend::BlockPicture picture(Reader(number, {id}, is_old).draw(96, 54, is_faint ? 40 : 10), false);
        const auto cost_of = [&](const weekend::Guess& guess) {
            return fit_colors(guess.program(picture.film), picture, is_faint ? 500 : 100, /*penalty=*/100).cost;
        };
        double least = infinity;
        for (const weekend::Variation& variation : weekend::all_variations()) {
            if (variation.mistake != &mistake) continue;
            REQUIRE(variation.applies(*right.image));
            least = std::min(least, cost_of(right.with(variation)));
        }
        CHECK(least < 1.5);
        CHECK(cost_of(right) > 1.3 * least);
    }
}

TEST_CASE("weekend: a right picture is recognised with its edition, whatever its samples") {
    CHECK(outcome_of(diagnose_reader(Reader(2))) == "1.02 4 correct");
    CHECK(outcome_of(diagnose_reader(Reader(5))) == "1.05 4 correct");
    CHECK(outcome_of(diagnose_reader(Reader(5, {}, true))) == "1.05 3 correct");
    CHECK(outcome_of(diagnose_reader(Reader(6))) == "1.06 4 correct");
    CHECK(outcome_of(diagnose_reader(Reader(7))) == "1.07 4 correct");
    CHECK(outcome_of(diagnose_reader(Reader(14), {}, 1)) == "1.14 4 correct");
}

TEST_CASE("weekend: mistakes are named, also two at once, with the section to reread") {
    CHECK(outcome_of(diagnose_reader(Reader(5, {"flipped-vertically", "normal-not-normalised"}))) ==
          "1.05 4 explained flipped-vertically normal-not-normalised");

    // This picture looks more like image 1.17 than like its own.
    const weekend::BookDiagnosis glass = diagnose_reader(Reader(16, {"index-ratio"}));
    CHECK(outcome_of(glass) == "1.16 4 explained index-ratio");
    CHECK(glass.diagnosis.wrong_pixels > 0);
    CHECK(to_json(glass) == Holding(R"("section":"Snell's Law")"));
    CHECK(to_json(glass) == Holding(R"("image":"1.16","edition":"4")"));
}

TEST_CASE("weekend: of two mistakes that give one picture, both are offered") {
    const weekend::BookDiagnosis result = diagnose_reader(Reader(2, {"flipped-vertically"}));
    CHECK(to_text(result) == Holding("flipped-vertically\n"));
    CHECK(to_text(result) == Holding("or sky-blend, which gives the same picture"));
}

TEST_CASE("weekend: a changed number is a difference with its value, and no mistake") {
    Reader reader(10);
    reader.balls[0].albedo = reader.balls[1].albedo = {0.8, 0.4, 0.2};
    const weekend::BookDiagnosis colored = diagnose_reader(reader, {"1.10", "4"});
    CHECK(outcome_of(colored) == "1.10 4 varied");
    REQUIRE(colored.differences.size() == 1);
    CHECK(colored.differences[0].what == "the reflectance");
    CHECK(std::abs(colored.differences[0].fitted.at(0) - 0.8) < 0.02);
    CHECK(std::abs(colored.differences[0].fitted.at(2) - 0.2) < 0.02);

    Reader moved(4);
    moved.balls[0].at.x = 0.3;
    const weekend::BookDiagnosis result = diagnose_reader(moved);
    CHECK(outcome_of(result) == "1.04 4 varied");
    CHECK(to_text(result) == Holding("the centre ball's x at about 0.3, and the book has 0."));
}

TEST_CASE("weekend: an unknown fault gets no name, and its place is told") {
    Bitmap picture = Reader(5).draw(160, 90, 1);
    for (int y = 30; y < 60; ++y) {
        for (int x = 66; x < 94; ++x) std::swap(picture.at(x, y)[0], picture.at(x, y)[1]);
    }
    const weekend::BookDiagnosis result = weekend::diagnose({picture, {}, "ppm"});
    CHECK(outcome_of(result) == "1.05 4 unexplained");
    CHECK(result.diagnosis.account == Holding("on the centre ball"));
}

TEST_CASE("weekend: black specks are not passed, and a blank or foreign picture is not judged") {
    Bitmap picture = Reader(2).draw(160, 90, 1);
    for (int i = 1; i <= 8; ++i) std::fill_n(picture.at(17 * i, 9 * i), 3, std::uint8_t{0});
    CHECK(weekend::diagnose({picture, {}, "ppm"}).diagnosis.account == Holding("8 black pixels"));

    CHECK(outcome_of(weekend::diagnose({Bitmap(64, 64), {}, "ppm"})) == "  unjudged");
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 160; ++x) picture.at(x, y)[(x / 20 + y / 30) % 3] = 0;
    }
    const weekend::BookDiagnosis foreign = weekend::diagnose({picture, {}, "ppm"}, {.edition = "2016"});
    CHECK(outcome_of(foreign) == "  unjudged");
    CHECK(to_json(foreign) == Holding(R"("image":null)"));
}

TEST_CASE("weekend: an image or edition that the book lacks is an error, and so is a tiny picture") {
    const PictureFile file{Reader(2).draw(64, 36, 1), {}, "ppm"};
    CHECK_THROWS_WITH_AS(weekend::diagnose(file, {.edition = "5"}), "the book has no edition '5'; try 4, 3 or 2016",
                         Error);
    CHECK_THROWS_AS(weekend::diagnose(file, {.image = "1.15"}), Error);
    CHECK_THROWS_AS(weekend::diagnose(file, {"1.11", "2016"}), Error);
    CHECK_THROWS_WITH_AS(weekend::diagnose({Bitmap(40, 20), {}, "ppm"}),
                         "the picture is 40x20, and must have at least 32 pixels each way", Error);
}

}  // namespace
}  // namespace rt::test
