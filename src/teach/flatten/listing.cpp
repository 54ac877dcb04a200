#include "src/teach/flatten/listing.h"

#include <fmt/format.h>

#include <array>

#include "framework/io/text.h"
#include "src/teach/flatten/shape_bounds.h"
#include "src/teach/json.h"
#include "src/teach/labels.h"

namespace rt {
namespace {

bool uses_file_materials(const ShapeInstance& shape, const Model* model) {
    return shape.has_file_materials && !model->mesh->material_slots.empty();
}

/// Returns three lines, with the matrix's rows beside the path, the definition and a further `detail`.
std::string table_entry(const Label& label, const std::string& definition, const std::string& detail) {
    const std::array<std::string, 3> notes{label.path, definition, detail};
    std::string entry = "\n";
    for (int row = 0; row < 3; ++row) {
        entry += fmt::format("{:<6}", row == 0 ? label.kind : "");
        for (int column = 0; column < 4; ++column) entry += fmt::format(" {:>11}", to_text(label.matrix(row, column)));
        const std::string& note = notes[static_cast<std::size_t>(row)];
        entry += note.empty() ? "\n" : fmt::format("   {}\n", printable(note));
    }
    return entry;
}

std::string camera_entry(const Camera& camera, const Labeler& labeler) {
    const Label label = camera.source == no_instance ? Label{"(none)", "the default", "camera", Affine::Identity()}
                                                     : labeler.label(camera.source);
    return table_entry(label, fmt::format("{}, {}", label.name, camera.perspective ? "perspective" : "orthographic"),
                       fmt::format("l {} r {} b {} t {} n {}", to_text(camera.left), to_text(camera.right),
                                   to_text(camera.bottom), to_text(camera.top), to_text(camera.distance)));
}

std::string light_entry(const Light& light, const Labeler& labeler) {
    const Label label = labeler.label(light.source);
    std::string detail = light.point() ? "at " + to_text(light.point()->position) : "";
    if (light.axis()) detail += (detail.empty() ? "along " : " along ") + to_text(*light.axis());
    return table_entry(label, fmt::format("{}, {}, colour {}", label.name, name_of(light.kind()), to_text(light.color)),
                       detail);
}

std::string shape_entry(const World& world, const ShapeInstance& shape, const Labeler& labeler) {
    const Model* model = model_of(world, shape);
    const Label label = labeler.label(shape.source);
    const std::string material = uses_file_materials(shape, model)
                                     ? "materials from its file"
                                     : "material " + labeler.material_name(shape.material).value_or("(unnamed)");
    std::string detail;
    if (model)
        detail = fmt::format("{} triangles, {}", model->mesh->triangles.size(), model->normals ? "smooth" : "flat");
    if (!shape.motion.isZero(0))
        detail += (model ? ", moving " : "moving ") + to_text(Vector3(shape.motion.cast<double>()));
    const Eigen::AlignedBox3d bounds = tight_bounds(world, shape, label.matrix);
    return table_entry(label, fmt::format("{}, {}", label.name, material), detail) +
           fmt::format("{:<6} bounds {} to {}\n", "", to_text(bounds.min()), to_text(bounds.max()));
}

Json camera_json(const Camera& camera, const Labeler& labeler) {
    const auto label = camera.source == no_instance ? std::nullopt : std::optional(labeler.label(camera.source));
    return Json::object({{"path", label ? Json(label->path) : Json()},
                         {"name", label ? Json(label->name) : Json()},
                         {"matrix", camera.world_from_camera},
                         {"perspective", camera.perspective},
                         {"left", camera.left},
                         {"right", camera.right},
                         {"bottom", camera.bottom},
                         {"top", camera.top},
                         {"distance", camera.distance}});
}

Json light_json(const Light& light, const Labeler& labeler) {
    const Label label = labeler.label(light.source);
    return Json::object({{"path", label.path},
                         {"name", label.name},
                         {"kind", name_of(light.kind())},
                         {"matrix", label.matrix},
                         {"color", light.color},
                         {"position", light.point() ? Json(light.point()->position) : Json()},
                         {"direction", light.axis() ? Json(*light.axis()) : Json()}});
}

Json shape_json(const World& world, const ShapeInstance& shape, const Labeler& labeler) {
    const Model* model = model_of(world, shape);
    const Label label = labeler.label(shape.source);
    const Eigen::AlignedBox3d bounds = tight_bounds(world, shape, label.matrix);
    const bool has_one_material = !uses_file_materials(shape, model);
    return Json::object({{"path", label.path},
                         {"name", label.name},
                         {"kind", label.kind},
                         {"matrix", label.matrix},
                         {"material", has_one_material ? Json(labeler.material_name(shape.material)) : Json()},
                         {"triangles", model ? Json(model->mesh->triangles.size()) : Json()},
                         {"motion", Color(shape.motion.array())},
                         {"bounds", Json::object({{"min", bounds.min()}, {"max", bounds.max()}})}});
}

}  // namespace

void write_table(const Graph& graph, const World& world, const TextSink& write) {
    const Labeler labeler(graph, world.frame);
    write(
        fmt::format("{:<6} {:^47}   {}\n", "kind", "world matrix (the fourth row is 0 0 0 1)", "path and definition"));
    write(camera_entry(world.camera, labeler));
    for (const Light& light : world.lights) write(light_entry(light, labeler));
    for (const ShapeInstance& shape : world.shapes) write(shape_entry(world, shape, labeler));
}

/// A world may have millions of shapes, so each is written at once, on a line of its own.
void write_json(const Graph& graph, const World& world, const TextSink& write) {
    const Labeler labeler(graph, world.frame);
    const char* separator = "";
    const auto write_item = [&](const Json& item) {
        write(fmt::format("{}\n  {}", separator, json_text(item)));
        separator = ",";
    };
    write(fmt::format("{{\"frame\": {}, \"width\": {}, \"height\": {},\n \"camera\": {},\n \"lights\": [", world.frame,
                      world.settings.width, world.settings.height, json_text(camera_json(world.camera, labeler))));
    for (const Light& light : world.lights) write_item(light_json(light, labeler));
    write("],\n \"shapes\": [");
    separator = "";
    for (const ShapeInstance& shape : world.shapes) write_item(shape_json(world, shape, labeler));
    write("]}\n");
}

}  // namespace rt
