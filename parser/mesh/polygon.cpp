// Ear clipping (Meisters, "Polygons Have Ears", 1975), with a k-d tree to find any corner that lies in an ear.
#include "parser/mesh/polygon.h"

#include <algorithm>
#include <deque>
#include <numeric>

namespace rt {
namespace {

using Point = Eigen::Vector2d;

/// Positive if a, b, c turn left.
double turn(const Point& a, const Point& b, const Point& c) {
    return (b.x() - a.x()) * (c.y() - a.y()) - (b.y() - a.y()) * (c.x() - a.x());
}

/// A parallelogram around some points. Unlike a box, it is as thin around a slanted row as around a level one.
using Bounds = std::array<Point, 4>;

/// An anticlockwise triangle, with its edges.
struct Ear {
    Point a, b, c;

    bool holds(const Point& p) const {
        return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
    }

    bool touches(const Bounds& bounds) const {
        const auto reaches_left_of = [&](const Point& from, const Point& to) {
            return std::any_of(bounds.begin(), bounds.end(),
                               [&](const Point& corner) { return turn(from, to, corner) >= 0; });
        };
        Eigen::AlignedBox2d box;
        for (const Point& corner : bounds) box.extend(corner);
        return Eigen::AlignedBox2d(a).extend(b).extend(c).intersects(box) && reaches_left_of(a, b) &&
               reaches_left_of(b, c) && reaches_left_of(c, a);
    }
};

/// Cuts triangles off an anticlockwise outline.
class EarClipper {
public:
    explicit EarClipper(std::vector<Point> outline)
        : points_(std::move(outline)),
          count_(static_cast<std::uint32_t>(points_.size())),
          before_(count_),
          after_(count_),
          is_clipped_(count_),
          tree_(count_),
          bounds_(count_),
          steps_left_(steps_per_corner * count_) {
        for (std::uint32_t i = 0; i < count_; ++i) {
            after_[i] = (i + 1) % count_;
            before_[after_[i]] = i;
        }
        std::iota(tree_.begin(), tree_.end(), 0);
        build_tree(0, count_);
    }

    /// What is left when no ear is found, as of an outline that crosses itself, becomes a fan.
    bool split(std::vector<Triangle>& triangles) {
        for (std::uint32_t known = 0; count_ > 3 && count_ != known;) {
            known = count_;
            clip_ears(triangles);
        }
        for (std::uint32_t i = after_[start_]; after_[i] != start_; i = after_[i]) {
            triangles.push_back({start_, i, after_[i]});
        }
        return steps_left_ > 0;
    }

private:
    /// Keeps the time linear for any outline. Spirals and combs of a million corners need a fraction of this.
    static constexpr std::int64_t steps_per_corner = 512;

    /// Each range of `tree_` has its median in the middle, and its bounds at the same place in `bounds_`.
    void build_tree(std::uint32_t first, std::uint32_t last) {
        if (first == last) return;
        const std::uint32_t middle = std::midpoint(first, last - 1);
        const auto members = std::span(tree_).subspan(first, last - first);
        Eigen::AlignedBox2d box;
        for (const std::uint32_t i : members) box.extend(points_[i]);
        const int axis = box.sizes().x() > box.sizes().y() ? 0 : 1;
        bounds_[middle] = bounds_along(axis, members);
        std::nth_element(tree_.begin() + first, tree_.begin() + middle, tree_.begin() + last, [&](auto i, auto j) {
            return std::pair(points_[i][axis], i) < std::pair(points_[j][axis], j);
        });
        build_tree(first, middle);
        build_tree(middle + 1, last);
    }

    Bounds bounds_along(int axis, std::span<const std::uint32_t> members) const {
        const auto [first, last] = std::minmax_element(
            members.begin(), members.end(), [&](auto a, auto b) { return points_[a][axis] < points_[b][axis]; });
        const Point &start = points_[*first], &end = points_[*last];
        const int across = 1 - axis;
        const double slope = start[axis] == end[axis] ? 0 : (end - start)[across] / (end - start)[axis];
        double low = 0, high = 0;
        for (const std::uint32_t i : members) {
            const double height = (points_[i] - start)[across] - slope * (points_[i] - start)[axis];
            low = std::min(low, height);
            high = std::max(high, height);
        }
        const double rounding = 1e-15 * (start.lpNorm<1>() + end.lpNorm<1>() + high - low);
        const Point below = (low - rounding) * Point::Unit(across), above = (high + rounding) * Point::Unit(across);
        return {start + below, start + above, end + below, end + above};
    }

    Ear ear_at(std::uint32_t i) const { return {points_[before_[i]], points_[i], points_[after_[i]]}; }

    bool holds_reflex_corner(const Ear& ear, std::uint32_t first, std::uint32_t last) {
        if (first == last) return false;
        --steps_left_;
        const std::uint32_t middle = std::midpoint(first, last - 1);
        if (!ear.touches(bounds_[middle])) return false;
        if (const std::uint32_t i = tree_[middle]; !is_clipped_[i] && ear.holds(points_[i])) {
            if (const Ear other = ear_at(i); turn(other.a, other.b, other.c) <= 0) return true;
        }
        return holds_reflex_corner(ear, first, middle) || holds_reflex_corner(ear, middle + 1, last);
    }

    bool is_ear(std::uint32_t i) {
        --steps_left_;
        const Ear ear = ear_at(i);
        const double area = turn(ear.a, ear.b, ear.c);
        if (area == 0) return (ear.b - ear.a).dot(ear.c - ear.b) <= 0;  // A repeated point, or a spike.
        return area > 0 && !holds_reflex_corner(ear, 0, static_cast<std::uint32_t>(tree_.size()));
    }

    /// Tries each corner, and again the neighbours of each that is clipped. A neighbour waits for its new turn, so
    /// that small triangles go first.
    void clip_ears(std::vector<Triangle>& triangles) {
        std::deque<Triangle> waiting;
        const auto enqueue = [&](std::uint32_t i) { waiting.push_back({before_[i], i, after_[i]}); };
        for (std::uint32_t i = start_; waiting.size() < count_; i = after_[i]) enqueue(i);
        for (; !waiting.empty() && count_ > 3 && steps_left_ > 0; waiting.pop_front()) {
            const auto [before, i, after] = waiting.front();
            if (is_clipped_[i] || before != before_[i] || after != after_[i] || !is_ear(i)) continue;
            triangles.push_back(waiting.front());
            is_clipped_[i] = true;
            --count_;
            after_[before] = start_ = after;
            before_[after] = before;
            enqueue(before);
            enqueue(after);
        }
    }

    std::vector<Point> points_;
    std::uint32_t count_;      ///< The number of corners that are left.
    std::uint32_t start_ = 0;  ///< The index of one of those corners.
    std::vector<std::uint32_t> before_, after_;
    std::vector<bool> is_clipped_;
    std::vector<std::uint32_t> tree_;
    std::vector<Bounds> bounds_;
    std::int64_t steps_left_;
};

}  // namespace

bool split_polygon(std::span<const Vector3> positions, std::span<const std::uint32_t> corners,
                   std::vector<Triangle>& triangles) {
    const std::size_t count = corners.size();
    const auto at = [&](std::size_t i) -> const Vector3& { return positions[corners[i < count ? i : i - count]]; };

    Vector3 normal = Vector3::Zero();
    for (std::size_t i = 2; i < count; ++i) normal += (at(i - 1) - at(0)).cross(at(i) - at(0));

    bool is_convex = true;
    Vector3 edge = Vector3::Zero();
    for (std::size_t i = 0; count > 3 && i + 1 < 2 * count && is_convex; ++i) {
        const Vector3 next_edge = at(i + 1) - at(i);
        if (next_edge == Vector3::Zero()) continue;  // A repeated point must not hide the turn made there.
        const double bend = edge.cross(next_edge).dot(normal);
        is_convex = bend > 0 || (bend == 0 && edge.dot(next_edge) >= 0);
        edge = next_edge;
        if (i >= count) break;
    }
    if (is_convex || !normal.allFinite()) {
        for (std::uint32_t i = 2; i < count; ++i) triangles.push_back({0, i - 1, i});
        return true;
    }

    Eigen::Index dropped = 0;
    normal.cwiseAbs().maxCoeff(&dropped);
    const double side = normal[dropped] < 0 ? -1 : 1;
    std::vector<Point> outline;
    for (std::size_t i = 0; i < count; ++i)
        outline.emplace_back(at(i)[(dropped + 1) % 3], side * at(i)[(dropped + 2) % 3]);
    return EarClipper(std::move(outline)).split(triangles);
}

}  // namespace rt
