#include "parser/expression.h"

#include <doctest/doctest.h>

#include <numbers>

namespace rt::test {
namespace {

double value_of(const std::string& text) {
    const Source source{"e.scd", "{" + text + "}"};
    Diagnostics diagnostics;
    const auto expression = parse_expression(source, source.bytes, diagnostics);
    REQUIRE_MESSAGE(expression, text);
    return evaluate(*expression, {3, 0.25});
}

Diagnostic mistake_in(const std::string& text) {
    const Source source{"e.scd", "{" + text + "}"};
    Diagnostics diagnostics;
    REQUIRE_MESSAGE(!parse_expression(source, source.bytes, diagnostics), text);
    return diagnostics.take().at(0);
}

TEST_CASE("expressions have the course's precedence and functions") {
    using std::numbers::pi;
    const std::vector<std::pair<std::string, double>> cases{
        {"1+2*3", 7},         {"2^3^2", 64},         {"-2^2", -4},       {"2*-3", -6},
        {"2^-1", 0.5},        {"1-2-3", -4},         {"8/2/2", 2},       {"2t", 6},
        {"2(3)", 6},          {"1/2t", 1.5},         {"2t^2", 18},       {"--2", 2},
        {"1e2", 100},         {"2exp(0)", 2},        {"4u", 1},          {"t -1", 2},
        {"180dgr", pi},       {"sin(pi/2)", 1},      {"COS(0)", 1},      {"tg(pi/4)", 1},
        {"atan(1)", pi / 4},  {"atan(1,0)", pi / 2}, {"arccos(-1)", pi}, {"log(exp(2))", 2},
        {"sqrt(abs(-9))", 3}, {"min(t,2)", 2},       {"max(t,2)", 3},    {"floor(-.5)", -1},
        {"mod(-1,3)", 2},     {" 1 # }\n + 1 ", 2}};
    for (const auto& entry : cases) CHECK_MESSAGE(value_of(entry.first) == doctest::Approx(entry.second), entry.first);
}

TEST_CASE("a wrong expression is an error at the place where it goes wrong") {
    const std::vector<std::pair<std::string, std::size_t>> columns{
        {"", 2},       {"1+", 4},  {"(1", 4},    {"1)", 3}, {"sin 1", 6}, {"sin(1,2)", 2},
        {"min(1)", 2}, {"2*x", 4}, {"1.5.2", 2}, {".", 2},  {"1,5", 3},   {"2^", 4}};
    for (const auto& entry : columns) CHECK_MESSAGE(mistake_in(entry.first).where.column == entry.second, entry.first);
    CHECK(mistake_in("sine(1)").hint == "did you mean 'sin'?");
    CHECK(mistake_in("2 \u2212 1").hint.find("Unicode minus") != std::string::npos);
}

TEST_CASE("expressions nest to the limit and no further, but may be long") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '(') + "1" + std::string(depth, ')'); };
    CHECK(value_of(nested(256)) == 1);
    CHECK(value_of(std::string(256, '-') + "1") == 1);
    for (const std::string& text : {nested(257), nested(100'000), std::string(100'000, '-') + "1"}) {
        CHECK(mistake_in(text).message.find("limit of 256") != std::string::npos);
    }
    std::string sum = "0";
    for (int i = 0; i < 100'000; ++i) sum += "+1";
    CHECK(value_of(sum) == 100'000);
}

}  // namespace
}  // namespace rt::test
