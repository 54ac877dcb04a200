// The editions' ways, the changes of scene and the numbers. The mistakes are in the files that book_mistakes.h names.
#include "src/teach/weekend/variations.h"

#include <fmt/format.h>

namespace rt::weekend {
namespace {

using Variations = std::vector<Variation>;
using Condition = std::function<bool(const BookImage&)>;

/// Readers mix the editions' rules for a pixel's place. None of these is more than half a pixel from one of those.
void add_pixel_places(Variations& all) {
    for (const PixelPlace place :
         {PixelPlace{}, {1, 0, 0}, {1, -0.5, -0.5}, {0, -0.5, -0.5}, {0, 0.5, -0.5}, {1, 0, -1}, {0, -0.5, 0.5}}) {
        const auto applies = [place](const BookImage& image) {
            const bool counts_rows_down = place.up == -1 || place.up == 0.5 || place.right == 0.5;
            return place != image.program.view.place && (!counts_rows_down || image.release != Release::of_2016);
        };
        all.push_back({"pixel place", applies, [place](Program& program) { program.view.place = place; }});
    }
}

void add_ways_of_scattering(Variations& all) {
    const auto add_scattering = [&](decltype(Program::scatter) scatter, std::string_view how) {
        all.push_back({.part = "diffuse",
                       .applies =
                           [scatter](const BookImage& image) {
                               const Program& program = image.program;
                               return program.has(MaterialKind::diffuse) && !program.has_acne &&
                                      program.scatter != scatter;
                           },
                       .edit = [scatter](Program& program) { program.scatter = scatter; },
                       .words = fmt::format("Diffuse rays {}, which is another of the book's three ways.", how)});
    };
    add_scattering(scatter_lambertian, "go along the normal plus a unit vector");
    add_scattering(scatter_through_ball, "go along the normal plus a point inside the unit ball");
    add_scattering(scatter_on_hemisphere, "are uniform on the hemisphere");

    all.push_back(
        {.part = "fuzz",
         .applies = has_metal,
         .edit = [](Program& program) { program.has_unit_fuzz = !program.has_unit_fuzz; },
         .words = "Fuzz is another edition's: 4 takes a unit vector, and the others a point inside the ball."});
}

/// Readers save time with fewer bounces, try other materials on the row of balls, or leave a ball out.
void add_changes_of_scene(Variations& all) {
    const auto add = [&](std::string part, Condition applies, std::function<void(Program&)> edit, std::string words) {
        all.push_back({.part = std::move(part),
                       .applies = std::move(applies),
                       .edit = std::move(edit),
                       .words = std::move(words),
                       .is_change = true});
    };
    for (const int depth : {2, 3, 5, 10}) {
        add(
            "depth", has_bounces, [depth](Program& program) { program.max_depth = depth; },
            fmt::format("Your picture has a max_depth of about {}, and the book has 50.", depth));
    }
    const auto exchange = [](Program& program) {
        for (Sphere& sphere : program.spheres) sphere.position.x() *= -1;
    };
    add(
        "columns", [](const BookImage& image) { return image.number >= 13 && image.number <= 19; }, exchange,
        "The left and right balls have changed places, or else the picture is mirrored.");
    all.back().moves_everything = true;

    for (const Part part : {center, left, right}) {
        const std::string name(name_of_part(Program{}, part));
        for (const auto& [material, word] :
             {std::pair(MaterialKind::diffuse, "Lambertian"), std::pair(MaterialKind::metal, "metal"),
              std::pair(MaterialKind::glass, "glass")}) {
            const auto applies = [part, wanted = material](const BookImage& image) {
                return image.number >= 13 && image.program.find(part) && image.program.find(part)->material != wanted;
            };
            const auto edit = [part, wanted = material](Program& program) {
                Sphere& sphere = program.sphere(part);
                sphere = {part, wanted, sphere.position, sphere.radius};
                if (wanted == MaterialKind::glass) program.colors[part] = Rgb::Ones();
            };
            add(name, applies, edit, fmt::format("In your picture {} is {}, which it is not in the book.", name, word));
        }
        add(
            name, [part](const BookImage& image) { return image.number >= 13 && image.program.find(part); },
            [part](Program& program) { program.sphere(part).radius = program.sphere(part).bubble = 0; },
            fmt::format("Your picture lacks {}.", name));
    }
}

/// The range of a number, and a change that is just large enough to see.
struct Range {
    double least = 0, most = 0, step = 0;
};

Variation& add_number(Variations& all, const std::string& name, Condition applies,
                      std::function<double&(Program&)> number, Range range) {
    return all.emplace_back(Variation{.part = name,
                                      .applies = std::move(applies),
                                      .number = std::move(number),
                                      .least = range.least,
                                      .most = range.most,
                                      .step = range.step,
                                      .words = name,
                                      .is_change = true});
}

void add_numbers_of_sphere(Variations& all, Part part) {
    const std::string name(name_of_part(Program{}, part));
    const Condition is_there = [part](const BookImage& image) { return image.program.find(part) != nullptr; };
    const auto add = [&](const std::string& what, double Sphere::*member, Range range,
                         std::optional<MaterialKind> material) -> Variation& {
        Variation& added = add_number(
            all, what, is_there, [=](Program& program) -> double& { return program.sphere(part).*member; }, range);
        added.matters = [=](const Program& program) { return !material || program.find(part)->material == *material; };
        return added;
    };
    for (int axis = 0; axis < 3; ++axis) {
        add_number(all, fmt::format("{}'s {}", name, "xyz"[axis]), is_there,
                   [=](Program& program) -> double& { return program.sphere(part).position[axis]; },
                   {-200, 200, part == ground && axis != 1 ? 1 : 0.08});
    }
    add(name + "'s radius", &Sphere::radius, {0.05, 200, 0.05}, {});
    if (part == ground) return;
    add(name + "'s fuzz", &Sphere::fuzz, {0, 1, 0.25}, MaterialKind::metal);
    add(name + "'s index of refraction", &Sphere::index, {0.3, 3, 0.15}, MaterialKind::glass);
    if (part != left) return;
    add("the radius of the air inside the glass", &Sphere::bubble, {0, 0.49, 0.05}, MaterialKind::glass)
        .typical_values = {0, 0.4};
}

void add_numbers(Variations& all) {
    const Condition can_move = [](const BookImage& image) { return image.number >= 20; };
    const auto of_program = [](double Program::*member) {
        return [member](Program& program) -> double& { return program.*member; };
    };
    const auto of_view = [](double View::*member) {
        return [member](Program& program) -> double& { return program.view.*member; };
    };
    const auto set_far_values = [](Variation& number, std::vector<double> typical_values) {
        number.moves_everything = true;
        number.typical_values = std::move(typical_values);
    };
    set_far_values(add_number(all, "gamma", any_image, of_program(&Program::gamma), {0.4, 5, 0.25}), {2, 2.2});
    add_number(all, "the factor on each pixel's light", traces_rays, of_program(&Program::gain), {0.05, 4, 0.05});
    set_far_values(add_number(all, "the vertical field of view", traces_rays, of_view(&View::angle), {3, 160, 3}),
                   {30, 50, 70, 120});
    add_number(all, "the viewport's width over its height", traces_rays, of_view(&View::aspect), {0.3, 5, 0.1});
    add_number(all, "the lens's radius", can_move, of_view(&View::lens), {0, 4, 0.15});
    add_number(all, "the focus distance", can_move, of_view(&View::focus), {0.5, 20, 0.4}).matters =
        [](const Program& program) { return program.view.lens > 0; };
    for (int axis = 0; axis < 3; ++axis) {
        add_number(all, fmt::format("the camera's {}", "xyz"[axis]), traces_rays,
                   [axis](Program& program) -> double& { return program.view.eye[axis]; }, {-20, 20, 0.1});
        add_number(all, fmt::format("the {} that the camera looks at", "xyz"[axis]), can_move,
                   [axis](Program& program) -> double& { return program.view.target[axis]; }, {-20, 20, 0.1});
    }
    for (const Part part : {ground, center, left, right}) add_numbers_of_sphere(all, part);

    // The strength of acne is fitted, and is no difference from the book.
    for (const auto& [name, chance] :
         {std::pair("ground acne", &Program::ground_acne), std::pair("ball acne", &Program::ball_acne)}) {
        Variation& strength = add_number(all, name, traces_rays, of_program(chance), {0.05, 0.8, 0.1});
        strength.matters = [](const Program& program) { return program.has_acne && program.t_min > 0; };
        strength.is_change = false;
    }
}

}  // namespace

std::span<const Variation> all_variations() {
    static const Variations listed = [] {
        Variations all;
        add_pixel_places(all);
        add_ways_of_scattering(all);
        add_changes_of_scene(all);
        add_numbers(all);
        for (const BookMistake& mistake : book_mistakes()) {
            for (const WrongCode form : mistake.forms) {
                if (!form) break;
                all.push_back({.part = std::string(mistake.part),
                               .applies = mistake.applies,
                               .edit = form,
                               .mistake = &mistake,
                               .moves_everything = mistake.moves_everything});
            }
        }
        return all;
    }();
    return listed;
}

std::string_view name_of_part(const Program& program, Part part) {
    if (part == center && program.has_one_reflectance) return "the ball";
    constexpr std::array<std::string_view, all_parts> names{"the ground",     "the centre ball", "the left ball",
                                                            "the right ball", "the sky's top",   "the sky's bottom"};
    return names[part];
}

}  // namespace rt::weekend
