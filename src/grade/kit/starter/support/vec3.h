// Points, directions and rays. Space is right-handed.
#pragma once

#include <cmath>
#include <limits>
#include <ostream>

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Scenes give angles in degrees, and std::sin, std::cos and std::tan take radians.
inline double radians(double degrees) { return degrees * pi / 180; }

struct Vec3 {
    double x = 0, y = 0, z = 0;
};

inline Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator-(const Vec3& v) { return {-v.x, -v.y, -v.z}; }
inline Vec3 operator*(double k, const Vec3& v) { return {k * v.x, k * v.y, k * v.z}; }
inline Vec3 operator*(const Vec3& v, double k) { return k * v; }
inline Vec3 operator/(const Vec3& v, double k) { return {v.x / k, v.y / k, v.z / k}; }

inline double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(const Vec3& v) { return std::sqrt(dot(v, v)); }

/// Returns the vector of length 1 that points the same way. `v` must not be zero.
inline Vec3 normalized(const Vec3& v) { return v / length(v); }

inline std::ostream& operator<<(std::ostream& out, const Vec3& v) {
    return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

/// The points origin + t * direction. If the direction has length 1, then t is a distance.
struct Ray {
    Vec3 origin, direction;

    Vec3 at(double t) const { return origin + t * direction; }
};
