#include "src/teach/blank/blank_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "framework/io/text.h"
#include "src/teach/labels.h"

namespace rt {
std::string mention_of(const MaterialNode& material) {
    return material.name.empty() ? "this material" : "the material " + in_quotes(material.name);
}

void BlankPicture::note(Offset offset, const std::string& message, std::string hint) {
    if (has_enough_notes()) return;
    ++notes;
    diagnostics.report(Severity::note, {graph.source.get(), offset}, message, std::move(hint));
}

std::string BlankPicture::name_of(InstanceId id) const {
    return in_quotes(definition_of(graph, paths.find(id).node).name);
}

std::vector<MaterialId> BlankPicture::materials_seen() const {
    std::map<MaterialId, int> pixels;
    std::vector<MaterialId> materials;
    for (const ShapePixel& pixel : shape_pixels) {
        if (pixels[pixel.material]++ == 0) materials.push_back(pixel.material);
    }
    std::stable_sort(materials.begin(), materials.end(), [&](auto a, auto b) { return pixels[a] > pixels[b]; });
    return materials;
}

void BlankPicture::note_camera_inside(ShapeId shape, std::string_view outcome) {
    const InstanceId source = world.shapes[shape].source;
    note(instance_offset(source),
         fmt::format("{}: the camera, at {}, is inside {}", outcome,
                     to_text(Vector3(world.camera.world_from_camera.translation())), name_of(source)),
         "move this shape in front of the camera, or the camera back");
}

}  // namespace rt
