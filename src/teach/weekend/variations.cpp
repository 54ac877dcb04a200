// The habits and the numbers. picture_mistakes.cpp and surface_mistakes.cpp have the mistakes.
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

void add_habits(Variations& all) {
    const auto add_scattering = [&](decltype(Program::scatter) scatter, std::string_view how) {
        all.push_back({.part = "diffuse",
                       .applies =
                           [scatter](const BookImage& image) {
                               const Program& program = image.program;
                               return program.has(Finish::diffuse) && !program.has_acne && program.scatter != scatter;
                           },
                       .edit = [scatter](Program& program) { program.scatter = scatter; },
                       .words = fmt::format("Diffuse rays {}, which is another of the book's three ways.", how)});
    };
    add_scattering(scatter_lambertian, "go along the normal plus a unit vector");
    add_scattering(scatter_through_ball, "go along the normal plus a point inside the unit ball");
    add_scattering(scatter_on_hemisphere, "are uniform on the hemisphere");

    all.push_back(
        {.part = "fuzz",
         .applies = [](const BookImage& image) { return image.program.has(Finish::metal); },
         .edit = [](Program& program) { program.has_unit_fuzz = !program.has_unit_fuzz; },
         .words = "Fuzz is another edition's: 4 takes a unit vector, and the others a point inside the ball."});
}

void add_number(Variations& all, std::string name, Condition applies, std::function<double&(Program&)> number,
                std::array<double, 3> least_most_step, std::vector<double> typical_values = {}) {
    const auto [least, most, step] = least_most_step;
    all.push_back({name,
                   std::move(applies),
                   {},
                   std::move(number),
                   least,
                   most,
                   step,
                   std::move(name),
                   nullptr,
                   !typical_values.empty(),
                   std::move(typical_values)});
}

void add_numbers_of_sphere(Variations& all, Part part) {
    const std::string name(name_of_part(Program{}, part));
    const auto is = [part](std::optional<Finish> finish) -> Condition {
        return [=](const BookImage& image) {
            const Sphere* sphere = image.program.find(part);
            return sphere && sphere->finish == finish.value_or(sphere->finish);
        };
    };
    const auto its = [part](double Sphere::*member) {
        return [=](Program& program) -> double& { return program.sphere(part).*member; };
    };
    for (int axis = 0; axis < 3; ++axis) {
        const double step = part == ground && axis != 1 ? 1 : 0.08;
        add_number(all, fmt::format("{}'s {}", name, "xyz"[axis]), is({}),
                   [=](Program& program) -> double& { return program.sphere(part).position[axis]; }, {-200, 200, step});
    }
    add_number(all, name + "'s radius", is({}), its(&Sphere::radius), {0.05, 200, 0.05});
    if (part == ground) return;
    add_number(all, name + "'s fuzz", is(Finish::metal), its(&Sphere::fuzz), {0, 1, 0.25});
    add_number(all, name + "'s index of refraction", is(Finish::glass), its(&Sphere::index), {0.3, 3, 0.15});
    if (part != left) return;
    add_number(all, "the radius of the air inside the glass", is(Finish::glass), its(&Sphere::bubble), {0, 0.49, 0.05});
}

void add_numbers(Variations& all) {
    const Condition always = [](const BookImage&) { return true; };
    const Condition can_bounce = [](const BookImage& image) { return image.program.has_bounces(); };
    const Condition can_move = [](const BookImage& image) { return image.number >= 20; };
    const Condition has_lens = [](const BookImage& image) { return image.program.view.lens > 0; };
    const auto of_view = [](double View::*member) {
        return [member](Program& program) -> double& { return program.view.*member; };
    };
    add_number(all, "gamma", always, [](Program& program) -> double& { return program.gamma; }, {0.4, 5, 0.25},
               {2, 2.2});
    add_number(all, "the factor on each pixel's light", traces_rays,
               [](Program& program) -> double& { return program.gain; }, {0.05, 4, 0.05});
    add_number(all, "the vertical field of view", traces_rays, of_view(&View::angle), {3, 160, 3}, {30, 50, 70, 120});
    add_number(all, "the viewport's width over its height", traces_rays, of_view(&View::aspect), {0.3, 5, 0.1});
    add_number(all, "the lens's radius", can_move, of_view(&View::lens), {0, 4, 0.15});
    add_number(all, "the focus distance", has_lens, of_view(&View::focus), {0.5, 20, 0.4});
    for (int axis = 0; axis < 3; ++axis) {
        add_number(all, fmt::format("the camera's {}", "xyz"[axis]), traces_rays,
                   [axis](Program& program) -> double& { return program.view.eye[axis]; }, {-20, 20, 0.1});
        add_number(all, fmt::format("the {} that the camera looks at", "xyz"[axis]), can_move,
                   [axis](Program& program) -> double& { return program.view.target[axis]; }, {-20, 20, 0.1});
    }
    for (const Part part : {ground, center, left, right}) add_numbers_of_sphere(all, part);

    // The strength of acne is fitted, and is no difference from the book.
    for (double Program::*chance : {&Program::ground_acne, &Program::ball_acne}) {
        add_number(all, chance == &Program::ground_acne ? "ground acne" : "ball acne", can_bounce,
                   [chance](Program& program) -> double& { return program.*chance; }, {0.05, 0.8, 0.1});
        all.back().words.clear();
    }
}

}  // namespace

std::span<const BookMistake> book_mistakes() {
    static const std::vector<BookMistake> listed = [] {
        std::vector<BookMistake> all = picture_mistakes();
        for (const BookMistake& mistake : surface_mistakes()) all.push_back(mistake);
        return all;
    }();
    return listed;
}

std::span<const Variation> all_variations() {
    static const Variations listed = [] {
        Variations all;
        add_pixel_places(all);
        add_habits(all);
        add_numbers(all);
        for (const BookMistake& mistake : book_mistakes()) {
            for (const WrongCode form : mistake.forms) {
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
