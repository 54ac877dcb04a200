#include "parser/syntax.h"

#include <doctest/doctest.h>

namespace rt::test {
namespace {

/// Lists in square brackets, and a bar after each atom.
std::string outline(Items items) {
    std::string text;
    while (!items.empty()) {
        const Item item = items.pop();
        text += item.is_list() ? "[" + outline(item.items()) + "]" : std::string(item.text()) + "|";
    }
    return text;
}

/// The outline, or the first error as `line:column message`.
std::string parsed(const std::string& text) {
    const Source source{"s.scd", text};
    Diagnostics diagnostics;
    const auto syntax = parse_syntax(source, diagnostics);
    if (!diagnostics.has_errors()) return outline(syntax.value().top_level());
    const Diagnostic error = diagnostics.take().at(0);
    return std::to_string(error.where.line) + ":" + std::to_string(error.where.column) + " " + error.message;
}

TEST_CASE("lists, words, strings, expressions and comments") {
    CHECK(parsed("(a(b 1)\"x #(y\"{1 + (2)})()") == "[a|[b|1|]\"x #(y\"|{1 + (2)}|][]");
    CHECK(parsed("(a#b \xE9)\r c)# end") == "[a|c|]");
    CHECK(parsed("({1 # }\n})") == "[{1 # }\n}|]");
    CHECK(parsed("(a\u00A0b\t\u00E9t\u00E9)") == "[a|b|\u00E9t\u00E9|]");
    CHECK(parsed("").empty());
}

TEST_CASE("a missing parenthesis is blamed on the list that lacks it") {
    CHECK(parsed("(Sphere a (radius 1)\n(Sphere b)\n(Render a)").starts_with("1:1 "));
    CHECK(parsed("(Sphere a)\n(Material m (color 1 1 1 (ka 1))\n(Render a)").starts_with("2:13 "));
    CHECK(parsed("(G g\n(I a s)\n(I b s (T 1 2 3)\n(I c s))\n(Render g)").starts_with("3:1 "));
    CHECK(parsed("(G g (I a s (R 9 0 0 1 (T 1 2 3)))").starts_with("1:13 "));
    CHECK(parsed("(G g (I a s (R 9 (about 1 1 1)))\n(Render g)").starts_with("1:1 "));
    CHECK(parsed("(Sphere a)\n(Render a").starts_with("2:1 "));
}

TEST_CASE("other unbalanced marks") {
    CHECK(parsed("(a))") == "1:4 this ')' closes nothing");
    CHECK(parsed("(a \"b)\n(\"c\")").starts_with("1:4 this string"));
    CHECK(parsed("(a {1) (b {2})") == "1:4 this '{' is never closed");
    CHECK(parsed("(a 1})") == "1:5 this '}' closes nothing");
}

TEST_CASE("lists nest to the limit and no further") {
    CHECK(parsed(std::string(256, '(') + std::string(256, ')')) == std::string(256, '[') + std::string(256, ']'));
    CHECK(parsed(std::string(100'000, '(')) == "1:257 lists are nested deeper than the limit of 256");
}

}  // namespace
}  // namespace rt::test
