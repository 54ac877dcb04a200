#include "scd/assets/asset_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "framework/image/image_details.h"
#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/path.h"
#include "framework/io/source.h"
#include "framework/io/text.h"

namespace rt {

namespace fs = std::filesystem;

namespace {

/// The sun can overflow a map of half floats. One such texel would otherwise spoil every sum that it enters.
Raster with_finite_texels(Raster raster) {
    constexpr float largest_half = 65504;
    if (Image* const image = std::get_if<Image>(&raster)) {
        for (float& value : image->channels) {
            if (!std::isfinite(value)) value = std::isnan(value) ? 0 : std::copysign(largest_half, value);
        }
    }
    return raster;
}

/// The soft edges of a leaf are a small part of its image, where a tinted pane is most of it.
bool is_mostly_partial(const Bitmap& alpha) {
    const auto is_partial = [](std::uint8_t level) { return level > 25 && level < 230; };
    return 2 * std::size_t(std::count_if(alpha.channels.begin(), alpha.channels.end(), is_partial)) >
           alpha.channels.size();
}

/// Returns a texture that has only the members that are set by loading.
TextureNode read_texture_file(const std::string& path, const Compatibility& rules, Place place,
                              Diagnostics& diagnostics) {
    ImageDetails details;
    Raster raster = with_finite_texels(read_image(path, &details));
    TextureNode texture;
    texture.is_stored_in_srgb = std::holds_alternative<Bitmap>(raster) && !details.is_linear;
    if (!rules.plain_images) {
        if (!details.exact.channels.empty()) raster = std::move(details.exact);
        const auto arrange = [&](auto& pixels) {
            if (details.display_window) pixels = seen_through(*details.display_window, pixels);
            pixels = turned_upright(std::move(pixels), details.orientation);
        };
        std::visit(arrange, raster);
        if (!details.alpha.channels.empty()) arrange(details.alpha);
        if (!details.profile.is_srgb())
            texture.srgb_raster =
                std::make_shared<const Raster>(converted_to_srgb(raster, details.profile, !texture.is_stored_in_srgb));
    }
    texture.raster = std::make_shared<const Raster>(std::move(raster));
    texture.is_translucent = is_mostly_partial(details.alpha);
    if (!details.alpha.channels.empty()) texture.alpha = std::make_shared<const Raster>(std::move(details.alpha));
    if (!rules.plain_images && !details.unused.empty()) {
        diagnostics.warning(place, fmt::format("this image is used without {}", fmt::join(details.unused, ", or ")));
    }
    return texture;
}

}  // namespace

std::string AssetFiles::find(std::string written, const std::string& named_in) {
    constexpr std::size_t longest_path = 4096;
    if (written.empty() || written.size() > longest_path || written.find('\0') != std::string::npos) {
        throw Error(fmt::format("{} cannot be the name of a file", in_quotes(written)));
    }
    std::replace(written.begin(), written.end(), '\\', '/');
    std::vector<std::string> candidates;
    for (const fs::path& folder : {to_path(named_in).parent_path(), to_path(scene_path_).parent_path(), fs::path()}) {
        std::string candidate = (folder / to_path(written)).generic_string();
        if (std::count(candidates.begin(), candidates.end(), candidate) > 0) continue;
        candidates.push_back(candidate);
        tried_.insert(candidate);
        std::error_code failure;
        const bool is_there = fs::exists(to_path(candidate), failure);
        // What cannot even be looked at is left for the reader, which gives the reason.
        if (is_there || failure == std::errc::permission_denied) return candidate;
    }
    for (const std::string& candidate : candidates) {
        if (const auto saved = find_with_hidden_extension(candidate)) return *tried_.insert(*saved).first;
    }
    throw Error(fmt::format("cannot find '{}'", fmt::join(candidates, "' or '")));
}

std::string AssetFiles::find_for_model(std::string written, const std::string& named_in, const std::string& model) {
    if (written.size() > 2 && written.starts_with('"') && written.ends_with('"')) {
        written = written.substr(1, written.size() - 2);
    }
    try {
        return find(written, named_in);
    } catch (const Error&) {
        const fs::path folder = to_path(model).parent_path();
        std::replace(written.begin(), written.end(), '\\', '/');
        const FolderIndex::Paths* const fits = folders_.try_emplace(folder, folder).first->second.best_fits(written);
        if (!fits) throw;
        if (listed_fits_.insert(fits).second) {
            for (const std::string_view fit : *fits) tried_.emplace(fit);
        }
        if (fits->size() == 1) return std::string(*fits->begin());
        throw Error(fmt::format("{} could be {} or {}", in_quotes(written), in_quotes(*fits->begin()),
                                in_quotes(*std::next(fits->begin()))));
    }
}

void AssetFiles::load_image(TextureNode& texture, const Compatibility& rules, Place place, Diagnostics& diagnostics) {
    const auto [entry, is_new] = images_.try_emplace(file_identity(texture.file.found));
    auto& [loaded, problem] = entry->second;
    try {
        if (is_new) loaded = read_texture_file(texture.file.found, rules, place, diagnostics);
    } catch (const Error& error) {
        problem = error.what();
    }
    if (!problem.empty()) throw Error(problem);
    texture.raster = loaded.raster;
    texture.srgb_raster = loaded.srgb_raster;
    texture.alpha = loaded.alpha;
    texture.is_stored_in_srgb = loaded.is_stored_in_srgb;
    texture.is_translucent = loaded.is_translucent;
}

std::shared_ptr<const Raster> AssetFiles::with_flipped_green(const std::shared_ptr<const Raster>& normals) {
    std::shared_ptr<const Raster>& flipped = flipped_[normals];
    if (flipped) return flipped;
    const auto flip_green = [](auto& channels, auto white) {
        for (std::size_t i = 1; i < channels.size(); i += 3)
            channels[i] = static_cast<decltype(white)>(white - channels[i]);
    };
    Raster raster = *normals;
    if (Bitmap* const bitmap = std::get_if<Bitmap>(&raster)) flip_green(bitmap->channels, std::uint8_t{255});
    if (Image* const image = std::get_if<Image>(&raster)) flip_green(image->channels, 1.0F);
    return flipped = std::make_shared<const Raster>(std::move(raster));
}

void AssetFiles::list_in(Graph& graph) const {
    graph.asset_files.insert(graph.asset_files.end(), tried_.begin(), tried_.end());
}

void list_as_input(std::string_view written, Graph& graph) {
    AssetFiles files(graph.source->path);
    if_possible([&] { files.find(std::string(written), graph.source->path); });
    files.list_in(graph);
}

Vector3 mean_texel(const Raster& raster) {
    const auto mean_of = [](const auto& pixels) {
        Vector3 sum = Vector3::Zero();
        for (std::size_t i = 0; i < pixels.channels.size(); ++i) sum.data()[i % 3] += pixels.channels[i];
        return Vector3(3 * sum / static_cast<double>(pixels.channels.size()));
    };
    return std::visit(mean_of, raster) / (std::holds_alternative<Bitmap>(raster) ? 255 : 1);
}

std::string file_identity(const std::string& path) {
    std::error_code failure;
    const fs::path canonical = fs::canonical(to_path(path), failure);
    return (failure ? path : canonical.string()) + extension_of(path);
}

}  // namespace rt
