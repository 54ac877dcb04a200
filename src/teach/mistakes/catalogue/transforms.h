// Mistakes in transforms, and in the walk of the scene graph.
#pragma once

#include "scd/flatten/frame.h"
#include "scd/flatten/placement.h"
#include "src/teach/mistakes/catalogue/faulty_stack.h"
#include "src/teach/mistakes/edits.h"

namespace rt::mistakes {

/// Makes the last transform that is written in an instance act first.
inline void reverse_transform_lists(Graph& graph, int /*frame*/) {
    for (const GroupNode& group : graph.groups) {
        for (const Instance& instance : group.instances) {
            const auto first = graph.transforms.begin() + instance.first_transform;
            std::reverse(first, first + instance.transform_count);
        }
    }
}

/// Makes a parent's matrix act before its child's.
inline void reverse_nesting(Steps& steps) {
    steps.compose = [](const Affine& world_from_parent, const Affine& parent_from_child) -> Affine {
        return parent_from_child * world_from_parent;
    };
}

inline const Mistake transform_order{
    .id = "transform-order",
    .stage = Stage::outline,
    .summary = "Transforms are composed in the wrong order.",
    .advice =
        "With column vectors, the transform that acts first stands on the right. Within an instance that is the first "
        "one written; down the graph, world = parent * instance. In a .test scene, each command makes M = M * T.",
    .forms =
        {
            faulty_stack(StackFault::multiplies_on_the_left),
            {.part = "order", .moves_everything = true, .edit_graph = reverse_transform_lists},
            {.part = "order", .moves_everything = true, .make = reverse_nesting},
            {.part = "order", .moves_everything = true, .edit_graph = reverse_transform_lists, .make = reverse_nesting},
        },
};

/// This is one form of `transform_order`, which a rubric can give a row of its own.
inline const Mistake group_order{
    .id = "group-order",
    .stage = Stage::outline,
    .summary = "A group's transforms act before those of the instances in it.",
    .advice =
        "Down the graph, world = parent * instance. The instance's matrix stands on the right, since it acts first.",
    .forms = {{.sought_in = SoughtIn::neither, .make = reverse_nesting}},
};

inline const Mistake matrix_stack{
    .id = "matrix-stack",
    .stage = Stage::outline,
    .summary = "Shapes get the wrong matrix from the stack.",
    .advice =
        "pushTransform copies the top matrix, popTransform brings back the one beneath, and each transform multiplies "
        "the top one and does not replace it.",
    .forms = {faulty_stack(StackFault::ignores_pops), faulty_stack(StackFault::pushes_identity),
              faulty_stack(StackFault::pops_to_identity), faulty_stack(StackFault::keeps_last_transform)},
};

inline const Mistake transforms_ignored{
    .id = "transforms-ignored",
    .stage = Stage::outline,
    .summary = "Transforms do not act on the spheres, on the triangles, or on either.",
    .advice =
        "Give each shape a copy of the matrix that is on top of the stack at its line. Take a triangle's corners to "
        "the world by it, and a ray into a sphere's own space by its inverse.",
    .forms = {faulty_stack(StackFault::moves_nothing), faulty_stack(StackFault::moves_no_spheres),
              faulty_stack(StackFault::moves_no_triangles)},
};

inline void multiply_angles(Graph& graph, int frame_number, double factor) {
    Diagnostics already_reported;
    const Frame frame(graph, frame_number, already_reported);
    for (const Transform& transform : graph.transforms) {
        if (transform.kind != Transform::Kind::rotate && transform.kind != Transform::Kind::rotate_about) continue;
        Value& angle = graph.values[transform.first_value];
        angle = factor * frame.number(angle);
    }
}

inline const Mistake rotation_reversed{
    .id = "rotation-reversed",
    .stage = Stage::outline,
    .summary = "Rotations turn the wrong way.",
    .advice =
        "A positive angle turns anticlockwise when the axis points at you. Your rotation matrix may be transposed.",
    .forms = {{.part = "angles", .edit_graph = [](Graph& graph, int frame) { multiply_angles(graph, frame, -1); }}},
};

inline const Mistake rotation_in_radians{
    .id = "rotation-in-radians",
    .stage = Stage::outline,
    .summary = "Rotations turn by the wrong angle.",
    .advice = "Angles in a scene are degrees, but sin and cos take radians.",
    .forms = {{.part = "angles",
               .edit_graph = [](Graph& graph, int frame) { multiply_angles(graph, frame, 1 / radians(1)); }}},
};

inline const Mistake radius_ignored{
    .id = "radius-ignored",
    .stage = Stage::outline,
    .summary = "Every sphere has radius 1.",
    .advice = "Use the radius in the intersection, or fold it into the sphere's matrix as a scale.",
    .forms = {{.edit_graph =
                   [](Graph& graph, int /*frame*/) {
                       for (ShapeNode& sphere : graph.shapes) sphere.radius = 1;
                   }}},
};

inline void scale_by_first_factor(Graph& graph, int /*frame*/) {
    for (const Transform& transform : graph.transforms) {
        Value* const factors = &graph.values[transform.first_value];
        if (transform.kind == Transform::Kind::scale) factors[2] = factors[1] = factors[0];
    }
}

inline const Mistake scale_uniform{
    .id = "scale-uniform",
    .stage = Stage::outline,
    .summary = "Spheres stay round, however they are scaled.",
    .advice =
        "A scale has a factor for each axis. Take the ray into the sphere's own space by the inverse of its whole "
        "matrix, in place of changing its centre and radius.",
    .forms = {{.sought_in = SoughtIn::neither, .edit_graph = scale_by_first_factor}},
};

/// Removes each instance below `node` of a group that the walk has met before.
inline void drop_repeated_groups(Graph& graph, NodeId node, std::vector<bool>& is_visited) {
    if (node.kind != NodeId::Kind::group) return;
    is_visited[node.index] = true;
    for (const Instance& instance : std::exchange(graph.groups[node.index].instances, {})) {
        if (instance.target.kind == NodeId::Kind::group && is_visited[instance.target.index]) continue;
        graph.groups[node.index].instances.push_back(instance);
        drop_repeated_groups(graph, instance.target, is_visited);
    }
}

inline const Mistake shared_group_drawn_once{
    .id = "shared-group-drawn-once",
    .stage = Stage::outline,
    .summary = "A group that is used several times appears only once.",
    .advice =
        "Walk a group again for each instance of it, with that instance's matrix. Do not keep the matrix in the group, "
        "or mark the group as visited.",
    .forms = {{.sought_in = SoughtIn::neither,
               .edit_graph =
                   [](Graph& graph, int /*frame*/) {
                       std::vector<bool> is_visited(graph.groups.size());
                       drop_repeated_groups(graph, graph.root.value(), is_visited);
                   }}},
};

/// Replaces each rotation by the matrix that Rodrigues' formula gives for its axis as it is written. The formula has
/// two usual forms, which agree only for a unit axis.
inline MistakeForm rotate_about_raw_axes(bool squares_cross_matrix) {
    const auto edit = [squares_cross_matrix](Graph& graph, int frame_number) {
        Diagnostics already_reported;
        const Frame frame(graph, frame_number, already_reported);
        for (Transform& transform : graph.transforms) {
            if (transform.kind != Transform::Kind::rotate || transform.is_timed) continue;
            const auto number = [&](std::uint32_t i) { return frame.number(graph.values[transform.first_value + i]); };
            const double cosine = std::cos(radians(number(0))), sine = std::sin(radians(number(0)));
            const Vector3 axis(number(1), number(2), number(3));
            Matrix3 cross;
            cross << 0, -axis.z(), axis.y(), axis.z(), 0, -axis.x(), -axis.y(), axis.x(), 0;
            const double diagonal = squares_cross_matrix ? 1 - (1 - cosine) * axis.squaredNorm() : cosine;
            const Matrix3 matrix =
                diagonal * Matrix3::Identity() + (1 - cosine) * axis * axis.transpose() + sine * cross;
            transform.kind = Transform::Kind::matrix;
            transform.first_value = static_cast<std::uint32_t>(graph.values.size());
            for (int i = 0; i < 12; ++i) graph.values.emplace_back(i % 4 == 3 ? 0 : matrix(i / 4, i % 4));
        }
    };
    return {.edit_graph = edit};
}

inline const Mistake axis_not_normalised{
    .id = "axis-not-normalised",
    .stage = Stage::outline,
    .summary = "A rotation about an axis that is not unit also stretches the shape.",
    .advice = "The rotation formula holds for a unit axis. Normalise the axis first.",
    .forms = {rotate_about_raw_axes(false), rotate_about_raw_axes(true)},
};

inline const Mistake point_light_as_direction{
    .id = "point-light-as-direction",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "Point lights stay at the origin, however they are translated.",
    .advice = "A point light's place is its matrix times (0, 0, 0, 1). With w = 0, the translation is lost.",
    .forms = {{.can_show = is_scd_scene,
               .edit_world =
                   [](World& world) {
                       for (Light& light : world.lights) {
                           if (light.point()) light.point()->position.setZero();
                       }
                   }}},
};

/// The program takes the point (0, 0, `z`) through the matrix of a directional light's own instance.
inline MistakeForm translate_light_directions(double z) {
    const auto edit = [z](Graph& graph, int frame_number) {
        Diagnostics already_reported;
        const Frame frame(graph, frame_number, already_reported);
        for (GroupNode& group : graph.groups) {
            for (Instance& instance : group.instances) {
                const NodeId target = instance.target;
                if (target.kind != NodeId::Kind::light || graph.lights[target.index].kind != LightKind::directional)
                    continue;
                const Vector3 to_light = z * (placement_of(instance, frame).matrix * Vector3(0, 0, z));
                const Vector3 up = to_light.unitOrthogonal();
                const std::array<Value, 9> aim{to_light.x(), to_light.y(), to_light.z(), 0, 0, 0,
                                               up.x(),       up.y(),       up.z()};
                instance.transform_count = 0;
                add_transform(graph, instance, Transform::Kind::look_at, aim, instance.offset);
            }
        }
    };
    return {.can_show = is_scd_scene, .edit_graph = edit};
}

inline const Mistake directional_light_as_point{
    .id = "directional-light-as-point",
    .stage = Stage::diffuse,
    .second_stage = Stage::highlight,
    .summary = "A directional light changes its direction when it is translated.",
    .advice = "A light's direction is its matrix times (0, 0, -1, 0). With w = 1, the translation is added to it.",
    .forms = {translate_light_directions(-1), translate_light_directions(1)},
};

}  // namespace rt::mistakes
