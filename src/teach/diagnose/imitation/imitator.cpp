#include "src/teach/diagnose/imitation/imitator.h"

#include <algorithm>
#include <cmath>

#include "scd/load.h"
#include "src/teach/diagnose/imitation/flawed_tracer.h"
#include "src/teach/diagnose/imitation/scene_clues.h"
#include "src/teach/diagnose/imitation/skipped_lights.h"
#include "src/teach/diagnose/mistakes/mistake_edits.h"
#include "src/teach/judge/trial_settings.h"

namespace rt {
namespace {

/// A backdrop has one colour in each pixel, which a finer lattice would not find in its texture. This makes an image
/// of those colours.
Texture backdrop_by_pixel(const World& world, const RenderOptions& options) {
    World empty{.settings = world.settings, .camera = world.camera, .textures = world.textures};
    empty.settings.samples = 1;
    return {.raster = std::make_shared<const Raster>(render_linear(SceneAccel(empty), options)),
            .filter = Filter::nearest};
}

/// Makes each point of `lattice` a pixel of `world`, and widens the window by the margin.
void refine(World& world, const Lattice& lattice) {
    Camera& camera = world.camera;
    RenderSettings& settings = world.settings;
    const double margin = double(lattice.margin) / lattice.per_pixel;
    const double wider = margin * (camera.right - camera.left) / settings.width;
    const double taller = margin * (camera.top - camera.bottom) / settings.height;
    camera.left -= wider;
    camera.right += wider;
    camera.bottom -= taller;
    camera.top += taller;
    settings.width = settings.width * lattice.per_pixel + 2 * lattice.margin;
    settings.height = settings.height * lattice.per_pixel + 2 * lattice.margin;
    const int side = (samples_per_side(settings.samples) + lattice.per_pixel - 1) / lattice.per_pixel;
    settings.samples = side * side;
}

/// A point can be brighter than any pixel, and must not be what the picture is normalised by.
void limit_to_brightest_pixel(Image& points, const Lattice& lattice) {
    const int side = lattice.per_pixel;
    Color brightest = Color::Zero();
    for (int y = lattice.margin; y + side <= points.height; y += side) {
        for (int x = lattice.margin; x + side <= points.width; x += side) {
            Color sum = Color::Zero();
            for (int i = 0; i < side * side; ++i) sum += Color(points.at(x + i % side, y + i / side));
            brightest = brightest.max(sum / static_cast<float>(side * side));
        }
    }
    for (std::size_t i = 0; i < points.channels.size(); ++i) {
        points.channels[i] = std::min(points.channels[i], brightest[static_cast<int>(i % 3)]);
    }
}

void turn_into_levels(Image& points, const Lattice& lattice, const FilmSettings& film) {
    if (film.is_plain()) {
        for (float& value : points.channels) value *= 255;
        return;
    }
    if (film.normalize != Normalize::off) limit_to_brightest_pixel(points, lattice);
    const Bitmap levels = develop(points, film);
    std::copy(levels.channels.begin(), levels.channels.end(), points.channels.begin());
}

void rearrange(Image& image, const Habits& habits) {
    for (int y = 0; habits.flips_vertically && y < image.height / 2; ++y) {
        std::swap_ranges(image.at(0, y), image.at(image.width, y), image.at(0, image.height - 1 - y));
    }
    // Reversing a row's values also exchanges red and blue.
    for (int y = 0; habits.flips_horizontally && y < image.height; ++y) {
        std::reverse(image.at(0, y), image.at(image.width, y));
    }
    if (habits.swaps_red_and_blue == habits.flips_horizontally) return;
    for (std::size_t i = 0; i < image.channels.size(); i += 3) std::swap(image.channels[i], image.channels[i + 2]);
}

}  // namespace

Hypothesis geometry_of(Hypothesis hypothesis) {
    std::erase_if(hypothesis, [](const MistakeForm* form) { return !form->edits_geometry(); });
    return hypothesis;
}

struct Imitator::Scene {
    Scene(Hypothesis edits, World flat, int threads, AccelCache& trees)
        : geometry(std::move(edits)),
          world(std::move(flat)),
          accel(world, threads, &trees),
          unedited{.settings = world.settings,
                   .camera = world.camera,
                   .lights = world.lights,
                   .materials = world.materials} {}

    Hypothesis geometry;
    World world;
    SceneAccel accel;
    World unedited;                          ///< Only the parts of `world` that `MistakeForm::edit_shading` changes.
    std::unique_ptr<Scene> back_highlights;  ///< Made when first needed.
};

Imitator::Imitator(const Graph& graph, FlattenOptions flatten_options, const RenderOptions& render_options)
    : graph_(graph),
      flatten_options_(std::move(flatten_options)),
      render_options_(render_options),
      right_(build({})),
      scene_(right_.get()) {
    right_->world.settings.samples = 1;
    small_offset_ = find_small_offset(right_->accel, render_options_);
    can_have_flaws_ = flawed_tracer_agrees(right_->world, right_->accel, render_options_);
    if (can_have_flaws_) radii_ = find_radii(graph_, right_->world);
    clues_ = find_scene_clues(graph_, right_->world);
    adopt({});
}

Imitator::~Imitator() = default;

const RenderSettings& Imitator::settings() const { return right_->unedited.settings; }

World& Imitator::world() { return scene_->world; }

const SceneAccel& Imitator::accel() const { return scene_->accel; }

std::vector<const MistakeForm*> Imitator::forms_worth_trying() const {
    std::vector<const MistakeForm*> forms;
    for (const MistakeForm& form : mistake_forms()) {
        const bool is_possible = can_have_flaws_ || !form.edit_flaws;
        if (is_possible && (!form.is_worth_trying || form.is_worth_trying(clues_))) forms.push_back(&form);
    }
    return forms;
}

const Graph* Imitator::read_edited(const MistakeForm& form) {
    const auto [entry, is_new] = reread_.try_emplace(&form);
    if (is_new) {
        Diagnostics diagnostics;
        Graph graph = load_scene({graph_.source->path, form.edit_text(*graph_.source)}, {}, diagnostics);
        if (!diagnostics.has_errors()) entry->second = std::move(graph);
    }
    return entry->second ? &*entry->second : nullptr;
}

std::unique_ptr<Imitator::Scene> Imitator::build(const Hypothesis& geometry) {
    const Graph* graph = &graph_;
    for (const MistakeForm* form : geometry) {
        if (form->edit_text) graph = read_edited(*form);
    }
    if (!graph) return nullptr;
    std::optional<Graph> edited;
    for (const MistakeForm* form : geometry) {
        if (form->edit_graph) form->edit_graph(edited ? *edited : edited.emplace(*graph), flatten_options_.frame);
    }
    Diagnostics diagnostics;
    World world = flatten(edited ? *edited : *graph, flatten_options_, diagnostics);
    if (diagnostics.has_errors()) return nullptr;
    for (const MistakeForm* form : geometry) {
        if (form->edit_shapes) form->edit_shapes(world);
    }
    if (world.settings.backdrop) {
        if (!backdrop_) backdrop_ = backdrop_by_pixel(world, render_options_);
        world.settings.backdrop = static_cast<TextureId>(world.textures.size());
        world.textures.push_back(*backdrop_);
    }
    return std::make_unique<Scene>(geometry, std::move(world), render_options_.threads, accel_cache_);
}

bool Imitator::adopt(const Hypothesis& hypothesis) {
    const Hypothesis geometry = geometry_of(hypothesis);
    if (!geometry.empty() && (!altered_ || altered_->geometry != geometry)) {
        altered_.reset();
        altered_ = build(geometry);
    }
    scene_ = geometry.empty() ? right_.get() : altered_.get();
    if (!scene_) return false;

    World& world = scene_->world;
    world.settings = scene_->unedited.settings;
    world.camera = scene_->unedited.camera;
    world.lights = scene_->unedited.lights;
    world.materials = scene_->unedited.materials;
    habits_ = {};
    for (const MistakeForm* form : hypothesis) {
        if (form->edit_shading) form->edit_shading(world);
        if (form->follow_clues) form->follow_clues(world, clues_);
        if (form->edit_habits) form->edit_habits(habits_);
        if (form->edit_flaws) form->edit_flaws(habits_.flaws);
    }
    return true;
}

std::vector<Manner> Imitator::manners() const {
    const double least = habits_.least_shadow_offset, most = habits_.most_shadow_offset;
    std::vector<Manner> manners{{},
                                {.along_ray = small_offset_, .leaks_highlights = true},
                                {.along_normal = small_offset_ / 2, .sees_before_window = true}};
    if (most > 0) {
        manners = {{.along_ray = most},
                   {.along_ray = most, .leaks_highlights = true},
                   {.along_ray = least, .sees_before_window = true}};
    }
    if (habits_.offsets_along_normal) manners = {{.along_normal = most}, {.along_normal = least}};

    std::vector<Manner> extremes;
    if (habits_.has_shadow_acne) extremes.push_back({.is_all_shadow = true});
    if (habits_.has_mirror_acne) extremes.push_back({.is_all_shadow = habits_.has_shadow_acne, .loses_bounces = true});
    for (int depth = 0; habits_.has_mirror_acne && can_have_flaws_ && depth < 2; ++depth) {
        extremes.push_back({.mirror_sticks_from = depth});
    }
    manners.insert(manners.begin() + 1, extremes.begin(), extremes.end());
    return manners;
}

/// A light behind N is in front of -N, and has the same mirror direction about both.
void Imitator::add_leaked_highlights(Image& points, const RenderOptions& options) {
    const World& front = scene_->world;
    std::unique_ptr<Scene>& back = scene_->back_highlights;
    if (!back)
        back = std::make_unique<Scene>(Hypothesis{}, with_spheres_inside_out(front), options.threads, accel_cache_);
    back->world.settings = {front.settings.width, front.settings.height, front.settings.samples};
    back->world.settings.shadows = front.settings.shadows;
    back->world.camera = front.camera;
    back->world.lights = front.lights;
    for (std::size_t i = 0; i < front.materials.size(); ++i) {
        const Material& material = front.materials[i];
        const bool is_phong = std::holds_alternative<PhongBrdf>(material.brdf);
        back->world.materials[i] = {.specular = is_phong ? material.specular : Reflectance{}, .brdf = material.brdf};
    }
    const Image leaked = render_linear(back->accel, options);
    for (std::size_t i = 0; i < points.channels.size(); ++i) points.channels[i] += leaked.channels[i];
}

Image Imitator::render(const RenderOptions& options, const Manner& manner) {
    World& world = scene_->world;
    Flaws flaws = habits_.flaws;
    if (manner.mirror_sticks_from) flaws.mirror_sticks_from = manner.mirror_sticks_from;
    // The renderer can be made to leak only Phong's highlights, and only on spheres that have their true normals.
    const auto edits_normals = [](const MistakeForm* form) { return form->edit_shapes != nullptr; };
    const bool leaks_more = clues_.has_faces || clues_.has_matrix_stack ||
                            std::any_of(scene_->geometry.begin(), scene_->geometry.end(), edits_normals);
    if (flaws != Flaws{} || (manner.leaks_highlights && leaks_more && can_have_flaws_)) {
        return render_flawed(scene_->accel, {flaws, manner, habits_.skipping, radii_}, options.crop.value(),
                             options.threads);
    }
    Image points = render_linear(scene_->accel, options);
    // A shadow ray that gets through to a light behind the surface ends no loop.
    const bool spares_back_faces = manner.leaks_highlights && habits_.skipping != LightSkipping::never;
    remove_skipped_lights(points, world, scene_->accel, options,
                          spares_back_faces ? LightSkipping::after_blocked : habits_.skipping);
    if (manner.leaks_highlights) add_leaked_highlights(points, options);
    return points;
}

StudentModel::Traits Imitator::traits() const {
    return {.variants = manners().size(),
            .variants_differ_widely = habits_.is_a_range(),
            .wraps_levels = habits_.wraps_levels,
            .needs_whole_image = settings().film.needs_whole_image()};
}

Image Imitator::draw_in_manner(const Rectangle& area, const Lattice& lattice, const Manner& manner) {
    World& world = scene_->world;
    const TrialSettings trial(world);
    const RenderSettings& settings = trial.original();
    const Camera camera = world.camera;
    const std::vector<Light> lights = world.lights;
    refine(world, lattice);
    if (manner.is_all_shadow) remove_direct_light(world);
    if (manner.loses_bounces) remove_bounces(world);
    if (manner.sees_before_window && camera.perspective && camera.near_depth == camera.distance)
        world.camera.near_depth = 0;
    world.settings.compatibility.ray_offset = std::max(settings.compatibility.ray_offset, manner.along_normal);
    for (Light& light : world.lights) light.shadow_start = manner.along_ray;

    const int x = habits_.flips_horizontally ? settings.width - area.x - area.width : area.x;
    const int y = habits_.flips_vertically ? settings.height - area.y - area.height : area.y;
    RenderOptions options = render_options_;
    options.crop = {x * lattice.per_pixel, y * lattice.per_pixel, lattice.points_along(area.width),
                    lattice.points_along(area.height)};
    Image points = render(options, manner);
    world.lights = lights;
    world.camera = camera;

    if (habits_.gain != 1) {
        for (float& value : points.channels) value *= habits_.gain;
    }
    turn_into_levels(points, lattice, settings.film);
    rearrange(points, habits_);
    return points;
}

}  // namespace rt
