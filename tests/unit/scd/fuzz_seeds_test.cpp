#include <doctest/doctest.h>

#include <filesystem>

#include "tests/fuzz/exercises.h"

namespace rt::fuzz {
namespace {

TEST_CASE("the fuzzers' seeds and past findings break no promise") {
    for (const Target& target : targets) {
        int count = 0;
        for (const auto& entry : std::filesystem::directory_iterator("tests/fuzz/seeds/" + std::string(target.name))) {
            const std::string path = entry.path().generic_string();
            CAPTURE(path);
            CHECK_NOTHROW(target.run(read_source(path).bytes));
            ++count;
        }
        CHECK(count > 0);
    }
}

}  // namespace
}  // namespace rt::fuzz
