// Includes point only down the layers of docs/dev/architecture.md, and each heavy library stays where it belongs.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace rt::test {
namespace {

struct Rule {
    std::string subject;
    std::vector<std::string> allowed;  ///< The starts of paths.
};

/// What the files of each folder may include, besides their own folder.
const std::vector<Rule> layers{
    {"src/cli/", {"src/teach/", "src/reference/", "src/render/", "scd/", "parser/", "framework/"}},
    {"src/web/", {"src/teach/", "src/reference/", "src/render/", "scd/", "parser/", "framework/"}},
    {"src/teach/", {"src/reference/", "src/render/", "scd/", "parser/", "framework/"}},
    {"src/reference/", {"scd/", "framework/"}},
    {"src/render/", {"scd/world.h", "framework/"}},
    {"scd/", {"parser/", "framework/"}},
    {"parser/", {"framework/"}},
    {"framework/", {}},
};

/// The files that may include each library.
const std::vector<Rule> libraries{
    {"boost/spirit/", {"parser/"}},
    {"xsimd/", {"framework/math/lanes/"}},
    {"CLI/", {"src/cli/"}},
};

bool starts_with_any(const std::string& path, const std::vector<std::string>& starts) {
    return std::any_of(starts.begin(), starts.end(), [&](const std::string& start) { return path.starts_with(start); });
}

/// True unless `line`, of the file at `path`, is an include that breaks a rule.
bool is_allowed(const std::string& path, const std::string& line) {
    std::string directive, target;
    std::istringstream(line) >> directive >> target;
    if (directive != "#include" || target.size() < 2) return true;
    const std::string included = target.substr(1, target.size() - 2);
    if (target.front() == '<') {
        return std::all_of(libraries.begin(), libraries.end(), [&](const Rule& library) {
            return !included.starts_with(library.subject) || starts_with_any(path, library.allowed);
        });
    }
    // Students get the starter without the project, so it includes only its neighbours and its own support/.
    if (path.starts_with("src/grade/kit/starter/"))
        return included.find('/') == std::string::npos || included.starts_with("../support/");
    if (included.find("..") != std::string::npos) return false;
    return std::any_of(layers.begin(), layers.end(), [&](const Rule& layer) {
        return path.starts_with(layer.subject) &&
               (included.starts_with(layer.subject) || starts_with_any(included, layer.allowed));
    });
}

}  // namespace

TEST_CASE("the include rules refuse what points up or sideways") {
    CHECK(is_allowed("src/render/render.h", R"(#include "scd/world.h")"));
    CHECK(is_allowed("parser/expression.cpp", "#include <boost/spirit/home/x3.hpp>"));
    CHECK_FALSE(is_allowed("src/render/render.h", R"(#include "scd/graph.h")"));
    CHECK_FALSE(is_allowed("framework/image/image.h", R"(#include "parser/expression.h"  // A reason.)"));
    CHECK_FALSE(is_allowed("scd/load.cpp", R"(#include "load.h")"));
    CHECK_FALSE(is_allowed("scd/load.cpp", R"(#include "scd/../src/render/render.h")"));
    CHECK_FALSE(is_allowed("scd/load.cpp", "#include <boost/spirit/home/x3.hpp>"));
    CHECK_FALSE(is_allowed("src/grade/kit/starter/cs184/main.cpp", R"(#include "framework/image/image.h")"));
    CHECK_FALSE(is_allowed("src/stray.cpp", R"(#include "framework/image/image.h")"));
}

TEST_CASE("every include follows the rules") {
    int files = 0;
    for (const char* folder : {"src", "scd", "parser", "framework"}) {
        REQUIRE_MESSAGE(std::filesystem::is_directory(folder), "the tests run from the project's root");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
            ++files;
            const std::string path = entry.path().generic_string();
            std::ifstream file(entry.path());
            for (std::string line; std::getline(file, line);) {
                if (!is_allowed(path, line)) FAIL_CHECK(path, ": ", line);
            }
        }
    }
    CHECK(files > 20);
}

}  // namespace rt::test
