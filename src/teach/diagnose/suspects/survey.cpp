#include "src/teach/diagnose/suspects/survey.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "framework/math/hash.h"
#include "src/teach/explain/explanation.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

constexpr float white_level = 255;
constexpr std::size_t pixels_of_each_kind = 1000;
constexpr std::size_t most_terms = 64;  ///< This limits the lights at a hit, and the hits in a pixel.

/// Returns the lobe that a material would have if it had a specular colour.
float lobe_of_matte(const World& world, const RayTrace& ray, const LightTrace& light) {
    const HitTrace& hit = ray.hit.value();
    const auto* const phong = std::get_if<PhongBrdf>(&world.materials[hit.material].brdf);
    const auto* const blinn = std::get_if<BlinnBrdf>(&world.materials[hit.material].brdf);
    if (!phong && !blinn) return 0;
    const double cosine = std::max(0.0, highlight_direction(ray, hit, light, world).cosine);
    return static_cast<float>(std::pow(cosine, phong ? phong->exponent : blinn->exponent));
}

LightTerms light_terms(const World& world, const RayTrace& ray, const LightTrace& shadowed, const LightTrace& clear) {
    const HitTrace& hit = ray.hit.value();
    const Light& light = world.lights[clear.light];
    const Material& material = world.materials[hit.material];
    // Coloured glass in the way counts as grey glass before a coloured light.
    const Color tint = shadowed.visibility > 0 ? Color(shadowed.transmittance / static_cast<float>(shadowed.visibility))
                                               : Color::Ones();
    const Color weight = white_level * ray.weight * tint;
    const Color arriving = weight * light.color * static_cast<float>(clear.falloff);
    const bool is_lit = clear.cosine > 0 && clear.falloff > 0;

    LightTerms terms{clear.light, weight * clear.diffuse, weight * clear.specular};
    terms.cosine = static_cast<float>(clear.cosine);
    terms.full_diffuse = is_lit ? Color(terms.diffuse / terms.cosine) : arriving * material.diffuse.untextured();
    terms.full_highlight = arriving * material.specular.untextured();
    terms.visibility = is_lit ? static_cast<float>(shadowed.visibility) : 1;
    terms.falloff = static_cast<float>(clear.falloff);
    terms.distance = static_cast<float>(clear.distance);
    const float peak = terms.full_highlight.sum();
    if (is_lit) terms.lobe = peak > 0 ? terms.highlight.sum() / peak : lobe_of_matte(world, ray, clear);
    if (light.axis()) terms.axis_cosine = static_cast<float>(-clear.to_light.dot(*light.axis()));
    return terms;
}

/// Returns the terms of one ray's hit. The ray has been traced twice, with shadows and without.
HitTerms hit_terms(const World& world, const RayTrace& shadowed, const RayTrace& clear) {
    const HitTrace& hit = clear.hit.value();
    const Material& material = world.materials[hit.material];
    HitTerms terms{clear.kind, clear.depth, hit.shape, hit.material, clear.weight};
    terms.ambient = white_level * clear.weight * (hit.ambient + hit.emission);
    terms.is_textured = !material.maps.empty();
    const std::vector<LightTrace>& blocked = shadowed.hit.value().lights;
    for (std::size_t i = 0; i < std::min({hit.lights.size(), blocked.size(), most_terms}); ++i) {
        terms.lights.push_back(light_terms(world, clear, blocked[i], hit.lights[i]));
    }
    return terms;
}

bool has_shadow(const std::vector<RayTrace>& rays) {
    const auto is_shadowed = [](const LightTrace& light) { return light.cosine > 0 && light.visibility < 1; };
    return std::any_of(rays.begin(), rays.end(), [&](const RayTrace& ray) {
        return ray.hit && std::any_of(ray.hit->lights.begin(), ray.hit->lights.end(), is_shadowed);
    });
}

/// `world` has one sample to a pixel, and more bounces than the `depth` that its scene asks for.
void trace_terms(TracedPixel& pixel, World& world, const SceneAccel& accel, const RenderOptions& options, int depth) {
    const auto trace = [&] { return std::move(trace_pixel(accel, options, pixel.x, pixel.y).samples.front().rays); };
    const std::vector<RayTrace> rays = trace();
    const bool casts_shadows = std::exchange(world.settings.shadows, false);
    const std::vector<RayTrace> clear = has_shadow(rays) ? trace() : rays;
    world.settings.shadows = casts_shadows;

    for (std::size_t i = 0; i < std::min({rays.size(), clear.size(), most_terms}); ++i) {
        const RayTrace& ray = rays[i];
        const bool is_asked_for = ray.depth <= depth;
        if (ray.depth == 1 && is_asked_for) pixel.bounce_weight += ray.weight;
        if (ray.depth > 0 && is_asked_for && !ray.hit) pixel.escaped_weight += ray.weight;
        if (!ray.hit || !clear[i].hit) continue;
        (is_asked_for ? pixel.hits : pixel.extra_hits).push_back(hit_terms(world, ray, clear[i]));
    }
}

/// Renders our picture in linear levels. A film that needs the whole image is applied, except for its gamma.
Image render_levels(const SceneAccel& accel, const RenderOptions& options, const FilmSettings& film, float gamma) {
    Image image = render_linear(accel, options);
    if (film.needs_whole_image()) {
        const Bitmap levels = develop(image, film);
        std::transform(levels.channels.begin(), levels.channels.end(), image.channels.begin(),
                       [&](float level) { return std::pow((level + 0.5F) / white_level, gamma); });
    }
    for (float& value : image.channels) value = std::isfinite(value) ? value * white_level : 0;
    return image;
}

/// Scales the terms of a pixel, so that they add up to its colour after the film's settings.
void scale_terms_to_film(TracedPixel& pixel) {
    Color sum = Color::Constant(1e-3F);
    for (const HitTerms& hit : pixel.hits) sum += hit.total();
    const Color gain = pixel.ours / sum;
    for (HitTerms& hit : pixel.hits) {
        hit.ambient *= gain;
        for (LightTerms& light : hit.lights) {
            for (Color* term : {&light.diffuse, &light.highlight, &light.full_diffuse, &light.full_highlight}) {
                *term *= gain;
            }
        }
    }
}

/// Returns `TracedPixel::noise`, which grows with the range of colours round the pixel.
Color noise_at(const Image& ours, int x, int y) {
    Color low = Color::Constant(white_level), high = Color::Zero();
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, ours.height - 1); ++row) {
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, ours.width - 1); ++column) {
            low = low.min(Color(ours.at(column, row)));
            high = high.max(Color(ours.at(column, row)));
        }
    }
    return 0.8F + (high.min(2 * white_level) - low).max(0) / 6;
}

void rank_ids(Survey& survey) {
    std::vector<std::size_t> lights, materials;
    for (const TracedPixel& pixel : survey.pixels) {
        if (pixel.hits.empty()) continue;
        const HitTerms& hit = pixel.hits.front();
        materials.push_back(hit.material);
        for (const LightTerms& light : hit.lights) {
            if (light.both().maxCoeff() > 1) lights.push_back(light.light);
        }
    }
    survey.lights = {lights, Survey::ranked_lights};
    survey.materials = {materials, Survey::ranked_materials};
}

}  // namespace

Color HitTerms::total() const {
    Color sum = ambient;
    for (const LightTerms& light : lights) sum += light.shown();
    return sum;
}

Color TracedPixel::bounced() const {
    Color sum = Color::Zero();
    for (std::size_t i = 1; i < hits.size(); ++i) sum += hits[i].total();
    return sum;
}

bool TracedPixel::fits(const Color& predicted) const {
    const Color stored = predicted.max(0).min(white_level);
    const Color allowed = noise + 0.015F * (stored - ours.min(white_level)).abs();
    return ((theirs - stored).abs() <= 3 * allowed).all();
}

Ranking::Ranking(const std::vector<std::size_t>& occurrences, std::size_t most) {
    std::map<std::size_t, int> counts;
    for (const std::size_t id : occurrences) ++counts[id];
    for (const auto& entry : counts) ids_.push_back(entry.first);
    std::stable_sort(ids_.begin(), ids_.end(), [&](std::size_t a, std::size_t b) { return counts[a] > counts[b]; });
    ids_.resize(std::min(most, ids_.size()));
}

int Ranking::operator[](std::size_t id) const {
    return static_cast<int>(std::find(ids_.begin(), ids_.end(), id) - ids_.begin());
}

std::vector<std::size_t> thin_out(const std::vector<std::size_t>& items, std::size_t wanted) {
    if (items.size() <= wanted) return items;
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < wanted; ++i) {
        kept.push_back(items[(i * items.size() + mix(0, static_cast<std::uint32_t>(i)) % items.size()) / wanted]);
    }
    return kept;
}

Survey take_survey(World& world, const SceneAccel& accel, const RenderOptions& options, const Bitmap& picture,
                   const std::vector<bool>& is_wrong) {
    TrialSettings trial(world);
    const FilmSettings& film = trial.original().film;
    const auto gamma = static_cast<float>(film.tone_map ? film.tone_map->gamma.value_or(film.gamma) : film.gamma);
    const Image ours = render_levels(accel, options, film, gamma);
    Survey survey{.height = picture.height};

    // Black on both sides says little, so a few such pixels stand for all.
    std::vector<std::size_t> wrong, right, black;
    for (std::size_t i = 0; i < is_wrong.size(); ++i) {
        (is_wrong[i] ? wrong : Color(&ours.channels[3 * i]).maxCoeff() > 0 ? right : black).push_back(i);
    }
    std::vector<std::size_t> indices = thin_out(wrong, pixels_of_each_kind);
    for (const std::size_t index : thin_out(right, pixels_of_each_kind)) indices.push_back(index);
    for (const std::size_t index : thin_out(black, pixels_of_each_kind / 10)) indices.push_back(index);

    trial->samples = 1;
    trial->depth += 2;
    for (const std::size_t index : indices) {
        const auto width = static_cast<std::size_t>(picture.width);
        TracedPixel pixel{static_cast<int>(index % width), static_cast<int>(index / width), is_wrong[index]};
        pixel.ours = Color(ours.at(pixel.x, pixel.y));
        pixel.noise = noise_at(ours, pixel.x, pixel.y);
        for (int c = 0; c < 3; ++c) {
            const float level = picture.at(pixel.x, pixel.y)[c];
            const float share = level == 0 || level == white_level ? level / white_level : (level + 0.4F) / white_level;
            pixel.theirs[c] = white_level * std::pow(share, gamma);
        }
        if (!pixel.is_wrong) pixel.noise = pixel.noise.max((pixel.theirs - pixel.ours.min(white_level)).abs() / 1.9F);
        trace_terms(pixel, world, accel, options, trial.original().depth);
        if (film.needs_whole_image()) scale_terms_to_film(pixel);
        survey.pixels.push_back(std::move(pixel));
    }
    rank_ids(survey);
    return survey;
}

}  // namespace rt
