// Camera and Settings statements.
#include <climits>

#include "framework/io/limits.h"
#include "scd/read/statements.h"
#include "scd/vocabulary/keywords.h"
#include "scd/vocabulary/samples.h"
#include "scd/vocabulary/version.h"

namespace rt {
namespace {

using limits::greatest_factor;
using limits::least_factor;

std::optional<double> read_gamma(Form& form) {
    if (form.rest().empty() || !same_ignoring_case(form.rest().front().text(), "srgb")) {
        return form.constant(least_factor, greatest_factor);
    }
    form.rest().pop();
    return srgb_curve;
}

IntegratorSettings read_integrator(Form& form) {
    IntegratorSettings integrator{static_cast<IntegratorKind>(form.choice(keywords::integrators).value_or(0))};
    Properties properties(form);
    const auto read_count = [&](Key key, int& target, int least, int most) {
        properties.last(key, [&](Form& count) { target = count.whole_number(least, most).value_or(target); });
    };
    properties.read("lightsamples", integrator.light_samples, 1, IntegratorSettings::most_light_samples);
    properties.read("stratifylights", integrator.stratifies_lights);
    if (integrator.kind == IntegratorKind::path) {
        properties.read_choice("bounces", integrator.bounces, keywords::bounce_samplings);
        properties.read_choice("lightsampling", integrator.light_sampling, keywords::light_samplings);
        properties.read_choice("sampler", integrator.low_discrepancy, keywords::samplers);
        properties.read("roulette", integrator.roulette);
        read_count("roulettedepth", integrator.roulette_depth, 0, limits::depth);
        read_count("splitting", integrator.splitting, 1, IntegratorSettings::most_splitting);
        properties.read("samplelimit", integrator.sample_limit, 0, limits::coordinate);
    }
    properties.finish();
    return integrator;
}

void read_compatibility(Properties& properties, Compatibility& compatibility) {
    properties.read("rayoffset", compatibility.ray_offset, 0, limits::coordinate);
    properties.read("foldbounces", compatibility.folds_bounces);
    properties.read("backmirrors", compatibility.mirrors_from_behind);
    properties.read("bouncebackground", compatibility.bounces_see_background);
    properties.read("nestmedia", compatibility.nests_media);
    properties.read("smoothshadows", compatibility.smooths_shadows);
    properties.read_choice("texelorigin", compatibility.texel_origin, keywords::texel_origins);
    properties.read("simpleglass", compatibility.simple_glass);
    properties.read("simplelamps", compatibility.simple_lamps);
    properties.read("twosidedke", compatibility.two_sided_ke);
    properties.read("plainimages", compatibility.plain_images);
    properties.read("plainmeshes", compatibility.plain_meshes);
}

ToneMap read_tone_map(Form& form) {
    ToneMap tone_map;
    Properties properties(form);
    properties.read("key", tone_map.key, least_factor, greatest_factor);
    properties.read("burn", tone_map.burn_percent, 0, 100);
    properties.read("saturation", tone_map.saturation, 0, greatest_factor);
    properties.last("gamma", [&](Form& gamma) { tone_map.gamma = read_gamma(gamma); });
    properties.finish();
    return tone_map;
}

void read_picture_settings(Properties& properties, PictureSettings& picture) {
    const auto passes = [](const Form& form, const std::string& problem) {
        if (!problem.empty()) form.context().error(form.keyword(), problem);
        return problem.empty();
    };
    properties.last("size", [&](Form& form) {
        const auto width = form.whole_number(1, limits::image_side);
        const auto height = form.whole_number(1, limits::image_side);
        if (width && height && passes(form, image_size_problem(*width, *height))) picture.size = {*width, *height};
    });
    properties.last("samples", [&](Form& form) {
        picture.samples = form.whole_number(1, limits::samples);
        picture.samples_offset = form.keyword().offset();
    });
    properties.read("depth", picture.depth, 0, limits::depth);
    properties.last("integrator", [&](Form& form) { picture.integrator = read_integrator(form); });
    properties.last("tonemap", [&](Form& form) { picture.tone_map = read_tone_map(form); });
}

}  // namespace

CameraNode read_camera(Form& statement) {
    CameraNode camera;
    Properties properties(statement);
    properties.read("perspective", camera.perspective);
    properties.read("l", camera.left);
    properties.read("r", camera.right);
    properties.read("b", camera.bottom);
    properties.read("t", camera.top);
    properties.read("n", camera.distance);
    Value unused_far_plane;
    properties.read("f", unused_far_plane);

    properties.read("fov", camera.fov);
    properties.read("hfov", camera.horizontal_fov);
    properties.last("clip", [&](Form& form) {
        std::array<Value, 2> depths{0, std::numeric_limits<double>::infinity()};
        if (form.numbers(depths, {1, 2}) > 0) camera.clip = depths;
    });
    properties.read("aperture", camera.aperture);
    properties.read("lensradius", camera.lens_radius);
    properties.read("focus", camera.focus);
    properties.last("output", [&](Form& form) { camera.output = form.path().value_or(AssetPath{}).written; });
    read_picture_settings(properties, camera.picture);
    properties.finish();
    return camera;
}

void read_settings(Form& statement) {
    SceneSettings& settings = statement.context().graph.settings;
    Properties properties(statement);
    read_picture_settings(properties, settings.picture);
    properties.read("frames", settings.frames, 1, limits::frames);
    properties.read("shadows", settings.shadows);
    properties.read("jitter", settings.jitter);
    properties.read("background", settings.background);
    properties.last("backdrop", [&](Form& form) { settings.backdrop = read_texture_name(form); });
    read_compatibility(properties, settings.compatibility);
    properties.read_choice("normalize", settings.normalize, keywords::normalizations);
    properties.last("gamma", [&](Form& form) { settings.gamma = read_gamma(form).value_or(1); });
    properties.read("exposure", settings.exposure, least_factor, greatest_factor);
    properties.read("exrscale", settings.exr_scale, least_factor, greatest_factor);
    properties.last("version", [](Form& form) { form.whole_number(scd_version, scd_version); });
    properties.ignore("dialect");  // Settled before any statement is read.
    properties.finish();
}

}  // namespace rt
