#include "src/render/media.h"

namespace rt {

Media::Media(const World& world) : world_(world) {}
Media::~Media() = default;

Media::Layer Media::layer_of(std::int32_t medium) const {
    const auto number = static_cast<MaterialId>(medium);
    return number < world_.materials.size() ? Layer{number, air} : nested_[number - world_.materials.size()];
}

std::int32_t Media::entered(std::int32_t medium, MaterialId material) {
    if (medium == air || !world_.settings.compatibility.nests_media) return static_cast<std::int32_t>(material);
    const auto next = static_cast<std::int32_t>(world_.materials.size() + nested_.size());
    const auto [entry, is_new] = numbers_.try_emplace({medium, material}, next);
    if (is_new) nested_.push_back({material, medium});
    return entry->second;
}

std::int32_t Media::left(std::int32_t medium, MaterialId material) {
    if (medium == air || !world_.settings.compatibility.nests_media) return air;
    const Layer layer = layer_of(medium);
    // Shapes may overlap, so the one that is left need not be the one that was entered last.
    return layer.material == material ? layer.around : entered(left(layer.around, material), layer.material);
}

const Glass& Media::glass_of(std::int32_t medium) const { return *world_.materials[layer_of(medium).material].glass; }

float Media::index_around(const Glass& glass, std::int32_t medium) const {
    if (has_relative_index(glass) || medium == air || !world_.settings.compatibility.nests_media) return 1;
    const Glass& outer = glass_of(medium);
    if (!is_body(outer)) return 1;
    return outer.refraction_index * (has_relative_index(outer) ? index_around(Glass{}, layer_of(medium).around) : 1);
}

float Media::index_from_air(std::int32_t medium) const {
    if (medium == air) return 1;
    const Glass& glass = glass_of(medium);
    const std::int32_t around = layer_of(medium).around;
    return index_from_air(around) * (glass.refraction_index / index_around(glass, around));
}

Passage Media::cross(std::int32_t medium, GlassFace face) {
    const Glass& glass = *world_.materials[face.material].glass;
    if (!face.is_exit)
        return {medium, entered(medium, face.material), index_around(glass, medium) / glass.refraction_index, false};

    const std::int32_t outside = left(medium, face.material);
    const float ratio = glass.refraction_index / index_around(glass, outside);
    // A ray can get behind an open surface without crossing it.
    if (outside == medium || outside == air) return {entered(outside, face.material), outside, ratio, false};

    // Where bodies overlap, the one that was entered last fills the space, and the other's surface is not there.
    const Glass& inner = glass_of(medium);
    const bool is_covered = layer_of(medium).material != face.material && is_body(inner) && is_body(glass) &&
                            !has_relative_index(inner) && !world_.settings.compatibility.simple_glass;
    return {medium, outside, is_covered ? 1 : ratio, is_covered};
}

Passage Media::cross(std::int32_t medium, GlassFace hit, GlassFace other, bool is_inner) {
    const bool are_bodies =
        is_body(*world_.materials[hit.material].glass) && is_body(*world_.materials[other.material].glass);
    if (hit.is_exit == other.is_exit && !are_bodies) return cross(medium, hit);

    // A ray leaves the glass that it is in before it enters the next. One that is in neither meets a thin sheet.
    const bool is_inside = left(medium, hit.is_exit ? hit.material : other.material) != medium;
    const bool is_hit_first = hit.is_exit == other.is_exit ? !is_inner : hit.is_exit == is_inside;
    const Passage first = cross(medium, is_hit_first ? hit : other);
    const Passage second = cross(first.after, is_hit_first ? other : hit);
    const bool is_joint = are_bodies && is_inside && hit.is_exit != other.is_exit && hit.material == other.material;
    const bool is_seam = is_joint || (first.is_seam && second.is_seam);
    return {first.before, second.after, is_seam ? 1 : first.ratio * second.ratio, is_seam};
}

void Media::tidy() {
    constexpr std::size_t most_kept = 4096;
    if (nested_.size() <= most_kept) return;
    nested_.clear();
    numbers_.clear();
}

}  // namespace rt
