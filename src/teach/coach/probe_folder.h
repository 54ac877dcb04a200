// The files of probes and of their pictures, for a student to look at or to draw elsewhere.
#pragma once

#include <filesystem>

#include "src/teach/coach/coach.h"

namespace rt::coach {

/// The right pictures have a folder of their own within this one, so that they cannot be taken for the student's.
class ProbeFolder {
public:
    /// `course` must outlive this. The folder is made when the first file is written.
    ProbeFolder(std::filesystem::path path, const Course& course) : path_(std::move(path)), course_(course) {}

    std::string scene_path(const SceneFile& scene) const;
    std::string picture_path(const SceneFile& scene) const;
    std::string right_path(const SceneFile& scene) const;

    /// Writes the scene, its right picture, and the student's `picture` if there is one.
    void keep(const SceneFile& scene, const std::optional<Bitmap>& picture = {}) const;

    /// Reads the newest picture that is named after `scene`.
    Attempt read_picture_of(const SceneFile& scene) const;

private:
    std::filesystem::path path_;
    const Course& course_;
};

}  // namespace rt::coach
