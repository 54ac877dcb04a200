#include "framework/image/kept_frames.h"

#include <doctest/doctest.h>

namespace rt::test {
namespace {

TEST_CASE("kept frames: past its memory it keeps evenly spaced frames, and the animation's length") {
    KeptFrames kept(4 * 3);
    for (int frame = 100; frame < 104; ++frame) kept.add(frame, Bitmap(1, 1));
    CHECK(kept.at(3).frame == 103);
    for (int frame = 104; frame < 114; ++frame) kept.add(frame, Bitmap(1, 1));
    REQUIRE(kept.length() == 14);
    for (int position = 0; position < 14; ++position)
        CHECK(kept.at(std::size_t(position)).frame == 100 + position / 4 * 4);
}

TEST_CASE("kept frames: a picture larger than its memory is still shown") {
    KeptFrames kept(1);
    for (int frame = 0; frame < 5; ++frame) kept.add(frame, Bitmap(1, 1));
    CHECK(kept.at(4).frame == 0);
}

}  // namespace
}  // namespace rt::test
