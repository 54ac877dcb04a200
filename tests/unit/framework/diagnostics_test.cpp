#include "framework/io/diagnostics.h"

#include <doctest/doctest.h>

#include "framework/io/text.h"

namespace rt::test {
namespace {

std::string warning_at(const std::string& bytes, std::size_t offset, const std::string& hint = "") {
    const Source source{"a.scd", bytes};
    Diagnostics diagnostics;
    diagnostics.warning({&source, static_cast<Offset>(offset)}, "odd", hint);
    return format_diagnostic(diagnostics.take().at(0));
}

TEST_CASE("a diagnostic shows the line and underlines the word") {
    CHECK(warning_at("x\n(one two)\ny", 7, "hint") ==
          "a.scd:2:6: warning: odd\n"
          "    2 | (one two)\n"
          "      |      ^~~ hint\n");
}

TEST_CASE("every kind of line end counts once, and columns count characters") {
    CHECK(warning_at("a\r\nb\rc\n\u00E9\u00E9 x", 12).starts_with("a.scd:4:4:"));
}

TEST_CASE("an excerpt is cut to the screen and has no control characters") {
    const std::string text =
        warning_at(std::string(5000, 'a') + " \x1b[2J\x07\xFF word " + std::string(5000, 'b'), 5008, "hint");
    CHECK(text.find("?[2J?? word") != std::string::npos);
    CHECK(text.size() < 300);
}

TEST_CASE("repeats are dropped, and a flood is counted but not kept") {
    const Source source{"a.scd", std::string(1000, ' ')};
    Diagnostics diagnostics;
    for (Offset offset = 0; offset < 2000; ++offset) diagnostics.warning({&source, offset % 1000}, "odd");
    diagnostics.error({&source, 0}, "wrong");
    CHECK(diagnostics.count(Severity::warning) == 1000);
    const auto kept = diagnostics.take();
    CHECK(kept.size() == 51);
    CHECK(kept.back().message == "wrong");
}

TEST_CASE("numbers are read exactly, and only decimal ones") {
    CHECK(parse_number(".5") == 0.5);
    CHECK(parse_number("2.") == 2);
    CHECK(parse_number("+1") == 1);
    CHECK(parse_number("-3.67e-16") == -3.67e-16);
    CHECK(parse_number("0.30000000000000004") == 0.1 + 0.2);
    for (const char* text : {"", ".", "nan", "inf", "1,5", "1.5f", "0x10", "1e", "1e999", "+-1", "++1", " 1"}) {
        CHECK_MESSAGE(!parse_number(text), text);
    }
}

TEST_CASE("only a near word is suggested") {
    const std::vector<std::string_view> words{"radius", "material", "red", "l"};
    CHECK(suggest("raduis", words) == "did you mean 'radius'?");
    CHECK(suggest("Red", words) == "did you mean 'red'?");
    CHECK(suggest("cylinder", words).empty());
    CHECK(suggest("q", words).empty());
    CHECK(suggest("\u200Bred", words).starts_with("this has a zero-width space"));
}

}  // namespace
}  // namespace rt::test
