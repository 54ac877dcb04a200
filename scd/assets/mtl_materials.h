// The materials that a model brings with it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "framework/io/diagnostics.h"
#include "parser/mesh/mtl_file.h"
#include "scd/assets/asset_files.h"
#include "scd/graph.h"

namespace rt {

/// Turns MTL entries into nameless materials of a graph. Each MTL file is read once.
class MtlMaterials {
public:
    MtlMaterials(Graph& graph, AssetFiles& files, Diagnostics& diagnostics)
        : graph_(graph), files_(files), diagnostics_(diagnostics) {}

    /// Appends a material for each slot of `file`, which was parsed from `source`, or one if it has no slots.
    /// Returns the first. A missing MTL file, entry or image is a warning.
    MaterialId add(const MeshFile& file, const Source& source);

    /// Looks for every file that the model names, used or not, so that all count as inputs. Reports nothing.
    void list_files(const MeshFile& file, const Source& source);

private:
    struct Library {
        Source source;
        MtlFile contents;
        std::unordered_map<std::string_view, const MtlMaterial*> by_name;  ///< It points into `contents`.
    };

    std::string find_library(const Mention& path, const Source& model, Diagnostics& diagnostics);
    const Library* library(const Mention& path, const Source& model);
    MaterialId add_without_slots(const MeshFile& file, const Source& source);

    Graph& graph_;
    AssetFiles& files_;
    Diagnostics& diagnostics_;
    std::map<std::string, Library> libraries_;
    /// The MTL files whose images have been listed, each with the folder under which those were searched for.
    std::set<std::pair<std::string, std::filesystem::path>> listed_;
};

}  // namespace rt
