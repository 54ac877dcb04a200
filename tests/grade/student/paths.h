// The path tracer, for `.test` scenes of matte spheres and triangles under `quadLight`s. It has the two
// integrators of direct light too, and no glossy BRDF.
#pragma once

#include <eigen3/Eigen/Geometry>
#include <istream>
#include <iterator>
#include <random>
#include <set>
#include <stdexcept>
#include <vector>

#include "habits.h"

namespace student {

class PathTracer {
public:
    int width = 0, height = 0;

    /// Throws for a command that it does not know.
    PathTracer(std::istream& file, Habits habits, unsigned seed) : habits_(std::move(habits)), generator_(seed) {
        for (std::string command; file >> command;) read(command, file);
        max_depth_ += int(habits_.bounce_too_many) - int(habits_.bounce_too_few);
        if (habits_.eighth_of_samples) samples_ /= 8;
        if (habits_.next_event_ignored) next_event_ = "off";
        if (habits_.gamma_missing) gamma_ = 1;
        if (habits_.lacks(integrator_)) integrator_ = "raytracer";
        if (habits_.lacks("stratify")) stratifies_ = false;
        if (habits_.lacks("roulette")) has_roulette_ = false;
        if (habits_.lacks("cosine")) samples_cosine_ = false;
    }

    /// Returns the levels of red, green and blue of each pixel, with the top row first.
    std::vector<unsigned char> draw() {
        std::vector<unsigned char> levels;
        for (int pixel = 0; pixel < width * height; ++pixel) {
            const Rgb shown = 255 * color_of(pixel % width, pixel / width) + (habits_.rounding ? .5 : 0);
            for (int c = 0; c < 3; ++c) levels.push_back(static_cast<unsigned char>(std::min(shown[c], 255.0)));
        }
        return levels;
    }

private:
    using Vector = Eigen::Vector3d;
    using Rgb = Eigen::Array3d;
    static constexpr double half_turn = double(EIGEN_PI), never = 1e30;

    /// A triangle, or the lamp's parallelogram, which shines along `second` x `first`.
    struct Face {
        Vector corner, first, second;
        Rgb color;
    };
    struct Ball {
        Vector center;
        double radius;
        Rgb color, glow;
    };
    struct Hit {
        double distance = never;
        Vector normal = Vector::Zero();
        Rgb color = Rgb::Zero();
        const Face* lamp = nullptr;
        Rgb glow = Rgb::Zero();
    };

    void read(std::string command, std::istream& file) {
        const auto word = [&] { return *std::istream_iterator<std::string>(file); };
        const auto number = [&] { return std::stod(word()); };
        const auto vector = [&] { return Vector{number(), number(), number()}; };
        const auto vertex = [&] { return vertices_.at(std::stoul(word())); };
        if (command == "size") {
            file >> width >> height;
        } else if (command == "camera") {
            eye_ = vector();
            forward_ = (vector() - eye_).normalized();
            right_ = forward_.cross(vector()).normalized();
            reach_ = std::tan(number() * half_turn / 360);
        } else if (command == "quadLight") {
            lamps_.push_back({vector(), vector(), vector(), vector().array()});
        } else if (command == "diffuse") {
            albedo_ = vector().array();
        } else if (command == "vertex") {
            vertices_.push_back(vector());
        } else if (command == "tri") {
            const Vector corner = vertex();
            triangles_.push_back({corner, vertex() - corner, vertex() - corner, albedo_});
        } else if (command == "sphere") {
            balls_.push_back({vector(), number(), albedo_, glow_});
        } else if (command == "spp" || command == "maxdepth") {
            file >> (command == "spp" ? samples_ : max_depth_);
        } else if (command == "gamma") {
            file >> gamma_;
        } else if (command == "nexteventestimation") {
            file >> next_event_;
        } else if (command == "importancesampling") {
            samples_cosine_ = word() != "hemisphere";
        } else if (command == "russianroulette") {
            has_roulette_ = word() == "on";
        } else if (command == "integrator") {
            file >> integrator_;
        } else if (command == "lightsamples") {
            file >> light_samples_;
        } else if (command == "lightstratify") {
            stratifies_ = word() == "on";
        } else if (command == "emission") {
            glow_ = vector().array();
        } else if (std::set<std::string>{"#", "output", "maxverts", "ambient", "specular", "shininess", "brdf",
                                         "roughness"}
                       .count(command)) {
            std::getline(file, command);
        } else {
            throw std::runtime_error("unknown command " + command);
        }
    }

    Hit nearest_hit(const Vector& origin, const Vector& direction) const {
        Hit hit;
        const auto try_face = [&](const Face& face, bool is_lamp) {
            const Vector normal = face.second.cross(face.first);
            const double t = (face.corner - origin).dot(normal) / direction.dot(normal);
            if (!(t > 1e-6 && t < hit.distance)) return;
            const Vector offset = origin + t * direction - face.corner;
            const double u = face.second.cross(offset).dot(normal) / normal.squaredNorm();
            const double v = offset.cross(face.first).dot(normal) / normal.squaredNorm();
            if (u >= 0 && v >= 0 && (is_lamp ? std::max(u, v) : u + v) <= 1)
                hit = {t, normal.normalized(), face.color, is_lamp ? &face : nullptr};
        };
        for (const Face& lamp : lamps_) try_face(lamp, true);
        for (const Face& triangle : triangles_) try_face(triangle, false);
        for (const Ball& ball : balls_) {
            const Vector to_center = ball.center - origin;
            const double along = to_center.dot(direction);
            const double squared = along * along - to_center.squaredNorm() + ball.radius * ball.radius;
            const double t = squared > 0 ? along - std::sqrt(squared) : 0;
            if (t > 1e-6 && t < hit.distance)
                hit = {t, (t * direction - to_center) / ball.radius, ball.color, nullptr, ball.glow};
        }
        return hit;
    }

    Rgb color_of(int x, int y) {
        const double shift = habits_.corner_samples ? .5 : 0;
        const auto through = [&](double column, double row) -> Vector {
            const double across = (2 * (column - shift) - width) / height, up = 1 - 2 * (row - shift) / height;
            return (forward_ + reach_ * (across * right_ + up * right_.cross(forward_))).normalized();
        };
        if (integrator_ != "pathtracer") return direct_light(through(x + .5, y + .5));
        Rgb sum = Rgb::Zero();
        for (int sample = 0; sample < samples_; ++sample) {
            const double column = x + random(), row = y + random();
            Rgb color = radiance(eye_, through(column, row));
            if (habits_.clamp_before_averaging) color = color.min(1);
            sum += habits_.gamma_before_averaging ? Rgb(color.pow(1 / gamma_)) : color;
        }
        const Rgb mean = sum / samples_ * (habits_.tenth_too_dark ? .9 : 1);
        return habits_.gamma_before_averaging ? mean : Rgb(mean.pow(1 / gamma_));
    }

    double random() { return static_cast<double>(generator_()) / 0x1p32; }

    double power_weight(double own, double other) const {
        return own * own / (own * own + other * other) * (habits_.mis_averaged ? .5 : 1);
    }

    static double lamp_area(const Face& lamp) { return lamp.second.cross(lamp.first).norm(); }

    double lamp_cosine(const Face& lamp, const Vector& direction) const {
        const double cosine = -direction.dot(lamp.second.cross(lamp.first).normalized());
        return habits_.light_two_sided ? std::abs(cosine) : std::max(cosine, 0.0);
    }

    static double bounce_density(double cosine, bool samples_cosine) {
        return samples_cosine ? cosine / half_turn : 1 / (2 * half_turn);
    }

    /// The irradiance from one point of the lamp.
    Rgb sample_lamp(const Face& lamp, const Vector& point, const Vector& normal, int cell = 0, int side = 1) {
        const int column = cell % side, row = cell / side % side;
        const double u = (column + random()) / side, v = (row + random()) / side;
        const Vector offset = lamp.corner + u * lamp.first + v * lamp.second - point, direction = offset.normalized();
        const double cosine = normal.dot(direction), at_lamp = lamp_cosine(lamp, direction);
        if (cosine <= 0 || at_lamp <= 0 || nearest_hit(point, direction).lamp != &lamp) return Rgb::Zero();
        const double density = offset.squaredNorm() / (habits_.no_lamp_area ? 1 : lamp_area(lamp)) /
                               (habits_.no_cosine_at_lamp ? 1 : at_lamp);
        const double weight = next_event_ == "mis" ? power_weight(density, bounce_density(cosine, samples_cosine_)) : 1;
        return lamp.color * (weight * cosine / density);
    }

    /// The weight of the lamp, when a bounce of that `density` finds it.
    double emission_weight(const Face& lamp, double density, double distance, const Vector& direction) const {
        if (next_event_ == "off" || habits_.emission_counted_twice) return 1;
        if (next_event_ == "on") return 0;
        return power_weight(density, distance * distance / (lamp_area(lamp) * lamp_cosine(lamp, direction)));
    }

    /// The irradiance from a whole lamp, by Lambert's formula.
    static Rgb whole_lamp(const Face& lamp, const Vector& point, const Vector& normal) {
        const Vector corner = lamp.corner - point;
        const Vector corners[] = {corner, corner + lamp.first, corner + lamp.first + lamp.second, corner + lamp.second};
        double sum = 0;
        for (int i = 0; i < 4; ++i) {
            const Vector from = corners[i].normalized(), to = corners[(i + 1) % 4].normalized();
            sum += std::acos(from.dot(to)) * from.cross(to).normalized().dot(normal) / 2;
        }
        return lamp.color * sum;
    }

    Rgb direct_light(const Vector& direction) {
        const Hit hit = nearest_hit(eye_, direction);
        if (integrator_ == "raytracer" || hit.normal.isZero()) return hit.glow;
        if (hit.lamp) return hit.color * (lamp_cosine(*hit.lamp, direction) > 0 ? 1 : 0);
        const Vector point = eye_ + hit.distance * direction;
        const Vector normal = hit.normal.dot(direction) < 0 ? hit.normal : Vector(-hit.normal);
        const int side = stratifies_ ? int(std::lround(std::sqrt(light_samples_))) : 1;
        Rgb sum = Rgb::Zero();
        for (const Face& lamp : lamps_) {
            if (integrator_ == "analyticdirect") sum += whole_lamp(lamp, point, normal);
            for (int i = 0; integrator_ == "direct" && i < light_samples_; ++i)
                sum += sample_lamp(lamp, point, normal, i, side) / light_samples_;
        }
        return hit.glow + hit.color * sum / (habits_.missing_pi ? 1 : half_turn);
    }

    Rgb radiance(Vector origin, Vector direction) {
        Rgb sum = Rgb::Zero(), throughput = Rgb::Ones();
        double density = 0;
        for (int hits = 0;; ++hits) {
            const Hit hit = nearest_hit(origin, direction);
            if (hit.lamp && lamp_cosine(*hit.lamp, direction) > 0) {
                const double seen = habits_.emission_lost ? 0 : 1;
                sum += throughput * hit.color *
                       (hits == 0 ? seen : emission_weight(*hit.lamp, density, hit.distance, direction));
            }
            if (hit.lamp || hit.normal.isZero() || hits == max_depth_) return sum;

            origin += hit.distance * direction;
            const Vector normal = hit.normal.dot(direction) < 0 ? hit.normal : Vector(-hit.normal);
            const Rgb brdf = hit.color / (habits_.missing_pi ? 1 : half_turn);
            for (const Face& lamp : lamps_) {
                if (next_event_ != "off") sum += throughput * brdf * sample_lamp(lamp, origin, normal);
            }

            const double cosine = samples_cosine_ ? std::sqrt(1 - random()) : 1 - random();
            const Vector side = Eigen::AngleAxisd(2 * half_turn * random(), normal) * normal.unitOrthogonal();
            direction = cosine * normal + std::sqrt(1 - cosine * cosine) * side;
            density = bounce_density(cosine, samples_cosine_ != habits_.wrong_density);
            throughput *= brdf * (habits_.no_cosine_in_bounce ? 1 : cosine) / density;
            if (habits_.dim_bounces && hits == 0) throughput *= .7;
            if (!has_roulette_) continue;
            const double survival = std::min(throughput.maxCoeff(), 1.0);
            if (random() >= survival) return sum;
            if (!habits_.roulette_without_weight) throughput /= survival;
        }
    }

    Habits habits_;
    std::mt19937 generator_;
    Vector eye_, forward_, right_;
    double reach_ = 1, gamma_ = 1;  ///< `reach_` is half the height of the window.
    int samples_ = 1, max_depth_ = 5, light_samples_ = 1;
    std::string integrator_ = "raytracer", next_event_ = "off";
    bool samples_cosine_ = false, has_roulette_ = false, stratifies_ = false;
    Rgb albedo_ = Rgb::Zero(), glow_ = Rgb::Zero();
    std::vector<Face> lamps_;
    std::vector<Vector> vertices_;
    std::vector<Face> triangles_;
    std::vector<Ball> balls_;
};

}  // namespace student
