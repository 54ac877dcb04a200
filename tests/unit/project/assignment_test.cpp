// docs/dev/assignment.md points at files, functions and tests by name. They must all still be there.
#include <doctest/doctest.h>

#include <sstream>
#include <string>

#include "framework/io/source.h"

namespace rt::test {

TEST_CASE("what the assignment's page names exists") {
    std::istringstream page(read_text("docs/dev/assignment.md").bytes);
    int functions = 0, tests = 0;

    // Each piece of code comes between two pieces of prose, as in: `function` in `path` "the name of a test".
    std::string earlier_code, before, code, after;
    std::getline(page, before, '`');
    for (; std::getline(page, code, '`') && std::getline(page, after, '`'); earlier_code = code, before = after) {
        if (!code.ends_with(".h") && !code.ends_with(".cpp")) continue;
        const std::string file = read_text(code).bytes;
        const auto check_holds = [&](const std::string& name) {
            CHECK_MESSAGE(file.find(name) != std::string::npos, code, " has no ", name);
        };
        if (before == " in ") {
            check_holds(earlier_code.substr(earlier_code.rfind(':') + 1) + '(');
            ++functions;
        }
        if (after.starts_with(" \"")) {
            check_holds(after.substr(1, after.find('"', 2)));
            ++tests;
        }
    }
    CHECK(functions > 5);
    CHECK(tests > 15);
}

}  // namespace rt::test
