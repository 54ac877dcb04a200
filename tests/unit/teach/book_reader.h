// A stand-in reader of "Ray Tracing in One Weekend": a small recursive tracer that shares no code with the product.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "framework/image/image.h"

namespace rt::test::book {

struct Vec {
    double x = 0, y = 0, z = 0;
};
inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(double s, Vec a) { return {s * a.x, s * a.y, s * a.z}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec unit(Vec a) { return 1 / std::sqrt(dot(a, a)) * a; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

struct Ball {
    Vec at;
    double radius = 0.5;
    char kind = 'd';  ///< Diffuse, metal or glass.
    Vec albedo{1, 1, 1};
    double number = 0;  ///< The fuzz or the index.
};

/// The program of one image of edition 4, or of 3.2 if `is_old`. `bugs` holds ids of mistakes.
class Reader {
public:
    explicit Reader(int image, std::set<std::string> bugs = {}, bool is_old = false)
        : image_(image), is_old_(is_old), bugs_(std::move(bugs)) {
        const Vec grey{0.5, 0.5, 0.5}, white{1, 1, 1};
        if (image >= 3) balls = {{{0, 0, -1}, 0.5, 'd', grey}};
        if (image >= 5) balls.push_back({{0, -100.5, -1}, 100, 'd', grey});
        if (image >= 13) {
            const Vec middle = is_old && image <= 14 ? Vec{0.7, 0.3, 0.3} : Vec{0.1, 0.2, 0.5};
            balls = {{{0, -100.5, -1}, 100, 'd', {0.8, 0.8, 0}},
                     {{0, 0, is_old ? -1 : -1.2}, 0.5, 'd', middle},
                     {{-1, 0, -1}, 0.5, 'm', {0.8, 0.8, 0.8}, image == 13 ? 0 : 0.3},
                     {{1, 0, -1}, 0.5, 'm', {0.8, 0.6, 0.2}, image == 13 || (is_old && image > 14) ? 0.0 : 1.0}};
        }
        if (image >= 16) balls[2] = {{-1, 0, -1}, 0.5, 'g', white, image == 17 && !is_old ? 1 / 1.33 : 1.5};
        if (image >= 18) {
            const bool is_air = !has("bubble-not-inverted");
            balls.push_back(
                {{-1, 0, -1}, is_old && is_air ? -0.4 : 0.4, 'g', white, is_air && !is_old ? 1 / 1.5 : 1.5});
        }
        if (image >= 20) eye = {-2, 2, 1};
        if (image >= 21) angle = 20;
        gamma = image >= 12 && !has("gamma-missing") ? 2 : 1;
    }

    Bitmap draw(int width, int height, int samples) {
        if (image_ < 6) samples = 1;
        const double degree = std::acos(-1.0) / 180, lens = image_ == 22 ? 3.4 * std::tan(5 * degree) : 0;
        const double focus = image_ == 22 && !has("viewport-not-at-focus") ? 3.4 : 1;
        const double half_angle = angle * (has("fovy-in-radians") ? 1 : degree) / (has("fovy-half-angle") ? 1 : 2);
        const double tall = 2 * focus * std::tan(half_angle),
                     wide = has("aspect-ignored") ? tall : tall * width / height;
        const Vec w = unit(eye - Vec{0, 0, -1}), u = unit(cross({0, 1, 0}, w)), v = cross(w, u);
        const double middle = has("viewport-misplaced") ? 0 : 0.5, short_by = is_old_ ? 1 : 0;
        const bool starts_on_lens = !has("nothing-in-focus"), is_flipped = has("flipped-vertically");
        const bool is_mirrored = has("flipped-horizontally"), is_swapped = has("red-blue-swapped");
        const double scale = has("samples-not-averaged") ? 1 : 1.0 / samples, lift = has("rows-off-by-one") ? 1 : 0;

        Bitmap picture(width, height);
        for (int pixel = 0; pixel < width * height; ++pixel) {
            const int i = pixel % width, j = pixel / width;
            Vec sum;
            for (int sample = 0; sample < samples; ++sample) {
                const auto within = [&] { return image_ >= 6 ? random() : is_old_ ? 0 : 0.5; };
                const double s = (i + within()) / (width - short_by), t = (j + lift + within()) / (height - short_by);
                Vec disc{2, 0, 0};
                while (dot(disc, disc) >= 1) disc = {2 * random() - 1, 2 * random() - 1, 0};
                const Vec from = eye + lens * disc.x * u + lens * disc.y * v;
                first_ = eye + (s - middle) * wide * u + (t - 0.5) * tall * v - focus * w - from;
                sum = sum + color(starts_on_lens ? from : eye, first_, 50);
            }
            if (is_swapped) std::swap(sum.x, sum.z);
            std::uint8_t* level = picture.at(is_mirrored ? width - 1 - i : i, is_flipped ? j : height - 1 - j);
            for (const double light : {sum.x, sum.y, sum.z}) {
                *level++ =
                    static_cast<std::uint8_t>(255.999 * std::pow(std::clamp(scale * light, 0.0, 1.0), 1 / gamma));
            }
        }
        return picture;
    }

    std::vector<Ball> balls;
    Vec eye;
    double angle = 90, gamma = 1;

private:
    bool has(const char* id) const { return bugs_.contains(id); }

    double random() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<double>(state_ >> 11) * 0x1p-53;
    }

    Vec in_ball() {
        while (true) {
            const Vec p{random(), random(), random()}, point = one_sided_ ? p : 2 * p - Vec{1, 1, 1};
            if ((dot(point, point) < 1) != rejects_inside_) return point;
        }
    }

    Vec sky(Vec direction) const {
        const double y = sky_of_first_ ? unit(first_).y : raw_sky_ ? direction.y : unit(direction).y;
        const double a = steep_sky_ ? y + 1 : 0.5 * (y + 1);
        return (1 - a) * Vec{1, 1, 1} + a * Vec{0.5, 0.7, 1};
    }

    const Ball* hit(Vec origin, Vec direction, double& nearest) const {
        const double least = behind_ ? -1e30 : acne_ ? 0 : 0.001;
        const Ball* found = nullptr;
        for (const Ball& ball : balls) {
            const Vec oc = ball.at - origin;
            const double a = dot(direction, direction), h = dot(direction, oc);
            const double discriminant = h * h - a * (dot(oc, oc) - ball.radius * (plain_radius_ ? 1 : ball.radius));
            if (discriminant < 0) continue;
            const double root = std::sqrt(discriminant), over = doubled_ ? a / 2 : a;
            double t = (far_ ? h + root : h - root) / over;
            if (t <= least && !one_root_) t = (h + root) / over;
            if (t <= least || (found && t >= nearest && !last_wins_)) continue;
            found = &ball;
            nearest = t;
        }
        return found;
    }

    Vec through_glass(Vec direction, Vec normal, double ratio, bool& is_absorbed) {
        const Vec d = unit(direction);
        const double cosine = std::min(-dot(d, normal), 1.0), r0 = std::pow((1 - ratio) / (1 + ratio), 2);
        const bool cannot_refract = image_ >= 17 && ratio * std::sqrt(1 - cosine * cosine) > 1;
        is_absorbed = cannot_refract && absorbs_;
        const bool by_chance =
            has_schlick_ && (r0 + (1 - r0) * std::pow(1 - cosine, 5) > random()) != reversed_schlick_;
        if (cannot_refract || by_chance) return d + 2 * cosine * normal;
        const Vec across = ratio * (d + (wrong_cosine_ ? -cosine : cosine) * normal);
        return across - std::sqrt(std::abs(1 - dot(across, across))) * normal;
    }

    Vec color(Vec origin, Vec direction, int depth) {
        if (depth == 0) return {};
        double t = 0;
        const Ball* const ball = hit(origin, direction, t);
        if (!ball) return sky(direction);
        if (image_ == 3) return {1, 0, 0};
        const Vec point = origin + t * direction, offset = point - ball->at;
        const Vec outward = raw_normal_ ? offset : image_ == 4 ? unit(offset) : 1 / ball->radius * offset;
        const bool is_front = image_ == 4 || never_turns_ || dot(direction, outward) < 0;
        const Vec normal = is_front != inward_ ? outward : -1 * outward;
        if (image_ <= 6) return raw_color_ ? normal : 0.5 * (normal + Vec{1, 1, 1});

        Vec next;
        bool is_absorbed = false;
        if (ball->kind == 'g') {
            next = through_glass(direction, normal, is_front != wrong_ratio_ ? 1 / ball->number : ball->number,
                                 is_absorbed);
        } else if (ball->kind == 'm') {
            const Vec d = long_mirror_ ? direction : unit(direction);
            next = d + (wrong_mirror_ ? 2 : -2) * dot(d, normal) * normal +
                   ball->number * (is_old_ ? in_ball() : unit(in_ball()));
            is_absorbed = dot(next, normal) <= 0;
        } else if (is_old_ && image_ <= 12) {
            next = normal + in_ball();
        } else {
            next = unit(in_ball());
            next = image_ >= 10 ? normal + next : dot(next, normal) > 0 ? next : -1 * next;
        }
        return is_absorbed ? Vec{} : ball->albedo * color(point, adds_point_ ? point + next : next, depth - 1);
    }

    int image_;
    bool is_old_;
    std::set<std::string> bugs_;
    std::uint64_t state_ = 1;
    Vec first_;  ///< The camera ray's direction.

    bool raw_sky_ = has("sky-direction-not-unit"), sky_of_first_ = has("sky-of-camera-ray"),
         steep_sky_ = has("sky-blend");
    bool doubled_ = has("quadratic-formula"), one_root_ = has("second-root-missing"), far_ = has("far-root");
    bool last_wins_ = has("last-hit-wins"), behind_ = has("hits-behind-camera"),
         plain_radius_ = has("radius-not-squared");
    bool raw_normal_ = has("normal-not-normalised"), inward_ = has("normal-inward"), raw_color_ = has("normal-color");
    bool acne_ = image_ == 7 || has("shadow-acne"), adds_point_ = has("scatter-direction");
    bool rejects_inside_ = has("rejection-reversed"), one_sided_ = has("random-vector-one-sided");
    bool long_mirror_ = has("fuzz-on-long-direction"), wrong_mirror_ = has("reflection-formula");
    bool absorbs_ = has("total-reflection-missing"), wrong_ratio_ = has("index-ratio");
    bool never_turns_ = has("normal-not-turned"), wrong_cosine_ = has("refraction-formula");
    bool has_schlick_ = image_ >= 18 && !has("schlick-missing"), reversed_schlick_ = has("schlick-reflectance");
};

}  // namespace rt::test::book
