// Finding the files that a scene names, and reading each image once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "framework/image/image.h"
#include "framework/io/diagnostics.h"
#include "framework/io/error.h"
#include "scd/assets/folder_index.h"
#include "scd/graph.h"

namespace rt {

/// Failures throw `Error`.
class AssetFiles {
public:
    explicit AssetFiles(const std::string& scene_path) : scene_path_(scene_path) {}

    /// Tries `written` beside the file `named_in`, beside the scene, and in the working folder. `\` separates folders.
    std::string find(std::string written, const std::string& named_in);

    /// For a path inside a model, which was written on its author's machine. It may be in quotes. Failing `find`, it
    /// may be in another letter case or folder, if just one file under the folder of `model` fits best.
    std::string find_for_model(std::string written, const std::string& named_in, const std::string& model);

    /// Fills in `texture` from its file, which has been found. The first time that a file is read, whatever in it
    /// is not used gets a warning at `place`. `rules` must be the same in every call.
    void load_image(TextureNode& texture, const Compatibility& rules, Place place, Diagnostics& diagnostics);

    /// Turns a normal map whose green points up the image into one whose green points down. Each is turned only once.
    std::shared_ptr<const Raster> with_flipped_green(const std::shared_ptr<const Raster>& normals);

    /// Adds every path that was tried to the graph's `asset_files`.
    void list_in(Graph& graph) const;

private:
    struct ImageOrProblem {
        TextureNode loaded;
        std::string problem;
    };

    std::string scene_path_;
    std::set<std::string> tried_;
    std::map<std::string, ImageOrProblem> images_;
    std::map<std::shared_ptr<const Raster>, std::shared_ptr<const Raster>> flipped_;
    std::map<std::filesystem::path, FolderIndex> folders_;
    std::set<const FolderIndex::Paths*> listed_fits_;  ///< Those that `tried_` has already.
};

/// Runs `work`, and returns false if it throws an `Error`.
template <class Work>
bool if_possible(Work work) {
    try {
        work();
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Adds a file that the scene names to its inputs, even if it is never read, so that no output can replace it.
void list_as_input(std::string_view written, Graph& graph);

/// The mean of an image's values as they are stored, where the top level is 1.
Vector3 mean_texel(const Raster& raster);

/// The same text for every way of naming one file that is read in one format.
std::string file_identity(const std::string& path);

}  // namespace rt
