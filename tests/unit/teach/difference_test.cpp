#include "src/teach/diff/difference.h"

#include <doctest/doctest.h>

#include <cmath>

#include "src/teach/json.h"

namespace rt::test {
namespace {

TEST_CASE("diff: the figures are those worked out on paper") {
    Bitmap a(2, 2), b(2, 2);
    a.channels.assign(12, 120);
    b.channels = {120, 120, 120, 121, 120, 120, 120, 117, 124, 120, 120, 120};
    const Difference difference = compare(a, b, {});
    CHECK(difference.comparison.percent_fitting() == 75);
    CHECK(difference.mean_error == doctest::Approx(8.0 / 12));
    CHECK(difference.max_error == 4);
    CHECK((difference.worst_x == 0 && difference.worst_y == 1));
    CHECK(difference.psnr == doctest::Approx(10 * std::log10(255 * 255 / (26.0 / 12))));
    CHECK_FALSE(difference.is_alike());
    CHECK(compare(a, b, {.level = 1, .share = 75}).is_alike());
    CHECK(compare(a, b, {.level = 4}).is_alike());
    CHECK(compare(a, b, {.level = 0}).comparison.misfits == 2);
    CHECK(std::isinf(compare(a, a, {}).psnr));

    // An error of 4 is halfway from blue to red.
    const std::vector<std::uint8_t> heat{30, 30, 30, 30, 30, 30, 127, 31, 127, 30, 30, 30};
    CHECK(draw_heat_map(a, difference.comparison).channels == heat);
}

TEST_CASE("json: any text stays text, and any number stays valid") {
    CHECK(json_text("a\"\\\n\xff") == "\"a\\\"\\\\\\n\xEF\xBF\xBD\"");
    CHECK(json_text({-0.0, 0.1F, std::nan(""), 7.0, true, Json()}) == "[0,0.1,null,7,true,null]");
    CHECK(json_text({{"z", Color(0.2F, 1, 0)}, {"a", std::optional<std::string>()}}) == R"({"z":[0.2,1,0],"a":null})");
}

}  // namespace
}  // namespace rt::test
