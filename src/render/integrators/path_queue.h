// Paths between two bounces. They end at different depths, so those that go on are packed into full packets again.
#pragma once

#include "framework/math/lanes/packing.h"
#include "src/render/integrators/observer.h"

namespace rt::RT_ISA {

/// What a path carries besides its `PathState`.
struct PathRecord {
    Colors radiance;  ///< All that it has gathered.
    LastBounce last_bounce;
    Ints has_spread;  ///< 1 once anything but a mirror or glass has turned it.
    Ints slot;        ///< Where its radiance goes in the end.
};

struct PathPacket : Wavefront {
    PerPart<SampleIds> sample_ids;
    PerPart<PathRecord> records;
};

class PathQueue {
public:
    static constexpr int capacity = 4096;

    explicit PathQueue(const RenderContext& context) : is_camera_in_glass_(!context.glass_at_camera.empty()) {}

    /// Starts a turn, in which the paths that wait now can be taken. Returns false if there are none.
    bool start_turn() {
        next_ = 0;
        waiting_ = added_;
        added_ = 0;
        return waiting_ > 0;
    }

    /// Fills the packet with the next paths of this turn. Returns false if none is left.
    RT_OUT_OF_LINE bool take(PathPacket& paths) {
        const int count = std::min(waiting_ - next_, packet_size);
        if (count <= 0) return false;
        paths.active = ~RayMask{0} >> (packet_size - count);
        paths.in_glass = 0;
        for (const auto [part, lanes] : parts_of(paths.active)) {
            Rays& rays = paths.packet[part];
            FloatVec direction;
            Floats start;
            const int place = next_ + part * lane_count;
            for_each_field(paths, part, direction, start,
                           [&]<class Field>(Field& field, const auto* column) { field = Field::load(column + place); });
            rays.direction = to_doubles(direction);
            rays.start = to_doubles(start);
            rays.end = infinity;
            if (!is_camera_in_glass_) paths.paths[part].camera_index = 1;
            paths.in_glass |= rays_of(lanes & ~equal(paths.paths[part].medium, Media::air), part);
        }
        next_ += packet_size;
        return true;
    }

    /// Keeps the active paths for the next turn, in the places of those that have been taken.
    RT_OUT_OF_LINE void add(PathPacket& paths) {
        for (const auto [part, lanes] : parts_of(paths.active)) {
            FloatVec direction = to_floats(paths.packet[part].direction);
            Floats start = to_floats(paths.packet[part].start);
            for_each_field(paths, part, direction, start,
                           [kept = lanes, place = added_](const auto& field, auto* column) {
                               store_packed(field, kept, column + place);
                           });
            added_ += std::popcount(lanes);
        }
    }

private:
    /// Calls `visit(lanes, column)` for all that a path needs. A bounce's direction and start are floats.
    template <class Visit>
    RT_INLINE void for_each_field(PathPacket& paths, int part, FloatVec& direction, Floats& start, Visit visit) {
        const auto visit_all = [&](auto& columns, auto&... fields) {
            static_assert(sizeof(columns) == sizeof...(fields) * sizeof(columns[0]));
            int column = 0;
            (visit(fields, columns[column++]), ...);
        };
        Rays& rays = paths.packet[part];
        PathState& state = paths.paths[part];
        PathRecord& record = paths.records[part];
        SampleIds& ids = paths.sample_ids[part];
        visit_all(doubles_, rays.origin.x, rays.origin.y, rays.origin.z);
        visit_all(floats_, direction.x, direction.y, direction.z, start, rays.time, state.throughput.x,
                  state.throughput.y, state.throughput.z, state.travelled, record.radiance.x, record.radiance.y,
                  record.radiance.z, record.last_bounce.density, record.last_bounce.survival);
        visit_all(ints_, rays.left_shape, state.medium, ids.column, ids.row, ids.sample, record.last_bounce.kind,
                  record.has_spread, record.slot);
        if (is_camera_in_glass_) visit(state.camera_index, camera_indices_);
    }

    static constexpr int length = capacity + 16;  // Columns a power of two apart would fight over the cache's sets.
    double doubles_[3][length] = {};
    float floats_[14][length] = {};
    std::int32_t ints_[8][length] = {};
    float camera_indices_[length] = {};
    bool is_camera_in_glass_;
    int next_ = 0, waiting_ = 0, added_ = 0;
};

}  // namespace rt::RT_ISA
