#include "scd/assets/mtl_materials.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "framework/io/error.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "scd/assets/mtl_maps.h"

namespace rt {
namespace {

/// Some exporters write the transparency as `d`, which would hide nearly all of the model.
void mend_inverted_dissolve(MtlFile& file, const Source& source, Diagnostics& diagnostics) {
    const auto is_hidden = [](const MtlMaterial& entry) { return entry.dissolve == 0.0; };
    const auto hidden =
        static_cast<std::size_t>(std::count_if(file.materials.begin(), file.materials.end(), is_hidden));
    if (hidden < 2 || 2 * hidden <= file.materials.size()) return;
    diagnostics.warning({&source}, "most materials here have 'd 0', which means invisible; it is taken as opaque");
    for (MtlMaterial& entry : file.materials) {
        if (is_hidden(entry)) entry.dissolve = 1;
    }
}

}  // namespace

/// People rename a model's two files and leave the old name inside. So the model's own name is tried too.
std::string MtlMaterials::find_library(const Mention& path, const Source& model, Diagnostics& diagnostics) {
    try {
        return files_.find_for_model(path.text, model.path, model.path);
    } catch (const Error& error) {
        const std::filesystem::path namesake = to_path(model.path).replace_extension(".mtl");
        if (std::error_code ignored; !std::filesystem::exists(namesake, ignored)) throw;
        const std::string name = namesake.filename().string();
        diagnostics.warning({&model, path.offset}, fmt::format("{}; '{}' is used instead", error.what(), name));
        return files_.find(name, model.path);
    }
}

const MtlMaterials::Library* MtlMaterials::library(const Mention& path, const Source& model) {
    try {
        const std::string found = find_library(path, model, diagnostics_);
        const std::string identity = file_identity(found);
        if (!libraries_.contains(identity)) {
            Source source = read_text(found);
            MtlFile contents = parse_mtl(source, diagnostics_);
            mend_inverted_dissolve(contents, source, diagnostics_);
            Library& added = libraries_[identity] = {std::move(source), std::move(contents), {}};
            for (const MtlMaterial& entry : added.contents.materials) {
                if (added.by_name.try_emplace(entry.name, &entry).second) continue;
                diagnostics_.warning({&added.source, entry.offset},
                                     fmt::format("{} is already defined; the first one stays", in_quotes(entry.name)));
            }
        }
        return &libraries_[identity];
    } catch (const Error& error) {
        diagnostics_.warning({&model, path.offset}, fmt::format("{}; its materials will be light grey", error.what()));
        return nullptr;
    }
}

void MtlMaterials::list_files(const MeshFile& file, const Source& source) {
    const auto list_images = [&](const std::vector<Mention>& images, const std::string& named_in) {
        for (const Mention& image : images) {
            if_possible([&] { files_.find_for_model(image.text, named_in, source.path); });
        }
    };
    list_images(file.textures, source.path);
    Diagnostics ignored;
    for (const Mention& path : file.material_libraries) {
        if_possible([&] {
            const std::string found = find_library(path, source, ignored);
            if (listed_.emplace(found, to_path(source.path).parent_path()).second)
                list_images(parse_mtl(read_text(found), ignored).images, found);
        });
    }
}

MaterialId MtlMaterials::add_without_slots(const MeshFile& file, const Source& source) {
    MtlMaterial entry;
    if (file.textures.size() > 1) {
        diagnostics_.warning({&source, file.textures[1].offset}, "a PLY file can have one texture; none is used");
    } else if (!file.textures.empty()) {
        entry.diffuse_map = MtlMap{file.textures[0]};
    }
    MtlMaps maps(file.mesh, source.path, graph_, files_, diagnostics_);
    graph_.materials.push_back(maps.plain_material(entry, source));
    return static_cast<MaterialId>(graph_.materials.size() - 1);
}

MaterialId MtlMaterials::add(const MeshFile& file, const Source& source) {
    for (const Mention& unread : file.unread_colors) diagnostics_.warning({&source, unread.offset}, unread.text);
    if (file.mesh.material_slots.empty()) return add_without_slots(file, source);
    std::vector<const Library*> named;
    bool lacks_library = false;
    for (const Mention& path : file.material_libraries) {
        const Library* const found = library(path, source);
        lacks_library |= !found;
        if (found && std::find(named.begin(), named.end(), found) == named.end()) named.push_back(found);
    }

    MtlMaps maps(file.mesh, source.path, graph_, files_, diagnostics_);
    const auto first = static_cast<MaterialId>(graph_.materials.size());
    for (std::size_t slot = 0; slot < file.slot_materials.size(); ++slot) {
        const Mention& name = file.slot_materials[slot];
        const auto owner = std::find_if(named.begin(), named.end(),
                                        [&](const Library* each) { return each->by_name.contains(name.text); });
        const bool is_defined = owner != named.end();
        graph_.materials.push_back(is_defined ? maps.material(*(*owner)->by_name.at(name.text), (*owner)->source, slot)
                                              : maps.plain_material({}, source));
        // Blender writes "(null)" for faces that have no material.
        if (is_defined || name.text.empty() || name.text == "(null)" || lacks_library) continue;
        diagnostics_.warning({&source, name.offset},
                             fmt::format("no MTL file defines {}; its faces will be light grey", in_quotes(name.text)));
    }
    return first;
}

}  // namespace rt
