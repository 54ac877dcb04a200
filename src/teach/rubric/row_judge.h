// Decides whether a picture earns a row of a rubric. docs/rubrics.md explains the measures and the tolerances.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/teach/judge/exact.h"

namespace rt {

/// What a row compares.
enum class Measure {
    colors,
    outline,  ///< Only whether each channel is lit, so that wrong shading does not cost a row about position.
    edges,    ///< The outline, and the number of grey pixels.
};
inline constexpr std::array<std::string_view, 3> measure_names{"colors", "outline", "edges"};

/// A channel is lit from this level on. As far below 255, it is no longer white.
inline constexpr int least_lit_level = 8;

/// Each has the name and the meaning of a rubric's key.
struct RowTolerances {
    int levels = 2;
    double picture_percent = 99, mistake_percent = 75, partial_percent = 100;
    double least_grey_ratio = 0.75, most_grey_ratio = 2.5;
};

/// The pictures that a row is judged by. They all have the same size.
struct RowPictures {
    struct Mistaken {
        std::string_view id;
        Bitmap picture;
    };

    std::vector<Bitmap> right;          ///< The first is the expected one. Any others are allowed too.
    std::vector<Mistaken> mistaken;     ///< What a program draws with each mistake that the row is there to catch.
    std::optional<double> noise_gamma;  ///< If the scene has noise, this is the pictures' gamma.
};

struct RowVerdict {
    double credit = 0;  ///< The share of the row's points, from 0 to 1.
    std::string reason;
    Comparison comparison;

    bool passes() const { return credit == 1; }
};

class RowJudge {
public:
    RowJudge(RowPictures pictures, Measure row_measure, const RowTolerances& row_tolerances);

    const Bitmap& expected() const { return pictures_.right.front(); }

    /// Throws `Error` if the row cannot catch one of its mistakes, or has no edges to measure.
    void check_row() const;

    /// Finds the pixels that fail. `picture` must have the expected one's size, here and below.
    Comparison compare(const Bitmap& picture) const;

    RowVerdict judge(const Bitmap& picture) const;

    const Measure measure;
    const RowTolerances tolerances;

private:
    void allow_noise(const Bitmap& picture, Comparison& comparison) const;
    void judge_mistakes(RowVerdict& verdict) const;
    void judge_edges(const Bitmap& picture, RowVerdict& verdict) const;
    double partial_credit(double reached, double needed) const;

    RowPictures pictures_;
    std::vector<Bitmap> outlines_;     ///< Those of the right pictures, unless the measure is `colors`.
    std::vector<Comparison> changes_;  ///< The pixels that each mistake would make fail.
};

}  // namespace rt
