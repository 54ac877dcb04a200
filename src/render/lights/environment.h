// Light from far away in every direction.
#pragma once

#include "src/render/lights/choice.h"
#include "src/render/lights/light.h"
#include "src/render/shapes/sphere.h"
#include "src/render/textures/image_texture.h"

namespace rt::RT_ISA {

/// The image is seen from inside a sphere, and has -z in its middle.
RT_INLINE TextureCoordinates environment_coordinates(const EnvironmentLight& environment, const FloatVec& direction) {
    const FloatVec local = transform(environment.light_from_world, direction);
    return sphere_coordinates({-local.z, local.y, -local.x});
}

/// What a ray along the unit `direction` sees of the environment `light`.
RT_OUT_OF_LINE Colors radiance(const EnvironmentLight& environment, const Light& light, const World& world,
                               const FloatVec& direction) {
    Colors color = broadcast(light.color);
    if (const auto& ends = environment.gradient) {
        const Floats height = fma(transform(environment.light_from_world, direction).y, 0.5F, 0.5F);
        const Colors below = broadcast((*ends)[0]), above = broadcast((*ends)[1]);
        color = color * fma(above - below, height, below);
    }
    if (!environment.image) return color;
    const Texture& image = world.textures[*environment.image];
    const TextureCoordinates uv = environment_coordinates(environment, direction);
    // The image wraps round the horizon, but the top row does not meet the bottom one.
    return color * look_up(image, {uv.u, clamp_to_edges(image, uv).v});
}

/// A cell is sampled evenly in u and v, which are densest at the poles.
RT_INLINE Floats cell_density(const EnvironmentCells& cells, const Floats& probability, const Floats& sine_from_pole) {
    return probability * (static_cast<float>(cells.columns * cells.rows) * inverse_pi * inverse_pi / 2) /
           max(sine_from_pole, 1e-6F);
}

RT_OUT_OF_LINE Floats pdf(const EnvironmentLight& environment, const EnvironmentCells& cells,
                          const FloatVec& direction) {
    const TextureCoordinates uv = environment_coordinates(environment, direction);
    const Ints row = min(to_ints(fraction(uv.v) * static_cast<float>(cells.rows)), cells.rows - 1);
    const Ints column = min(to_ints(fraction(uv.u) * static_cast<float>(cells.columns)), cells.columns - 1);
    const Floats probability = probability_of(cells.row_sums.data(), row) *
                               probability_of(cells.column_sums.data(), row * (cells.columns + 1) + column);
    return cell_density(cells, probability, on_circle(uv.v * 0.5F).v);
}

/// By its brightness if it has cells, and else a uniform direction of the hemisphere, whose solid angle is 2 pi.
RT_OUT_OF_LINE LightSample sample(const EnvironmentLight& environment, const LightQuery& query, Rays& shadow) {
    const auto along = [&](const FloatVec& to_light, const Floats& solid_angle) {
        return from_direction(to_doubles(to_light), solid_angle,
                              radiance(environment, query.light, query.context.world, to_light), shadow);
    };
    const EnvironmentCells* cells = query.context.table_of(query.light).cells.get();
    if (!cells) return along(hemisphere_direction(query.surface.normal, query.random), 2 * half_turn);

    const Choice row = choose(cells->row_sums.data(), 0, cells->rows, query.random.v);
    const Choice column =
        choose(cells->column_sums.data(), row.index * (cells->columns + 1), cells->columns, query.random.u);
    const UnitSquare from_pole =
        on_circle((to_floats(row.index) + row.remainder) * (0.5F / static_cast<float>(cells->rows)));
    const UnitSquare round =
        on_circle((to_floats(column.index) + column.remainder) * (1.0F / static_cast<float>(cells->columns)));
    const FloatVec local{-round.v * from_pole.v, from_pole.u, round.u * from_pole.v};
    const auto back = [&](int axis) {
        const float* m = environment.light_from_world.data() + 3 * axis;
        return dot(local, FloatVec{m[0], m[1], m[2]});
    };
    return along({back(0), back(1), back(2)},
                 1 / cell_density(*cells, row.probability * column.probability, from_pole.v));
}

}  // namespace rt::RT_ISA
