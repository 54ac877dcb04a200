// The wrong code and the conditions that several mistakes share, or that `diagnose` needs too.
#pragma once

#include <algorithm>

#include "src/teach/mistakes/mistake.h"

namespace rt::mistakes {

// The wrong code reads like the right code. `Crossing` is named apart, since the teaching tools have another.
using namespace reference;
using reference::Crossing;

inline bool has_faces(const SceneTraits& scene) { return scene.has_faces; }
inline bool has_bounces(const SceneTraits& scene) { return scene.settings.depth > 0; }
inline bool is_speckled_with_bounces(const SceneTraits& scene) { return scene.is_speckled && has_bounces(scene); }
inline bool is_path_traced(const SceneTraits& scene) { return scene.settings.integrator.kind == IntegratorKind::path; }

/// Returns a distance along a ray from `point` within which any hit is on the surface that the ray leaves.
inline double own_surface_reach(const Vector3& point) { return 1e-6 * (1 + point.cwiseAbs().maxCoeff()); }

/// Removes every point, spot and directional light.
inline void remove_direct_light(World& world) {
    std::erase_if(world.lights, [](const Light& light) { return light.point() || light.axis(); });
}

inline bool is_test_scene(const SceneTraits& scene) { return scene.has_matrix_stack; }
inline bool is_scd_scene(const SceneTraits& scene) { return !scene.has_matrix_stack; }

/// Returns `forms`, marked so that only `coach` looks for them. Its probes show one thing at a time.
inline std::vector<MistakeForm> only_in_probes(std::vector<MistakeForm> forms) {
    for (MistakeForm& form : forms) form.sought_in = SoughtIn::neither;
    return forms;
}

/// Returns the `make` of a program that changes a surface's vectors by `edit(tracer, light, at)` before it is lit.
template <class Edit>
auto before_lighting(Edit edit) {
    return [edit](Steps& steps) {
        steps.lit_by = [edit, lit = steps.lit_by](const Tracer& tracer, const Light& light, Surface at) -> Rgb {
            edit(tracer, light, at);
            return lit(tracer, light, at);
        };
    };
}

/// Returns the `make` of a program that changes each shadow ray by `edit(light, ray)`.
template <class Edit>
auto in_shadow_rays(Edit edit) {
    return [edit](Steps& steps) {
        steps.shadow_ray = [edit, aim = steps.shadow_ray](const Tracer& tracer, const Light& light, const Surface& at) {
            Ray ray = aim(tracer, light, at);
            edit(light, ray);
            return ray;
        };
    };
}

inline void remove_diffuse(World& world) {
    for (Material& material : world.materials) material.diffuse = {};
}

/// Mirror rays start exactly at the hit, so that rounding decides whether they meet the same surface again.
inline void start_mirror_rays_on_surface(Steps& steps) {
    steps.mirror_ray = [](const Tracer& tracer, const Surface& at) {
        Ray ray = mirror_ray(tracer, at);
        ray.origin = at.point;
        return ray;
    };
}

/// Makes each mirror ray from `first_depth` on hit the very point that it leaves.
inline void make_mirror_rays_stick(Steps& steps, int first_depth) {
    steps.mirror_ray = [first_depth](const Tracer& tracer, const Surface& at) {
        Ray ray = mirror_ray(tracer, at);
        if (at.ray.depth < first_depth) return ray;
        ray.origin = at.point;
        ray.t_min = -own_surface_reach(at.point);
        return ray;
    };
}

/// The fast renderer trusts a sphere's normal to say which lights the sphere hides from itself. A sphere with wrong
/// normals therefore needs this core just under its surface, to block the shadow rays that go through it.
inline ShapeInstance core_of(ShapeInstance sphere) {
    sphere.object_from_world.prescale(1 + 1e-6);
    return sphere;
}

// Each of these returns the `make` of a path tracer's mistake. `edit` changes one factor before the estimate uses it.

template <class Edit>
auto in_lamp_samples(Edit edit) {
    return [edit](Steps& steps) {
        steps.lamp_estimate = [edit, estimate = steps.lamp_estimate](LampSample sample) -> Rgb {
            edit(sample);
            return estimate(sample);
        };
    };
}

template <class Edit>
auto in_bounces(Edit edit) {
    return [edit](Steps& steps) {
        steps.scattering_weight = [edit, weight = steps.scattering_weight](Scattering scattering) -> Rgb {
            edit(scattering);
            return weight(scattering);
        };
    };
}

template <class Edit>
auto in_lamp_samples_and_bounces(Edit edit) {
    return [edit](Steps& steps) {
        in_lamp_samples(edit)(steps);
        in_bounces(edit)(steps);
    };
}

/// Leaves only the matte part of each BRDF in a path's estimates.
inline void drop_specular_lobes(Steps& steps) {
    in_lamp_samples_and_bounces([](auto& term) { term.brdf.specular = Rgb::Zero(); })(steps);
}

}  // namespace rt::mistakes
