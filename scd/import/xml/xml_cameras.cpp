#include "scd/import/xml/xml_cameras.h"

#include <tuple>

namespace rt {
namespace {

/// Two children can say the same in different ways. Returns the one that the camera's type calls for, or else the
/// other.
Field either(const Field& camera, bool is_look_at, std::string_view for_look_at, std::string_view for_plain) {
    const Field other = camera[is_look_at ? for_plain : for_look_at];
    const std::string_view wanted = is_look_at ? for_look_at : for_plain;
    return other && !camera[wanted] ? other : camera.required(wanted);
}

CameraNode read_xml_camera(const Field& element, bool is_look_at) {
    CameraNode camera;
    camera.distance = element.required("NearDistance").number();
    camera.clip = {0, std::numeric_limits<double>::infinity()};
    const Field window = either(element, is_look_at, "FovY", "NearPlane");
    if (window && window.name() == "FovY") {
        camera.fov = window.number();
    } else {
        // Some of the course's own files have a fifth number.
        const std::vector<Value> edges = window.numbers(window.words().size() == 5 ? 5 : 4);
        std::tie(camera.left, camera.right, camera.bottom, camera.top) =
            std::tie(edges[0], edges[1], edges[2], edges[3]);
    }
    camera.aperture = element["ApertureSize"].number();
    if (const Field focus = element["FocusDistance"]; focus && camera.aperture.constant != 0)
        camera.focus = focus.number();
    camera.output = output_name(element["ImageName"].text().text);
    return camera;
}

/// `Transformations` move the eye and turn the view, but do not stretch the picture.
Step read_xml_aim(const Field& element, bool is_look_at, XmlTransformations& transformations) {
    Triple eye = element.required("Position").triple();
    const Field gaze = either(element, is_look_at, "GazePoint", "Gaze");
    Triple target = gaze.triple();
    if (gaze && gaze.name() == "Gaze") target = triple_of(vector_of(eye) + vector_of(target));
    Triple up = element.required("Up").triple();

    std::vector<Step> moves;
    transformations.append(element["Transformations"], moves);
    if (!moves.empty()) {
        const Affine matrix = matrix_of(combine(moves));
        eye = triple_of(matrix * vector_of(eye));
        target = triple_of(matrix * vector_of(target));
        up = triple_of(matrix.linear() * vector_of(up));
    }
    return make_step(Transform::Kind::look_at, {eye, target, up}, gaze.offset());
}

}  // namespace

void import_xml_cameras(const Field& section, XmlTransformations& transformations, FlatScene& scene) {
    const std::vector<Field> elements = section.all({"Camera"});
    std::vector<std::vector<Step>> placements;
    for (const Field& element : elements) {
        const bool is_look_at = element["type"].choice<bool>({{"lookAt", true}, {"simple", false}}, false);
        const std::string id = std::to_string(id_of(element, placements.size()));
        CameraNode camera = read_xml_camera(element, is_look_at);
        camera.picture = read_xml_picture(element, scene.graph.settings.picture.depth.value_or(0));
        scene.define(scene.graph.cameras, std::move(camera), id, element.offset());

        std::vector<Step>& steps = placements.emplace_back();
        if (element["handedness"].choice<bool>({{"left", true}, {"right", false}}, false)) {
            steps.push_back({Transform::Kind::scale, {-1, 1, 1}, element.offset()});
        }
        steps.push_back(read_xml_aim(element, is_look_at, transformations));
    }
    // SCD uses the last camera that it meets, and this format the first.
    for (auto index = static_cast<std::uint32_t>(elements.size()); index-- > 0;) {
        scene.place({NodeId::Kind::camera, index}, placements[index], elements[index].offset());
    }
}

}  // namespace rt
