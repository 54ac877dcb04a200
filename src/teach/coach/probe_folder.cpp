#include "src/teach/coach/probe_folder.h"

#include <fmt/format.h>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/output_file.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/platform.h"

namespace rt::coach {
namespace {

#ifdef RT_MINIMAL
constexpr const char* kept_extension = ".bmp";
#else
constexpr const char* kept_extension = ".png";
#endif

}  // namespace

std::string ProbeFolder::scene_path(const SceneFile& scene) const {
    return (path_ / (scene.name + course_.extension)).string();
}

std::string ProbeFolder::picture_path(const SceneFile& scene) const {
    return (path_ / (scene.name + kept_extension)).string();
}

std::string ProbeFolder::right_path(const SceneFile& scene) const {
    return (path_ / "right" / (scene.name + kept_extension)).string();
}

void ProbeFolder::keep(const SceneFile& scene, const std::optional<Bitmap>& picture) const {
    std::error_code problem;
    std::filesystem::create_directories(path_ / "right", problem);
    if (problem)
        throw Error(fmt::format("cannot make the folder {}: {}", in_quotes(path_.string()), problem.message()));
    OutputFile file(scene_path(scene));
    file.write(scene.text);
    file.commit();
    write_image(right_path(scene), draw_right_picture(course_, scene, usable_cores()));
    if (picture) write_image(picture_path(scene), *picture);
}

Attempt ProbeFolder::read_picture_of(const SceneFile& scene) const {
    std::optional<std::filesystem::path> newest;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
        const std::filesystem::path& path = entry.path();
        const std::string stem = path.stem().string();
        const bool is_picture = lists({".png", ".bmp", ".ppm", ".tga", ".exr"}, extension_of(path.string()));
        const bool is_named = stem == scene.name || stem == scene.name + course_.extension;
        if (is_picture && is_named && (!newest || last_written(path) > last_written(*newest))) newest = path;
    }
    if (!newest) {
        return {.failure = fmt::format("left no {}.png, .bmp, .ppm, .tga or .exr in the folder", scene.name),
                .is_untried = true};
    }
    try {
        PictureFile file = read_picture(newest->string());
        return {.picture = std::move(file.bitmap), .faults = std::move(file.faults)};
    } catch (const Error& error) {
        return {.failure = fmt::format("wrote no picture that can be read: {}", error.what())};
    }
}

}  // namespace rt::coach
