#include "src/web/orbit.h"

#include <fmt/format.h>

#include <cmath>

namespace rt::web {
namespace {

/// To a millionth of `scale`, which is less than a pixel shows.
std::string spell(const Eigen::VectorXd& numbers, double scale) {
    const double step = std::pow(10, std::floor(std::log10(scale)) - 5);
    std::string text;
    for (const double number : numbers) text += fmt::format(" {:.12g}", std::round(number / step) * step + 0.0);
    return text;
}

}  // namespace

Vector3 upright_axis(const Camera& camera) {
    const Vector3 up = camera.world_from_camera.linear().col(1);
    Eigen::Index axis = 0;
    up.cwiseAbs().maxCoeff(&axis);
    return Vector3::Unit(axis) * (up[axis] < 0 ? -1 : 1);
}

double height_of_view(const Camera& camera, double depth) {
    return (camera.top - camera.bottom) * (camera.perspective ? depth / camera.distance : 1);
}

Camera moved(Camera camera, const Orbit& orbit) {
    if (orbit.yaw == 0 && orbit.pitch == 0 && orbit.zoom == 1 && orbit.shift.isZero(0)) return camera;
    Affine& placement = camera.world_from_camera;
    const Vector3 pivot = placement * Vector3(0, 0, -orbit.pivot);
    const Matrix3 turn = (Eigen::AngleAxisd(radians(orbit.yaw), upright_axis(camera)) *
                          Eigen::AngleAxisd(radians(orbit.pitch), placement.linear().col(0).normalized()))
                             .toRotationMatrix();

    if (camera.perspective) {
        placement.translate(Vector3(0, 0, -orbit.pivot * (1 - 1 / orbit.zoom)));
    } else {
        placement.scale(Vector3(1 / orbit.zoom, 1 / orbit.zoom, 1));
    }
    placement.pretranslate(-pivot).prerotate(turn).pretranslate(pivot + orbit.shift);
    return camera;
}

std::string spell_placement(const Affine& placement, double depth) {
    const Matrix3 axes = placement.linear();
    const Vector3 eye = placement.translation();
    if (axes.isUnitary(1e-5) && axes.determinant() > 0) {
        return fmt::format("(LookAt{} {} {})", spell(eye, depth), spell(eye - axes.col(2) * depth, depth),
                           spell(axes.col(1), 1));
    }
    std::string text = "(Xform";
    for (int row = 0; row < 3; ++row) text += spell(placement.matrix().row(row).transpose(), axes.norm()) + ' ';
    return text + " 0 0 0 1)";
}

}  // namespace rt::web
