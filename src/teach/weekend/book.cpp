// Each release is written as its reader goes through it: one program, which each image changes a little.
#include "src/teach/weekend/book.h"

#include <cmath>

namespace rt::weekend {
namespace {

/// Collects one release's images. `add` takes a copy of the program as it then stands.
struct ImageCollector {
    Release release;
    std::vector<BookImage>& images;
    Program program{};

    void add(int number) { images.push_back({number, release, program}); }
};

Sphere ground_sphere(MaterialKind material) { return {ground, material, {0, -100.5, -1}, 100}; }

void add_first_rays(ImageCollector& book) {
    Program& program = book.program;
    const bool is_old = book.release < Release::v4_alpha;
    program.colors = {Rgb(1, 1, 1), Rgb(1, 0, 0), Rgb(1, 1, 1), Rgb(1, 1, 1), Rgb(0.5, 0.7, 1), Rgb(1, 1, 1)};
    program.gamma = 1;
    program.view.place = {.short_by = book.release <= Release::v3_0 ? 0 : 1, .right = -0.5, .up = -0.5};

    Program first = program;
    first.ramp = Rgb(0, 0, !is_old ? 0 : book.release == Release::of_2016 ? 0.2 : 0.25);
    if (!is_old) std::swap(first.view.bottom_edge, first.view.top_edge);
    book.images.push_back({1, book.release, first});

    if (!is_old) program.view.place = {};
    book.add(2);
    program.spheres = {{center, MaterialKind::flat}};
    book.add(3);
    program.spheres = {{center, MaterialKind::normals}};
    program.face = keep_outward;
    program.normal = [](const Vector3& from_center, double) -> Vector3 { return from_center.normalized(); };
    book.add(4);
    program.normal = outward_normal;
    if (book.release != Release::of_2016) program.face = turn_against_ray;
    program.spheres.push_back(ground_sphere(MaterialKind::normals));
    book.add(5);
    program.view.place.right = program.view.place.up = 0;
    book.add(6);
}

/// Each of the five reflectances that the reader is asked to try, and all five side by side.
void add_gamut(ImageCollector& book, int number) {
    Program& program = book.program;
    for (const double reflectance : {0.1, 0.3, 0.7, 0.9, 0.5}) {
        program.colors[center] = Rgb::Constant(reflectance);
        book.add(number);
    }
    program.has_five_strips = true;
    book.add(number);
    program.has_five_strips = false;
}

void add_diffuse(ImageCollector& book) {
    Program& program = book.program;
    program.spheres = {{center, MaterialKind::diffuse}, ground_sphere(MaterialKind::diffuse)};
    program.has_one_reflectance = true;
    program.colors[center] = Rgb::Constant(0.5);
    program.has_acne = true;
    if (book.release >= Release::v4_alpha) {
        program.scatter = scatter_on_hemisphere;
        book.add(7);
        book.add(8);
        program.has_acne = false;
        book.add(9);
        program.scatter = scatter_lambertian;
        book.add(10);
        add_gamut(book, 11);
        program.gamma = 2;
        add_gamut(book, 12);
        return;
    }
    program.scatter = scatter_through_ball;
    // These releases add gamma and then remove the acne, and readers do those in either order.
    for (const double gamma : {1, 2}) {
        const int number = gamma == 1 ? 7 : 12;
        program.gamma = gamma;
        program.has_acne = true;
        book.add(number);
        program.has_acne = false;
        book.add(book.release == Release::of_2016 ? 9 : number);
    }
    if (book.release == Release::of_2016) return;
    program.scatter = scatter_on_hemisphere;
    book.add(9);
    program.scatter = scatter_lambertian;
    book.add(10);
}

void add_metal(ImageCollector& book) {
    Program& program = book.program;
    const bool is_newest = book.release == Release::v4;
    program.has_one_reflectance = false;
    program.has_unit_fuzz = book.release >= Release::v4_alpha;
    program.spheres = {ground_sphere(MaterialKind::diffuse),
                       {center, MaterialKind::diffuse, {0, 0, is_newest ? -1.2 : -1}},
                       {left, MaterialKind::metal, {-1, 0, -1}},
                       {right, MaterialKind::metal, {1, 0, -1}}};
    program.colors[ground] = Rgb(0.8, 0.8, 0);
    program.colors[center] =
        is_newest ? Rgb(0.1, 0.2, 0.5) : Rgb(book.release == Release::of_2016 ? 0.8 : 0.7, 0.3, 0.3);
    program.colors[left] = Rgb(0.8, 0.8, 0.8);
    program.colors[right] = Rgb(0.8, 0.6, 0.2);
    book.add(13);
    program.sphere(left).fuzz = 0.3;
    program.sphere(right).fuzz = 1;
    book.add(14);
    if (book.release > Release::v3_1) return;
    // These releases give the two fuzzes in words only, and do not say which ball has which.
    std::swap(program.sphere(left).fuzz, program.sphere(right).fuzz);
    book.add(14);
}

void add_glass(ImageCollector& book) {
    Program& program = book.program;
    const bool is_newest = book.release == Release::v4, is_early = book.release <= Release::v3_1;
    Sphere &middle = program.sphere(center), &glass = program.sphere(left), &metal = program.sphere(right);
    glass.material = MaterialKind::glass;
    program.face = turn_against_ray;
    program.colors[left] = Rgb::Ones();
    program.colors[center] = Rgb(0.1, 0.2, 0.5);
    program.reflectance = no_reflectance;
    program.past_critical_angle = PastCriticalAngle::refracts;
    if (!is_newest && !is_early) {
        middle.material = MaterialKind::glass;
        program.colors[center] = Rgb::Ones();
    }
    if (!is_early) book.add(16);

    middle.material = MaterialKind::diffuse;
    program.colors[center] = Rgb(0.1, 0.2, 0.5);
    program.past_critical_angle = PastCriticalAngle::reflects;
    metal.fuzz = is_newest ? 1 : 0;
    glass.index = is_newest ? 1 / 1.33 : 1.5;
    book.add(17);
    program.reflectance = book.release == Release::of_2016 ? schlick_reflectance_of_2016 : schlick_reflectance;
    book.add(17);

    glass.index = 1.5;
    glass.bubble = is_early ? 0.45 : 0.4;
    metal.fuzz = is_early ? 0.3 : 0;
    book.add(18);
    if (!is_newest) return;
    metal.fuzz = 1;
    book.add(18);
}

void add_camera(ImageCollector& book) {
    Program& program = book.program;
    Program wide = program;
    const double radius = std::cos(pi / 4);
    wide.spheres = {{left, MaterialKind::diffuse, {-radius, 0, -1}, radius},
                    {right, MaterialKind::diffuse, {radius, 0, -1}, radius}};
    wide.colors[left] = Rgb(0, 0, 1);
    wide.colors[right] = Rgb(1, 0, 0);
    book.images.push_back({19, book.release, wide});

    View& view = program.view;
    if (book.release == Release::v3_2) program.sphere(left).bubble = 0.45;
    view.eye = {-2, 2, 1};
    if (book.release >= Release::v4_alpha) view.focus = (view.eye - view.target).norm();
    book.add(20);
    view.angle = 20;
    book.add(21);
    if (book.release >= Release::v4_alpha) {
        view.focus = 3.4;
        view.lens = view.focus * std::tan(radians(10) / 2);
    } else {
        view.eye = {3, 3, 2};
        view.focus = (view.eye - view.target).norm();
        view.lens = 1;
    }
    book.add(22);
}

void add_last_scene(ImageCollector& book) {
    Program& program = book.program;
    program.spheres = {{ground, MaterialKind::diffuse, {0, -1000, 0}, 1000},
                       {center, MaterialKind::glass, {0, 1, 0}, 1},
                       {left, MaterialKind::diffuse, {-4, 1, 0}, 1},
                       {right, MaterialKind::metal, {4, 1, 0}, 1}};
    program.colors[ground] = Rgb::Constant(0.4);  // It is 0.5, less what the small spheres hide and shade.
    program.colors[center] = Rgb::Ones();
    program.colors[left] = Rgb(0.4, 0.2, 0.1);
    program.colors[right] = Rgb(0.7, 0.6, 0.5);
    program.view = {.eye = {13, 2, 3}, .target = {0, 0, 0}, .angle = 20, .focus = 10, .lens = 0.05};
    book.add(last_image);
}

struct ImageWords {
    std::string_view title, section;
};

constexpr std::array<ImageWords, last_image> image_words{{
    {"the first PPM image", "The PPM Image Format"},
    {"the sky", "Sending Rays Into the Scene"},
    {"the red sphere", "Creating Our First Raytraced Image"},
    {"the sphere coloured by its normals", "Shading with Surface Normals"},
    {"normals with the ground", "A List of Hittable Objects"},
    {"antialiasing", "Generating Pixels with Multiple Samples"},
    {"the first diffuse sphere", "A Simple Diffuse Material"},
    {"the diffuse sphere with limited bounces", "Limiting the Number of Child Rays"},
    {"the diffuse sphere without acne", "Fixing Shadow Acne"},
    {"the Lambertian sphere", "True Lambertian Reflection"},
    {"reflectances without gamma", "Using Gamma Correction for Accurate Color Intensity"},
    {"the diffuse sphere with gamma", "Using Gamma Correction for Accurate Color Intensity"},
    {"shiny metal", "A Scene with Metal Spheres"},
    {"fuzzed metal", "Fuzzy Reflection"},
    {},  // No listing makes image 1.15.
    {"glass that always refracts", "Snell's Law"},
    {"glass that sometimes refracts", "Total Internal Reflection"},
    {"the hollow glass sphere", "Modeling a Hollow Glass Sphere"},
    {"the wide-angle view", "Camera Viewing Geometry"},
    {"the distant view", "Positioning and Orienting the Camera"},
    {"the view zoomed in", "Positioning and Orienting the Camera"},
    {"depth of field", "Generating Sample Rays"},
    {"the final scene", "A Final Render"},
}};

}  // namespace

std::string_view edition_of(Release release) {
    return release == Release::of_2016 ? "2016" : release <= Release::v3_2 ? "3" : "4";
}

std::span<const BookImage> book_images() {
    static const std::vector<BookImage> all = [] {
        std::vector<BookImage> images;
        for (const Release release :
             {Release::v4, Release::v3_2, Release::v4_alpha, Release::v3_1, Release::v3_0, Release::of_2016}) {
            ImageCollector book{release, images};
            for (const auto chapter : {add_first_rays, add_diffuse, add_metal, add_glass, add_camera}) chapter(book);
            if (release == Release::v4) add_last_scene(book);
        }
        // These releases first differ from the others in their scenes of metal or glass.
        std::erase_if(images, [](const BookImage& image) {
            if (image.release == Release::v3_0) return image.number < 9 || image.number > 14;
            return (image.release == Release::v4_alpha || image.release == Release::v3_1) &&
                   (image.number < 13 || image.number == 19);
        });
        return images;
    }();
    return all;
}

std::string_view title_of(int number) { return image_words.at(static_cast<std::size_t>(number - 1)).title; }

std::string_view section_of(const BookImage& image) {
    if (image.number == 9 && edition_of(image.release) == "3") return "An Alternative Diffuse Formulation";
    return image_words.at(static_cast<std::size_t>(image.number - 1)).section;
}

std::string_view note_on_print(const BookImage& image) {
    if (image.number == 6) return "The book prints an enlarged detail here, and not the whole picture.";
    if (image.release != Release::v4) return "";
    if (image.number == 7) return "Image 1.08 is the same picture.";
    if (image.number == 11 || image.number == 12) {
        return "The book's picture is five renders pasted side by side, with reflectances from 0.1 to 0.9.";
    }
    if (image.number != 18) return "";
    return "The book's picture was not made by its listing: the right ball's fuzz is 1 in the picture and 0 in the "
           "listing. Either is right.";
}

}  // namespace rt::weekend
