// Pearson's chi-square test that each `sample` follows its `pdf`.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#define RT_ISA baseline
#include "src/render/lights/lights.h"
#include "src/render/materials/brdfs.h"
#include "src/render/materials/glass.h"
#include "tests/unit/render/image_files.h"

namespace rt::test::densities {
namespace {

using namespace baseline;

/// Cells of equal solid angle over the directions with z > 0. All other samples share one more.
constexpr int bands = 12, sectors = 24, elsewhere = bands * sectors;
constexpr int sample_count = 40'000;

FloatVec lanes_of(const Vector3& v) { return to_floats(broadcast(v)); }

Floats uniform(std::mt19937& engine) {
    return Floats::gather([&](int) { return float(engine() >> 8) * 0x1p-24F; });
}

template <class Sample>
std::vector<double> observed_counts(Sample sample) {
    std::mt19937 engine(1);
    std::vector<double> counts(elsewhere + 1);
    for (int drawn = 0; drawn < sample_count; drawn += lane_count) {
        const FloatVec direction = sample(UnitSquare{uniform(engine), uniform(engine)});
        for (int lane = 0; lane < lane_count; ++lane) {
            const double turns = std::atan2(direction.y[lane], direction.x[lane]) / (2 * pi) + 1;
            const int band = std::min(static_cast<int>(direction.z[lane] * bands), bands - 1);
            const int cell = band * sectors + static_cast<int>(turns * sectors) % sectors;
            ++counts[static_cast<std::size_t>(direction.z[lane] > 0 ? cell : elsewhere)];
        }
    }
    return counts;
}

struct Expected {
    double count = 0;
    double variance = 0;  ///< Of that estimate. It matters only at an outline, where a shape's density has no bound.
};

/// Integrates twice over, at random points of a fine grid.
template <class Density>
std::vector<Expected> expected_counts(Density density) {
    constexpr int steps = 20;
    constexpr double samples_per_step = sample_count * 2 * pi / (elsewhere * steps * steps);
    std::mt19937 engine(2);
    const auto counts_in = [&](int column, int row) {
        const UnitSquare circle = on_circle((uniform(engine) + float(column)) / (sectors * steps));
        const Floats rows = Floats::gather([&](int lane) { return float(row + lane); });
        const Floats z = (rows + uniform(engine)) / (bands * steps);
        return density(FloatVec{sine_of(z) * circle.u, sine_of(z) * circle.v, z}) * float(samples_per_step);
    };
    std::vector<Expected> cells(elsewhere + 1);
    cells[elsewhere].count = sample_count;
    for (int column = 0; column < sectors * steps; ++column) {
        for (int row = 0; row < bands * steps; row += lane_count) {
            const Floats first = counts_in(column, row), second = counts_in(column, row);
            for (int lane = 0; lane < lane_count; ++lane) {
                const double mean = (first[lane] + second[lane]) / 2, variance = std::pow(first[lane] - mean, 2);
                const int index = (row + lane) / steps * sectors + column / steps;
                Expected &cell = cells[static_cast<std::size_t>(index)], &rest = cells[elsewhere];
                cell = {cell.count + mean, cell.variance + variance};
                rest = {rest.count - mean, rest.variance + variance};
            }
        }
    }
    return cells;
}

/// How many standard deviations the statistic lies above its mean, by Wilson and Hilferty's approximation.
template <class Sample, class Density>
double misfit(Sample sample, Density density) {
    const std::vector<double> observed = observed_counts(sample);
    const std::vector<Expected> expected = expected_counts(density);
    constexpr double fewest = 20;
    double statistic = 0, freedom = 0, rare_error = 0, rare_variance = 0;
    for (std::size_t cell = 0; cell < observed.size(); ++cell) {
        const auto [count, variance] = expected[cell];
        if (count < fewest) {
            rare_error += observed[cell] - count;
            rare_variance += count + variance;
        } else {
            statistic += std::pow(observed[cell] - count, 2) / (count + variance);
            ++freedom;
        }
    }
    statistic += rare_error * rare_error / std::max(rare_variance, fewest);
    REQUIRE(freedom > 10);
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}

/// A right pair exceeds this once in 30,000 tries.
constexpr double most_misfit = 4;

template <class Sampled, class Claimed>
double lobe_misfit(const Sampled& sampled, const Claimed& claimed, double degrees) {
    const FloatVec normal = lanes_of(Vector3::UnitZ());
    const FloatVec to_viewer = lanes_of({std::sin(degrees * pi / 180), 0, std::cos(degrees * pi / 180)});
    const View view{normal, to_viewer};
    return misfit([&](const UnitSquare& random) { return sample(sampled, view, random); },
                  [&](const FloatVec& direction) { return pdf(claimed, view, direction); });
}

TEST_CASE("each BRDF's samples follow its density") {
    for (const double degrees : {20, 50, 80}) {
        INFO(degrees, " degrees");
        const auto own_misfit = [&](const auto& brdf) { return lobe_misfit(brdf, brdf, degrees); };
        CHECK(own_misfit(LambertBrdf{}) < most_misfit);
        for (const float exponent : {1.0F, 25.0F}) {
            CHECK(own_misfit(PhongBrdf{exponent}) < most_misfit);
            CHECK(own_misfit(BlinnBrdf{exponent}) < most_misfit);
            CHECK(own_misfit(TorranceSparrowBrdf{exponent, {}}) < most_misfit);
        }
        for (const float alpha : {.2F, .9F}) CHECK(own_misfit(GgxBrdf{alpha}) < most_misfit);
    }
}

TEST_CASE("the chi-square test refuses the density of a lobe that is a tenth wider") {
    CHECK(lobe_misfit(PhongBrdf{25}, PhongBrdf{22.5F}, 50) > most_misfit);
    CHECK(lobe_misfit(GgxBrdf{.2F}, GgxBrdf{.22F}, 50) > most_misfit);
}

/// Of the reflected rays, or else of the refracted ones. The normal is turned so that those have z > 0.
double glass_misfit(float ratio, float sampled_alpha, float claimed_alpha, double degrees, bool of_reflected) {
    const double up = of_reflected ? 1 : -1;
    const FloatVec normal = lanes_of({0, 0, up});
    const FloatVec to_viewer = lanes_of({std::sin(radians(degrees)), 0, up * std::cos(radians(degrees))});
    const View view{normal, to_viewer};
    const SmoothGlassBsdf smooth{{}, ratio, true};
    std::mt19937 engine(3);
    return misfit(
        [&](const UnitSquare& random) {
            const BsdfRays rays = sample(RoughGlassBsdf{smooth, {sampled_alpha}}, view, random);
            const LaneMask reflects = uniform(engine) < rays.reflectance;
            return of_reflected ? select(reflects, rays.reflected.direction, gray(0))
                                : select(reflects, gray(0), rays.refracted.direction);
        },
        [&](const FloatVec& direction) {
            return pdf(RoughGlassBsdf{smooth, {claimed_alpha}}, view, direction);
        });
}

TEST_CASE("the samples of rough glass follow its density, from both sides") {
    for (const double degrees : {30, 60}) {
        for (const float ratio : {1 / 2.4F, 1.5F}) {
            for (const bool of_reflected : {true, false}) {
                INFO(degrees, " degrees, ratio ", ratio, ", reflected ", of_reflected);
                CHECK(glass_misfit(ratio, .5F, .5F, degrees, of_reflected) < most_misfit);
            }
        }
    }
    CHECK(glass_misfit(1 / 1.5F, .5F, .55F, 70, false) > most_misfit);
}

/// Of the points that `from` can see.
template <class Shape>
double shape_misfit(const Shape& shape, const Vector3& from) {
    const auto distance_along = [&](const FloatVec& direction) {
        const Crossing crossing = shape.intersect(broadcast(from), to_doubles(direction), 0, all_lanes);
        return to_floats(select(crossing.lanes, crossing.t, 0));
    };
    return misfit(
        [&](const UnitSquare& random) {
            const FloatVec offset = shape.sample(lanes_of(from), random) - lanes_of(from);
            return select(abs(distance_along(offset) - 1) < 1e-3F, normalized(offset), gray(0));
        },
        [&](const FloatVec& direction) {
            const Floats distance = distance_along(direction);
            return select(distance > 0, shape.pdf(lanes_of(from), fma(direction, distance, lanes_of(from))), 0);
        });
}

TEST_CASE("the samples of each emitting shape follow its density") {
    for (const Vector3& from : {Vector3(.5, -1.3, -1.2), Vector3(.1, -.6, -.2)}) {
        INFO("from y = ", from.y());
        CHECK(shape_misfit(Sphere(), from) < most_misfit);
        CHECK(shape_misfit(UnitBox(), from) < most_misfit);
        CHECK(shape_misfit(Cone(1, 1), from) < most_misfit);
        CHECK(shape_misfit(Cone(.3, 1), from) < most_misfit);
        CHECK(shape_misfit(Torus(.45), from) < most_misfit);
        CHECK(shape_misfit(Torus(1.5), from) < most_misfit);
        CHECK(shape_misfit(Disc(), from) < most_misfit);
        CHECK(shape_misfit(Quad(), from) < most_misfit);
        CHECK(shape_misfit(Plane(), from) < most_misfit);
    }
}

TEST_CASE("the samples of an environment follow its density") {
    ImageFiles files;
    const std::string image = files.save(16, 8, [](int x, int y) { return grey((x * y % 5) / 4.0); });
    const World world = world_of(fmt::format(R"((Settings (integrator path)) (Light sky (type environment) (image {}))
        (Camera c) (Sphere s) (G root (I c c) (I s s) (I sky sky (R 50 1 2 3))) (Render root))",
                                             image));
    const SceneAccel accel(world);
    const RenderContext context(accel, {});
    const Light& light = world.lights[0];
    const auto& environment = std::get<EnvironmentLight>(light.emitter);
    const SurfaceInteraction surface{};
    CHECK(misfit(
              [&](const UnitSquare& random) {
                  Rays shadow{};
                  return sample(environment, {context, light, surface, random, all_lanes}, shadow).to_light;
              },
              [&](const FloatVec& direction) { return pdf(environment, *context.table_of(light).cells, direction); }) <
          most_misfit);
}

}  // namespace
}  // namespace rt::test::densities
