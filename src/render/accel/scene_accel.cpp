#include "src/render/accel/scene_accel.h"

#include <algorithm>
#include <cmath>

#include "framework/platform/large_pages.h"
#include "src/render/kernel/entry_points.h"

namespace rt {
namespace {

constexpr int triangles_per_leaf = 2;

/// The tree of a mesh this large takes as long to build as a picture to trace, and its triangles are never cut.
constexpr std::size_t least_for_pairs = std::size_t{1} << 19;

bool is_degenerate(const Mesh& mesh, const Triangle& corners) {
    const Vector3& a = mesh.positions[corners[0]];
    return (mesh.positions[corners[1]] - a).cross(mesh.positions[corners[2]] - a).isZero(0);
}

Box box_of_triangle(const Mesh& mesh, const Triangle& corners) {
    const Vector3 &a = mesh.positions[corners[0]], &b = mesh.positions[corners[1]], &c = mesh.positions[corners[2]];
    return {a.cwiseMin(b).cwiseMin(c), a.cwiseMax(b).cwiseMax(c)};
}

bool share_an_edge(const Triangle& first, const Triangle& second) {
    const auto is_shared = [&](std::uint32_t corner) {
        return int{corner == second[0] || corner == second[1] || corner == second[2]};
    };
    return is_shared(first[0]) + is_shared(first[1]) + is_shared(first[2]) >= 2;
}

/// One triangle, or two that follow each other and share an edge, as the halves of a quadrilateral do.
struct TrianglePair {
    std::uint32_t first, last;
};

std::vector<TrianglePair> pair_triangles(const Mesh& mesh) {
    std::vector<TrianglePair> pairs;
    reserve_large(pairs, mesh.triangles.size());
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        if (is_degenerate(mesh, mesh.triangles[index])) continue;
        if (!pairs.empty() && pairs.back().first + 1 == index &&
            share_an_edge(mesh.triangles[index - 1], mesh.triangles[index])) {
            pairs.back().last = index;
        } else {
            pairs.push_back({index, index});
        }
    }
    return pairs;
}

/// Makes each pair a leaf, which leaves half as many items to sort.
Bvh build_over_pairs(const Mesh& mesh, const std::vector<TrianglePair>& pairs, int threads) {
    const auto box_of = [&](std::size_t index) {
        const auto [first, last] = pairs[index];
        return box_of_triangle(mesh, mesh.triangles[first]).extend(box_of_triangle(mesh, mesh.triangles[last]));
    };
    Bvh bvh = build_bvh(
        pairs.size(), box_of, [](std::size_t) { return std::nullopt; }, 1, threads);
    std::vector<std::uint32_t> triangles;
    reserve_large(triangles, mesh.triangles.size());
    for (BvhNode& node : bvh.nodes) {
        for (int child = 0; child < BvhNode::width; ++child) {
            if (node.count[child] == 0) continue;
            const auto [first, last] = pairs[bvh.items[node.first[child]]];
            node.first[child] = static_cast<std::uint32_t>(triangles.size());
            node.count[child] = static_cast<std::uint8_t>(last - first + 1);
            for (std::uint32_t triangle = first; triangle <= last; ++triangle) triangles.push_back(triangle);
        }
    }
    bvh.items = std::move(triangles);
    return bvh;
}

Bvh build_over_triangles(const Mesh& mesh, bool has_glass, int threads) {
    if (mesh.triangles.size() >= least_for_pairs) {
        const std::vector<TrianglePair> pairs = pair_triangles(mesh);
        if (3 * pairs.size() < 2 * mesh.triangles.size()) return build_over_pairs(mesh, pairs, threads);
    }
    const auto box_of = [&](std::size_t index) {
        const Triangle& corners = mesh.triangles[index];
        return is_degenerate(mesh, corners) ? Box() : box_of_triangle(mesh, corners);
    };
    const auto spindle_of = [&](std::size_t index) -> std::optional<Spindle> {
        if (has_glass) return std::nullopt;
        const auto [a, b, c] = mesh.triangles[index];
        return spindle_of_triangle(mesh.positions[a], mesh.positions[b], mesh.positions[c]);
    };
    return build_bvh(mesh.triangles.size(), box_of, spindle_of, triangles_per_leaf, threads);
}

MeshBvh build_mesh_bvh(const Mesh& mesh, bool has_glass, int threads) {
    MeshBvh bvh{build_over_triangles(mesh, has_glass, threads), {}};
    reserve_large(bvh.triangles, bvh.items.size());
    for (const std::uint32_t item : bvh.items) bvh.triangles.push_back(mesh.triangles[item]);
    return bvh;
}

/// Per model. A shadow ray is dimmed each time that it meets glass, so glass is never cut into pieces.
std::vector<bool> find_glass_models(const World& world) {
    const auto is_glass = [](const Material& material) { return material.glass.has_value(); };
    const bool has_glass = std::any_of(world.materials.begin(), world.materials.end(), is_glass);
    std::vector<bool> found(world.models.size());
    for (const ShapeInstance& shape : world.shapes) {
        if (shape.kind == ShapeKind::mesh &&
            (shape.has_file_materials ? has_glass : is_glass(world.materials[shape.material])))
            found[shape.definition] = true;
    }
    return found;
}

bool needs_placements(const World& world) {
    const auto bends = [](const TextureMap& map) { return map.mode == MapMode::normal || map.mode == MapMode::bump; };
    const auto any_of = [](const auto& list, auto holds) { return std::any_of(list.begin(), list.end(), holds); };
    return any_of(world.materials, [&](const Material& material) { return any_of(material.maps, bends); }) ||
           any_of(world.textures, [](const Texture& texture) { return texture.filter == Filter::trilinear; }) ||
           any_of(world.models, [](const Model& model) { return model.normals != nullptr; });
}

struct Extent {
    Box box;  ///< When the shutter opens.
    double reach = 0;
    Matrix3 linear = Matrix3::Identity();
    Vector3 center = Vector3::Zero();
};

Extent measure_shape(const SceneAccel& accel, const ShapeInstance& shape) {
    const auto placement = invert(shape.object_from_world);
    if (!placement) return {};
    const Matrix3 linear = placement->linear();

    Vector3 object_center = Vector3::Zero();
    Vector3 half_size;
    if (shape.kind == ShapeKind::mesh) {
        const Box& bounds = accel.mesh_bvhs[shape.definition]->bounds;
        if (bounds.isEmpty()) return {};
        object_center = bounds.center();
        half_size = linear.cwiseAbs() * bounds.sizes() / 2;
    } else {
        kernel_for(Isa::baseline).bounds(accel.world, shape, linear.data(), half_size.data());
    }
    const Vector3 center = *placement * object_center;
    const Vector3 finite_size = half_size.allFinite() ? half_size : Vector3::Zero();
    return {
        Box(center - half_size, center + half_size),
        (placement->translation().cwiseAbs() + linear.cwiseAbs() * object_center.cwiseAbs() + finite_size).maxCoeff(),
        linear, center};
}

/// The squares of an ellipsoid's radii are the eigenvalues of `gram`, which Gershgorin's circles bound.
Ball ball_around(const Extent& extent) {
    if (extent.box.isEmpty()) return {};
    const Matrix3 gram = extent.linear.transpose() * extent.linear;
    const Vector3 sums = gram.cwiseAbs().rowwise().sum();
    const double outer = std::sqrt(sums.maxCoeff());
    const double inner = std::sqrt(std::max((2 * gram.diagonal() - sums).minCoeff(), 0.0));
    const bool fits_floats = outer > 1e-18 && outer < 1e18;
    if (fits_floats && inner > outer * (1 - 0x1p-45)) return {extent.center, outer, outer};
    return {extent.center, inner * (1 - Bvh::margin), outer * (1 + Bvh::margin)};
}

Box swept(const Box& box, const ShapeInstance& shape, double opens, double closes) {
    if (box.isEmpty()) return box;
    const Vector3 first = shape.motion.cast<double>() * opens, last = shape.motion.cast<double>() * closes;
    return {box.min() + first.cwiseMin(last), box.max() + first.cwiseMax(last)};
}

/// Any still and opaque shape with a formula is within the ellipsoid round its corners.
std::optional<Spindle> spindle_of_shape(const SceneAccel& accel, const ShapeInstance& shape) {
    const World& world = accel.world;
    if (shape.kind == ShapeKind::mesh || !shape.motion.isZero(0) || world.materials[shape.material].glass)
        return std::nullopt;
    // The rows of the inverse map are about equally long for a shape that is not thin.
    const Matrix3 inverse = shape.object_from_world.linear();
    if (std::pow(inverse.squaredNorm(), 3) < 200 * std::pow(inverse.determinant(), 2)) return std::nullopt;
    Vector3 corner;
    kernel_for(Isa::baseline).bounds(world, shape, Matrix3::Identity().eval().data(), corner.data());
    const Affine placement = *invert(shape.object_from_world);
    return spindle_of_ellipsoid(placement.translation(),
                                placement.linear() * (shape.kind == ShapeKind::sphere ? 1 : corner.norm()));
}

/// The shapes that travel several times their own width, if there are enough of them to crowd a tree.
std::vector<ShapeId> find_fast_shapes(const SceneAccel& accel) {
    constexpr std::size_t fewest = 64, most = 1 << 17;
    std::vector<ShapeId> fast;
    for (ShapeId id = 0; accel.has_motion && id < accel.world.shapes.size(); ++id) {
        const ShapeInstance& shape = accel.world.shapes[id];
        const Box box = measure_shape(accel, shape).box;
        if (!box.isEmpty() && shape.motion.norm() > 3 * box.sizes().maxCoeff()) fast.push_back(id);
    }
    if (fast.size() < fewest || fast.size() > most) fast.clear();
    return fast;
}

void add_moment_bvhs(SceneAccel& accel, const std::vector<ShapeId>& fast, int threads) {
    constexpr int moments = 8;
    for (int moment = 0; moment < moments && !fast.empty(); ++moment) {
        const float opens = float(moment) / moments, closes = float(moment + 1) / moments;
        const auto box_of = [&](std::size_t item) {
            const ShapeInstance& shape = accel.world.shapes[fast[item]];
            return swept(measure_shape(accel, shape).box, shape, opens, closes);
        };
        // The last is open-ended, since a time can be rounded up to 1.
        ShapeBvh bvh{build_bvh(
                         fast.size(), box_of, [](std::size_t) { return std::nullopt; }, 1, threads),
                     opens, moment + 1 < moments ? closes : 2};
        for (std::uint32_t& item : bvh.items) item = fast[item];
        accel.shape_bvhs.push_back(std::move(bvh));
    }
}

}  // namespace

Box bounds_of(const SceneAccel& accel, ShapeId id) {
    const ShapeInstance& shape = accel.world.shapes[id];
    return swept(measure_shape(accel, shape).box, shape, 0, 1);
}

SceneAccel::SceneAccel(const World& scene, int threads, AccelCache* cache)
    : world(scene),
      mesh_bvhs(scene.models.size()),
      mipmaps(scene.textures.size()),
      reach(scene.shapes.size()),
      balls(scene.shapes.size()) {
    AccelCache own_cache;
    if (!cache) cache = &own_cache;
    const std::vector<bool> has_glass = find_glass_models(world);
    for (const ShapeInstance& shape : world.shapes) {
        has_motion |= !shape.motion.isZero(0);
        const Model* model = model_of(world, shape);
        if (!model || mesh_bvhs[shape.definition]) continue;
        std::shared_ptr<const MeshBvh>& bvh = cache->bvhs[{model->mesh, has_glass[shape.definition]}];
        if (!bvh)
            bvh = std::make_shared<const MeshBvh>(build_mesh_bvh(*model->mesh, has_glass[shape.definition], threads));
        mesh_bvhs[shape.definition] = bvh;
    }
    for (std::size_t index = 0; index < world.textures.size(); ++index) {
        const Texture& texture = world.textures[index];
        if (!texture.raster || texture.filter != Filter::trilinear) continue;
        std::shared_ptr<const Mipmap>& mipmap = cache->mipmaps[{texture.raster, texture.is_srgb}];
        if (!mipmap) mipmap = std::make_shared<const Mipmap>(make_mipmap(*texture.raster, texture.is_srgb));
        mipmaps[index] = mipmap;
    }

    if (needs_placements(world)) world_from_object.resize(world.shapes.size());
    const std::vector<ShapeId> fast = find_fast_shapes(*this);
    const auto box_of = [&](std::size_t id) {
        const Extent extent = measure_shape(*this, world.shapes[id]);
        reach[id] = static_cast<float>(std::min(extent.reach, 1e30));
        if (world.shapes[id].kind == ShapeKind::sphere) balls[id] = ball_around(extent);
        if (!world_from_object.empty()) world_from_object[id] = extent.linear.cast<float>();
        if (std::binary_search(fast.begin(), fast.end(), id)) return Box();
        if (extent.box.isEmpty() || extent.box.sizes().allFinite()) return swept(extent.box, world.shapes[id], 0, 1);
        unbounded.push_back(static_cast<ShapeId>(id));
        return Box();
    };
    const auto spindle_of = [&](std::size_t id) { return spindle_of_shape(*this, world.shapes[id]); };
    shape_bvhs.push_back({build_bvh(world.shapes.size(), box_of, spindle_of, 1, threads)});
    add_moment_bvhs(*this, fast, threads);
    std::sort(unbounded.begin(), unbounded.end());
    unbounded.erase(std::unique(unbounded.begin(), unbounded.end()), unbounded.end());
}

}  // namespace rt
