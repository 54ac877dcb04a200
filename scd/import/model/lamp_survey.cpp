#include "scd/import/model/lamp_survey.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "scd/assets/asset_files.h"
#include "scd/import/flat_scene.h"

namespace rt {
namespace {

/// A point that stands for a part of the surface.
struct SurveyPoint {
    Vector3 position, normal;
    std::size_t triangle;
    double weight;
};

/// `count` points of the mesh, spread in proportion to area times `density(triangle)`. None if that is 0 everywhere.
template <class Density>
std::vector<SurveyPoint> spread_points(const Mesh& mesh, const Affine& world_from_mesh, int count, Density density) {
    const auto corner = [&](std::size_t triangle, std::size_t i) -> Vector3 {
        return world_from_mesh * mesh.positions[mesh.triangles[triangle][i]];
    };
    const auto area_vector = [&](std::size_t t) -> Vector3 {
        return (corner(t, 1) - corner(t, 0)).cross(corner(t, 2) - corner(t, 0)) / 2;
    };
    const auto weight_of = [&](std::size_t t) { return density(t) > 0 ? density(t) * area_vector(t).norm() : 0; };
    double total = 0;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) total += weight_of(t);

    std::vector<SurveyPoint> points;
    double passed = 0;
    for (std::size_t t = 0; t < mesh.triangles.size() && total > 0; ++t) {
        for (passed += weight_of(t); double(points.size()) + 0.5 < count * (passed / total);) {
            // Roberts's R2 sequence fills a square evenly, and its far half is folded onto the triangle.
            double u = std::fmod(0.5 + 0.7548777 * double(points.size()), 1),
                   v = std::fmod(0.5 + 0.5698403 * double(points.size()), 1);
            if (u + v > 1) std::tie(u, v) = std::pair(1 - u, 1 - v);
            points.push_back({(1 - u - v) * corner(t, 0) + u * corner(t, 1) + v * corner(t, 2),
                              area_vector(t).normalized(), t, total / count});
        }
    }
    return points;
}

/// The mean radiance of each of the graph's materials. Many may share one image, whose mean is taken only once.
std::vector<Vector3> mean_emissions(const Graph& graph) {
    std::map<const Raster*, Vector3> means;
    std::vector<Vector3> radiances;
    for (const MaterialNode& material : graph.materials) {
        Vector3& radiance = radiances.emplace_back(vector_of(material.emission));
        for (const auto [texture, mode] : material.maps) {
            if (mode != MapMode::emission) continue;
            const Raster& image = *graph.textures[texture].raster;
            if (!means.contains(&image)) means[&image] = mean_texel(image).cwiseMax(0);
            radiance = radiance.cwiseProduct(means[&image]);
        }
    }
    return radiances;
}

double percentile_90(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() * 9 / 10];
}

}  // namespace

std::optional<LampSurvey> survey_lamps(const MeshNode& model, const Affine& world_from_mesh, const Graph& graph) {
    const Mesh& mesh = *model.mesh;
    if (mesh.material_slots.empty()) return std::nullopt;
    const std::vector<Vector3> radiances = mean_emissions(graph);
    const auto radiance_of = [&](std::size_t triangle) {
        return radiances[*model.first_slot_material + mesh.material_slots[triangle]];
    };
    const auto lamps =
        spread_points(mesh, world_from_mesh, 256, [&](std::size_t t) { return radiance_of(t).maxCoeff(); });
    if (lamps.empty()) return std::nullopt;
    const auto lit =
        spread_points(mesh, world_from_mesh, 512, [&](std::size_t t) { return radiance_of(t).isZero(0) ? 1.0 : 0.0; });
    if (lit.empty()) return std::nullopt;

    std::vector<double> levels;
    for (const SurveyPoint& point : lit) {
        double& level = levels.emplace_back();
        for (const SurveyPoint& lamp : lamps) {
            const Vector3 path = point.position - lamp.position;
            if (lamp.normal.dot(path) < 1e-9) continue;
            // Radiance times area times both cosines, over the squared distance, is the irradiance.
            level += lamp.weight * lamp.normal.dot(path) * std::abs(point.normal.dot(path)) /
                     (pi * std::pow(path.squaredNorm(), 2));
        }
    }
    LampSurvey survey{percentile_90(levels), Vector3::Zero()};
    for (const SurveyPoint& lamp : lamps) {
        survey.color += radiance_of(lamp.triangle) / radiance_of(lamp.triangle).maxCoeff();
        survey.center += lamp.position / double(lamps.size());
    }
    survey.color /= survey.color.maxCoeff();
    return survey;
}

}  // namespace rt
