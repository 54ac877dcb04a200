#include "src/teach/diagnose/noise/reweighting.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/io/limits.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

using reference::rgb;
using reference::Rgb;

/// An array with an entry for each depth of a path.
template <class Value>
using PerDepth = std::array<Value, limits::depth + 2>;

/// A sample of a light that reached a hit.
struct LampTerm {
    Rgb color;                     ///< What the right program adds to the pixel's sample.
    reference::LampSample sample;  ///< Its factors. Only a quad has an area, a distance and a cosine of its own.
    double estimate = 1;           ///< The right program's estimate from those factors.
};

/// A ray of a path, and what it met.
struct PathVertex {
    reference::LampHit lamp_hit;  ///< Its `depth` and `is_scattered` describe the ray, whatever that met.
    reference::Scattering scattering;
    bool has_roulette = false;
    double throughput = 1;  ///< The largest channel of the ray's weight, without what makes up for roulette.

    // These include the ray's weight.
    Rgb radiance = Rgb::Zero();  ///< The radiance of the lamp that it hit, before the `emission_weight`.
    Rgb sky = Rgb::Zero();       ///< All else that the ray sees without a light sample.
    std::size_t lamp_count = 0;
};

/// The paths of one pixel, one after the other.
struct PixelPaths {
    std::vector<PathVertex> vertices;
    std::vector<LampTerm> lamps;  ///< They come in the order of their vertices.
};

/// A recording tells only how a BRDF is divided between its parts. That is enough for the ratio of two weights.
reference::BrdfValue brdf_with(double diffuse_share) {
    return {Rgb::Constant(diffuse_share), Rgb::Constant(1 - diffuse_share)};
}

LampTerm lamp_term_of(const World& world, const LightTrace& light, const Color& weight) {
    const Color reflected = light.diffuse + light.specular;
    reference::LampSample sample{.radiance = Rgb::Ones(),
                                 .brdf = brdf_with(light.diffuse.sum() / reflected.sum()),
                                 .cosine = light.cosine,
                                 .mis_weight = light.density > 0 ? light.weight : 1,
                                 .samples = world.settings.integrator.light_samples.value_or(1),
                                 .lamps = static_cast<int>(world.lights.size())};
    const auto* const lamp = std::get_if<ShapeLight>(&world.lights[light.light].emitter);
    if (lamp && world.shapes[lamp->shape].kind == ShapeKind::quad) {
        const Matrix3 axes = world.shapes[lamp->shape].object_from_world.linear().inverse();
        const Vector3 across = axes.col(0).cross(axes.col(2));
        sample.lamp_cosine = std::max(std::abs(across.normalized().dot(light.to_light)), 1e-6);
        sample.distance = light.distance;
        sample.area = 4 * across.norm();
    }
    return {rgb(Color(reflected * weight)), sample, reference::lamp_estimate(sample)[0]};
}

/// Fills in the bounce that made `ray` from `parent`. `survival` is the chance that roulette gave it.
void describe_bounce(const World& world, const RayTrace& parent, const RayTrace& ray, double survival,
                     PathVertex& vertex) {
    vertex.lamp_hit.is_scattered = ray.density > 0;
    if (!vertex.lamp_hit.is_scattered || !parent.hit) return;
    const double cosine = std::max(std::abs(parent.hit->normal.dot(ray.direction)), 1e-6);
    const Material& material = world.materials[parent.hit->material];
    double diffuse_share = 1;
    if (!material.specular.untextured().isZero(0) && is_normalized(material.brdf)) {
        const double matte =
            (parent.weight * material.diffuse.untextured()).sum() * cosine / (pi * ray.density * survival);
        diffuse_share = std::min(matte / ray.weight.sum(), 1.0);
    }
    vertex.scattering = {brdf_with(diffuse_share), cosine, ray.density};
}

void describe_emission(const World& world, const RayTrace& ray, const HitTrace& hit, PathVertex& vertex) {
    const std::optional<Emission>& emission = world.materials[hit.material].emission;
    if (!emission) return;
    vertex.radiance = rgb(Color(emission->radiance * ray.weight));
    reference::LampHit& lamp = vertex.lamp_hit;
    lamp.is_two_sided = emission->two_sided;
    lamp.mis_weight = hit.emission_weight;
    // The recorded normal may be turned to face the ray, so a lamp that counted and showed black tells its side best.
    const bool is_quad = world.shapes[hit.shape].kind == ShapeKind::quad;
    lamp.is_on_back = is_quad ? hit.object_direction.y() > 0 : hit.normal.dot(ray.direction) > 0;
    if (!lamp.is_two_sided && lamp.mis_weight > 0) lamp.is_on_back = hit.emission.isZero(0);
}

PixelPaths paths_of(const World& world, const PixelTrace& trace) {
    const IntegratorSettings& integrator = world.settings.integrator;
    const bool plays_roulette = integrator.kind == IntegratorKind::path && integrator.roulette;
    PixelPaths paths;
    PerDepth<const RayTrace*> ancestors{};
    PerDepth<double> survivals{};
    for (const SampleTrace& sample : trace.samples) {
        for (const RayTrace& ray : sample.rays) {
            const auto depth = static_cast<std::size_t>(ray.depth);
            PathVertex vertex{.lamp_hit = {.depth = ray.depth},
                              .has_roulette = plays_roulette && ray.depth > integrator.roulette_depth};
            const double chance = vertex.has_roulette ? ray.survival : 1;
            if (depth > 0) describe_bounce(world, *ancestors[depth - 1], ray, chance, vertex);
            ancestors[depth] = &ray;
            survivals[depth] = depth > 0 ? survivals[depth - 1] * chance : 1;
            vertex.throughput = ray.weight.maxCoeff() * survivals[depth];
            vertex.sky = rgb(Color((ray.hit ? ray.hit->ambient : ray.background) * ray.weight));
            if (ray.hit) {
                describe_emission(world, ray, *ray.hit, vertex);
                for (const LightTrace& light : ray.hit->lights) {
                    if ((light.diffuse + light.specular).sum() <= 0) continue;
                    paths.lamps.push_back(lamp_term_of(world, light, ray.weight));
                    ++vertex.lamp_count;
                }
            }
            paths.vertices.push_back(vertex);
        }
    }
    return paths;
}

/// Multiplies each recorded term by the weight that one program gives it, over the weight that the right one does.
class Reweigher {
public:
    explicit Reweigher(const Reweighting& program)
        : program_(program),
          steps_(program.steps),
          changes_lamps_(steps_.lamp_estimate.is_replaced()),
          changes_bounces_(steps_.scattering_weight.is_replaced()),
          changes_roulette_(steps_.survival_chance.is_replaced() || steps_.roulette_weight.is_replaced()) {}

    /// Returns the colour of each path.
    std::vector<Rgb> weigh(const PixelPaths& paths) const {
        std::vector<Rgb> colors;
        PerDepth<double> factors{}, survivals{};
        const LampTerm* next_lamp = paths.lamps.data();
        for (const PathVertex& vertex : paths.vertices) {
            const std::span lamps(next_lamp, vertex.lamp_count);
            next_lamp += vertex.lamp_count;
            const int depth = vertex.lamp_hit.depth;
            if (depth == 0) colors.emplace_back(Rgb::Zero());
            if (depth > program_.depth + 1) continue;

            const auto here = static_cast<std::size_t>(depth);
            factors[here] = depth == 0 ? 1 : factors[here - 1] * bounce_factor(vertex);
            survivals[here] = depth == 0 ? 1 : survivals[here - 1] * chance_of(vertex, survivals[here - 1]);
            Rgb found = vertex.sky;
            if (!vertex.radiance.isZero(0)) found += vertex.radiance * steps_.emission_weight(vertex.lamp_hit);
            if (depth <= program_.depth) found += light_of(lamps);
            colors.back() += found * factors[here] * roulette_factor(survivals[here]);
        }
        return colors;
    }

private:
    double bounce_factor(const PathVertex& vertex) const {
        if (!changes_bounces_ || !vertex.lamp_hit.is_scattered) return 1;
        return steps_.scattering_weight(vertex.scattering)[0] * vertex.scattering.density / vertex.scattering.cosine;
    }

    double chance_of(const PathVertex& vertex, double survival) const {
        return changes_roulette_ && vertex.has_roulette ? steps_.survival_chance(vertex.throughput, survival) : 1;
    }

    /// On average, a term counts by the chance that the program's path gets this far, times the weight that it then
    /// has.
    double roulette_factor(double survival) const {
        return changes_roulette_ ? survival * steps_.roulette_weight(survival) : 1;
    }

    Rgb light_of(std::span<const LampTerm> lamps) const {
        Rgb sum = Rgb::Zero();
        for (const LampTerm& lamp : lamps) {
            sum += lamp.color * (changes_lamps_ ? steps_.lamp_estimate(lamp.sample)[0] / lamp.estimate : 1);
        }
        return sum;
    }

    const Reweighting& program_;
    const reference::Steps& steps_;
    bool changes_lamps_, changes_bounces_, changes_roulette_;
};

/// Joins the paths that were split from one camera ray into a sample, and the program's samples into a pixel.
Color pixel_of(std::vector<Rgb> paths, const Reweighting& program, const RenderSettings& settings) {
    const bool is_path = settings.integrator.kind == IntegratorKind::path;
    const std::size_t splitting = is_path ? std::size_t(settings.integrator.splitting) : 1;
    const std::size_t samples = std::min(paths.size() / splitting, std::size_t(program.samples));
    const double limit = is_path && settings.integrator.sample_limit > 0 ? settings.integrator.sample_limit : infinity;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        Rgb sum = Rgb::Zero();
        for (std::size_t path = 0; path < splitting; ++path) sum += paths[sample * splitting + path];
        paths[sample] = (sum / static_cast<double>(splitting)).min(limit);
    }
    return program.steps.average(std::span(paths).first(samples), settings.film).cast<float>();
}

}  // namespace

PixelLattice::PixelLattice(int picture_width, int picture_height, int every)
    : stride(every), columns((picture_width + every - 1) / every), rows((picture_height + every - 1) / every) {
    const int left = (picture_width - 1) % every / 2, top = (picture_height - 1) % every / 2;
    for (int y = top; y < picture_height; y += every) {
        for (int x = left; x < picture_width; x += every) pixels.push_back({x, y});
    }
}

Bitmap PixelLattice::pick_from(const Bitmap& picture) const {
    Bitmap picked(columns, rows);
    auto next = picked.channels.begin();
    for (const auto [x, y] : pixels) next = std::copy_n(picture.at(x, y), 3, next);
    return picked;
}

std::vector<Image> draw_reweighted(World& world, const SceneAccel& accel, const RenderOptions& options,
                                   const PixelLattice& lattice, std::span<const Reweighting> programs) {
    TrialSettings settings(world);
    for (const Reweighting& program : programs) settings->depth = std::max(settings->depth, program.depth);

    const std::vector<Reweigher> reweighers(programs.begin(), programs.end());
    std::vector<Image> images(programs.size(), Image(lattice.columns, lattice.rows));
    survey_pixels(accel, options, lattice.pixels, [&](std::size_t pixel, const PixelTrace& trace) {
        const PixelPaths paths = paths_of(world, trace);
        for (std::size_t i = 0; i < programs.size(); ++i) {
            const Color color = paths.vertices.empty()
                                    ? trace.color
                                    : pixel_of(reweighers[i].weigh(paths), programs[i], world.settings);
            std::copy_n(color.data(), 3, &images[i].channels[3 * pixel]);
        }
    });
    return images;
}

}  // namespace rt
