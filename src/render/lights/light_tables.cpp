#include "src/render/lights/light_tables.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "src/render/lights/distribution.h"

namespace rt {
namespace {

EmittingTriangles find_emitting_triangles(const World& world, const ShapeInstance& shape, const Mesh& mesh) {
    EmittingTriangles emitting;
    std::vector<double> weights;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const std::optional<Emission>& emission = world.materials[material_of(shape, mesh, triangle)].emission;
        if (!emission) continue;
        const auto corner = [&](std::size_t i) { return mesh.positions[mesh.triangles[triangle][i]]; };
        emitting.triangles.push_back(triangle);
        weights.push_back((corner(1) - corner(0)).cross(corner(2) - corner(0)).norm() / 2 *
                          brightness(emission->radiance));
    }
    emitting.total = append_cumulative(weights, emitting.sums);
    return emitting;
}

/// A cell takes in the texels around it too, since a lookup blends those in.
template <class Channel>
EnvironmentCells weigh_cells(const Pixels<Channel>& image) {
    constexpr int most_rows = 256;
    EnvironmentCells cells{std::min(image.width, 2 * most_rows), std::min(image.height, most_rows)};
    const auto first_texel = [](int cell, int count, int size) {
        return static_cast<int>(std::int64_t{cell} * size / count);
    };
    std::vector<double> row_weights, weights(static_cast<std::size_t>(cells.columns));
    for (int row = 0; row < cells.rows; ++row) {
        const int top = first_texel(row, cells.rows, image.height),
                  bottom = first_texel(row + 1, cells.rows, image.height);
        for (int column = 0; column < cells.columns; ++column) {
            const int left = first_texel(column, cells.columns, image.width),
                      right = first_texel(column + 1, cells.columns, image.width);
            double sum = 0;
            for (int y = top - 1; y <= bottom; ++y) {
                for (int x = left - 1; x <= right; ++x) {
                    const Channel* rgb = image.at((x + image.width) % image.width, std::clamp(y, 0, image.height - 1));
                    sum += std::abs(double(rgb[0])) + std::abs(double(rgb[1])) + std::abs(double(rgb[2]));
                }
            }
            weights[static_cast<std::size_t>(column)] = sum / (3.0 * (bottom - top + 2) * (right - left + 2));
        }
        const double share_of_sphere = (std::cos(pi * row / cells.rows) - std::cos(pi * (row + 1) / cells.rows)) / 2;
        row_weights.push_back(append_cumulative(weights, cells.column_sums) * share_of_sphere / cells.columns);
    }
    cells.mean = append_cumulative(row_weights, cells.row_sums) / (std::is_integral_v<Channel> ? 255 : 1);
    return cells;
}

}  // namespace

std::vector<LightTable> make_light_tables(const World& world) {
    std::vector<LightTable> tables(world.lights.size());
    std::map<std::tuple<const Mesh*, MaterialId, bool>, std::shared_ptr<const EmittingTriangles>> meshes;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        LightTable& table = tables[index];
        const Emitter& emitter = world.lights[index].emitter;
        if (const auto* light = std::get_if<ShapeLight>(&emitter)) {
            const ShapeInstance& shape = world.shapes[light->shape];
            table.world_from_object = invert(shape.object_from_world).value_or(Affine::Identity());
            table.volume_scale = std::abs(table.world_from_object.linear().determinant());
            if (const Model* model = model_of(world, shape)) {
                auto& shared = meshes[{model->mesh.get(), shape.material, shape.has_file_materials}];
                if (!shared)
                    shared =
                        std::make_shared<const EmittingTriangles>(find_emitting_triangles(world, shape, *model->mesh));
                table.triangles = shared;
            }
        }
        const auto* environment = std::get_if<EnvironmentLight>(&emitter);
        const bool is_by_brightness =
            world.settings.integrator.kind == IntegratorKind::path || !world.settings.compatibility.simple_lamps;
        if (environment && environment->image && is_by_brightness) {
            const Texture& texture = world.textures[*environment->image];
            if (texture.tiles_u != 1 || texture.tiles_v != 1)
                continue;  // Its texels are not where the cells have them.
            table.cells = std::make_shared<const EnvironmentCells>(
                std::visit([](const auto& image) { return weigh_cells(image); }, *texture.raster));
        }
    }
    return tables;
}

}  // namespace rt
