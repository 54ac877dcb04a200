// The `Textures` section of an XML scene.
#pragma once

#include <optional>

#include "scd/import/flat_scene.h"
#include "scd/import/xml/xml_ids.h"

namespace rt {

/// A texture enters the graph when it is first used, so a file that nothing shows is never read.
class XmlTextures {
public:
    /// Also sets the scene's backdrop.
    XmlTextures(const Field& section, FlatScene& scene);

    /// The maps that an object's `Textures` lists. Patterns are in world space on a sphere, and else in the object's.
    std::vector<TextureMap> maps(const Field& ids, NodeId::Kind shape);

    /// Gives an environment light the image that `image_id` names.
    void attach_image(const Field& image_id, LightNode& light);

private:
    struct Entry {
        TextureNode node;
        std::optional<MapMode> mode;                       ///< Absent for the background.
        std::array<std::optional<TextureId>, 2> by_space;  ///< Its ids, once the graph has it.
    };

    Entry read_map(const Field& element);
    void read_image_map(const Field& element, bool is_background, TextureNode& node);
    TextureId use(Entry& entry, TextureSpace space);

    FlatScene& scene_;
    IdTable<AssetPath> images_{"Image"};
    IdTable<Entry> entries_{"TextureMap"};
};

}  // namespace rt
