#include "src/teach/judge/student_model.h"

#include <algorithm>

namespace rt {

Image PictureModel::draw(const Rectangle& area, const Lattice& lattice, std::size_t variant) {
    const Bitmap& picture = *pictures_[variant];
    Image points(lattice.points_along(area.width), lattice.points_along(area.height));
    for (int row = 0; row < points.height; ++row) {
        const int y = std::clamp(area.y + row - lattice.margin, 0, picture.height - 1);
        for (int column = 0; column < points.width; ++column) {
            const int x = std::clamp(area.x + column - lattice.margin, 0, picture.width - 1);
            std::copy_n(picture.at(x, y), 3, points.at(column, row));
        }
    }
    return points;
}

}  // namespace rt
