// Fits the map from a program's picture to the right one, from where three shapes' outlines are.
#include <algorithm>
#include <cmath>
#include <map>

#include "src/teach/coach/measurements.h"
#include "src/teach/coach/probe_model.h"

namespace rt::coach {
namespace {

/// The centre and spread of some points of a picture, which run from -0.5 to 0.5.
struct Moments {
    double count = 0;
    Vector2 sum = Vector2::Zero(), squares = Vector2::Zero();

    void add(const Vector2& point) {
        ++count;
        sum += point;
        squares += point.cwiseAbs2();
    }
    Vector2 center() const { return sum / count; }
    Vector2 spread() const { return (squares / count - center().cwiseAbs2()).cwiseSqrt(); }
};

struct ThreeShapes {
    Moments all;
    std::array<Moments, 3> each;
};

ThreeShapes find_right_shapes(ProbeModel& model, int side) {
    ThreeShapes shapes;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Vector2 point(x + 0.5, y + 0.5), centered = point / side - Vector2(0.5, 0.5);
            const std::optional<ShapeId> shape = model.shape_at(point);
            if (!shape || *shape >= shapes.each.size()) continue;
            shapes.all.add(centered);
            shapes.each[*shape].add(centered);
        }
    }
    return shapes;
}

struct ShapePixel {
    Vector2 point;
    Vector3 levels;
};

std::vector<ShapePixel> find_shape_pixels(const Bitmap& picture, const Background& background) {
    std::vector<ShapePixel> pixels;
    for (int y = unjudged_border; y < picture.height - unjudged_border; ++y) {
        for (int x = unjudged_border; x < picture.width - unjudged_border; ++x) {
            const std::uint8_t* const levels = picture.at(x, y);
            if (background.holds(levels)) continue;
            pixels.push_back({{(x + 0.5) / picture.width - 0.5, (y + 0.5) / picture.height - 0.5},
                              Vector3(levels[0], levels[1], levels[2])});
        }
    }
    return pixels;
}

std::optional<std::array<int, 3>> channels_of(const std::array<Vector3, 3>& colors) {
    std::array<int, 3> channels{};
    for (std::size_t i = 0; i < 3; ++i) {
        if (colors[i].maxCoeff(&channels[i]) < 0.7 * colors[i].sum()) return std::nullopt;
    }
    const bool are_distinct = channels[0] != channels[1] && channels[1] != channels[2] && channels[0] != channels[2];
    return are_distinct ? std::optional(channels) : std::nullopt;
}

/// The moments of all the pixels give a rough map, which tells to which shape each belongs. A line through the shapes'
/// centres then gives the map. Antialiasing makes each shape larger, but does not move its centre.
std::optional<WindowFit> fit_with_flips(const std::vector<ShapePixel>& pixels, const ThreeShapes& right,
                                        const Vector2& flips, const Vector2& size) {
    ThreeShapes theirs;
    for (const ShapePixel& pixel : pixels) theirs.all.add(pixel.point);
    const Vector2 rough = flips.cwiseProduct(right.all.spread().cwiseQuotient(theirs.all.spread()));
    std::array<Vector3, 3> colors{Vector3::Zero(), Vector3::Zero(), Vector3::Zero()};
    for (const ShapePixel& pixel : pixels) {
        const Vector2 point = right.all.center() + rough.cwiseProduct(pixel.point - theirs.all.center());
        const auto distance = [&](const Moments& shape) {
            return shape.count > 0 ? (shape.center() - point).norm() / std::sqrt(shape.count) : infinity;
        };
        const auto nearest = static_cast<std::size_t>(
            std::min_element(right.each.begin(), right.each.end(),
                             [&](const Moments& a, const Moments& b) { return distance(a) < distance(b); }) -
            right.each.begin());
        theirs.each[nearest].add(pixel.point);
        colors[nearest] += pixel.levels;
    }

    Moments from, to;
    Vector2 products = Vector2::Zero();
    for (std::size_t i = 0; i < 3; ++i) {
        if (right.each[i].count == 0) continue;
        from.add(theirs.each[i].center());
        to.add(right.each[i].center());
        products += theirs.each[i].center().cwiseProduct(right.each[i].center());
    }
    WindowMap map;
    map.scale =
        (products / from.count - from.center().cwiseProduct(to.center())).cwiseQuotient(from.spread().cwiseAbs2());
    map.shift = (to.center().cwiseQuotient(map.scale) - from.center()).cwiseProduct(size);
    if (!map.scale.allFinite() || !map.shift.allFinite()) return std::nullopt;
    return WindowFit{map, channels_of(colors)};
}

}  // namespace

Background find_background(const Bitmap& picture) {
    Background background{{255, 255, 255}, {}};
    int black = 0, all = 0;
    const auto add = [&](int x, int y) {
        const std::uint8_t* const levels = picture.at(x, y);
        ++all;
        black += Background().holds(levels);
        for (std::size_t c = 0; c < 3; ++c) {
            background.low[c] = std::min<int>(background.low[c], levels[c]);
            background.high[c] = std::max<int>(background.high[c], levels[c]);
        }
    };
    const int right = picture.width - 1 - unjudged_border, bottom = picture.height - 1 - unjudged_border;
    for (int x = unjudged_border; x <= right; ++x) {
        add(x, unjudged_border);
        add(x, bottom);
    }
    for (int y = unjudged_border; y <= bottom; ++y) {
        add(unjudged_border, y);
        add(right, y);
    }
    return 5 * black > all ? Background() : background;
}

Background find_background(Experiment& experiment, const ProgramModel& program) {
    constexpr int side = 16;
    const Background& usual = experiment.scene().background();
    std::optional<ModelledScene> modelled = experiment.scene().as_seen_by(program);
    if (!modelled) return usual;
    ProbeModel model(std::move(*modelled), program, Aspect::outline, side, side);
    const Bitmap few = resized(experiment.picture(), side, side);
    std::map<std::array<int, 3>, int> counts;
    int empty = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (model.shape_at({x + 0.5, y + 0.5})) continue;
            ++counts[{few.at(x, y)[0], few.at(x, y)[1], few.at(x, y)[2]}];
            ++empty;
        }
    }
    for (const auto& [levels, count] : counts) {
        if (count >= side && 3 * count > 2 * empty) return {levels, levels};
    }
    return usual;
}

Bitmap untransposed(const Bitmap& picture, const Transposition& how) {
    Bitmap meant(how.swaps_size ? picture.height : picture.width, how.swaps_size ? picture.width : picture.height);
    for (int x = 0; x < meant.width; ++x) {
        for (int y = 0; y < meant.height; ++y) {
            const int index = x * meant.height + y, row = index / picture.width;
            std::copy_n(picture.at(index % picture.width, how.writes_bottom_up ? picture.height - 1 - row : row), 3,
                        meant.at(x, y));
        }
    }
    return meant;
}

std::optional<WindowFit> fit_window(Experiment& experiment, const ProgramModel& program) {
    constexpr int side = 160;
    std::optional<ModelledScene> modelled = experiment.scene().as_seen_by(program);
    if (!modelled) return std::nullopt;
    ProbeModel model(std::move(*modelled), program, Aspect::outline, side, side);
    const ThreeShapes right = find_right_shapes(model, side);
    const Bitmap& picture = experiment.picture();
    const std::vector<ShapePixel> pixels = find_shape_pixels(picture, experiment.scene().background());
    if (pixels.empty() || right.all.count == 0) return std::nullopt;

    for (const Vector2& flips : {Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)}) {
        std::optional<WindowFit> fit = fit_with_flips(pixels, right, flips, Vector2(picture.width, picture.height));
        if (!fit) continue;
        ProgramModel mapped = program;
        mapped.window = fit->map;
        if (experiment.agrees(mapped)) return fit;
    }
    return std::nullopt;
}

}  // namespace rt::coach
