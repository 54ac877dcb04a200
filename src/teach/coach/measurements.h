// What can be measured in a probe's picture, beyond whether it is right.
#pragma once

#include "src/teach/coach/experiment.h"

namespace rt::coach {

// window_fit.cpp

/// Measures the background at the rim of a picture whose shapes are all near its middle.
Background find_background(const Bitmap& picture);

/// Some programs paint the background with a colour of the scene, such as its last emission. Returns the one colour
/// that the picture has where `program` sees no shape, or else the experiment's own background.
Background find_background(Experiment& experiment, const ProgramModel& program);

/// The ways in which a program may put its pixels, column after column, into a file that holds rows.
struct Transposition {
    bool writes_bottom_up = false, swaps_size = false;
};

/// Returns the picture that such a program meant, up to flips.
Bitmap untransposed(const Bitmap& picture, const Transposition& how);

struct WindowFit {
    WindowMap map;

    /// The channel in which each of the red, green and blue shapes is brightest. It is absent if they do not differ so.
    std::optional<std::array<int, 3>> channels;
};

/// `experiment` shows three shapes. Returns the map under which `program` draws their outlines, if there is one.
std::optional<WindowFit> fit_window(Experiment& experiment, const ProgramModel& program);

// picture_facts.cpp

/// The picture should be all one smooth shape. Returns the edges that are not, each named as in "the top row".
std::vector<std::string> unwritten_edges(const Bitmap& picture);

/// The mean number of in-between pixels where a line of pixels crosses the edge of a disc that is flat, or
/// brightest at its rim.
struct Blends {
    double along_rows = 0, along_columns = 0;
    double slant = 0;  ///< The mean tangent of the angle between those lines and the edge's normal.
};

/// Returns nothing unless the picture shows such a disc.
std::optional<Blends> count_blends(const Bitmap& picture, const Background& background);

/// Returns true if many pixels are much darker than two like neighbours, as those of shadow acne are.
bool has_dark_specks(const Bitmap& picture);

/// Likewise for pixels that are darker or brighter.
bool has_specks(const Bitmap& picture);

/// Returns the number of different colours.
std::size_t count_colors(const Bitmap& picture);

/// Returns true if nearly all that is not background has one of two colours.
bool has_flat_colors(const Bitmap& picture, const Background& background);

// formula_fit.cpp

/// Returns formulas for `term` that might give the experiment's picture, the plainest first. The caller tests them.
/// `step` is the one that is being judged, and `fading_step` the one to which a formula for fading belongs.
std::vector<FittedFormula> guess_formulas(Experiment& experiment, const ProgramModel& program, Term term,
                                          std::string_view step, std::string_view fading_step);

/// The experiment shows a wall under one point light. Says what share of it arrives at two distances, or nothing if
/// that cannot be read from the picture.
std::string describe_fading(Experiment& experiment, const ProgramModel& program);

}  // namespace rt::coach
