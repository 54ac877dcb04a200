// Applying a material's textures: to its colours, to the normal, and to the shape itself.
#pragma once

#include <optional>

#include "src/render/materials/brdfs.h"
#include "src/render/shapes/instance.h"
#include "src/render/shapes/triangle_mesh.h"
#include "src/render/textures/image_texture.h"
#include "src/render/textures/solid_texture.h"

namespace rt::RT_ISA {

/// The bundle of rays that one sample stands for, where it meets a surface.
struct RayCone {
    FloatVec axis;  ///< Unit.
    Floats width;
};

/// Hits on one shape with one textured material.
class TexturedPatch {
public:
    /// The hits are at `t` along `rays`. Without a `cone`, images are looked up at a point.
    TexturedPatch(const RenderContext& context, ShapeId shape, const Hits& hits, LaneMask lanes, const Rays& rays,
                  const Doubles& t, const RayCone* cone = nullptr)
        : context_(context),
          id_(shape),
          shape_(context.world.shapes[shape]),
          hits_(hits),
          lanes_(lanes),
          cone_(cone),
          ray_origin_(rays.origin),
          world_point_(fma(rays.direction, t, rays.origin)),
          object_point_(to_object(context.accel, shape_, world_point_, rays.time)) {}

    /// Fills in `colors`, with C multiplied by `tint`. Returns true if its ambient colour is the surface's
    /// final one.
    RT_OUT_OF_LINE bool paint(const Material& material, const Colors& tint, SurfaceColors& colors) {
        const auto color_for = [&](MapMode mode) -> std::optional<Colors> {
            const Texture* texture = find_map(material, mode);
            return texture ? std::optional(color_of(*texture)) : std::nullopt;
        };
        if (const auto color = color_for(MapMode::all)) {
            colors = {*color, gray(0), gray(0), gray(0)};
            return true;
        }
        colors = colors_of(material, tint * color_for(MapMode::color).value_or(gray(1)));
        if (const auto color = color_for(MapMode::diffuse)) colors.diffuse = *color;
        if (const auto color = color_for(MapMode::blend)) colors.diffuse = (colors.diffuse + *color) * 0.5F;
        if (const auto color = color_for(MapMode::specular)) colors.specular = *color;
        if (const auto color = color_for(MapMode::highlight)) colors.specular = colors.specular * *color;
        return false;
    }

    Colors color_of(TextureId texture) { return color_of(context_.world.textures[texture]); }

    /// The lanes in which a cut-out leaves the surface.
    RT_OUT_OF_LINE LaneMask solid_lanes(TextureId cutout) {
        const Colors opacity = color_of(cutout);
        return lanes_ & (opacity.x + opacity.y + opacity.z >= 1.5F);
    }

    bool bends(const Material& material) const {
        return find_map(material, MapMode::normal) || find_map(material, MapMode::bump);
    }

    /// The unit shading normal in the world, after normal and bump maps.
    RT_OUT_OF_LINE FloatVec bend(const Material& material, const FloatVec& object_normal) {
        const Texture* normal_map = find_map(material, MapMode::normal);
        const Texture* bump_map = find_map(material, MapMode::bump);
        FloatVec normal = normalized(object_normal);
        // An image bends a mesh's normal before it is transformed, and another shape's after.
        bool is_in_world = false;
        const auto move_to_world = [&] {
            if (!is_in_world) normal = normal_to_world(shape_, normal);
            is_in_world = true;
        };
        const bool has_noise = bump_map && bump_map->kind != TextureKind::image;
        const bool has_object_noise = has_noise && bump_map->space == TextureSpace::object;
        if (normal_map || (bump_map && !has_noise)) {
            Parameterization frame = parameterization();
            if (shape_.kind != ShapeKind::mesh && !has_object_noise) {
                move_to_world();
                frame.dpdu = transform(context_.accel.world_from_object[id_], frame.dpdu);
                frame.dpdv = transform(context_.accel.world_from_object[id_], frame.dpdv);
            }
            if (normal_map) normal = mapped_normal(*normal_map, frame, normal);
            if (bump_map && !has_noise) normal = bumped_by_image(*bump_map, frame, normal);
        }
        if (has_noise) {
            if (!has_object_noise) move_to_world();
            normal = bumped_by_noise(*bump_map, normal);
        }
        move_to_world();
        return normal;
    }

private:
    const Texture* find_map(const Material& material, MapMode mode) const {
        for (const TextureMap& map : material.maps) {
            if (map.mode == mode) return &context_.world.textures[map.texture];
        }
        return nullptr;
    }

    const DoubleVec& point_for(const Texture& texture) const {
        return texture.space == TextureSpace::world ? world_point_ : object_point_;
    }

    /// A bound on the rounding in each coordinate of `point_for(texture)`: some hundreds of times that of the largest
    /// number that went into it.
    DoubleVec error_for(const Texture& texture) const {
        const Doubles error =
            (largest_magnitude(ray_origin_) + largest_magnitude(world_point_) + context_.accel.reach[id_]) * 0x1p-44;
        if (texture.space == TextureSpace::world) return {error, error, error};
        const double* columns = shape_.object_from_world.data();
        const auto in_row = [&](int i) {
            return error * (std::abs(columns[i]) + std::abs(columns[3 + i]) + std::abs(columns[6 + i]));
        };
        return {in_row(0), in_row(1), in_row(2)};
    }

    RT_OUT_OF_LINE const Parameterization& parameterization() {
        if (parameterization_) return *parameterization_;
        if (const Model* model = model_of(context_.world, shape_)) {
            parameterization_ = mesh_parameterization(*model, hits_, lanes_);
        } else {
            parameterization_ = visit_shape(context_.world, shape_,
                                            [&](const auto& shape) { return shape.parameterization(object_point_); });
        }
        return *parameterization_;
    }

    /// The cone's cross-section is a circle, which the surface draws out along the ray.
    Footprint footprint() {
        const Matrix3f& to_world = context_.accel.world_from_object[id_];
        const FloatVec dpdu = transform(to_world, parameterization().dpdu);
        const FloatVec dpdv = transform(to_world, parameterization().dpdv);
        const FloatVec normal = normalized(cross(normalized(dpdu), normalized(dpdv)));
        const FloatVec across = normalized_or(cross(normal, cone_->axis), normalized(dpdu));
        const FloatVec along = cross(normal, across) * (1 / max(abs(dot(normal, cone_->axis)), 1e-6F));
        const FloatVec towards_u = cross(dpdv, normal);
        const FloatVec towards_v = cross(normal, dpdu);
        const Floats scale = cone_->width / dot(towards_u, dpdu);
        const auto in_uv = [&](const FloatVec& axis) {
            return TextureCoordinates{dot(axis, towards_u) * scale, dot(axis, towards_v) * scale};
        };
        return {in_uv(across), in_uv(along)};
    }

    RT_OUT_OF_LINE Colors texel_of(const Texture& texture) {
        const Mipmap* mipmap =
            context_.accel.mipmaps[static_cast<std::size_t>(&texture - context_.world.textures.data())].get();
        if (!mipmap || !cone_) return look_up(texture, parameterization().uv);
        return look_up(texture, *mipmap, parameterization().uv, footprint(), lanes_);
    }

    RT_OUT_OF_LINE Colors color_of(const Texture& texture) {
        if (texture.kind == TextureKind::image) return texel_of(texture) * texture.gain;
        return SolidPattern(context_, texture).color_at(point_for(texture), error_for(texture), lanes_) * texture.gain;
    }

    FloatVec mapped_normal(const Texture& texture, const Parameterization& frame, const FloatVec& normal) {
        const FloatVec local = fma(texel_of(texture), 2, gray(-1));
        return normalized_or(normalized(frame.dpdu) * local.x + normalized(frame.dpdv) * local.y + normal * local.z,
                             normal);
    }

    /// Blinn, "Simulation of Wrinkled Surfaces" (1978).
    static FloatVec bumped_by_image(const Texture& texture, const Parameterization& frame, const FloatVec& normal) {
        const TextureCoordinates rise = height_steps(texture, frame.uv);
        const FloatVec bumped = cross(fma(normal, rise.v, frame.dpdv), fma(normal, rise.u, frame.dpdu));
        return facing(normalized_or(bumped, normal), normal);
    }

    FloatVec bumped_by_noise(const Texture& texture, const FloatVec& normal) const {
        const FloatVec gradient =
            SolidPattern(context_, texture).gradient_at(point_for(texture), lanes_) * texture.bump;
        const FloatVec along_surface = gradient - normal * dot(gradient, normal);
        return normalized_or(normal - along_surface, normal);
    }

    const RenderContext& context_;
    ShapeId id_;
    const ShapeInstance& shape_;
    const Hits& hits_;
    LaneMask lanes_;
    const RayCone* cone_;
    const DoubleVec& ray_origin_;
    DoubleVec world_point_, object_point_;
    std::optional<Parameterization> parameterization_;  ///< Made when first needed.
};

}  // namespace rt::RT_ISA
