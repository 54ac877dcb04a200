// Finds what is wrong with another program's picture of a scene, and claims only what that picture proves.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "scd/flatten/flatten.h"
#include "src/render/render.h"
#include "src/teach/diagnose/finding.h"
#include "src/teach/picture/picture_file.h"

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
    std::vector<Stage> cleared;  ///< The stages that the picture shows to be right, in their order.

    // These are empty for a correct picture.
    std::optional<Stage> lead;    ///< The stage to work on, if the evidence singles one out.
    std::vector<Stage> suspects;  ///< The likeliest stage comes first.
    std::optional<TellingPixel> pixel;
    std::string coach;  ///< The command that can tell what an unexplained picture cannot.

    void add_suspect(std::optional<Stage> stage);  ///< Appends a stage that is not a suspect yet.
    void add_words(std::string_view words);        ///< Appends sentences to the account.
    void blame_findings();  ///< Takes the lead, the suspects and the account from the findings. There must be one.

    // These set `pixel`, from the student's `picture` and `ours`.
    void point_to(const Bitmap& picture, int x, int y);
    void point_to_largest_error(const Bitmap& picture);
};

/// `graph` must flatten without errors with `flatten_options`, which must give it the size of `picture`.
Diagnosis diagnose(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const Bitmap& picture);

/// Likewise, but the faults of the file are findings too, and a JPEG, even a converted one, is allowed what its
/// compression can do.
Diagnosis diagnose(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const PictureFile& file);

/// Returns true if `diagnose` would give any verdict but `correct`. It takes a few renders, not hundreds of trials.
bool is_wrong(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
              const Bitmap& picture);

/// Draws the student's picture, ours, and the wrong pixels in red, from left to right.
Bitmap draw_side_by_side(const Diagnosis& diagnosis, const Bitmap& picture);

/// `explain` is the command for the diagnosis's pixel.
std::string to_text(const Diagnosis& diagnosis, const std::string& explain = {});
std::string to_json(const Diagnosis& diagnosis, const std::string& explain = {});

}  // namespace rt
