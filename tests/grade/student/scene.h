// Reads SCD, but only what the course's loader reads: exact keywords, plain numbers, and definitions before their uses.
// Anything else throws, which keeps the rubric's scenes honest.
#pragma once

#include <eigen3/Eigen/Geometry>
#include <istream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "habits.h"

namespace student {

using Vector = Eigen::Vector3d;
using Matrix = Eigen::Affine3d;

/// A parenthesised list: its words, then the lists within it.
struct List {
    std::vector<std::string> words;
    std::vector<List> lists;

    double number(std::size_t i) const { return std::stod(words.at(i)); }
    Vector vector(std::size_t i) const { return {number(i), number(i + 1), number(i + 2)}; }

    /// There are no defaults: students need not get those right.
    const List& operator[](const std::string& key) const {
        for (const List& list : lists) {
            if (list.words.at(0) == key) return list;
        }
        throw std::runtime_error(words.at(1) + " has no " + key);
    }
};

struct Sphere {
    Matrix to_world, to_object;
    Vector color;
    double ka, kd, ks, ksp, ksm;
};

struct Light {
    enum Type { directional, point } type;
    Vector color, position, direction;
    double falloff, dead_distance;
};

class Scene {
public:
    std::vector<Sphere> spheres;
    std::vector<Light> lights;
    Vector ambient = Vector::Zero();
    Matrix camera_to_world = Matrix::Identity();
    double left = 0, right = 0, bottom = 0, top = 0, depth = 0;

    Habits habits;

    Scene(std::istream& file, Habits own) : habits(std::move(own)) {
        std::stringstream words;
        for (std::string line; std::getline(file, line);) {
            for (const char c : line.substr(0, line.find('#')) + ' ') {
                if (c == '(' || c == ')') {
                    words << ' ' << c << ' ';
                } else {
                    words << c;
                }
            }
        }
        for (const List& statement : read_list(words).lists) {
            if (statement.words.at(0) == "Render") {
                visit(statement.words.at(1), Matrix::Identity());
                return;
            }
            if (statement.words.at(0) == "G") {
                for (const List& instance : statement.lists) definitions_.at(instance.words.at(2));
            }
            (statement.words.at(0) == "Material" ? materials_ : definitions_)[statement.words.at(1)] = statement;
        }
        throw std::runtime_error("no Render");
    }

private:
    static List read_list(std::istream& words) {
        List list;
        for (std::string word; words >> word && word != ")";) {
            if (word == "(") {
                list.lists.push_back(read_list(words));
            } else {
                list.words.push_back(word);
            }
        }
        return list;
    }

    Matrix matrix_of(const List& step) const {
        Matrix matrix = Matrix::Identity();
        const std::string& kind = step.words.at(0);
        if (kind == "T") return matrix.translate(step.vector(1));
        if ((kind == "S" && habits.lacks("scale")) || (kind == "R" && habits.lacks("rotation"))) return matrix;
        if (kind == "S") return habits.scale_uniform ? matrix.scale(step.number(1)) : matrix.scale(step.vector(1));
        if (kind == "R") {
            const double angle = step.number(1) * double(EIGEN_PI) / (habits.rotation_reversed ? -180 : 180);
            return matrix.rotate(
                Eigen::AngleAxisd(angle, habits.axis_not_normalised ? step.vector(2) : step.vector(2).normalized()));
        }
        if (kind != "Xform") throw std::runtime_error("unknown transform " + kind);
        for (int i = 0; i < 16; ++i) matrix(i / 4, i % 4) = step.number(1 + i);
        return matrix;
    }

    void visit(const std::string& name, const Matrix& to_world) {
        const List& node = definitions_.at(name);
        const std::string& kind = node.words.at(0);
        if (kind == "Sphere") return add_sphere(node, to_world);
        if (kind == "Light") return add_light(node, to_world);
        if (kind == "Camera") return add_camera(node, to_world);
        if (kind != "G") throw std::runtime_error("unknown statement " + kind);
        if (!visited_.insert(name).second && habits.shared_group_drawn_once) return;
        if (visited_.size() > 1 && habits.lacks("groups")) return;
        for (const List& instance : node.lists) {
            Matrix own = Matrix::Identity();
            for (const List& step : instance.lists) {
                own = habits.transform_order ? own * matrix_of(step) : matrix_of(step) * own;
            }
            visit(instance.words.at(2), habits.group_order ? own * to_world : to_world * own);
        }
    }

    void add_sphere(const List& node, Matrix to_world) {
        if (!habits.radius_ignored) to_world.scale(node["radius"].number(1));
        const List& material = materials_.at(node["material"].words.at(1));
        const auto coefficient = [&](const char* key) { return material[key].number(1); };
        spheres.push_back({to_world, to_world.inverse(), material["color"].vector(1), coefficient("ka"),
                           coefficient("kd"), coefficient("ks"), coefficient("ksp"), coefficient("ksm")});
    }

    void add_light(const List& node, const Matrix& to_world) {
        const double type = node["type"].number(1);
        const Vector color = node["color"].vector(1);
        if (type == 3) {
            ambient = color;
        } else if (type == 0) {
            if (habits.lacks("directional")) return;
            const Vector axis =
                habits.directional_light_as_point ? to_world * Vector(0, 0, -1) : Vector(-to_world.linear().col(2));
            lights.push_back({Light::directional, color, Vector::Zero(), axis.normalized(), 0, 0});
        } else if (type == 1) {
            if (habits.lacks("diffuse")) return;
            const Vector place = to_world.translation() * (habits.point_light_as_direction ? 0 : 1);
            lights.push_back({Light::point, color, place, Vector::Zero(), node["falloff"].number(1),
                              node["deaddistance"].number(1)});
        } else {
            throw std::runtime_error("spots are not in the assignment");
        }
    }

    void add_camera(const List& node, const Matrix& to_world) {
        if (!habits.camera_transform_ignored) camera_to_world = to_world;
        left = node["l"].number(1);
        right = node["r"].number(1);
        bottom = node["b"].number(1);
        top = node["t"].number(1);
        depth = node["n"].number(1);
    }

    std::map<std::string, List> definitions_, materials_;
    std::set<std::string> visited_;
};

}  // namespace student
