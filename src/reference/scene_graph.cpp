// Chapter 1: the scene graph. A walk from the root multiplies the matrices on the way down to each shape, light and
// camera. Vectors are columns, so the matrix that acts first stands on the right.
#include "scd/flatten/definitions.h"
#include "scd/flatten/placement.h"
#include "src/reference/steps.h"

namespace rt::reference {

/// Each matrix is named by the two spaces that it joins, and in a correct product the inner names agree.
Affine compose(const Affine& world_from_parent, const Affine& parent_from_child) {
    return world_from_parent * parent_from_child;
}

namespace {

/// Stands at `eye` and looks along its own -z at `target`. The columns are its axes and its origin.
Affine look_at(const Vector3& eye, const Vector3& target, const Vector3& up) {
    const Vector3 back = (eye - target).normalized();
    const Vector3 right = up.cross(back).normalized();
    Affine matrix;
    matrix.matrix() << right, back.cross(right), back, eye;
    return matrix;
}

/// The matrix of one of the courses' transforms. Gives nothing for one of SCD's extensions.
std::optional<Affine> matrix_of(const Transform& transform, const Frame& frame) {
    const std::span<const Value> values = values_of(frame.graph(), transform);
    const auto number = [&](std::size_t i) { return frame.number(values[i]); };
    const auto vector = [&](std::size_t i) { return Vector3(number(i), number(i + 1), number(i + 2)); };
    if (transform.is_timed) return std::nullopt;

    Affine matrix = Affine::Identity();
    switch (transform.kind) {
        case Transform::Kind::translate:
            return matrix.translate(vector(0));
        case Transform::Kind::scale:
            return matrix.scale(vector(0));
        case Transform::Kind::rotate:
            return matrix.rotate(Eigen::AngleAxisd(radians(number(0)), vector(1).normalized()));
        case Transform::Kind::look_at:
            return look_at(vector(0), vector(3), vector(6));
        case Transform::Kind::matrix:
            for (int i = 0; i < 12; ++i) matrix(i / 4, i % 4) = number(static_cast<std::size_t>(i));
            return matrix;
        default:
            return std::nullopt;
    }
}

/// An instance's transforms act in the order written. `placement_of` handles an instance that uses an extension.
Affine parent_from_child(const Instance& instance, const Frame& frame) {
    Affine product = Affine::Identity();
    for (const Transform& transform : transforms_of(frame.graph(), instance)) {
        const std::optional<Affine> next = matrix_of(transform, frame);
        if (!next) return placement_of(instance, frame).matrix;
        product = *next * product;
    }
    return product;
}

/// Appends the matrix of `node`, and then those of all below it. A group that is shared is walked once for each use.
void walk(const Frame& frame, const Steps& steps, NodeId node, const Affine& world_from_node,
          std::vector<Affine>& matrices) {
    matrices.push_back(world_from_node);
    if (node.kind != NodeId::Kind::group) return;
    for (const Instance& instance : frame.graph().groups[node.index].instances) {
        const Affine world_from_child = steps.compose(world_from_node, parent_from_child(instance, frame));
        walk(frame, steps, instance.target, world_from_child, matrices);
    }
}

/// A light sits at its own origin, which is a point, and shines along its own -z, which is a direction.
void move_light(Light& light, const Affine& world_from_light) {
    const Vector3 axis = (world_from_light.linear() * -Vector3::UnitZ()).normalized();
    if (PointLight* point = light.point()) point->position = world_from_light * Vector3::Zero();
    if (auto* spot = std::get_if<SpotLight>(&light.emitter)) spot->axis = axis;
    if (auto* directional = std::get_if<DirectionalLight>(&light.emitter)) directional->axis = axis;
}

}  // namespace

/// Gives each shape, light and camera of `world` the matrix that the walk finds for it. `world` is `graph` flattened,
/// so it already lists them, each with its number in the walk as its `source`.
void place(const Graph& graph, const Steps& steps, World& world) {
    Diagnostics already_reported;
    const Frame frame(graph, world.frame, already_reported);
    std::vector<Affine> matrices;
    walk(frame, steps, graph.root.value(), Affine::Identity(), matrices);

    for (ShapeInstance& shape : world.shapes) {
        Affine world_from_object = matrices[shape.source];
        if (shape.kind == ShapeKind::sphere)
            world_from_object.scale(std::abs(frame.number(graph.shapes[shape.definition].radius)));
        shape.object_from_world = world_from_object.inverse();
        // Only the fast renderer reads this, but the world must stay fit for both.
        shape.world_from_object_normal = shape.object_from_world.linear().transpose().normalized().cast<float>();
    }
    if (world.camera.source != no_instance) world.camera.world_from_camera = matrices[world.camera.source];

    // The lights that stand for emitting shapes are made again, where those shapes now are.
    std::erase_if(world.lights, [](const Light& light) { return light.kind() >= LightKind::shape; });
    for (Light& light : world.lights) move_light(light, matrices[light.source]);
    add_shape_lights(world, frame);
}

}  // namespace rt::reference
