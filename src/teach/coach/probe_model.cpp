#include "src/teach/coach/probe_model.h"

#include <algorithm>
#include <cmath>

namespace rt::coach {
namespace {

/// A program may start its rays this far from a surface, and still be right.
constexpr double allowed_offset = 0.02;

World world_of(const ModelledScene& modelled, const Variant& variant) {
    World world = modelled.scene.world;
    edit_world(variant, world);
    return world;
}

}  // namespace

Bitmap aspect_of(Bitmap picture, Aspect aspect, const Background& background) {
    if (aspect == Aspect::colors || aspect == Aspect::means) return picture;
    for (std::size_t i = 0; i < picture.channels.size(); i += 3) {
        std::uint8_t* const levels = &picture.channels[i];
        const bool is_shape = !background.holds(levels);
        const std::ptrdiff_t brightest = std::max_element(levels, levels + 3) - levels;
        for (int c = 0; c < 3; ++c) {
            const bool is_on = aspect == Aspect::shadows ? levels[c] > 0 : aspect == Aspect::outline || c == brightest;
            levels[c] = is_on && is_shape ? 255 : 0;
        }
    }
    return picture;
}

ProbeModel::Prepared::Prepared(const ModelledScene& modelled, const Variant& variant)
    : world(world_of(modelled, variant)), steps(modelled.steps), scene(*modelled.scene.graph, world) {
    replace_steps(variant, steps);
}

ProbeModel::ProbeModel(ModelledScene scene, const ProgramModel& program, Aspect aspect, int width, int height)
    : modelled_(std::move(scene)),
      channels_(program.channels),
      aspect_(aspect),
      size_(width, height),
      variants_(is_geometry(aspect) ? std::vector<Variant>(1) : variants_of(modelled_.range, allowed_offset, true)),
      prepared_(variants_.size()) {
    // A wrong V may depend on where the ray starts. Any picture would then lie between those of two starts.
    for (Variant& variant : variants_) variant.sees_before_window &= !modelled_.steps.to_viewer.is_replaced();
}

/// A dim channel may count as lit or not, so each variant of the `shadows` aspect comes with two thresholds.
StudentModel::Traits ProbeModel::traits() const {
    return {.variants = variants_.size() * (aspect_ == Aspect::shadows ? 2 : 1),
            .variants_differ_widely = true,
            .wraps_levels = wraps_levels()};
}

std::ptrdiff_t ProbeModel::shining_lights() const {
    const std::vector<Light>& lights = modelled_.scene.world.lights;
    return std::count_if(lights.begin(), lights.end(),
                         [](const Light& light) { return light.point() || light.axis(); });
}

ProbeModel::Prepared& ProbeModel::prepared(std::size_t variant) {
    std::unique_ptr<Prepared>& own = prepared_[variant % variants_.size()];
    if (!own) own = std::make_unique<Prepared>(modelled_, variants_[variant % variants_.size()]);
    return *own;
}

reference::Ray ProbeModel::ray_through(const Prepared& variant, const Vector2& point) const {
    return variant.steps.camera_ray(variant.world.camera, point.x() / size_.x(), point.y() / size_.y());
}

std::optional<ShapeId> ProbeModel::shape_at(const Vector2& point) {
    const Prepared& own = prepared(0);
    const auto hit = own.steps.nearest_hit({own.scene, own.world, own.steps}, ray_through(own, point));
    return hit ? std::optional(hit->shape->id) : std::nullopt;
}

std::optional<reference::Surface> ProbeModel::surface_at(const Vector2& point) {
    const Prepared& own = prepared(0);
    const reference::Tracer tracer{own.scene, own.world, own.steps};
    const reference::Ray ray = ray_through(own, point);
    const auto hit = own.steps.nearest_hit(tracer, ray);
    return hit ? std::optional(reference::surface_at(tracer, ray, *hit)) : std::nullopt;
}

bool ProbeModel::has_grazing_light(const Vector2& point) {
    constexpr double most_cosine = 0.45;
    const std::optional<reference::Surface> at = surface_at(point);
    const std::vector<Light>& lights = modelled_.scene.world.lights;
    return at && std::any_of(lights.begin(), lights.end(), [&](const Light& light) {
               return (light.point() || light.axis()) &&
                      std::abs(at->outward.dot(reference::to_light(light, at->point))) < most_cosine;
           });
}

bool ProbeModel::faces_a_shape(const Vector2& point) {
    const Prepared& own = prepared(0);
    const reference::Tracer tracer{own.scene, own.world, own.steps};
    const std::optional<reference::Surface> at = surface_at(point);
    return at && reference::nearest_hit(tracer, reference::mirror_ray(tracer, *at));
}

Color ProbeModel::levels_at(const Vector2& point, std::size_t variant) {
    const Prepared& own = prepared(variant);
    Color color = Color::Zero();
    if (is_geometry(aspect_)) {
        const std::optional<ShapeId> shape = shape_at(point);
        if (!shape) return color;
        if (aspect_ == Aspect::outline) return Color::Constant(255);
        Eigen::Index brightest = 0;
        const Material& material = own.world.materials[own.world.shapes[*shape].material];
        (material.ambient.untextured() + material.diffuse.untextured()).maxCoeff(&brightest);
        color[brightest] = 255;
    } else {
        constexpr double brightest = 1e6;  // A vector that is not unit can raise a highlight past the largest float.
        reference::Tracer tracer{own.scene, own.world, own.steps};
        color = reference::trace_whitted(tracer, ray_through(own, point)).min(brightest).cast<float>();
        const double gamma = own.world.settings.film.gamma;
        if (gamma != 1) color = color.unaryExpr([gamma](float value) { return apply_gamma(value, gamma); });
        color *= 255 * modelled_.picture.gain;
        const float threshold = variant < variants_.size() ? 0.1F : 20;
        if (aspect_ == Aspect::shadows) color = 255 * (color > threshold).cast<float>();
    }
    Color written;
    for (int c = 0; c < 3; ++c) written[channels_[static_cast<std::size_t>(c)]] = color[c];
    return written;
}

Image ProbeModel::draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) {
    Image points(lattice.points_along(area.width), lattice.points_along(area.height));
    for (int row = 0; row < points.height; ++row) {
        for (int column = 0; column < points.width; ++column) {
            const Vector2 offset =
                Vector2(column + 0.5 - lattice.margin, row + 0.5 - lattice.margin) / lattice.per_pixel;
            std::copy_n(levels_at(Vector2(area.x, area.y) + offset, variant).data(), 3, points.at(column, row));
        }
    }
    return points;
}

}  // namespace rt::coach
