// Writes a probe's scene, in SCD or as a `.test` file, with only the commands that the assignment's text names.
// Students' loaders are tried only on the course's own files, so a probe is laid out and spelled as those are.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/math/algebra.h"
#include "src/teach/courses/course.h"

namespace rt::coach {

enum class Format { scd, test };

/// A material. Each coefficient multiplies the colour, except that a highlight is white unless it is `metallic`.
struct ProbeMaterial {
    Vector3 color = Vector3::Ones();
    double ambient = 0, diffuse = 0, specular = 0;
    int shininess = 1;
    double metallic = 0;
    double emission = 0;  ///< SCD has none.
};

/// One transform.
struct Move {
    enum class Kind { translate, scale, rotate } kind;
    Vector3 vector;
    double degrees = 0;
};

inline Move translated(double x, double y, double z) { return {Move::Kind::translate, {x, y, z}}; }
inline Move scaled(double x, double y, double z) { return {Move::Kind::scale, {x, y, z}}; }
inline Move rotated(double degrees, double x, double y, double z) { return {Move::Kind::rotate, {x, y, z}, degrees}; }

/// The first one acts first.
using Moves = std::vector<Move>;

/// Round numbers hide bugs, so a builder nudges each number but 0, 1 and -1 by an amount that depends on the seed.
/// The seed also tints the materials.
/// Equal numbers stay equal, so that corners stay shared and two builders of one scene agree.
///
/// At first the camera stands at or next to the origin and looks along -z, and there is no light.
class SceneBuilder {
public:
    SceneBuilder(Format format, std::uint32_t seed, Detours detours)
        : format_(format), seed_(seed), detours_(std::move(detours)), depth_(takes(Detour::unmirrored) ? 0 : 1) {}

    bool is_scd() const { return format_ == Format::scd; }
    bool takes(Detour detour) const { return detours_.contains(detour); }

    /// These two are for `.test` scenes. `settings` are whole lines.
    SceneBuilder& size(int width, int height);
    SceneBuilder& set(const std::string& settings);
    SceneBuilder& depth(std::optional<int> bounces);  ///< Nothing leaves it to the default.

    /// `rolled` is about the line of sight. The camera turns by `pitch` about x, and then by `yaw` about y.
    SceneBuilder& camera(const Vector3& eye, double yaw, double pitch, double rolled = 0);

    /// The window is `slope` high above its centre, at a distance of 1. In SCD it is also off centre and further away.
    SceneBuilder& odd_window(double slope);

    SceneBuilder& ambient_light(const Vector3& color);  ///< A `.test` scene has none, and needs none.

    /// `fading` is SCD's falloff and dead distance, or a `.test` scene's three terms. Empty leaves it to the default.
    SceneBuilder& point_light(const Vector3& place, const Vector3& color, const std::vector<double>& fading);
    SceneBuilder& point_light(const Vector3& place, const Vector3& color);  ///< It does not fade.

    /// In SCD the light shines along -z unless it has `moves`. In a `.test` scene it shines from `toward`.
    SceneBuilder& directional_light(const Vector3& toward, const Vector3& color, const Moves& moves = {});
    SceneBuilder& quad_light(const Vector3& corner, const Vector3& first, const Vector3& second,
                             const Vector3& radiance);

    /// `moves` act on the shapes that follow. There can be one such call. A `.test` scene has them within a push, as
    /// the course's files do, but draws the same without a stack.
    SceneBuilder& move(const Moves& moves);

    /// The shapes up to `close` form a group, on which `moves` act. SCD draws it once more for `again`, if it is given.
    SceneBuilder& open(const Moves& moves);
    SceneBuilder& close(const Moves& again = {});

    SceneBuilder& ball(const ProbeMaterial& material, const Vector3& center, double radius = 1);
    /// A ball of which a scene has many. If it is made of triangles, it is just one, which faces +z.
    SceneBuilder& bead(const ProbeMaterial& material, const Vector3& center, double radius = 1);
    SceneBuilder& triangle(const ProbeMaterial& material, const Vector3& a, const Vector3& b, const Vector3& c);
    SceneBuilder& quad(const ProbeMaterial& material, const Vector3& a, const Vector3& b, const Vector3& c,
                       const Vector3& d);

    /// The numbers that follow are not nudged, for a probe that depends on a small gap.
    SceneBuilder& exactly();

    /// Returns `point`, turned about the z axis by an angle that depends on the seed.
    Vector3 spun(const Vector3& point) const;

    std::string text() const;

private:
    double nudged(double number) const;
    Vector3 nudged(const Vector3& vector) const;
    std::string words(const Vector3& vector) const;
    std::string words(const Moves& moves) const;
    std::string use(const ProbeMaterial& material);
    void add_light(int type, const Vector3& color, double falloff, double dead_distance, const Moves& moves);
    void add_triangle(const Vector3& a, const Vector3& b, const Vector3& c);
    void add_icosahedron(const Vector3& center, double radius);
    void add_instance(const std::string& target, const Moves& moves);
    std::string new_name(const std::string& stem);

    struct Group {
        Moves moves;
        std::string instances{};
    };

    Format format_;
    std::uint32_t seed_;
    Detours detours_;
    bool nudges_ = true;
    int width_ = 160, height_ = 120;
    std::optional<int> depth_;
    Vector3 eye_ = Vector3::Zero(), ambient_ = Vector3::Zero();
    Moves camera_turns_, moves_;
    double slope_ = 0.5;
    bool has_odd_window_ = false;
    std::string settings_, vertices_, lights_, body_, material_, material_name_;
    std::vector<Group> groups_{1};
    std::map<std::string, std::size_t> vertex_numbers_;
    int names_ = 0;
};

}  // namespace rt::coach
