// Amounts and lists in a student's words.
#pragma once

#include <string>
#include <vector>

#include "scd/world.h"
#include "src/teach/labels.h"

namespace rt {

/// Returns "a", "a and b" or "a, b and c".
std::string in_a_list(const std::vector<std::string>& items);

/// Describes light that is `ratio` times as bright as it should be, as in "missing" or "about 20% too dark".
std::string brightness_in_words(double ratio);

/// Says that the shapes are `wide` and `tall` times their right size.
std::string stretch_in_words(double wide, double tall);

/// Names the parts of a world as its scene does.
class PartNames {
public:
    /// The graph and the world must outlive this. `world` is `graph` flattened.
    PartNames(const Graph& graph, const World& world) : world_(world), labeler_(graph, world.frame) {}

    std::string light(std::size_t index) const;  ///< "the lamp `key`"
    std::string shape(ShapeId shape) const;      ///< "the sphere `world/head`"
    std::string material(MaterialId material) const;

private:
    const World& world_;
    Labeler labeler_;
};

}  // namespace rt
