// The judge's rule for noisy pictures. Such a picture is a random estimate, so no one pixel of it can be called wrong.
//
// A noisy picture fits a model if each of its regions has the model's mean, as far as the noise lets us tell, and if it
// is not much noisier than the model's own picture.
#pragma once

#include "src/render/render.h"
#include "src/teach/judge/regions.h"

namespace rt {

/// Returns true if two right programs with different random numbers draw different pictures of `world`. That is so for
/// paths, soft shadows, rough mirrors, depth of field and motion blur. Jitter does not count: the exact rule allows it.
bool has_noise(const World& world);

struct NoisyComparison {
    /// A third of the samples would give this many times the noise.
    static constexpr double most_noise = 1.7;

    Bitmap ours;
    RegionComparison regions;
    double noise = 1;  ///< The standard deviation of the picture's noise, over the one that it should have.

    bool is_too_noisy() const { return noise > most_noise; }
    bool fits() const { return regions.fits() && !is_too_noisy(); }
};

/// A right program for a scene that has noise. It has the scene's estimator, but random numbers of its own.
class NoisyModel {
public:
    NoisyModel(World scene, const RenderOptions& render_options);

    /// `picture` must have the world's size.
    NoisyComparison compare(const Bitmap& picture);

    /// Lowers a path tracer's samples per pixel to `most`, and returns the number that it had for each that is left.
    /// Call it under a `TrialSettings`.
    double limit_samples(double most);

    World world;
    RenderOptions options;
    AccelCache cache;
    SceneAccel accel;
    double rays_per_sample = 1;
};

}  // namespace rt
