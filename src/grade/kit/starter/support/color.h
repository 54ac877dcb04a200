// Colours, as amounts of light.
#pragma once

#include <ostream>

/// Black is 0 0 0 and white is 1 1 1. A light, or a sum of lights, may be brighter than white.
struct Color {
    double r = 0, g = 0, b = 0;
};

inline Color operator+(const Color& a, const Color& b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
inline Color& operator+=(Color& a, const Color& b) { return a = a + b; }
inline Color operator*(double k, const Color& c) { return {k * c.r, k * c.g, k * c.b}; }
inline Color operator*(const Color& c, double k) { return k * c; }
inline Color operator/(const Color& c, double k) { return {c.r / k, c.g / k, c.b / k}; }

/// Multiplies channel by channel, as a surface filters the light that falls on it.
inline Color operator*(const Color& a, const Color& b) { return {a.r * b.r, a.g * b.g, a.b * b.b}; }

inline bool is_black(const Color& c) { return c.r == 0 && c.g == 0 && c.b == 0; }

inline std::ostream& operator<<(std::ostream& out, const Color& c) {
    return out << '(' << c.r << ", " << c.g << ", " << c.b << ')';
}
