// The images of a model's materials.
#pragma once

#include <map>
#include <set>
#include <string>

#include "parser/mesh/mtl_file.h"
#include "scd/assets/asset_files.h"
#include "scd/graph.h"

namespace rt {

/// Makes whole materials for one model, and adds their textures to the graph.
class MtlMaps {
public:
    MtlMaps(const Mesh& mesh, const std::string& model_path, Graph& graph, AssetFiles& files, Diagnostics& diagnostics)
        : mesh_(mesh), model_path_(model_path), graph_(graph), files_(files), diagnostics_(diagnostics) {}

    /// `entry` was read from `source`, and the mesh uses it in `slot`.
    MaterialNode material(const MtlMaterial& entry, const Source& source, std::size_t slot);

    /// For faces that have no MTL entry. It is matte, and takes ambient light in its own colour.
    MaterialNode plain_material(const MtlMaterial& entry, const Source& source);

private:
    /// Returns nothing if there is no map, or if its image cannot be read, which gets a warning.
    std::optional<TextureNode> load(const std::optional<MtlMap>& map, const Source& source);

    void attach(std::optional<TextureNode> texture, MapMode mode, MaterialNode& material);
    std::optional<TextureNode> load_opacity(const MtlMaterial& entry, const Source& source);
    bool holds_normals(const Raster& raster);
    void attach_bump_or_normals(const MtlMaterial& entry, const Source& source, std::size_t slot,
                                MaterialNode& material);
    void warn_of_skipped(const Mention& word, const Source& source, std::string_view where = "");

    /// The usual length, in the mesh's space, of a unit of u or v.
    double uv_length(std::size_t slot);

    const Mesh& mesh_;
    const std::string& model_path_;
    Graph& graph_;
    AssetFiles& files_;
    Diagnostics& diagnostics_;
    std::set<std::string> warned_of_;
    std::map<const Raster*, bool> holds_normals_;
    std::map<std::size_t, std::array<double, 2>> areas_;  ///< The area of each slot's faces, in space and in uv.
};

}  // namespace rt
