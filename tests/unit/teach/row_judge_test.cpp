// A rubric's measures, tolerances and corrections, on pictures whose answers can be counted.
#include <doctest/doctest.h>

#include "framework/io/error.h"
#include "src/teach/rubric/corrections.h"
#include "src/teach/rubric/row_pictures.h"
#include "tests/reports.h"

namespace rt::test {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

Bitmap painted(Bitmap picture, const Rectangle& area, const Rgb& color) {
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) std::copy(color.begin(), color.end(), picture.at(x, y));
    }
    return picture;
}

constexpr Rectangle everything{0, 0, 100, 100}, tile{20, 10, 40, 30};
constexpr Rgb orange{200, 100, 0};
Bitmap one_tile() { return painted(Bitmap(100, 100), tile, orange); }

TEST_CASE("rubric: credit follows the share of pixels that pass") {
    const Bitmap dim = painted(one_tile(), {25, 15, 30, 10}, {150, 75, 0});  // 3% of the pixels are wrong.
    const auto credit = [&](Measure measure, const RowTolerances& tolerances) {
        return RowJudge({{one_tile()}}, measure, tolerances).judge(dim).credit;
    };
    CHECK(credit(Measure::colors, {}) == 0);
    CHECK(credit(Measure::colors, {.levels = 49}) == 0);
    CHECK(credit(Measure::colors, {.levels = 50}) == 1);
    CHECK(credit(Measure::colors, {.picture_percent = 97}) == 1);
    CHECK(credit(Measure::colors, {.partial_percent = 91}) == doctest::Approx((97.0 - 91) / (99 - 91)));
    CHECK(credit(Measure::outline, {}) == 1);
}

TEST_CASE("rubric: the pixels that a mistake would change are counted apart") {
    const auto with_spot = [](int width) { return painted(one_tile(), {30, 20, width, 5}, {}); };
    const RowJudge row({{one_tile()}, {{"no-spot", with_spot(8)}}}, Measure::colors, {});
    CHECK_NOTHROW(row.check_row());
    CHECK(row.judge(with_spot(2)).passes());
    CHECK(row.judge(with_spot(3)).credit == 0);
    CHECK(row.judge(with_spot(4)).reason ==
          "99.80% of pixels match, but only 50% of those that the mistake no-spot would change");
    CHECK_THROWS_AS(RowJudge({{one_tile()}, {{"unseen", one_tile()}}}, Measure::colors, {}).check_row(), Error);
}

TEST_CASE("rubric: edges counts grey pixels") {
    const Bitmap sharp = painted(Bitmap(100, 100), tile, {255, 255, 255});
    const auto with_grey = [&](int length) { return painted(sharp, {20, 10, length, 1}, {128, 128, 128}); };
    const RowJudge row({{with_grey(12)}}, Measure::edges, {});
    for (const int length : {0, 8, 9, 30, 31})
        CHECK(row.judge(with_grey(length)).passes() == (length == 9 || length == 30));
    CHECK_THROWS_AS(RowJudge({{sharp}}, Measure::edges, {}).check_row(), Error);
}

TEST_CASE("rubric: the fewest corrections are found, with what they measure") {
    const RowJudge row({{one_tile()}}, Measure::colors, {});
    const auto found_in = [&](const Bitmap& picture) {
        std::string text;
        for (const Correction& correction : find_corrections(picture, {}, row)) {
            text += fmt::format("{};", correction.mistake->id);
            for (const double number : correction.numbers) text += fmt::format("{:.3g};", number);
        }
        return text;
    };
    CHECK(found_in(one_tile()) == "");
    CHECK(found_in(painted(Bitmap(100, 100), {20, 60, 40, 30}, orange)) == "flipped-vertically;");
    CHECK(found_in(painted(Bitmap(100, 100), {40, 10, 40, 30}, {0, 100, 200})) ==
          "flipped-horizontally;red-blue-swapped;");
    CHECK(found_in(painted(painted(one_tile(), everything, {9, 50, 90}), tile, orange)) ==
          "background-not-black;9;50;90;");
    CHECK(found_in(painted(Bitmap(100, 100), {5, 10, 60, 30}, orange)) == "field-of-view;1.5;1;");
    CHECK(found_in(painted(Bitmap(100, 100), tile, {100, 50, 0})) == "");
    CHECK(found_in(painted(one_tile(), everything, orange)) == "");
    CHECK_THROWS_AS(make_correction("no-shadows", {}), Error);
    CHECK_THROWS_AS(make_correction("field-of-view", {2}), Error);
}

TEST_CASE("rubric: a picture is scaled to the instructor's by the means of its pixels") {
    const Bitmap wide = painted(Bitmap(4, 2), {1, 0, 3, 1}, {200, 100, 40});
    const std::vector<std::uint8_t> halved{50, 25, 10, 100, 50, 20};
    CHECK(box_filtered(wide, 2, 1).channels == halved);
    CHECK(box_filtered(wide, 8, 4) == painted(Bitmap(8, 4), {2, 0, 6, 2}, {200, 100, 40}));
}

}  // namespace
}  // namespace rt::test
