// How the teaching commands name and print the parts of a world.
#pragma once

#include <optional>
#include <string>

#include "scd/flatten/instance_paths.h"

namespace rt {

/// A flattened node as the scene's author knows it.
struct Label {
    std::string path;       ///< The root's name and then each instance's label, joined by '/'.
    std::string name;       ///< The name of the node's definition.
    std::string_view kind;  ///< "sphere" or another shape, "mesh", "light", "camera" or "group".
    Affine matrix;          ///< This takes the node's own space to the world.
};

class Labeler {
public:
    /// `graph` must outlive this.
    Labeler(const Graph& graph, int frame) : graph_(graph), paths_(graph, frame) {}

    Label label(InstanceId id) const;

    /// Returns nothing for a material without a name, such as the black that a shape gets by default.
    std::optional<std::string> material_name(MaterialId material) const;

private:
    const Graph& graph_;
    InstancePaths paths_;
};

std::string_view kind_of(const Graph& graph, NodeId node);
std::string_view name_of(LightKind kind);

/// Writes six significant digits, and no minus sign on a zero.
std::string to_text(double number);

/// Writes "(x, y, z)".
std::string to_text(const Vector3& vector);
std::string to_text(const Color& color);

}  // namespace rt
