// Writes an explanation as JSON, for programs.
#include "scd/vocabulary/keywords.h"
#include "src/teach/explain/explanation.h"
#include "src/teach/json.h"

namespace rt {
namespace {

template <class Item>
Json array_of(const std::vector<Item>& items, const Explanation& explanation,
              Json (*describe)(const Item&, const Explanation&)) {
    std::vector<Json> described;
    described.reserve(items.size());
    for (const Item& item : items) described.push_back(describe(item, explanation));
    return described;
}

Label label_of_shape(ShapeId shape, const Explanation& explanation) {
    return explanation.labeler.label(explanation.world.shapes[shape].source);
}

Json describe_light(const LightTrace& trace, const HighlightDirection& highlight, const Explanation& explanation) {
    constexpr auto verdicts = keywords::spelled("behind", "unreached", "untested", "clear", "dimmed", "blocked");
    const Light& light = explanation.world.lights[trace.light];
    const Label label = explanation.labeler.label(light.source);
    const Json blocker = trace.blocker == no_shape ? Json() : Json(label_of_shape(trace.blocker, explanation).path);
    return Json::object({{"path", label.path},
                         {"name", label.name},
                         {"kind", name_of(light.kind())},
                         {"to_light", trace.to_light},
                         {"distance", trace.distance},
                         {"cosine", trace.cosine},
                         {"reflected", highlight.is_halfway ? Json() : Json(highlight.direction)},
                         {"halfway", highlight.is_halfway ? Json(highlight.direction) : Json()},
                         {"highlight_cosine", highlight.cosine},
                         {"falloff", trace.falloff},
                         {"shadow", verdicts[static_cast<std::size_t>(verdict_on(trace, explanation.world))]},
                         {"blocker", blocker},
                         {"visibility", trace.visibility},
                         {"transmittance", trace.transmittance},
                         {"density", trace.density},
                         {"weight", trace.weight},
                         {"diffuse", trace.diffuse},
                         {"specular", trace.specular}});
}

Json describe_hit(const RayTrace& ray, const HitTrace& hit, const Explanation& explanation) {
    Json lights = Json::array();
    for (const LightTrace& light : hit.lights) {
        lights.push_back(describe_light(light, highlight_direction(ray, hit, light, explanation.world), explanation));
    }
    const Label label = label_of_shape(hit.shape, explanation);
    return Json::object({{"path", label.path},
                         {"name", label.name},
                         {"kind", label.kind},
                         {"triangle", hit.triangle},
                         {"material", explanation.labeler.material_name(hit.material)},
                         {"object_origin", hit.object_origin},
                         {"object_direction", hit.object_direction},
                         {"t", hit.t},
                         {"point", hit.point},
                         {"normal", hit.normal},
                         {"to_viewer", to_viewer_of(ray)},
                         {"ambient", hit.ambient},
                         {"emission", hit.emission},
                         {"emission_weight", hit.emission_weight},
                         {"lights", lights}});
}

Json describe_ray(const RayTrace& ray, const Explanation& explanation) {
    return Json::object({{"kind", name_of(ray.kind)},
                         {"depth", ray.depth},
                         {"origin", ray.origin},
                         {"direction", ray.direction},
                         {"t_start", ray.t_start},
                         {"weight", ray.weight},
                         {"density", ray.density},
                         {"survival", ray.survival},
                         {"hit", ray.hit ? describe_hit(ray, *ray.hit, explanation) : Json()},
                         {"background", ray.hit ? Json() : Json(ray.background)},
                         {"adds", contribution_of(ray)}});
}

Json describe_sample(const SampleTrace& sample, const Explanation& explanation) {
    return Json::object({{"x", sample.x},
                         {"y", sample.y},
                         {"color", sample.color},
                         {"rays", array_of(sample.rays, explanation, describe_ray)}});
}

}  // namespace

std::string to_json(const Explanation& explanation) {
    const auto [red, green, blue] = explanation.levels;
    const Json whole = Json::object({{"x", explanation.x},
                                     {"y", explanation.y},
                                     {"width", explanation.world.settings.width},
                                     {"height", explanation.world.settings.height},
                                     {"frame", explanation.world.frame},
                                     {"pixel", Json::array({red, green, blue})},
                                     {"color", explanation.trace.color},
                                     {"samples", array_of(explanation.trace.samples, explanation, describe_sample)}});
    return json_text(whole) + '\n';
}

}  // namespace rt
