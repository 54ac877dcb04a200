// A blank picture and its scene. The searches for its cause share this.
#pragma once

#include <string>
#include <vector>

#include "scd/flatten/instance_paths.h"
#include "src/teach/blank/blank.h"
#include "src/teach/enclosure.h"

namespace rt {

/// A pixel that shows a shape.
struct ShapePixel {
    int x = 0, y = 0;
    ShapeId shape = no_shape;
    MaterialId material = 0;
    Color color;  ///< The colour is linear.
};

struct BlankPicture {
    const Graph& graph;
    const World& world;
    const SceneAccel& accel;
    RenderOptions options;
    AccelCache& cache;
    Diagnostics& diagnostics;
    InstancePaths paths{graph, world.frame};
    std::vector<ShapePixel> shape_pixels;
    int notes = 0;

    bool has_enough_notes() const { return notes >= 4; }

    /// Reports a note, unless there are enough already.
    void note(Offset offset, const std::string& message, std::string hint = {});

    /// Returns the name of a flattened node's definition, in quotes.
    std::string name_of(InstanceId id) const;
    Offset instance_offset(InstanceId id) const { return paths.find(id).offset; }
    const LightNode& node_of(const Light& light) const { return graph.lights[paths.find(light.source).node.index]; }

    /// Returns the materials of `shape_pixels`, the commonest first.
    std::vector<MaterialId> materials_seen() const;

    std::vector<ShapeId> shapes_around(const Vector3& point) const { return rt::shapes_around(accel, point, cache); }

    void note_camera_inside(ShapeId shape, std::string_view outcome);
};

/// Returns "the material 'name'", or "this material".
std::string mention_of(const MaterialNode& material);

/// This is for a picture in which no camera ray hits anything.
void note_why_unseen(BlankPicture& blank);

// These two are for a picture that has some `shape_pixels`.
void note_why_black(BlankPicture& blank);
void note_why_white(BlankPicture& blank);

}  // namespace rt
