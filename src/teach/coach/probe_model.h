// The model that the judge's exact rule compares with a probe's picture.
#pragma once

#include <memory>

#include "src/teach/coach/program_model.h"
#include "src/teach/diagnose/imitation/variants.h"
#include "src/teach/judge/student_model.h"

namespace rt::coach {

/// Returns a copy of `picture` that keeps only one `aspect`, in the levels in which `ProbeModel` draws that.
Bitmap aspect_of(Bitmap picture, Aspect aspect, const Background& background);

/// Draws one aspect of a modelled scene, by the textbook renderer.
class ProbeModel : public StudentModel {
public:
    /// `width` and `height` are those of the picture that is compared, which may be smaller than the program's.
    ProbeModel(ModelledScene scene, const ProgramModel& program, Aspect aspect, int width, int height);

    Traits traits() const override;
    Image draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) override;

    /// These two take a point in pixels from the top left, and give what the likeliest variant sees there.
    Color levels_at(const Vector2& point) { return levels_at(point, 0); }
    std::optional<ShapeId> shape_at(const Vector2& point);

    /// These two tell what the true surface is like there, for a model's `Excuses`.
    bool has_grazing_light(const Vector2& point);
    bool faces_a_shape(const Vector2& point);

    bool has_acne() const { return modelled_.range.has_acne(); }
    bool wraps_levels() const { return aspect_ == Aspect::colors && modelled_.picture.wraps_levels; }

    /// The number of point and directional lights.
    std::ptrdiff_t shining_lights() const;

private:
    /// One variant, ready for rays.
    struct Prepared {
        Prepared(const ModelledScene& modelled, const Variant& variant);

        World world;
        reference::Steps steps;
        reference::Scene scene;
    };

    Prepared& prepared(std::size_t variant);
    reference::Ray ray_through(const Prepared& variant, const Vector2& point) const;
    std::optional<reference::Surface> surface_at(const Vector2& point);
    Color levels_at(const Vector2& point, std::size_t variant);

    ModelledScene modelled_;
    std::array<int, 3> channels_;
    Aspect aspect_;
    Vector2 size_;
    std::vector<Variant> variants_;
    std::vector<std::unique_ptr<Prepared>> prepared_;
};

}  // namespace rt::coach
