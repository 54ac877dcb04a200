// Diagnoses of path-traced pictures, drawn by a tracer that shares no code with ours.
#include <doctest/doctest.h>

#include <numeric>

#include "scd/load.h"
#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/mistakes/drawing.h"
#include "tests/reports.h"
#include "tests/unit/teach/student.h"

namespace rt::test {
namespace {

/// For errors of a few per cent, which a smaller picture's noise would hide.
constexpr const char* large_room = "size 96 96\n";
constexpr const char* with_roulette = "maxdepth -1\nrussianroulette on\n";

Graph room_graph(const std::string& settings) {
    Diagnostics diagnostics;
    return load_scene({"room.test", student_room(settings)}, {}, diagnostics);
}

Diagnosis diagnose_paths(const std::string& settings, const std::string& habits, unsigned seed = 1) {
    return diagnose(room_graph(settings), {}, {}, student_paths(student_room(settings), habits, seed));
}

/// The findings' ids, or the verdict if there are none.
std::string names_in(const Diagnosis& diagnosis) {
    if (diagnosis.findings.empty()) return diagnosis.verdict == Verdict::correct ? "correct" : "unexplained";
    std::string ids;
    for (const Finding& finding : diagnosis.findings) ids.append(ids.empty() ? "" : " ").append(finding.mistake->id);
    return ids;
}

std::string name_of(const std::string& settings, const std::string& habits, unsigned seed = 1) {
    return names_in(diagnose_paths(settings, habits, seed));
}

TEST_CASE("diagnose: a right path tracer is correct, whatever its estimator, seed and habits") {
    unsigned seed = 0;
    for (const std::string next_event : {"off", "on", "mis"}) {
        for (const char* habits : {"", "corner-samples rounding"}) {
            CAPTURE(++seed);
            const std::string settings = "nexteventestimation " + next_event + "\n";
            CHECK(name_of(settings, habits, seed) == "correct");
            CHECK(name_of(settings + with_roulette + "importancesampling cosine\ngamma 2.2", habits, seed) ==
                  "correct");
        }
    }
}

TEST_CASE("diagnose: the classic mistakes of a path tracer are named") {
    CHECK(name_of("maxdepth 2", "bounce-too-many") == "depth-off-by-one");
    CHECK(name_of("", "bounce-too-few") == "depth-off-by-one");
    const Bitmap direct_light = student_paths(student_room("maxdepth 1"), "");
    CHECK(names_in(diagnose(room_graph(""), {}, {}, direct_light)) == "no-indirect-light");
    CHECK(name_of("", "missing-pi") == "missing-pi");
    CHECK(name_of("", "no-cosine-at-lamp") == "missing-cosine");
    CHECK(name_of("", "no-cosine-in-bounce") == "missing-cosine");
    CHECK(name_of(large_room, "wrong-density") == "wrong-density");
    CHECK(name_of("importancesampling cosine", "wrong-density") == "wrong-density");
    CHECK(name_of("", "no-lamp-area") == "wrong-light-density");
    CHECK(name_of("", "emission-counted-twice") == "emission-counted-twice");
    CHECK(name_of("", "light-two-sided") == "light-two-sided");
    CHECK(name_of(with_roulette, "roulette-without-weight") == "roulette-without-weight");
    CHECK(name_of("nexteventestimation mis", "mis-averaged") == "mis-weights");
    CHECK(name_of("gamma 2.2", "gamma-before-averaging") == "gamma-before-averaging");
    CHECK(name_of("gamma 2.2", "gamma-missing") == "gamma-missing");
    CHECK(name_of("nexteventestimation off", "clamp-before-averaging") == "clamp-before-averaging");
    CHECK(name_of("", "emission-lost") == "emission-lost");
}

TEST_CASE("diagnose: reweighting recorded paths agrees with tracing a mistake's own paths") {
    const auto name_if_drawn = [](const std::string& settings, std::string_view id) {
        const Graph graph = room_graph(settings);
        return names_in(diagnose(graph, {}, {}, draw_with_mistakes(graph, {}, std::array{&find_mistake(id)})));
    };
    CHECK(name_if_drawn("", "extra-pi") == "extra-pi");
    CHECK(name_if_drawn(with_roulette, "roulette-without-weight") == "roulette-without-weight");
    CHECK(name_if_drawn("integrator direct\nlightsamples 9", "wrong-light-density") == "wrong-light-density");
}

TEST_CASE("mistakes: a lamp that is shaded adds light, and samples that are dropped lose it") {
    const auto light_with = [](const std::string& settings, const std::vector<const Mistake*>& mistakes) {
        const Bitmap picture = draw_with_mistakes(room_graph("size 24 24\n" + settings), {}, mistakes);
        return std::accumulate(picture.channels.begin(), picture.channels.end(), 0.0);
    };
    CHECK(light_with("", {&find_mistake("lamp-is-shaded")}) > light_with("", {}));
    const std::string glossy = "diffuse .3 .3 .3\nspecular .4 .4 .4\nshininess 20\nsphere -.4 .5 .3 .5\n";
    CHECK(light_with(glossy, {&find_mistake("nan-samples-dropped")}) < 0.99 * light_with(glossy, {}));
}

TEST_CASE("diagnose: a right mean with far too much noise is said to be that") {
    CHECK(name_of("spp 64", "eighth-of-samples") == "too-noisy");
    CHECK(name_of("", "next-event-ignored") == "too-noisy");
}

TEST_CASE("diagnose: a noisy picture with an unlisted bug is wrong, and has a suspect") {
    const Diagnosis dark = diagnose_paths(large_room, "tenth-too-dark");
    CHECK(dark.verdict == Verdict::unexplained);
    CHECK(dark.account == Holding("too dark"));

    const Diagnosis dim = diagnose_paths("", "dim-bounces");
    REQUIRE(dim.verdict != Verdict::correct);
    CHECK(dim.suspects.front() == Stage::bounce);

    const Bitmap wide_view = student_paths(student_room("camera 0 1 3.2  0 1 0  0 1 0  80"), "");
    const Diagnosis wide = diagnose(room_graph(""), {}, {}, wide_view);
    REQUIRE(wide.verdict == Verdict::unexplained);
    CHECK(wide.suspects.front() == Stage::outline);
}

}  // namespace
}  // namespace rt::test
