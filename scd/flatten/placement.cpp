#include "scd/flatten/placement.h"

#include <cmath>

namespace rt {
namespace {

/// Rodrigues' formula. Quarter turns are exact, so that boxes turned by them stay aligned.
Matrix3 rotation(double degrees, const Vector3& unit_axis) {
    const double angle = std::fmod(degrees, 360);
    double sine = std::sin(radians(angle));
    double cosine = std::cos(radians(angle));
    if (angle == 90 * std::trunc(angle / 90)) {
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    Matrix3 cross;
    cross << 0, -unit_axis.z(), unit_axis.y(), unit_axis.z(), 0, -unit_axis.x(), -unit_axis.y(), unit_axis.x(), 0;
    return cosine * Matrix3::Identity() + sine * cross + (1 - cosine) * unit_axis * unit_axis.transpose();
}

/// A rotation whose columns are `first`, the part of `second` across it, and their cross product.
std::optional<Matrix3> orientation(const Vector3& first, const Vector3& second) {
    const Vector3 x = first.stableNormalized();
    const Vector3 z = x.cross(second.stableNormalized());
    if (!(z.norm() > 1e-12)) return std::nullopt;
    Matrix3 axes;
    axes.col(0) = x;
    axes.col(2) = z.normalized();
    axes.col(1) = axes.col(2).cross(x);
    return axes;
}

/// Applies one transform after those that `placement` already holds.
class TransformStep {
public:
    TransformStep(const Transform& transform, const Frame& frame)
        : transform_(transform), frame_(frame), values_(values_of(frame.graph(), transform)) {}

    void apply(Placement& placement) const {
        Affine& matrix = placement.matrix;
        const double share = share_done();
        switch (transform_.kind) {
            case Transform::Kind::translate:
                matrix.pretranslate(share * vector(0));
                break;
            case Transform::Kind::scale:
                matrix.prescale(((1 - share) * Vector3::Ones() + share * vector(0)).eval());
                break;
            case Transform::Kind::rotate:
                matrix.prerotate(turn(share));
                break;
            case Transform::Kind::rotate_about:
                matrix.pretranslate(-vector(4)).prerotate(turn(share)).pretranslate(vector(4));
                break;
            case Transform::Kind::reorient:
                matrix.prerotate(reorientation(share));
                break;
            case Transform::Kind::matrix:
                matrix = written_matrix() * matrix;
                break;
            case Transform::Kind::look_at:
                matrix.prerotate(aim()).pretranslate(vector(0));
                break;
            case Transform::Kind::motion:
                placement.motion += vector(0);
        }
    }

private:
    double number(std::size_t index) const { return frame_.number(values_[index]); }
    Vector3 vector(std::size_t first) const { return {number(first), number(first + 1), number(first + 2)}; }

    Matrix3 refuse(const std::string& message) const {
        frame_.error(transform_.offset, message);
        return Matrix3::Identity();
    }

    /// The share of the transform that has happened: 0 before its `during` span, and 1 after it.
    double share_done() const {
        if (!transform_.is_timed) return 1;
        const double start = number(values_.size() - 2);
        const double end = number(values_.size() - 1);
        if (end < start) frame_.error(transform_.offset, "this span ends before it starts");
        if (!frame_.graph().settings.frames) {
            frame_.warning(nowhere, "'during' needs (Settings (frames n)); without it, time 1 is frame 1");
        }
        const double now = frame_.time().progress;
        if (now >= end) return 1;
        return now <= start ? 0 : (now - start) / (end - start);
    }

    Matrix3 turn(double share) const {
        const Vector3 axis = vector(1);
        if (axis.isZero(0)) return refuse("the axis of a rotation cannot be zero");
        return rotation(share * number(0), axis.stableNormalized());
    }

    Matrix3 reorientation(double share) const {
        const auto from = orientation(vector(0), vector(3));
        const auto to = orientation(vector(6), vector(9));
        if (!from || !to) return refuse("the two axes of an orientation cannot be zero or parallel");
        Eigen::AngleAxisd whole(Matrix3(*to * from->transpose()));
        whole.angle() *= share;
        return whole.toRotationMatrix();
    }

    Matrix3 aim() const {
        const auto axes = orientation(vector(3) - vector(0), vector(6));
        if (!axes) return refuse("the target must differ from the eye, and 'up' cannot be zero or along the view");
        Matrix3 right_up_back;
        right_up_back << axes->col(2), axes->col(1), -axes->col(0);
        return right_up_back;
    }

    Affine written_matrix() const {
        Affine matrix;
        for (int i = 0; i < 12; ++i) matrix(i / 4, i % 4) = number(static_cast<std::size_t>(i));
        return matrix;
    }

    const Transform& transform_;
    const Frame& frame_;
    std::span<const Value> values_;
};

}  // namespace

Placement placement_of(const Instance& instance, const Frame& frame) {
    Placement placement;
    for (const Transform& transform : transforms_of(frame.graph(), instance)) {
        TransformStep(transform, frame).apply(placement);
    }
    return placement;
}

}  // namespace rt
