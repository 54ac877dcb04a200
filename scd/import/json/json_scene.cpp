#include "scd/import/json/json_scene.h"

#include <fmt/format.h>

#include <limits>

#include "framework/io/limits.h"
#include "scd/import/flat_scene.h"
#include "scd/import/xml/xml_scene.h"

namespace rt {
namespace {

constexpr int json_bounce_depth = 20;

void import_json_window(const Field& window, SceneSettings& settings) {
    const auto side = [&](std::string_view key) { return window.required(key).integer(1, limits::image_side); };
    settings.picture.size = picture_size(window, side("width"), side("height"));
    window["background"].ignore();
    window["debug"].ignore();
    settings.compatibility.smooths_shadows = false;
    // Only the oldest files have this key. Their lights are dim, since their renderer scaled the finished image.
    if (const Field supersample = window["supersample"]) {
        settings.picture.samples = supersample.flag() ? 4 : 1;
        settings.shadows = false;
        settings.normalize = Normalize::each_channel;
    }
}

void import_json_camera(const Field& field, const Field& output, FlatScene& scene) {
    CameraNode camera;
    camera.distance = field["viewPlaneDist"].number(1);
    camera.horizontal_fov = field.required("hViewAngle").number();
    camera.clip = {0, std::numeric_limits<double>::infinity()};
    camera.output = output_name(output.text().text);
    const Step aim = make_step(
        Transform::Kind::look_at,
        {field.required("position").triple(), field.required("lookAtPoint").triple(), field.required("up").triple()},
        field.offset());
    const auto index = scene.define(scene.graph.cameras, std::move(camera), "camera", field.offset());
    scene.place({NodeId::Kind::camera, index}, {&aim, 1}, field.offset());
}

void import_json_lights(const Field& contents, FlatScene& scene) {
    if (const Field ambient = contents["ambient"]) {
        LightNode light;
        light.color.fill(ambient.number());
        scene.add_light(light, "ambient", {}, ambient.offset());
    }
    int count = 0;
    for (const Field& field : contents["lights"].items()) {
        LightNode light;
        light.kind = LightKind::point;
        light.color = from_levels(field.required("color").triple());
        field["intensity"].ignore();
        const Step move = make_step(Transform::Kind::translate, {field.required("position").triple()}, field.offset());
        scene.add_light(light, fmt::format("light{}", ++count), {&move, 1}, field.offset());
    }
}

/// An object with `colorDif` has Hall's shading, and one with `color` has Phong's.
MaterialNode read_json_material(const Field& object, SceneSettings& settings) {
    MaterialNode material;
    material.ka = object["ambient"].number();
    material.kd = object["diffuse"].number();
    material.ks = object["specular"].number();
    material.ksp = object["shinyness"].number();
    material.kr = object["reflection"].number();
    material.kt = object["transmission"].number();
    material.ktn = object["refractionIndex"].number(1);
    if (const Field tint = object["colorRef"]) material.transmit_color = from_levels(tint.triple());

    const Field hall_color = object["colorDif"];
    if (hall_color) {
        material.color = from_levels(hall_color.triple());
        material.ambient_color = material.specular_color = from_levels(object.required("colorSpec").triple());
        material.brdf = BrdfKind::blinn;
    } else {
        material.color = from_levels(object.required("color").triple());
        material.ksm = 1;
    }
    if (hall_color || material.kr->constant != 0 || material.kt.constant != 0)
        settings.picture.depth = json_bounce_depth;
    return material;
}

std::vector<Step> read_json_scale_and_rotation(const Field& object) {
    std::vector<Step> steps;
    if (const Field scale = object["scale"]) {
        steps.push_back(make_step(Transform::Kind::scale, {scale.triple()}, scale.offset()));
    }
    const Triple angles = object["rotation"].triple();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (angles[axis].constant == 0) continue;
        steps.push_back({Transform::Kind::rotate, {angles[axis], 0, 0, 0}, angles[axis].offset});
        steps.back().values[1 + axis] = 1;
    }
    return steps;
}

/// The format's renderer scales a mesh before it computes the normals, which matters if the factors differ.
std::array<double, 3> read_json_normal_scale(const Field& scale) {
    const Vector3 factors = vector_of(scale.triple(1)).cwiseAbs();
    const bool is_uniform = factors.minCoeff() == factors.maxCoeff();
    if (is_uniform || factors.minCoeff() < 1 / limits::coordinate || factors.maxCoeff() > limits::coordinate)
        return {1, 1, 1};
    return {factors.x(), factors.y(), factors.z()};
}

void import_json_object(const Field& object, int number, FlatScene& scene) {
    using enum NodeId::Kind;
    Graph& graph = scene.graph;
    NodeId target{object.required("type").choice<NodeId::Kind>({{"Sphere", shape}, {"Mesh", mesh}}, group)};
    if (target.kind == group) return object.ignore();

    const MaterialId material = scene.define(graph.materials, read_json_material(object, graph.settings),
                                             fmt::format("material{}", number), object.offset());
    std::vector<Step> steps;
    if (target.kind == shape) {
        const ShapeNode node{{}, object.required("radius").number(), material};
        target.index = scene.define(graph.shapes, node, fmt::format("sphere{}", number), object.offset());
    } else {
        MeshNode node;
        if (const Field file = object.required("filename"))
            node.file = {std::string(file.text().text), file.text().offset};
        node.material = material;
        node.smooth = true;
        node.normal_scale = read_json_normal_scale(object["scale"]);
        target.index = scene.define(graph.meshes, node, fmt::format("mesh{}", number), object.offset());
        steps = read_json_scale_and_rotation(object);
    }
    if (const Field position = object["position"]) {
        steps.push_back(make_step(Transform::Kind::translate, {position.triple()}, position.offset()));
    }
    scene.place(target, steps, object.offset());
}

/// METU's top key is `Scene`, where CS636 has `scene` and a `window`.
DocumentNode* metu_scene_in(DocumentNode& document) {
    DocumentNode* found = nullptr;
    for (DocumentNode& member : document.children) {
        if (member.name == "window") return nullptr;
        if (member.name == "Scene") found = &member;
    }
    return found;
}

}  // namespace

Graph import_json(const std::shared_ptr<const Source>& source, Diagnostics& diagnostics) {
    FlatScene scene(source);
    std::optional<DocumentNode> document = parse_json(*source, diagnostics);
    if (!document) return std::move(scene.graph);
    if (DocumentNode* const metu = metu_scene_in(*document)) {
        return import_metu(source, json_as_xml(*metu, *source), diagnostics);
    }

    Reading reading{*source, diagnostics};
    const Field root(reading, &*document);
    if (const Field asset = root["asset"]; asset && !root["window"]) {
        root.error(asset.offset(), "the glTF format is not read; export the model as OBJ, PLY or STL");
        return std::move(scene.graph);
    }
    import_json_window(root.required("window"), scene.graph.settings);
    import_json_camera(root.required("camera"), root["outputFile"], scene);
    const Field contents = root.required("scene");
    import_json_lights(contents, scene);
    int count = 0;
    for (const Field& object : contents["intersectables"].items()) import_json_object(object, ++count, scene);

    root.ignore_all("_comment");
    root.ignore_all("BVH");
    root.report_unread();
    return std::move(scene).finish(reading.has_failed);
}

}  // namespace rt
