// Runs a reader's program on the textbook renderer. The path loop is the textbook's, and the book's functions replace
// its steps for the camera, hits, bounces and the sky.
#pragma once

#include <cstdint>

#include "src/reference/steps.h"
#include "src/teach/weekend/program.h"

namespace rt::weekend {

/// What a path met. Its colour follows from this for any palette, so colours can be fitted without tracing again.
struct PathRecord {
    std::array<std::uint8_t, sphere_parts> bounces{};  ///< How often the colour of each part multiplies it.
    double zenith_share = 0, horizon_share = 0;        ///< How much of each of the sky's colours it ends in.
    Rgb own_light = Rgb::Zero();                       ///< The light that it ends in, if that is not the sky's.
    std::optional<Part> first_hit;
    int rays = 0;

    Rgb light(const Palette& colors) const;
};

class BookTracer {
public:
    /// `program` must outlive the tracer.
    BookTracer(const Program& program, const Film& film);
    BookTracer(const BookTracer&) = delete;
    BookTracer& operator=(const BookTracer&) = delete;

    /// Traces path number `sample` through some pixel of `area`. The paths of one `seed` are spread evenly, however
    /// many are taken. Two programs get the same random numbers, so their pictures differ by far less than their noise.
    const PathRecord& trace(const Rectangle& area, std::uint32_t seed, std::uint32_t sample);

private:
    /// A sphere, or the bubble inside one.
    struct Ball {
        const Sphere* sphere = nullptr;
        double radius = 0, index = 1;
    };

    double uniform(std::size_t use);
    reference::Ray camera_ray(double across, double down);
    std::optional<reference::Hit> nearest_hit(const reference::Ray& ray);
    HitRecord hit_record(const reference::Surface& at) const;
    reference::Bounce bounce(const reference::Surface& at);

    const Program& program_;
    Film film_;
    std::vector<Ball> balls_;
    World world_;
    reference::Scene scene_;
    reference::Steps steps_;
    reference::Tracer tracer_;

    // These belong to the path that is being traced.
    std::uint32_t seed_ = 0, sample_ = 0;
    Vector3 camera_direction_;
    double strip_weight_ = 1, weight_ = 1;
    PathRecord record_;
};

/// How a program turns a number from 0 to 1 into a level: it multiplies by `scale`, adds `offset` and truncates.
struct Rounding {
    double scale = 255.999, offset = 0;
};

/// Draws the program's picture, with each square of `reduction` by `reduction` pixels as one.
Bitmap draw(const Program& program, const Film& film, int reduction, int samples, const Rounding& rounding = {});

}  // namespace rt::weekend
