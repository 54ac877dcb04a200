// The ray tracer of CSE 167, for `.test` scenes. It skips the commands that its habits leave unwritten.
#pragma once

#include "rays.h"

namespace student {

class MirrorTracer {
public:
    int width = 0, height = 0;

    MirrorTracer(std::istream& file, Habits habits) : habits_(std::move(habits)) {
        for (std::string line; std::getline(file, line);) {
            std::istringstream words(line);
            if (std::string command; words >> command && !habits_.lacks(command)) read(command, words);
        }
        if (habits_.lacks("mirror")) max_depth_ = 0;
    }

    /// Returns the levels of red, green and blue of each pixel, with the top row first.
    std::vector<unsigned char> draw() const {
        const double place = habits_.pixel_corners ? 0 : .5;
        std::vector<unsigned char> levels;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const double across = (2 * (x + place) - width) / height, up = 1 - 2 * (y + place) / height;
                const Vector direction = forward_ + reach_ * (across * right_ + up * right_.cross(forward_));
                const Rgb color = trace(eye_, direction.normalized(), 0).min(1);
                for (int c = 0; c < 3; ++c) levels.push_back(static_cast<unsigned char>(255 * color[c]));
            }
        }
        return levels;
    }

private:
    using Rgb = Eigen::Array3d;

    struct Paint {
        Rgb ambient = Rgb::Constant(.2), diffuse = Rgb::Zero(), specular = Rgb::Zero(), emission = Rgb::Zero();
        double shininess = 1;
    };
    /// It is the unit sphere, or the triangle between the origin and the points at 1 on the x and y axes.
    struct Shape {
        bool is_sphere;
        Matrix to_object;
        Paint paint;
    };
    struct Lamp {
        bool is_point;
        Vector place;
        Rgb color;
        Vector attenuation;
    };
    struct Hit {
        double distance = never;
        const Shape* shape = nullptr;
    };

    void read(const std::string& command, std::istream& words) {
        const auto number = [&] {
            double value = 0;
            words >> value;
            return value;
        };
        const auto vector = [&] { return Vector{number(), number(), number()}; };
        const auto corner = [&] { return Vector(stack_.back() * vertices_.at(static_cast<std::size_t>(number()))); };
        if (command == "size") words >> width >> height;
        if (command == "maxdepth") words >> max_depth_;
        if (command == "camera") {
            eye_ = vector();
            forward_ = (vector() - eye_).normalized();
            right_ = forward_.cross(vector()).normalized();
            reach_ = std::tan(number() * double(EIGEN_PI) / 360);
        }
        if (command == "ambient") paint_.ambient = vector();
        if (command == "diffuse") paint_.diffuse = vector();
        if (command == "specular") paint_.specular = vector();
        if (command == "emission") paint_.emission = vector();
        if (command == "shininess") paint_.shininess = number();
        if (command == "attenuation") attenuation_ = vector();
        if (command == "point") lamps_.push_back({true, vector(), vector(), attenuation_});
        if (command == "directional") lamps_.push_back({false, vector(), vector(), {1, 0, 0}});
        if (command == "pushTransform") stack_.push_back(Matrix(stack_.back()));
        if (command == "popTransform") stack_.pop_back();
        if (command == "translate") stack_.back().translate(vector());
        if (command == "scale") stack_.back().scale(vector());
        if (command == "rotate") {
            const Vector axis = vector().normalized();
            stack_.back().rotate(Eigen::AngleAxisd(number() * double(EIGEN_PI) / 180, axis));
        }
        if (command == "vertex") vertices_.push_back(vector());
        if (command == "sphere") {
            Matrix to_world = stack_.back();
            to_world.translate(vector());
            shapes_.push_back({true, to_world.scale(number()).inverse(), paint_});
        }
        if (command == "tri") {
            const Vector a = corner(), first = corner() - a, second = corner() - a;
            Matrix to_world = Matrix::Identity();
            to_world.affine() << first, second, first.cross(second), a;
            shapes_.push_back({false, to_world.inverse(), paint_});
        }
    }

    Hit nearest_hit(const Vector& from, const Vector& along) const {
        constexpr double start = 1e-4;
        Hit hit;
        for (const Shape& shape : shapes_) {
            double t = never;
            if (shape.is_sphere) {
                t = distance_to(shape.to_object, from, along, start);
            } else {
                const Vector origin = shape.to_object * from, direction = shape.to_object.linear() * along;
                const double to_plane = -origin.z() / direction.z();
                const Vector point = origin + to_plane * direction;
                if (to_plane > start && point.x() >= 0 && point.y() >= 0 && point.x() + point.y() <= 1) t = to_plane;
            }
            if (t < hit.distance) hit = {t, &shape};
        }
        return hit;
    }

    Rgb trace(const Vector& from, const Vector& along, int depth) const {
        const Hit hit = nearest_hit(from, along);
        if (!hit.shape) return Rgb::Zero();
        if (is_silhouette_) return Rgb::Ones();
        const Paint& paint = hit.shape->paint;
        if (habits_.flat_shading) return paint.diffuse;
        const Vector point = from + hit.distance * along;
        const Vector own_normal = hit.shape->is_sphere ? hit.shape->to_object * point : Vector(0, 0, 1);
        const Vector normal = (hit.shape->to_object.linear().transpose() * own_normal).normalized();
        const Vector to_eye = habits_.view_at_camera_in_mirror ? Vector((eye_ - point).normalized()) : Vector(-along);
        Rgb color = paint.ambient + paint.emission;
        for (const Lamp& lamp : lamps_) {
            const Vector offset = lamp.is_point ? Vector(lamp.place - point) : lamp.place,
                         to_light = offset.normalized();
            const double distance = lamp.is_point ? offset.norm() : never / 2;
            if (!habits_.no_shadows && nearest_hit(point, to_light).distance < distance) continue;
            const double divisor = lamp.is_point ? lamp.attenuation.dot(Vector(1, distance, distance * distance)) : 1;
            const double lobe = std::pow(std::max(normal.dot((to_light + to_eye).normalized()), 0.0), paint.shininess);
            color +=
                lamp.color / divisor * (paint.diffuse * std::max(normal.dot(to_light), 0.0) + paint.specular * lobe);
        }
        if (depth == max_depth_ || paint.specular.isZero()) return color;
        return color + paint.specular * trace(point, along - 2 * along.dot(normal) * normal, depth + 1);
    }

    Habits habits_;
    bool is_silhouette_ = habits_.lacks("colors");
    Vector eye_, forward_, right_, attenuation_{1, 0, 0};
    double reach_ = 1;  ///< Half the height of the window.
    int max_depth_ = 5;
    Paint paint_;
    std::vector<Matrix> stack_{Matrix::Identity()};
    std::vector<Vector> vertices_;
    std::vector<Shape> shapes_;
    std::vector<Lamp> lamps_;
};

}  // namespace student
