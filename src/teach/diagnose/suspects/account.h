// What is right and what is wrong with a picture, in a student's words.
#pragma once

#include <span>

#include "src/teach/diagnose/suspects/theory.h"

namespace rt {

// In these, `is_explained` says of each traced pixel whether it is right, or wrong for a reason that has been found.

/// Returns the stages of shading that many right pixels show for each kind of light, and that could have spoiled hardly
/// any unexplained one. Bounces, textures and the output are never among them, since no pixel shows one of those alone.
std::vector<Stage> find_right_terms(const Survey& survey, const std::vector<bool>& is_explained);

/// Returns a sentence such as "Outlines and shadows are right." It is empty if no stage is cleared.
std::string say_what_is_right(std::span<const Stage> cleared);

/// Says how far off the wrong pixels are, and which shape or material they share, if any.
std::string say_what_wrong_pixels_share(const Survey& survey, const PartNames& names);

/// Finds a wrong pixel, away from edges, whose error is large and if possible explained. Returns null if none is wrong.
const TracedPixel* find_telling_pixel(const Survey& survey, const std::vector<bool>& is_explained);

}  // namespace rt
