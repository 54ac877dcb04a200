// Whether a smaller scene still shows the fault of the larger one. A program has several bugs as a rule, and cutting
// parts out of a scene can wake one that the scene never showed. That is not the one that the student asked about.
#pragma once

#include <cstdint>
#include <vector>

#include "src/teach/diagnose/diagnosis.h"

namespace rt {

/// Arrangements that many programs get wrong, and that taking out a transform easily makes.
struct SpecialCases {
    bool camera_is_inside_shape = false, light_is_inside_shape = false, shapes_coincide = false;

    bool has_more_than(const SpecialCases& other) const;
};
SpecialCases special_cases_of(const World& world);

/// How one picture is wrong.
class Fault {
public:
    Fault() = default;
    Fault(const Diagnosis& diagnosis, const Bitmap& picture);

    /// The mistake that accounts for the most pixels, or null if `diagnose` names none.
    const Mistake* main_mistake() const { return mistakes_.empty() ? nullptr : mistakes_.front(); }

    /// Tells whether this is still the `first` fault, which was `last` before the latest cut. If both have names, those
    /// decide. Otherwise a quarter of the wrong pixels must have been wrong in the same direction before the cut.
    bool continues(const Fault& first, const Fault& last) const;

private:
    std::vector<const Mistake*> mistakes_;  ///< The findings, each followed by its alternatives.
    std::vector<std::int8_t> signs_;        ///< For each pixel, 1 if it is too bright, -1 if too dark, and 0 if right.
};

}  // namespace rt
