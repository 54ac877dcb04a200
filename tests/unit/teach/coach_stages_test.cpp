// A program that has no bug is never called wrong, however little of it is written.
#include <doctest/doctest.h>

#include <cstdlib>
#include <map>

#include "tests/unit/teach/coached.h"

namespace rt::test {
namespace {

/// A program at each stage lacks that stage's feature and all later ones. `step` is what it should be told to write.
struct UnfinishedStage {
    std::string step, habits;
    std::string word{};  ///< The habits change only the scenes that have this, so stages can share the other pictures.
};

/// `make test` tries every third stage, each with another seed. `make test-coach` sets $COACH_SEEDS, and tries every
/// stage with each of that many seeds.
void check_stages(const std::string& course, const std::vector<UnfinishedStage>& stages) {
    const char* const asked = std::getenv("COACH_SEEDS");
    const coach::Course format = coach::make_course(course);
    for (int round = 0; round < (asked ? std::stoi(asked) : 1); ++round) {
        std::map<std::string, coach::Attempt> pictures;  // By their habits and scene.
        for (std::size_t i = 0; i < stages.size(); ++i) {
            if (!asked && i % 3 != 1) continue;
            const std::uint32_t seed = asked ? static_cast<std::uint32_t>(round) : static_cast<std::uint32_t>(i);
            const auto draws = [&](const coach::SceneFile& scene, const coach::DrawScene&) {
                std::string habits;
                for (std::size_t later = i; later < stages.size(); ++later) {
                    if (scene.text.find(stages[later].word) != std::string::npos) habits += stages[later].habits + ' ';
                }
                const auto [entry, is_new] = pictures.try_emplace(habits + scene.text);
                if (is_new) entry->second = student_of(format, habits)(scene);
                return entry->second;
            };
            const Coached coached(course, "", seed, {}, draws);
            INFO(stages[i].habits, " with seed ", seed, "\n", to_text(coached.report));
            CHECK((coached.wrong() + coached.with(coach::Outcome::failed)).empty());
            CHECK(coached.next() == stages[i].step);
            if (coached.report.next()) CHECK(coached.report.next()->outcome == coach::Outcome::unwritten);
        }
    }
}

TEST_CASE("coach: an unfinished program of cs184 that has no bug is told what to write, and is never wrong") {
    check_stages("cs184", {{"ambient", "flat-shading"},
                           {"scale", "without-scale"},
                           {"rotation", "without-rotation"},
                           {"groups", "without-groups"},
                           {"camera", "camera-transform-ignored"},
                           {"diffuse", "without-diffuse"},
                           {"directional", "without-directional"},
                           {"specular", "no-specular"},
                           {"shadows", "no-shadows"},
                           {"falloff", "no-falloff"},
                           {"antialiasing", "no-antialiasing"},
                           {"", ""}});
}

TEST_CASE("coach: an unfinished program of cse167 that has no bug is told what to write, and is never wrong") {
    check_stages("cse167", {{"outline", "without-sphere", "sphere"},
                            {"triangles", "without-tri", "\ntri "},
                            {"ambient", "without-colors"},
                            {"translation", "without-translate without-pushTransform without-popTransform"},
                            {"scale", "without-scale", "scale"},
                            {"rotation", "without-rotate", "rotate"},
                            {"emission", "without-emission"},
                            {"diffuse", "without-point", "point"},
                            {"directional", "without-directional", "directional"},
                            {"specular", "without-specular"},
                            {"attenuation", "without-attenuation", "attenuation"},
                            {"shadows", "no-shadows"},
                            {"mirror", "without-mirror"},
                            {"depth", "without-maxdepth"},
                            {"", ""}});
}

TEST_CASE("coach: an unfinished program of cse168 that has no bug is never wrong") {
    check_stages("cse168", {{"analytic", "without-analyticdirect", "analyticdirect"},
                            {"direct", "without-direct", "integrator direct"},
                            {"stratified", "without-stratify", "lightstratify"},
                            {"phong", "without-pathtracer", "pathtracer"},
                            {"phong", "next-event-ignored", "nexteventestimation"},
                            {"phong", "without-roulette", "russianroulette"},
                            {"phong", "without-cosine gamma-missing"},
                            {"phong", ""}});
    check_stages("cse168", {{"brdf", "without-brdf", "importancesampling brdf"},
                            {"ggx", "without-ggx", "ggx"},
                            {"mis", "without-mis", "nexteventestimation mis"},
                            {"", "own"}});
}

TEST_CASE("coach: what the assignment leaves open is right") {
    for (const char* habits : {"corner-samples rounding offset-along-ray", "jitter many-samples offset-along-normal",
                               "third-samples clamp-each-sample"}) {
        INFO(habits);
        CHECK(Coached("cs184", habits, 3).next().empty());
    }
}

}  // namespace
}  // namespace rt::test
