#include "src/teach/diagnose/noise/reweighting.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/io/limits.h"
#include "src/teach/judge/regions.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

/// For each ray of a path or a tree of rays, by its depth.
template <class Value>
using PerDepth = std::array<Value, limits::depth + 2>;

/// The paths of one pixel, one after the other.
struct PixelPaths {
    std::vector<PathVertex> vertices;
    std::vector<LampTerm> lamps;  ///< In the order of their vertices.
};

LampTerm lamp_term_of(const World& world, const LightTrace& light, const Color& throughput) {
    const Color reflected = light.diffuse + light.specular;
    LampTerm term{reflected * throughput, static_cast<float>(light.cosine), light.diffuse.sum() / reflected.sum()};
    if (light.density > 0) term.weight = static_cast<float>(light.weight);
    const auto* const emitter = std::get_if<ShapeLight>(&world.lights[light.light].emitter);
    if (!emitter || world.shapes[emitter->shape].kind != ShapeKind::quad) return term;
    const Vector3f normal = world.shapes[emitter->shape].world_from_object_normal.col(1).normalized();
    term.lamp_cosine = std::max(std::abs(normal.dot(light.to_light.cast<float>())), 1e-6F);
    term.squared_distance = static_cast<float>(light.distance * light.distance);
    term.area = static_cast<float>(light.falloff) * term.squared_distance / term.lamp_cosine;
    return term;
}

void describe_bounce(const World& world, const RayTrace& parent, const RayTrace& ray, PathVertex& vertex) {
    const IntegratorSettings& integrator = world.settings.integrator;
    vertex.has_roulette =
        integrator.kind == IntegratorKind::path && integrator.roulette && parent.depth >= integrator.roulette_depth;
    vertex.survival = vertex.has_roulette ? static_cast<float>(ray.survival) : 1;
    vertex.is_spread = ray.density > 0;
    if (!vertex.is_spread) return;
    vertex.cosine = std::max(static_cast<float>(std::abs(parent.hit->normal.dot(ray.direction))), 1e-6F);
    vertex.density = static_cast<float>(ray.density);
    const Material& material = world.materials[parent.hit->material];
    if (material.specular.untextured().isZero(0) || !is_normalized(material.brdf)) return;
    const float matte = (parent.weight * material.diffuse.untextured()).sum() * vertex.cosine /
                        (static_cast<float>(pi) * vertex.density * vertex.survival);
    vertex.diffuse_share = std::min(matte / ray.weight.sum(), 1.0F);
}

void describe_glow(const World& world, const RayTrace& ray, PathVertex& vertex) {
    const HitTrace& hit = *ray.hit;
    const std::optional<Emission>& emission = world.materials[hit.material].emission;
    if (!emission) return;
    const bool is_quad = world.shapes[hit.shape].kind == ShapeKind::quad;
    const bool is_behind = is_quad ? hit.object_direction.y() > 0 : hit.normal.dot(ray.direction) > 0;
    vertex.glow_weight = static_cast<float>(hit.emission_weight);
    if (is_quad && is_behind) vertex.back_glow = emission->radiance * ray.weight;
    if (vertex.glow_weight > 0) {
        vertex.glow = hit.emission / vertex.glow_weight * ray.weight;
    } else if (emission->two_sided || !is_behind) {
        vertex.glow = emission->radiance * ray.weight;
    }
}

PixelPaths paths_of(const World& world, const PixelTrace& trace) {
    PixelPaths paths;
    PerDepth<const RayTrace*> ancestors{};
    PerDepth<float> survivals{};
    for (const SampleTrace& sample : trace.samples) {
        for (const RayTrace& ray : sample.rays) {
            const auto depth = static_cast<std::size_t>(ray.depth);
            PathVertex vertex{.depth = ray.depth, .throughput = ray.weight};
            if (depth > 0) describe_bounce(world, *ancestors[depth - 1], ray, vertex);
            ancestors[depth] = &ray;
            survivals[depth] = depth > 0 ? survivals[depth - 1] * vertex.survival : 1;
            vertex.unboosted = ray.weight.maxCoeff() * survivals[depth];
            vertex.sky = (ray.hit ? ray.hit->ambient : ray.background) * ray.weight;
            if (ray.hit) {
                describe_glow(world, ray, vertex);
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

Color seen_at(const PathVertex& vertex, const Reweighting& way) {
    const bool is_back = vertex.depth == 0 && way.shows_backs && !vertex.back_glow.isZero(0);
    if (is_back) return *way.shows_backs ? vertex.back_glow : vertex.sky;
    return vertex.sky + vertex.glow * (way.glow ? way.glow(vertex) : vertex.glow_weight);
}

/// The colour of each path.
void weigh_paths(const PixelPaths& paths, const Reweighting& way, int depth, std::vector<Color>& colors) {
    colors.clear();
    PerDepth<float> factors{};
    const LampTerm* next_lamp = paths.lamps.data();
    for (const PathVertex& vertex : paths.vertices) {
        const std::span lamps(next_lamp, vertex.lamp_count);
        next_lamp += vertex.lamp_count;
        if (vertex.depth == 0) colors.emplace_back(Color::Zero());
        if (vertex.depth > depth + 1) continue;
        float factor = vertex.depth == 0 ? 1 : factors[std::size_t(vertex.depth - 1)];
        if (vertex.is_spread && way.bounce) factor *= way.bounce(vertex);
        if (vertex.has_roulette && way.roulette) factor *= way.roulette(vertex);
        factors[std::size_t(vertex.depth)] = factor;
        Color found = seen_at(vertex, way);
        if (vertex.depth <= depth) {
            for (const LampTerm& lamp : lamps) found += lamp.color * (way.lamp ? way.lamp(lamp) : 1);
        }
        colors.back() += found * factor;
    }
}

Color mean_of(const std::vector<Color>& paths, const Reweighting& way, const RenderSettings& settings) {
    using Mean = Reweighting::Mean;
    const bool is_path = settings.integrator.kind == IntegratorKind::path;
    const std::size_t splitting = is_path ? std::size_t(settings.integrator.splitting) : 1;
    const std::size_t samples = std::max<std::size_t>(paths.size() / splitting / std::size_t(way.sample_divisor), 1);
    const bool clamps = way.mean == Mean::of_clamped || way.mean == Mean::of_clamped_and_shown;
    const bool shows = way.mean == Mean::of_shown || way.mean == Mean::of_clamped_and_shown;
    const double gamma = settings.film.gamma, limit = is_path ? settings.integrator.sample_limit : 0;
    Color sum = Color::Zero();
    for (std::size_t sample = 0; sample < samples; ++sample) {
        Color color = Color::Zero();
        for (std::size_t path = 0; path < splitting; ++path) color += paths[sample * splitting + path];
        color /= static_cast<float>(splitting);
        if (limit > 0) color = color.min(static_cast<float>(limit));
        if (clamps) color = color.min(1.0F);
        sum += shows ? Color(color.unaryExpr([&](float value) { return apply_gamma(value, gamma); })) : color;
    }
    const Color mean = sum * (way.gain / static_cast<float>(samples));
    return shows ? Color(mean.unaryExpr([&](float value) { return remove_gamma(value, gamma); })) : mean;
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
                                   const PixelLattice& lattice, std::span<const Reweighting> ways) {
    TrialSettings settings(world);
    const int depth = settings->depth;
    for (const Reweighting& way : ways) settings->depth = std::max(settings->depth, way.depth.value_or(0));

    std::vector<Image> images(ways.size(), Image(lattice.columns, lattice.rows));
    survey_pixels(accel, options, lattice.pixels, [&](std::size_t pixel, const PixelTrace& trace) {
        const PixelPaths paths = paths_of(world, trace);
        std::vector<Color> colors;
        for (std::size_t i = 0; i < ways.size(); ++i) {
            weigh_paths(paths, ways[i], ways[i].depth.value_or(depth), colors);
            const Color mean = colors.empty() ? trace.color : mean_of(colors, ways[i], world.settings);
            std::copy_n(mean.data(), 3, &images[i].channels[3 * pixel]);
        }
    });
    return images;
}

}  // namespace rt
