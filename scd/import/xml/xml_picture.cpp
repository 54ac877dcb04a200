// What a camera of an XML scene says about its picture: the size, the tone map and the renderer.
#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "scd/import/xml/xml_cameras.h"
#include "scd/vocabulary/samples.h"

namespace rt {
namespace {

bool is_photographic(const Field& tone_map) {
    return tone_map["TMO"].choice<bool>({{"Photographic", true}, {"Filmic", false}, {"ACES", false}}, true);
}

ToneMap read_xml_tone_map(const Field& element) {
    if (!is_photographic(element)) {
        const Field::Word name = element["TMO"].text();
        element.warning(name.offset, fmt::format("{} is not supported; 'Photographic' is used", in_quotes(name.text)));
    }
    ToneMap tone_map;
    if (const Field field = element["TMOOptions"]) {
        const std::vector<Value> options = field.numbers(2);
        tone_map.key = field.within(options[0], limits::least_factor, limits::greatest_factor);
        tone_map.burn_percent = field.within(options[1], 0, 100);
    }
    tone_map.saturation = element.within(element["Saturation"].number(1), 0, limits::greatest_factor);
    const Field gamma = element["Gamma"];
    tone_map.gamma = same_ignoring_case(gamma.text().text, "sRGB")
                         ? srgb_curve
                         : gamma.within(gamma.number(2.2), limits::least_factor, limits::greatest_factor);
    return tone_map;
}

/// A camera may list several tone maps. This takes the first whose operator we have.
std::optional<ToneMap> choose_xml_tone_map(const Field& camera) {
    const std::vector<Field> elements = camera.all({"Tonemap"});
    if (elements.empty()) return std::nullopt;
    auto chosen = std::find_if(elements.begin(), elements.end(), is_photographic);
    if (chosen == elements.end()) chosen = elements.begin();
    for (auto other = elements.begin(); other != elements.end(); ++other) {
        if (other == chosen) continue;
        other->warning(other->offset(), fmt::format("a camera can have one 'Tonemap'; this {} one is skipped",
                                                    in_quotes((*other)["TMO"].text().text)));
        other->ignore();
    }
    return read_xml_tone_map(*chosen);
}

void read_renderer_params(const Field& params, IntegratorSettings& integrator) {
    std::optional<LightSampling> heuristic;
    for (const Field::Word& word : params.words()) {
        const auto is = [&](std::string_view name) { return same_ignoring_case(word.text, name); };
        if (is("ImportanceSampling")) {
            integrator.bounces = BounceSampling::cosine;
        } else if (is("NextEventEstimation")) {
            integrator.light_sampling = LightSampling::on;
        } else if (is("RussianRoulette")) {
            integrator.roulette = true;
        } else if (is("MIS_BALANCE") || is("MIS_POWER")) {
            heuristic = is("MIS_POWER") ? LightSampling::mis : LightSampling::balance;
        } else {
            params.warning(word.offset, fmt::format("{} is not supported, and is skipped", in_quotes(word.text)));
        }
    }
    if (heuristic && integrator.light_sampling == LightSampling::on) integrator.light_sampling = *heuristic;
}

IntegratorSettings read_xml_path_tracer(const Field& camera) {
    IntegratorSettings integrator{IntegratorKind::path, 1};
    integrator.bounces = BounceSampling::uniform;
    integrator.light_sampling = LightSampling::off;
    integrator.low_discrepancy = false;
    integrator.roulette = false;
    read_renderer_params(camera["RendererParams"], integrator);
    integrator.roulette_depth = camera["MinRecursionDepth"].integer(0, limits::depth, integrator.roulette_depth);
    integrator.splitting = camera["SplittingFactor"].integer(1, IntegratorSettings::most_splitting, 1);
    integrator.sample_limit = camera.within(camera["SampleMaxVal"].number(), 0, limits::coordinate) / 255;
    return integrator;
}

}  // namespace

PictureSettings read_xml_picture(const Field& camera, int scene_depth) {
    PictureSettings picture;
    const Field resolution = camera.required("ImageResolution");
    const std::vector<Value> size = resolution.numbers(2);
    const auto side = [&](Value value) { return resolution.to_integer(value, 1, limits::image_side); };
    picture.size = picture_size(resolution, side(size[0]), side(size[1]));
    picture.tone_map = choose_xml_tone_map(camera);
    if (const Field depth = camera["MaxRecursionDepth"]) picture.depth = depth.integer(0, limits::depth);

    const Field samples = camera["NumSamples"];
    picture.samples = samples.integer(1, limits::samples, 1);
    if (camera["Renderer"].choice<bool>(
            {{"PathTracing", true}, {"DirectLighting", false}, {"RayTracing", false}, {"", false}}, false)) {
        picture.integrator = read_xml_path_tracer(camera);
        // The course's last hit does not bounce, so it reflects nothing unless it samples the lights.
        if (picture.integrator->light_sampling == LightSampling::off)
            picture.depth = std::max(picture.depth.value_or(scene_depth) - 1, 0);
        if (picture.integrator->roulette) picture.depth = limits::depth;
    } else if (const std::string problem = sample_count_problem(*picture.samples); !problem.empty()) {
        samples.error(samples.text().offset, problem);
    }
    return picture;
}

}  // namespace rt
