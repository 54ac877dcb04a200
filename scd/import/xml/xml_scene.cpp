// The settings and lights of an XML scene. The other sections have a file each.
#include "scd/import/xml/xml_scene.h"

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "scd/import/xml/xml_cameras.h"
#include "scd/import/xml/xml_objects.h"

namespace rt {
namespace {

void import_xml_settings(const Field& root, SceneSettings& settings) {
    settings.background = from_levels(root["BackgroundColor"].triple());
    settings.picture.depth = root["MaxRecursionDepth"].integer(0, limits::depth);
    settings.compatibility = {.ray_offset = root.within(root["ShadowRayEpsilon"].number(1e-3), 0, limits::coordinate),
                              .folds_bounces = false,
                              .mirrors_from_behind = false,
                              .bounces_see_background = false,
                              .nests_media = false,
                              .smooths_shadows = false,
                              .texel_origin = TexelOrigin::corner,
                              .simple_glass = true,
                              .simple_lamps = true,
                              .plain_images = true};
    root["IntersectionTestEpsilon"].ignore();
    settings.jitter = true;
    settings.exr_scale = 255;
}

/// Puts a light at `position`, shining along the vector in `field`.
Step aim_light(const Triple& position, const Field& field) {
    return aim_step(position, vector_of(field.triple()), field.offset());
}

/// A point, spot or area light.
Step read_xml_lamp(const Field& element, LightNode& light) {
    const Triple position = element.required("Position").triple();
    light.kind = element.name() == "PointLight" ? LightKind::point : LightKind::spot;
    light.falloff = 2;
    light.dead_distance = 0;
    if (element.name() == "AreaLight") {
        light.side = element.required("Size").number();
        light.color =
            scaled(from_levels(element.required("Radiance").triple()), light.side.constant * light.side.constant);
        light.angular_falloff = 1;
        light.two_sided = true;
        return aim_light(position, element.required("Normal"));
    }
    light.color = from_levels(element.required("Intensity").triple());
    if (light.kind == LightKind::point) return make_step(Transform::Kind::translate, {position}, element.offset());
    light.cone = {element.required("FalloffAngle").number(), element.required("CoverageAngle").number()};
    return aim_light(position, element.required("Direction"));
}

/// The course's path tracer has no ambient term, where ours would make a sky of it.
bool has_only_path_tracers(const Graph& graph) {
    return !graph.cameras.empty() &&
           std::all_of(graph.cameras.begin(), graph.cameras.end(),
                       [](const CameraNode& camera) { return camera.picture.integrator.has_value(); });
}

void read_xml_environment(const Field& element, XmlTextures& textures, LightNode& light) {
    light.kind = LightKind::environment;
    textures.attach_image(element.required("ImageId"), light);
    element["Sampler"].ignore();  // It changes only the noise.
    if (const Field type = element["type"]; type.choice<bool>({{"latlong", false}, {"probe", true}}, false)) {
        type.warning(type.text().offset, "'probe' is not supported; the image is taken as 'latlong'");
    }
}

void import_xml_lights(const Field& section, XmlTextures& textures, XmlTransformations& transformations,
                       FlatScene& scene) {
    std::map<std::string_view, std::size_t> counts;
    for (const Field& element : section.all({"AmbientLight", "PointLight", "DirectionalLight", "SpotLight", "AreaLight",
                                             "SphericalDirectionalLight"})) {
        const std::string_view tag = element.name();
        LightNode light;
        std::vector<Step> steps;
        if (tag == "AmbientLight") {
            if (has_only_path_tracers(scene.graph)) continue;
            light.color = from_levels(element.triple());
        } else if (tag == "DirectionalLight") {
            light.kind = LightKind::directional;
            light.color = from_levels(element.required("Radiance").triple());
            steps.push_back(aim_light({}, element.required("Direction")));
        } else if (tag == "SphericalDirectionalLight") {
            read_xml_environment(element, textures, light);
            scene.graph.settings.compatibility.bounces_see_background = true;
        } else {
            steps.push_back(read_xml_lamp(element, light));
            if (tag == "PointLight") transformations.append(element["Transformations"], steps);
        }
        scene.add_light(light, fmt::format("{}{}", lower_case(tag), id_of(element, counts[tag]++)), steps,
                        element.offset());
    }
}

}  // namespace

Graph import_metu(const std::shared_ptr<const Source>& source, const DocumentNode& element, Diagnostics& diagnostics) {
    FlatScene scene(source);
    Reading reading{*source, diagnostics};
    const Field root(reading, &element);
    if (root.name() != "Scene") {
        root.error(root.offset(), fmt::format("the root element must be 'Scene', not {}", in_quotes(root.name())));
        return std::move(scene.graph);
    }
    import_xml_settings(root, scene.graph.settings);
    XmlTransformations transformations(root["Transformations"]);
    import_xml_cameras(root["Cameras"], transformations, scene);
    XmlTextures textures(root["Textures"], scene);
    import_xml_lights(root["Lights"], textures, transformations, scene);
    import_xml_objects(root, textures, transformations, scene);
    root.ignore_all("comment");
    root.report_unread({"Texture", "Extension"});
    return std::move(scene).finish(reading.has_failed);
}

Graph import_xml(const std::shared_ptr<const Source>& source, Diagnostics& diagnostics) {
    const std::optional<DocumentNode> document = parse_xml(*source, diagnostics);
    return document ? import_metu(source, *document, diagnostics) : FlatScene(source).graph;
}

}  // namespace rt
