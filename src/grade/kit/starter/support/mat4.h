// 4 x 4 matrices. They multiply column vectors, so in `a * b` it is `b` that acts first.
#pragma once

#include <stdexcept>
#include <utility>

#include "vec3.h"

/// A new Mat4 is the identity. Set single entries, as in `matrix.m[0][1] = 5`, or give all sixteen row by row:
///
///     Mat4 shear{{{1, 5, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
struct Mat4 {
    double m[4][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};  ///< m[row][column]
};

inline Mat4 operator*(const Mat4& a, const Mat4& b) {
    Mat4 product;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            product.m[row][column] = 0;
            for (int k = 0; k < 4; ++k) product.m[row][column] += a.m[row][k] * b.m[k][column];
        }
    }
    return product;
}

/// Returns the x, y and z of matrix * (v, 0). A translation does not act on a direction.
inline Vec3 transform_direction(const Mat4& matrix, const Vec3& v) {
    const auto row = [&](int i) { return Vec3{matrix.m[i][0], matrix.m[i][1], matrix.m[i][2]}; };
    return {dot(row(0), v), dot(row(1), v), dot(row(2), v)};
}

/// Returns the x, y and z of matrix * (p, 1).
inline Vec3 transform_point(const Mat4& matrix, const Vec3& p) {
    return transform_direction(matrix, p) + Vec3{matrix.m[0][3], matrix.m[1][3], matrix.m[2][3]};
}

inline Mat4 transpose(Mat4 matrix) {
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < row; ++column) std::swap(matrix.m[row][column], matrix.m[column][row]);
    }
    return matrix;
}

/// Inverts by Gauss-Jordan elimination. That is slow, so do it once for each shape and not for each ray.
/// Throws if there is no inverse, as after a scale by 0.
inline Mat4 inverse(Mat4 matrix) {
    Mat4 result;
    for (int i = 0; i < 4; ++i) {
        // Dividing by the largest entry of the column keeps rounding errors small.
        int pivot = i;
        for (int row = i + 1; row < 4; ++row) {
            if (std::abs(matrix.m[row][i]) > std::abs(matrix.m[pivot][i])) pivot = row;
        }
        std::swap(matrix.m[i], matrix.m[pivot]);
        std::swap(result.m[i], result.m[pivot]);
        const double divisor = matrix.m[i][i];
        if (divisor == 0) throw std::runtime_error("a matrix has no inverse: is something scaled by 0?");
        for (int column = 0; column < 4; ++column) {
            matrix.m[i][column] /= divisor;
            result.m[i][column] /= divisor;
        }
        for (int row = 0; row < 4; ++row) {
            const double factor = row == i ? 0 : matrix.m[row][i];
            for (int column = 0; column < 4; ++column) {
                matrix.m[row][column] -= factor * matrix.m[i][column];
                result.m[row][column] -= factor * result.m[i][column];
            }
        }
    }
    return result;
}

inline std::ostream& operator<<(std::ostream& out, const Mat4& matrix) {
    for (const auto& row : matrix.m) out << row[0] << '\t' << row[1] << '\t' << row[2] << '\t' << row[3] << '\n';
    return out;
}
