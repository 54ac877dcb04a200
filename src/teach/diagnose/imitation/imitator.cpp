#include "src/teach/diagnose/imitation/imitator.h"

#include <algorithm>
#include <cmath>

#include "src/teach/diagnose/imitation/textbook_points.h"
#include "src/teach/judge/exact.h"
#include "src/teach/judge/trial_settings.h"
#include "src/teach/mistakes/edits.h"

namespace rt {
namespace {

constexpr Lattice centers{.per_pixel = 1, .margin = 0};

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

void turn_into_levels(Image& points, const Lattice& lattice, const FilmSettings& film, const reference::Steps& steps) {
    if (steps.develop.is_replaced()) {
        for (std::size_t i = 0; i < points.channels.size(); i += 3) {
            const Color levels = steps.develop(reference::rgb(Color(&points.channels[i])), film).cast<float>();
            std::copy_n(levels.data(), 3, &points.channels[i]);
        }
    } else if (film.is_plain()) {
        for (float& value : points.channels) value *= 255;
    } else {
        if (film.normalize != Normalize::off) limit_to_brightest_pixel(points, lattice);
        const Bitmap levels = develop(points, film);
        std::copy(levels.channels.begin(), levels.channels.end(), points.channels.begin());
    }
}

/// Returns a world whose spheres are lit only by lights behind their surface, where the shadow ray gets through.
/// Its other shapes are black.
World with_spheres_inside_out(World world) {
    for (std::size_t i = 0, count = world.shapes.size(); i < count; ++i) {
        ShapeInstance& shape = world.shapes[i];
        if (shape.kind == ShapeKind::sphere) {
            shape.world_from_object_normal *= -1;
            world.shapes.push_back(mistakes::core_of(shape));
        } else {
            shape.material = static_cast<MaterialId>(world.materials.size() - 1);
            shape.has_file_materials = false;
        }
    }
    return world;
}

/// Widens `range` by `other`. A hypothesis has at most one form with a shadow offset.
void widen(ProgramRange& range, const ProgramRange& other) {
    const ProgramRange before = range;
    if (other.most_shadow_offset > 0) range = other;
    range.has_shadow_acne = before.has_shadow_acne || other.has_shadow_acne;
    range.has_mirror_acne = before.has_mirror_acne || other.has_mirror_acne;
}

int count_differing_channels(const Image& a, const Image& b) {
    int differing = 0;
    for (std::size_t i = 0; i < a.channels.size(); ++i)
        differing += !(std::abs(a.channels[i] - b.channels[i]) < 4 / 255.0F);
    return differing;
}

/// Makes a variant's edits of a world, and undoes them at its end.
class VariantWorld {
public:
    VariantWorld(World& world, const Variant& variant)
        : world_(world), settings_(world), camera_(world.camera), lights_(world.lights) {
        edit_world(variant, world);
    }
    ~VariantWorld() {
        world_.camera = camera_;
        world_.lights = std::move(lights_);
    }
    VariantWorld(const VariantWorld&) = delete;
    VariantWorld& operator=(const VariantWorld&) = delete;

    /// The textbook renderer is slow, and the rays of glass can double at each hit.
    void limit_depth() { settings_->depth = std::min(settings_->depth, 12); }

private:
    World& world_;
    TrialSettings settings_;
    Camera camera_;
    std::vector<Light> lights_;
};

}  // namespace

Hypothesis geometry_of(Hypothesis hypothesis) {
    std::erase_if(hypothesis, [](const MistakeForm* form) { return !form->edits_geometry(); });
    return hypothesis;
}

/// One arrangement of the shapes, with the trees of both renderers.
struct Imitator::Prepared : EditedScene {
    Prepared(Hypothesis edits, EditedScene scene, int threads, AccelCache& trees)
        : EditedScene(std::move(scene)),
          geometry(std::move(edits)),
          accel(world, threads, &trees),
          unedited{.settings = world.settings,
                   .camera = world.camera,
                   .lights = world.lights,
                   .materials = world.materials} {}

    Hypothesis geometry;
    SceneAccel accel;
    World unedited;  ///< It keeps only the parts of `world` that `MistakeForm::edit_world` may change.

    // These are made when they are first needed.
    std::optional<reference::Scene> textbook;
    std::unique_ptr<Prepared> inside_out;
};

Imitator::Imitator(const Graph& graph, FlattenOptions flatten_options, const RenderOptions& render_options)
    : editor_(graph, std::move(flatten_options)),
      render_options_(render_options),
      right_(prepare({})),
      scene_(right_.get()),
      scene_traits_(traits_of_scene(graph, right_->world)) {
    right_->world.settings.samples = 1;
    small_offset_ = find_small_offset(right_->accel, render_options_);
    compare_renderers();
    adopt({});
}

Imitator::~Imitator() = default;

World& Imitator::world() { return scene_->world; }

const SceneAccel& Imitator::accel() const { return scene_->accel; }

/// A feature that the textbook renderer lacks does no harm where it hardly shows, so this compares two small pictures.
void Imitator::compare_renderers() {
    constexpr int side = 40;
    TrialSettings trial(world());
    if (trial->integrator.kind != IntegratorKind::whitted) return;
    trial->width = trial->height = side;
    const Image fast = render_linear(accel(), render_options_);
    VariantWorld plain(world(), {});
    plain.limit_depth();
    const auto draw_textbook = [&](bool takes_last) {
        reference::Steps steps;
        break_ties(steps, takes_last);
        return draw_textbook_points(textbook_scene(), steps, {0, 0, side, side}, centers, 1);
    };
    const Image textbook = draw_textbook(false);
    suits_textbook_ = count_differing_channels(fast, textbook) <= 3 * side * side / 50;
    shows_ties_ = suits_textbook_ && count_differing_channels(textbook, draw_textbook(true)) > 0;
}

std::vector<const MistakeForm*> Imitator::forms_worth_trying(bool are_shapes_in_place) const {
    std::vector<const MistakeForm*> forms;
    for (const MistakeForm& form : mistake_forms()) {
        const bool is_sought = form.sought_in == SoughtIn::exact_pictures || form.sought_in == SoughtIn::both;
        const bool can_draw = suits_textbook_ || !form.needs_textbook();
        const bool moves_shapes = form.edits_geometry() && form.mistake->stage == Stage::outline;
        if (!is_sought || !can_draw || (moves_shapes && are_shapes_in_place)) continue;
        if (form.shows_in(scene_traits_)) forms.push_back(&form);
    }
    return forms;
}

std::unique_ptr<Imitator::Prepared> Imitator::prepare(const Hypothesis& geometry) {
    std::optional<EditedScene> scene = editor_.build(geometry);
    if (!scene) return nullptr;
    World& world = scene->world;
    for (const MistakeForm* form : geometry) {
        if (form->edit_for_fast_renderer) form->edit_for_fast_renderer(world);
    }
    if (world.settings.backdrop) {
        if (!backdrop_) backdrop_ = backdrop_by_pixel(world, render_options_);
        world.settings.backdrop = static_cast<TextureId>(world.textures.size());
        world.textures.push_back(*backdrop_);
    }
    return std::make_unique<Prepared>(geometry, std::move(*scene), render_options_.threads, accel_cache_);
}

bool Imitator::adopt(const Hypothesis& hypothesis) {
    const Hypothesis geometry = geometry_of(hypothesis);
    if (!geometry.empty() && (!altered_ || altered_->geometry != geometry)) {
        altered_.reset();
        altered_ = prepare(geometry);
    }
    scene_ = geometry.empty() ? right_.get() : altered_.get();
    if (!scene_) return false;

    World& world = scene_->world;
    world.settings = scene_->unedited.settings;
    world.camera = scene_->unedited.camera;
    world.lights = scene_->unedited.lights;
    world.materials = scene_->unedited.materials;
    steps_ = {};
    needs_textbook_ = false;
    picture_edit_ = {};
    range_ = {};
    for (const MistakeForm* form : hypothesis) {
        needs_textbook_ |= form->needs_textbook();
        widen(range_, form->range);
        if (!form->range.is_wide()) make_mistake(*form, scene_traits_, world, steps_, picture_edit_);
    }
    variants_ = variants_of(range_, small_offset_, suits_textbook_);
    // A wrong V may depend on where the ray starts. Almost any highlight would lie between those of two starts.
    for (Variant& variant : variants_) variant.sees_before_window &= !steps_.to_viewer.is_replaced();
    if (shows_ties_) variants_.push_back({.shows_last_of_tie = true});
    return true;
}

const reference::Scene& Imitator::textbook_scene() {
    if (!scene_->textbook) scene_->textbook.emplace(*scene_->graph, scene_->world, mesh_trees_);
    return *scene_->textbook;
}

/// A light behind N is in front of -N, and has the same mirror direction about both.
void Imitator::add_leaked_highlights(Image& points, const RenderOptions& options) {
    const World& front = scene_->world;
    std::unique_ptr<Prepared>& back = scene_->inside_out;
    if (!back) {
        back = std::make_unique<Prepared>(Hypothesis{}, EditedScene{.world = with_spheres_inside_out(front)},
                                          options.threads, accel_cache_);
    }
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

bool Imitator::needs_textbook(const Variant& variant) const {
    // The fast renderer can be made to leak only Phong's highlights, and only on spheres that have their true normals.
    const bool leaks_more =
        scene_traits_.has_faces || scene_traits_.has_matrix_stack || steps_.world_normal.is_replaced();
    return needs_textbook_ || variant.mirror_sticks_from || variant.shows_last_of_tie ||
           (variant.leaks_highlights && leaks_more && suits_textbook_);
}

/// It changes the world's camera and settings.
Image Imitator::render_fast(const Rectangle& area, const Lattice& lattice, const Variant& variant) {
    refine(scene_->world, lattice);
    RenderOptions options = render_options_;
    options.crop = {area.x * lattice.per_pixel, area.y * lattice.per_pixel, lattice.points_along(area.width),
                    lattice.points_along(area.height)};
    Image points = render_linear(scene_->accel, options);
    if (variant.leaks_highlights) add_leaked_highlights(points, options);
    return points;
}

StudentModel::Traits Imitator::traits() const {
    return {.variants = variants_.size(),
            .variants_differ_widely = range_.is_wide(),
            .wraps_levels = picture_edit_.wraps_levels,
            .needs_whole_image = settings().film.needs_whole_image()};
}

Rectangle Imitator::before_flips(const Rectangle& area) const {
    return {picture_edit_.flips_horizontally ? settings().width - area.x - area.width : area.x,
            picture_edit_.flips_vertically ? settings().height - area.y - area.height : area.y, area.width,
            area.height};
}

/// Takes linear colours to levels.
void Imitator::finish(Image& points, const Lattice& lattice) const {
    if (picture_edit_.gain != 1) {
        for (float& value : points.channels) value *= picture_edit_.gain;
    }
    turn_into_levels(points, lattice, scene_->world.settings.film, steps_);
}

Image Imitator::draw_variant(const Rectangle& area, const Lattice& lattice, const Variant& variant) {
    VariantWorld varied(scene_->world, variant);
    Image points;
    if (needs_textbook(variant)) {
        reference::Steps steps = steps_;
        replace_steps(variant, steps);
        varied.limit_depth();
        points = draw_textbook_points(textbook_scene(), steps, before_flips(area), lattice, render_options_.threads);
    } else {
        points = render_fast(before_flips(area), lattice, variant);
    }
    finish(points, lattice);
    apply(picture_edit_, points);
    return points;
}

/// Returns the levels in one row. For single rays, the textbook renderer is the quicker of the two.
Image Imitator::trace_centers(std::span<const PixelPlace> places, const Variant& variant) {
    VariantWorld varied(scene_->world, variant);
    varied.limit_depth();
    reference::Steps steps = steps_;
    replace_steps(variant, steps);
    reference::Tracer tracer{textbook_scene(), scene_->world, steps};
    Image row(static_cast<int>(places.size()), 1);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Rectangle pixel = before_flips({places[i].x, places[i].y, 1, 1});
        std::copy_n(trace_textbook_point(tracer, pixel.x + 0.5, pixel.y + 0.5).data(), 3, &row.channels[3 * i]);
    }
    finish(row, centers);
    apply({.swaps_red_and_blue = picture_edit_.swaps_red_and_blue}, row);
    return row;
}

std::vector<Color> Imitator::draw_centers(std::span<const PixelPlace> places, std::size_t variant) {
    std::vector<Color> levels;
    if (places.empty()) return levels;
    if (traits().needs_whole_image) {
        const Image whole = draw({0, 0, settings().width, settings().height}, centers, variant);
        for (const auto& [x, y] : places) levels.emplace_back(whole.at(x, y));
    } else if (suits_textbook_) {
        const Image row = trace_centers(places, variants_[variant]);
        for (int x = 0; x < row.width; ++x) levels.emplace_back(row.at(x, 0));
    } else {
        for (const auto& [x, y] : places) levels.emplace_back(draw({x, y, 1, 1}, centers, variant).at(0, 0));
    }
    for (Color& color : levels) {
        for (float& level : color) level = static_cast<float>(stored_level(level, picture_edit_.wraps_levels));
    }
    return levels;
}

}  // namespace rt
