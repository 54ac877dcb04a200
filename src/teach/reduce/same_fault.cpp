#include "src/teach/reduce/same_fault.h"

#include <algorithm>
#include <set>

#include "src/teach/enclosure.h"

namespace rt {

bool SpecialCases::has_more_than(const SpecialCases& other) const {
    return (camera_is_inside_shape && !other.camera_is_inside_shape) ||
           (light_is_inside_shape && !other.light_is_inside_shape) || (shapes_coincide && !other.shapes_coincide);
}

SpecialCases special_cases_of(const World& world) {
    AccelCache cache;
    const SceneAccel accel(world, 1, &cache);
    const auto is_inside = [&](const Vector3& point) { return !shapes_around(accel, point, cache).empty(); };
    SpecialCases cases{.camera_is_inside_shape = is_inside(world.camera.world_from_camera.translation())};
    cases.light_is_inside_shape = std::any_of(world.lights.begin(), world.lights.end(), [&](const Light& light) {
        return light.point() && is_inside(light.point()->position);
    });
    std::set<std::array<double, 6>> boxes;
    for (ShapeId id = 0; id < world.shapes.size() && !cases.shapes_coincide; ++id) {
        const auto box = bounds_of(accel, id);
        const Vector3 &low = box.min(), &high = box.max();
        cases.shapes_coincide = !boxes.insert({low.x(), low.y(), low.z(), high.x(), high.y(), high.z()}).second;
    }
    return cases;
}

Fault::Fault(const Diagnosis& diagnosis, const Bitmap& picture) : signs_(diagnosis.is_wrong.size()) {
    for (const Finding& finding : diagnosis.findings) {
        mistakes_.push_back(finding.mistake);
        mistakes_.insert(mistakes_.end(), finding.alternatives.begin(), finding.alternatives.end());
    }
    for (std::size_t pixel = 0; pixel < signs_.size(); ++pixel) {
        int excess = 0;
        for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i)
            excess += picture.channels[i] - diagnosis.ours.channels[i];
        if (diagnosis.is_wrong[pixel]) signs_[pixel] = excess < 0 ? -1 : 1;
    }
}

bool Fault::continues(const Fault& first, const Fault& last) const {
    if (first.main_mistake() && main_mistake()) {
        return std::find(mistakes_.begin(), mistakes_.end(), first.main_mistake()) != mistakes_.end();
    }
    if (signs_.size() != last.signs_.size()) return false;
    std::size_t wrong = 0, as_before = 0;
    for (std::size_t pixel = 0; pixel < signs_.size(); ++pixel) {
        if (signs_[pixel] == 0) continue;
        ++wrong;
        if (signs_[pixel] == last.signs_[pixel]) ++as_before;
    }
    return 4 * as_before >= wrong;
}

}  // namespace rt
