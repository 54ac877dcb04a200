// Finds what is wrong with another program's picture of a scene: the stage at fault, and any classic mistakes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "scd/flatten/flatten.h"
#include "src/render/render.h"
#include "src/teach/diagnose/finding.h"

namespace rt {

enum class Verdict { correct, explained, unexplained };

/// A wrong pixel that shows the fault well, for the student to look into.
struct TellingPixel {
    int x = 0, y = 0;
    std::array<int, 3> theirs{}, ours{};
};

struct Diagnosis {
    Verdict verdict = Verdict::correct;
    std::vector<Finding> findings;  ///< Sorted by their pixels, most first. An unexplained picture may have some too.
    int width = 0, height = 0;
    std::size_t wrong_pixels = 0;        ///< The pixels that no right program would draw.
    std::size_t unexplained_pixels = 0;  ///< The pixels that a program with the findings' mistakes would not draw.

    Bitmap ours;
    std::vector<bool> is_wrong;  ///< It has an entry for each pixel.

    std::string account;  ///< It says what is right, what is wrong and by how much. It may be empty if all is right.

    // These are empty for a correct picture.
    std::vector<Stage> suspects;  ///< The likeliest stage comes first.
    std::optional<TellingPixel> pixel;

    void add_suspect(std::optional<Stage> stage);  ///< Appends a stage that is not a suspect yet.
    void add_words(std::string_view words);        ///< Appends sentences to the account.
};

/// `graph` must flatten without errors with `flatten_options`, which must give it the size of `picture`.
Diagnosis diagnose(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const Bitmap& picture);

/// Returns true if `diagnose` would give any verdict but `correct`. It takes a few renders, not hundreds of trials.
bool is_wrong(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
              const Bitmap& picture);

/// Draws the student's picture, ours, and the wrong pixels in red, from left to right.
Bitmap draw_side_by_side(const Diagnosis& diagnosis, const Bitmap& picture);

/// `explain` is the command for the diagnosis's pixel.
std::string to_text(const Diagnosis& diagnosis, const std::string& explain = {});
std::string to_json(const Diagnosis& diagnosis, const std::string& explain = {});

}  // namespace rt
