// What the importers share: their formats list things one after another, and these become a root group.
#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "scd/graph.h"
#include "scd/import/fields.h"

namespace rt {

/// One step of a placement.
struct Step {
    Transform::Kind kind = Transform::Kind::translate;
    std::vector<Value> values;
    Offset offset = nowhere;
};

Step make_step(Transform::Kind kind, std::initializer_list<Triple> triples, Offset offset);
Step matrix_step(const Affine& matrix, Offset offset);

/// `step` must be a translation, scaling, rotation or matrix.
Affine matrix_of(const Step& step);

/// One step that does what all of `steps` do. They are of the kinds that `matrix_of` takes.
Step combine(std::span<const Step> steps);

/// Puts a light at `position`, shining along `direction`.
Step aim_step(const Triple& position, const Vector3& direction, Offset offset);

/// In both of these, each value keeps its position in the file.
Triple scaled(Triple triple, double factor);
Triple from_levels(Triple levels);  ///< Divides by 255.

Vector3 vector_of(const Triple& triple);
Triple triple_of(const Vector3& vector);

/// Checks a picture's size against the limits. `field` is where it is given.
std::array<int, 2> picture_size(const Field& field, int width, int height);

/// The last part of `path`, so that a scene cannot choose the folder that is written to.
std::string output_name(std::string_view path);

class FlatScene {
public:
    Graph graph;

    explicit FlatScene(std::shared_ptr<const Source> source);

    /// Appends `node` to `nodes` and returns its index. It is named `stem`, or `stem.2` and so on if that is taken.
    template <class Node>
    std::uint32_t define(std::vector<Node>& nodes, Node node, const std::string& stem, Offset offset) {
        node.name = unique_name(stem);
        node.offset = offset;
        nodes.push_back(std::move(node));
        return static_cast<std::uint32_t>(nodes.size() - 1);
    }

    /// `stem1` the first time, then `stem2` and so on.
    std::string numbered(const std::string& stem);

    /// Puts an instance in a group, labelled with its target's name unless it is given a `label`.
    void place_in(std::uint32_t group, NodeId target, std::span<const Step> steps, Offset offset,
                  const std::string& label = {});
    void place(NodeId target, std::span<const Step> steps, Offset offset, const std::string& label = {}) {
        place_in(0, target, steps, offset, label);
    }

    void add_light(LightNode light, const std::string& stem, std::span<const Step> steps, Offset offset);

    /// The graph has no root if the reading has failed, since stand-ins for bad values would only cause more errors.
    Graph finish(bool has_failed) &&;

private:
    std::string unique_name(const std::string& stem);

    std::unordered_map<std::string, int> uses_of_stem_, numbers_;
};

}  // namespace rt
