#include "src/teach/courses/scene_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/math/hash.h"

namespace rt::coach {
namespace {

std::string plain(double number) { return fmt::format("{:g}", std::round(number * 1e4) / 1e4 + 0.0); }

std::string plain(const Vector3& vector) {
    return fmt::format("{} {} {}", plain(vector.x()), plain(vector.y()), plain(vector.z()));
}

}  // namespace

double SceneBuilder::nudged(double number) const {
    if (!nudges_ || number == 0 || std::abs(number) == 1) return number;
    const auto key = static_cast<std::uint32_t>(std::lround(number * 1000));
    const double share = mix(mix(mix(0, seed_), key), 1) * 0x1p-31 - 1;
    return std::round((number + share * std::min(0.04 * std::abs(number), 0.06)) * 1000) / 1000;
}

Vector3 SceneBuilder::nudged(const Vector3& vector) const {
    return {nudged(vector.x()), nudged(vector.y()), nudged(vector.z())};
}

Vector3 SceneBuilder::spun(const Vector3& point) const {
    constexpr double golden_angle = 2.399963;
    return Eigen::AngleAxisd(golden_angle * seed_, Vector3::UnitZ()) * point;
}

std::string SceneBuilder::words(const Vector3& vector) const { return plain(nudged(vector)); }

/// SCD lists transforms in the order in which they act, and a `.test` scene in the opposite one.
std::string SceneBuilder::words(const Moves& moves) const {
    std::string text;
    for (const auto& [kind, vector, degrees] : moves) {
        const bool is_rotation = kind == Move::Kind::rotate, is_scale = kind == Move::Kind::scale;
        // A unit axis must stay so.
        const std::string numbers = is_rotation && std::abs(vector.norm() - 1) < 1e-9 ? plain(vector) : words(vector);
        const std::string angle = plain(20 * nudged(degrees / 20));
        if (is_scd()) {
            text += is_rotation ? fmt::format(" (R {} {})", angle, numbers)
                                : fmt::format(" ({} {})", is_scale ? 'S' : 'T', numbers);
        } else {
            text.insert(0, is_rotation ? fmt::format("rotate {} {}\n", numbers, angle)
                                       : fmt::format("{} {}\n", is_scale ? "scale" : "translate", numbers));
        }
    }
    return text;
}

std::string SceneBuilder::new_name(const std::string& stem) { return stem + std::to_string(++names_); }

void SceneBuilder::add_instance(const std::string& target, const Moves& moves) {
    groups_.back().instances += fmt::format("  (I {} {}{})\n", new_name("i"), target, words(moves));
}

SceneBuilder& SceneBuilder::size(int width, int height) {
    width_ = width;
    height_ = height;
    return *this;
}

SceneBuilder& SceneBuilder::set(const std::string& settings) {
    settings_ += settings;
    return *this;
}

SceneBuilder& SceneBuilder::depth(std::optional<int> bounces) {
    depth_ = bounces;
    return *this;
}

SceneBuilder& SceneBuilder::exactly() {
    nudges_ = false;
    return *this;
}

SceneBuilder& SceneBuilder::camera(const Vector3& eye, double yaw, double pitch, double rolled) {
    eye_ = eye;
    camera_turns_ = {rotated(rolled, 0, 0, 1), rotated(pitch, 1, 0, 0), rotated(yaw, 0, 1, 0)};
    std::erase_if(camera_turns_, [](const Move& turn) { return turn.degrees == 0; });
    return *this;
}

SceneBuilder& SceneBuilder::odd_window(double slope) {
    slope_ = slope;
    has_odd_window_ = true;
    return *this;
}

SceneBuilder& SceneBuilder::ambient_light(const Vector3& color) {
    ambient_ = color;
    return *this;
}

void SceneBuilder::add_light(int type, const Vector3& color, double falloff, double dead_distance, const Moves& moves) {
    const std::string name = new_name("light");
    lights_ += fmt::format("(Light {} (type {}) (color {}) (falloff {}) (deaddistance {}))\n", name, type, words(color),
                           plain(falloff), plain(nudged(dead_distance)));
    add_instance(name, moves);
}

SceneBuilder& SceneBuilder::point_light(const Vector3& place, const Vector3& color, const std::vector<double>& fading) {
    if (is_scd()) {
        add_light(1, color, fading.at(0), fading.at(1), {{Move::Kind::translate, place}});
        return *this;
    }
    if (!fading.empty()) lights_ += fmt::format("attenuation {}\n", words(Vector3(fading[0], fading[1], fading[2])));
    lights_ += fmt::format("point {} {}\n", words(place), words(color));
    return *this;
}

SceneBuilder& SceneBuilder::point_light(const Vector3& place, const Vector3& color) {
    if (!takes(Detour::sunlit))
        return point_light(place, color, is_scd() ? std::vector{0, 0.1} : std::vector{1.0, 0.0, 0.0});
    const Vector3 toward = (place - Vector3(0, 0, -5)).normalized();  // The probes' shapes stand about there.
    const Vector3 axis = Vector3::UnitZ().cross(toward).normalized();
    return directional_light(toward, color, {{Move::Kind::rotate, axis, std::acos(toward.z()) / radians(1)}});
}

SceneBuilder& SceneBuilder::directional_light(const Vector3& toward, const Vector3& color, const Moves& moves) {
    if (is_scd()) {
        add_light(0, color, 0, 0.1, moves);
    } else {
        lights_ += fmt::format("directional {} {}\n", words(toward), words(color));
    }
    return *this;
}

SceneBuilder& SceneBuilder::quad_light(const Vector3& corner, const Vector3& first, const Vector3& second,
                                       const Vector3& radiance) {
    // It follows the shapes, so that a loader which gives it the current material shows that.
    body_ += fmt::format("quadLight {} {} {} {}\n", words(corner), words(first), words(second), words(radiance));
    return *this;
}

SceneBuilder& SceneBuilder::move(const Moves& moves) {
    moves_ = moves;
    if (!is_scd() && !moves.empty()) body_ += "pushTransform\n" + words(moves);
    return *this;
}

SceneBuilder& SceneBuilder::open(const Moves& moves) {
    groups_.push_back({moves});
    if (!is_scd()) body_ += "pushTransform\n" + words(moves);
    return *this;
}

SceneBuilder& SceneBuilder::close(const Moves& again) {
    const Group group = groups_.back();
    groups_.pop_back();
    if (!is_scd()) {
        body_ += "popTransform\n";
        return *this;
    }
    const std::string name = new_name("group");
    body_ += fmt::format("(G {}\n{})\n", name, group.instances);
    add_instance(name, group.moves);
    if (!again.empty()) add_instance(name, again);
    return *this;
}

/// Writes the material unless it is the current one, and returns its name in SCD.
std::string SceneBuilder::use(const ProbeMaterial& material) {
    // Multiples of irrational numbers spread evenly, so that any two seeds have clearly different tints.
    const auto tint = [&](double irrational) { return 1 - 0.25 * std::fmod(irrational * seed_, 1); };
    const Vector3 color = nudged(material.color).cwiseProduct(Vector3(tint(0.819173), tint(0.671044), tint(0.549700)));
    const double ambient = nudged(material.ambient), diffuse = nudged(material.diffuse),
                 specular = nudged(material.specular);
    const double metallic = nudged(material.metallic);
    const std::string text =
        is_scd() ? fmt::format("(color {}) (ka {}) (kd {}) (ks {}) (ksp {}) (ksm {}) (kt 0) (ktn 1)", plain(color),
                               plain(ambient), plain(diffuse), plain(specular), material.shininess, plain(metallic))
                 : fmt::format("ambient {}\ndiffuse {}\nspecular {}\nshininess {}\nemission {}\n",
                               plain(ambient * color), plain(diffuse * color),
                               plain(specular * (metallic * color + (1 - metallic) * Vector3::Ones())),
                               material.shininess, plain(nudged(material.emission) * color));
    if (text == material_) return material_name_;
    material_ = text;
    material_name_ = new_name("material");
    body_ += is_scd() ? fmt::format("(Material {} {})\n", material_name_, text) : text;
    return material_name_;
}

SceneBuilder& SceneBuilder::ball(const ProbeMaterial& material, const Vector3& center, double radius) {
    const std::string material_name = use(material);
    if (takes(Detour::faceted)) {
        add_icosahedron(nudged(center), nudged(radius));
        return *this;
    }
    if (!is_scd()) {
        body_ += fmt::format("sphere {} {}\n", words(center), plain(nudged(radius)));
        return *this;
    }
    const std::string name = new_name("ball");
    body_ += fmt::format("(Sphere {} (radius {}) (material {}))\n", name, plain(nudged(radius)), material_name);
    Moves moves = moves_;
    if (!center.isZero(0)) moves.insert(moves.begin(), {Move::Kind::translate, center});
    add_instance(name, moves);
    return *this;
}

SceneBuilder& SceneBuilder::bead(const ProbeMaterial& material, const Vector3& center, double radius) {
    if (!takes(Detour::faceted)) return ball(material, center, radius);
    const auto corner = [&](double x, double y, double z) -> Vector3 { return center + radius * Vector3(x, y, z); };
    return triangle(material, corner(-1.3, -0.9, 0.3), corner(1.4, -0.7, 0.4), corner(-0.1, 1.4, 0.5));
}

SceneBuilder& SceneBuilder::triangle(const ProbeMaterial& material, const Vector3& a, const Vector3& b,
                                     const Vector3& c) {
    use(material);
    add_triangle(nudged(a), nudged(b), nudged(c));
    return *this;
}

void SceneBuilder::add_triangle(const Vector3& a, const Vector3& b, const Vector3& c) {
    body_ += "tri";
    for (const Vector3& corner : {a, b, c}) {
        const auto [entry, is_new] = vertex_numbers_.try_emplace(plain(corner), vertex_numbers_.size());
        if (is_new) vertices_ += fmt::format("vertex {}\n", entry->first);
        body_ += fmt::format(" {}", entry->second);
    }
    body_ += '\n';
}

/// Its corners are the cyclic permutations of (0, +-1, +-golden), and its faces the triples of them that are 2 apart.
void SceneBuilder::add_icosahedron(const Vector3& center, double radius) {
    constexpr double golden = 1.618034;
    std::vector<Vector3> corners;
    for (const double one : {-1.0, 1.0}) {
        for (const double other : {-golden, golden})
            corners.insert(corners.end(), {{0, one, other}, {other, 0, one}, {one, other, 0}});
    }
    const Eigen::AngleAxisd turn(0.4, Vector3(2, 3, 6) / 7);
    const auto placed = [&](std::size_t i) -> Vector3 { return center + radius * (turn * corners[i].normalized()); };
    const auto is_edge = [&](std::size_t i, std::size_t j) { return (corners[i] - corners[j]).norm() < 2.1; };
    for (std::size_t a = 0; a < corners.size(); ++a) {
        for (std::size_t b = a + 1; b < corners.size(); ++b) {
            for (std::size_t c = a + 1; c < corners.size(); ++c) {
                const bool faces_out = corners[b].cross(corners[c]).dot(corners[a]) > 0;
                if (b != c && is_edge(a, b) && is_edge(b, c) && is_edge(c, a) && faces_out)
                    add_triangle(placed(a), placed(b), placed(c));
            }
        }
    }
}

SceneBuilder& SceneBuilder::quad(const ProbeMaterial& material, const Vector3& a, const Vector3& b, const Vector3& c,
                                 const Vector3& d) {
    return triangle(material, a, b, c).triangle(material, a, c, d);
}

std::string SceneBuilder::text() const {
    // The window is the same in all probes but the odd ones, so that what is measured in one holds in the others.
    SceneBuilder nudging = *this;
    nudging.nudges_ = true;
    const double slope = nudging.nudged(slope_);
    if (is_scd()) {
        const double distance = has_odd_window_ ? 1.6 : 1, side = slope * distance;
        const Eigen::Vector4d sides =
            side * (has_odd_window_ ? Eigen::Vector4d(-1.1, 1.5, -0.8, 1.1) : Eigen::Vector4d(-1, 1, -1, 1));
        Moves placement = camera_turns_;
        if (!eye_.isZero(0)) placement.push_back({Move::Kind::translate, eye_});
        return fmt::format(
            "(Camera view (perspective 1) (l {}) (r {}) (b {}) (t {}) (n {}) (f 100))\n"
            "(Light sky (type 3) (color {}))\n{}{}(G world\n  (I eye view{})\n  (I fill sky)\n{})\n(Render world)\n",
            plain(sides[0]), plain(sides[1]), plain(sides[2]), plain(sides[3]), plain(distance), words(ambient_),
            lights_, body_, words(placement), groups_.front().instances);
    }
    Matrix3 turn = Matrix3::Identity();
    for (const Move& each : camera_turns_) turn = Eigen::AngleAxisd(radians(each.degrees), each.vector) * turn;
    // An up vector need not be unit, or at right angles to the line of sight.
    const Vector3 up = turn * (camera_turns_.empty() ? Vector3(0, 1, 0) : Vector3(0, 1.3, -0.4));
    // The course's first scenes look at the origin, and many programs take their line of sight from the eye's place
    // alone until they write the camera. So the eye stands just behind the origin.
    const Vector3 eye = eye_.isZero(0) ? Vector3(0.01 * turn.col(2)) : nudged(eye_);
    const Vector3 target = eye + turn * Vector3(0, 0, camera_turns_.empty() ? -1 : -3.7);
    // The course's files have whole angles, no `maxverts` of 0, and `maxdepth` after the other settings.
    return fmt::format("size {} {}\n{}camera {} {} {} {:.0f}\n{}{}{}{}{}{}", width_, height_, settings_, plain(eye),
                       plain(target), plain(up), 2 * std::atan(slope) / radians(1),
                       depth_ ? fmt::format("maxdepth {}\n", *depth_) : "",
                       vertices_.empty() ? "" : fmt::format("maxverts {}\n", vertex_numbers_.size()), vertices_,
                       lights_, body_, moves_.empty() ? "" : "popTransform\n");
}

}  // namespace rt::coach
