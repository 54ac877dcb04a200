// The places where a picture's colour jumps from one pixel to the next. They show where its shapes are, however wrongly
// those are shaded.
#pragma once

#include <vector>

#include "src/teach/diagnose/imitation/imitator.h"

namespace rt {

/// For each sampled edge, whether another picture has an edge just there.
struct EdgeMatches {
    std::vector<bool> is_matched;
    std::size_t count = 0;
};

/// A sample of one picture's sharp edges.
class SharpEdges {
public:
    explicit SharpEdges(const Bitmap& picture);

    std::size_t size() const { return runs_.size(); }
    std::size_t total() const { return total_; }  ///< The number of edges in the whole picture.

    /// Returns the places of the edges, in pixels from the picture's centre.
    std::vector<Eigen::Vector2d> places() const;

    /// Compares the edges with those of the imitator's adopted program, which has one ray in each pixel.
    EdgeMatches match(Imitator& imitator) const;

private:
    Eigen::Vector2d center_;
    std::vector<Rectangle> runs_;  ///< Each is a few pixels of a row or column, with the edge in its middle.
    std::size_t total_ = 0;
};

/// Marks the pixels that lie beside an edge of `levels`, even a faint one.
std::vector<bool> find_pixels_near_edges(const Image& levels);

}  // namespace rt
