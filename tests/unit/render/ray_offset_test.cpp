#include <doctest/doctest.h>

#include "tests/scenes.h"

namespace rt::test {
namespace {

TEST_CASE("without backmirrors, a mirror ray starts along the normal, even behind the side that is seen") {
    // The face glows with 0.2 and mirrors half of what it sees. A ray that starts behind it sees the face again.
    const auto red = [](const std::string& settings, const std::string& backface) {
        const std::string text = scene_text(
            "(Settings (size 1 1) (depth 1) (rayoffset .01) " + settings + ") (Camera eye) (Light fill (color 1 1 1))" +
                "(Material glow (color 1 1 1) (ka .2) (kr .5))" +
                "(Mesh back (material glow) (v -9 -9 -3) (v 0 9 -3) (v 9 -9 -3) (f 1 2 3) (backface " + backface + "))",
            "(I a eye) (I b fill) (I c back)");
        return color_at(image_of(text), 0, 0)[0];
    };
    CHECK(red("(backmirrors 0) (foldbounces 0)", "keep") == doctest::Approx(0.3));
    CHECK(red("(backmirrors 0) (foldbounces 0)", "flip") == doctest::Approx(0.2));
    CHECK(red("", "keep") == doctest::Approx(0.2));
}

}  // namespace
}  // namespace rt::test
