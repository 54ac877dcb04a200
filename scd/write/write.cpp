#include "scd/write/write.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "framework/io/path.h"
#include "scd/vocabulary/keywords.h"
#include "scd/vocabulary/version.h"
#include "scd/write/list_text.h"

namespace rt {
namespace {

template <class Enum, std::size_t Count>
std::string_view word_for(Enum value, const std::array<std::string_view, Count>& words) {
    return words[static_cast<std::size_t>(value)];
}

/// Each statement leaves out the properties that have their defaults.
class SceneWriter {
public:
    SceneWriter(const Graph& graph, const std::string& path) : graph_(graph), folder_(real_folder_of(path)) {}

    std::string write() const {
        std::string text = statement(graph_.settings).as_statement();
        const auto write_all = [&](const auto& nodes) {
            bool is_first = true;
            for (const auto& node : nodes) {
                if (node.name.empty()) continue;
                text.append(std::exchange(is_first, false) ? "\n" : "").append(statement(node).as_statement());
            }
        };
        write_all(graph_.textures);
        write_all(graph_.materials);
        write_all(graph_.shapes);
        write_all(graph_.meshes);
        write_all(graph_.lights);
        write_all(graph_.cameras);
        write_all(graph_.groups);
        if (graph_.root) text += '\n' + list("Render").add(definition_of(graph_, *graph_.root).name).as_statement();
        return text;
    }

private:
    ListText list(std::string_view keyword) const { return {graph_, keyword}; }

    std::string path_of(const AssetPath& file) const {
        if (file.found.empty() || to_path(file.written).is_absolute()) return file.written;
        return (real_folder_of(file.found) / to_path(file.found).filename())
            .lexically_proximate(folder_)
            .generic_string();
    }

    ListText gamma(double value) const {
        return value == srgb_curve ? list("gamma").add("srgb") : list("gamma").add(value);
    }

    ListText property(const IntegratorSettings& integrator) const {
        const IntegratorSettings usual;
        ListText text = list("integrator").add(word_for(integrator.kind, keywords::integrators));
        text.set("lightsamples", integrator.light_samples);
        text.set("stratifylights", integrator.stratifies_lights, usual.stratifies_lights);
        if (integrator.kind != IntegratorKind::path) return text;
        text.set("bounces", integrator.bounces, usual.bounces, keywords::bounce_samplings);
        text.set("lightsampling", integrator.light_sampling, usual.light_sampling, keywords::light_samplings);
        text.set("sampler", integrator.low_discrepancy, usual.low_discrepancy, keywords::samplers);
        text.set("roulette", integrator.roulette, usual.roulette);
        text.set("roulettedepth", integrator.roulette_depth, usual.roulette_depth);
        text.set("splitting", integrator.splitting, usual.splitting);
        return text.set("samplelimit", integrator.sample_limit, usual.sample_limit);
    }

    static void add_compatibility(ListText& text, const Compatibility& rules) {
        const Compatibility usual;
        text.set("rayoffset", rules.ray_offset, 0.0).set("foldbounces", rules.folds_bounces, usual.folds_bounces);
        text.set("backmirrors", rules.mirrors_from_behind, usual.mirrors_from_behind);
        text.set("bouncebackground", rules.bounces_see_background, usual.bounces_see_background);
        text.set("nestmedia", rules.nests_media, usual.nests_media);
        text.set("smoothshadows", rules.smooths_shadows, usual.smooths_shadows);
        text.set("texelorigin", rules.texel_origin, usual.texel_origin, keywords::texel_origins);
        text.set("simpleglass", rules.simple_glass, usual.simple_glass);
        text.set("simplelamps", rules.simple_lamps, usual.simple_lamps);
        text.set("twosidedke", rules.two_sided_ke, usual.two_sided_ke);
        text.set("plainimages", rules.plain_images, usual.plain_images);
        text.set("plainmeshes", rules.plain_meshes, usual.plain_meshes);
    }

    void add_picture(ListText& text, const PictureSettings& picture) const {
        text.set("size", picture.size).set("samples", picture.samples).set("depth", picture.depth);
        if (picture.integrator) text.add(property(*picture.integrator));
        if (const std::optional<ToneMap>& map = picture.tone_map) {
            ListText tone_map = list("tonemap").set("key", map->key).set("burn", map->burn_percent);
            tone_map.set("saturation", map->saturation);
            if (map->gamma) tone_map.add(gamma(*map->gamma));
            text.add(tone_map);
        }
    }

    ListText statement(const SceneSettings& settings) const {
        const SceneSettings usual;
        ListText text = list("Settings").set("version", scd_version);
        text.set("dialect", word_for(settings.dialect, keywords::dialects));
        add_picture(text, settings.picture);
        text.set("frames", settings.frames);
        text.set("shadows", settings.shadows, usual.shadows).set("jitter", settings.jitter, usual.jitter);
        text.set("background", settings.background, usual.background);
        if (settings.backdrop) text.set("backdrop", graph_.textures[*settings.backdrop].name);
        add_compatibility(text, settings.compatibility);
        text.set("normalize", settings.normalize, usual.normalize, keywords::normalizations);
        if (settings.gamma != usual.gamma) text.add(gamma(settings.gamma));
        text.set("exposure", settings.exposure, usual.exposure).set("exrscale", settings.exr_scale, usual.exr_scale);
        return text;
    }

    ListText image(std::string_view keyword, const TextureNode& texture) const {
        const TextureNode usual;
        ListText text = list(keyword).add_string(path_of(texture.file));
        text.set("filter", texture.filter, usual.filter, keywords::filters).set("tile", texture.tiles, usual.tiles);
        text.set("colorspace", texture.color_space, usual.color_space, keywords::color_spaces);
        return text.set("alpha", texture.uses_alpha, usual.uses_alpha);
    }

    ListText pattern(const TextureNode& texture) const {
        const TextureNode usual;
        ListText text = list(texture.kind == TextureKind::perlin ? "perlin" : "checker");
        text.set("scale", texture.scale, usual.scale).set("offset", texture.shift, usual.shift);
        text.set("space", texture.space, usual.space, keywords::texture_spaces);
        text.set("dark", texture.dark, usual.dark).set("light", texture.light, usual.light);
        text.set("style", texture.style, usual.style, keywords::noise_styles);
        if (!texture.permutation.empty()) text.set("permutation", std::span<const int>(texture.permutation));
        return text;
    }

    ListText statement(const TextureNode& texture) const {
        const TextureNode usual;
        ListText text = list("Texture").add(texture.name);
        text.add(texture.kind == TextureKind::image ? image("image", texture) : pattern(texture));
        return text.set("gain", texture.gain, usual.gain).set("bump", texture.bump, usual.bump);
    }

    ListText statement(const MaterialNode& material) const {
        const MaterialNode usual;
        ListText text = list("Material").add(material.name).set("color", material.color);
        text.set("ka", material.ka, usual.ka).set("kd", material.kd, usual.kd).set("ks", material.ks, usual.ks);
        text.set("ksp", material.ksp, usual.ksp).set("ksm", material.ksm, usual.ksm);
        text.set("kr", material.kr).set("kt", material.kt, usual.kt).set("ktn", material.ktn, usual.ktn);
        text.set("ambientcolor", material.ambient_color).set("specularcolor", material.specular_color);
        text.set("mirrorcolor", material.mirror_color).set("transmitcolor", material.transmit_color);
        text.set(material.brdf == BrdfKind::blinn ? "highlight" : "brdf", material.brdf, usual.brdf, keywords::brdfs);
        text.set("normalized", material.normalized, usual.normalized);
        text.set("kdfresnel", material.kd_fresnel, usual.kd_fresnel);
        if (material.fresnel == Fresnel::conductor) {
            text.add(list("fresnel").add(word_for(material.fresnel, keywords::fresnels), material.conductor));
        } else {
            text.set("fresnel", material.fresnel, usual.fresnel, keywords::fresnels);
            text.set("conductor", material.conductor, usual.conductor);
        }
        text.set("roughness", material.roughness, usual.roughness);
        text.set("absorption", material.absorption, usual.absorption);
        text.set("opaqueshadow", material.compatibility.opaque_shadow, usual.compatibility.opaque_shadow);
        text.set("litinside", material.compatibility.lit_inside, usual.compatibility.lit_inside);
        const auto is_emission = [](const TextureMap& map) { return map.mode == MapMode::emission; };
        const bool has_emission_map = std::any_of(material.maps.begin(), material.maps.end(), is_emission);
        text.set("emission", material.emission, has_emission_map ? Triple{1, 1, 1} : usual.emission);
        text.set("twosided", material.two_sided, usual.two_sided);
        for (const TextureMap& map : material.maps) {
            const TextureNode& texture = graph_.textures[map.texture];
            text.add(texture.name.empty() ? image("texture", texture)
                                          : list("map").add(texture.name, word_for(map.mode, keywords::map_modes)));
        }
        return text;
    }

    void add_material(ListText& text, std::optional<MaterialId> material) const {
        if (material) text.set("material", graph_.materials[*material].name);
    }

    ListText statement(const ShapeNode& shape) const {
        const ShapeStatement& form = statement_of(shape.kind);
        ListText text = list(form.keyword).add(shape.name);
        if (shape.kind == ShapeKind::sphere) text.set("radius", shape.radius);
        for (std::size_t i = 0; i < shape.parameters.size(); ++i) {
            if (shape.parameters[i]) text.set(form.properties[i].key, shape.parameters[i]);
        }
        add_material(text, shape.material);
        return text;
    }

    static void add_triangles(ListText& text, const Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            text.new_line().set("v", std::span(mesh.positions[i].data(), 3));
            if (!mesh.uvs.values.empty()) text.set("vt", std::span(mesh.uvs.values[i].data(), 2));
            if (!mesh.normals.values.empty()) text.set("vn", std::span(mesh.normals.values[i].data(), 3));
        }
        text.new_line();
        for (const auto& [a, b, c] : mesh.triangles) text.set("f", Triangle{a + 1, b + 1, c + 1});
    }

    ListText statement(const MeshNode& node) const {
        const MeshNode usual;
        const bool is_file = !node.file.written.empty();
        ListText text = list(is_file ? "Include" : node.geosphere ? "Geosphere" : "Mesh").add(node.name);
        if (is_file) text.add_string(path_of(node.file));
        if (const std::optional<Geosphere>& ball = node.geosphere) {
            text.set("level", ball->level).set("jitter", ball->jitter, 0.0).set("seed", ball->seed, 0);
        }
        add_material(text, node.material);
        text.set("smooth", node.smooth).set("normalweights", node.weights, usual.weights, keywords::normal_weights);
        text.set("normalscale", node.normal_scale, usual.normal_scale);
        text.set("backface", node.backface, usual.backface, keywords::backfaces);
        text.set("uvorigin", node.uv_origin, usual.uv_origin, keywords::uv_origins);
        if (!is_file && !node.geosphere) add_triangles(text, *node.mesh);
        return text;
    }

    ListText statement(const LightNode& light) const {
        const LightNode usual;
        ListText text = list("Light").add(light.name).set("type", word_for(light.kind, keywords::light_kinds));
        text.set("color", light.color).set("falloff", light.falloff, usual.falloff);
        text.set("deaddistance", light.dead_distance, usual.dead_distance);
        text.set("attenuation", light.attenuation).set("angularfalloff", light.angular_falloff, usual.angular_falloff);
        text.set("side", light.side, usual.side)
            .set("cone", light.cone)
            .set("twosided", light.two_sided, usual.two_sided);
        if (light.environment) text.add(image("image", graph_.textures[*light.environment]));
        return text.set("below", light.below).set("above", light.above);
    }

    ListText statement(const CameraNode& camera) const {
        const CameraNode usual;
        ListText text = list("Camera").add(camera.name).set("perspective", camera.perspective, usual.perspective);
        text.set("l", camera.left, usual.left).set("r", camera.right, usual.right);
        text.set("b", camera.bottom, usual.bottom).set("t", camera.top, usual.top).set("n", camera.distance);
        text.set("fov", camera.fov).set("hfov", camera.horizontal_fov);
        if (const auto& clip = camera.clip) {
            text.set("clip", std::span<const Value>(clip->data(), std::isinf(clip->back().constant) ? 1 : 2));
        }
        text.set("aperture", camera.aperture, usual.aperture).set("lensradius", camera.lens_radius, usual.lens_radius);
        text.set("focus", camera.focus);
        add_picture(text, camera.picture);
        if (!camera.output.empty()) text.add(list("output").add_string(camera.output));
        return text;
    }

    ListText step(Transform::Kind kind, std::span<const Value> values) const {
        using enum Transform::Kind;
        if (kind == rotate_about) return list("R").add(values.first(4)).set("about", values.last(3));
        if (kind == reorient) return list("R").set("from", values.first(6)).set("to", values.last(6));
        if (kind == matrix) return list("Xform").add(values, 0, 0, 0, 1);
        return list(word_for(kind, keywords::spelled("T", "S", "R", "R", "R", "Xform", "LookAt", "motion")))
            .add(values);
    }

    ListText statement(const GroupNode& group) const {
        ListText text = list("G").add(group.name);
        for (const Instance& instance : group.instances) {
            ListText member = list("I").add(instance.label, definition_of(graph_, instance.target).name);
            for (const Transform& transform : transforms_of(graph_, instance)) {
                const std::span<const Value> values = values_of(graph_, transform);
                const ListText plain = step(transform.kind, values.first(value_count(transform.kind)));
                member.add(transform.is_timed ? list("during").add(values.last(2), plain) : plain);
            }
            add_material(member, instance.material);
            text.new_line().add(member);
        }
        return text;
    }

    const Graph& graph_;
    std::filesystem::path folder_;
};

}  // namespace

std::string write_scd(const Graph& graph, const std::string& path) { return SceneWriter(graph, path).write(); }

}  // namespace rt
