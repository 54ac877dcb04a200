#include "src/teach/mistakes/drawing.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "framework/io/error.h"
#include "scd/load.h"
#include "src/reference/reference.h"
#include "src/render/render.h"

namespace rt {
namespace {

/// `unknown` lists what the textbook renderer lacks to draw the scene. Returns null if the mistake cannot show there.
const MistakeForm* typical_form(const Mistake& mistake, const SceneTraits& traits,
                                const std::vector<std::string>& unknown) {
    bool can_show = false;
    for (const MistakeForm& form : mistake_forms()) {
        if (form.mistake != &mistake || !form.shows_in(traits)) continue;
        can_show = true;
        const bool has_other_way = form.replaces_compose || form.edit_for_fast_renderer;
        if (unknown.empty() || !form.make || has_other_way) return &form;
    }
    if (!can_show) return nullptr;
    throw Error(fmt::format("only the reference renderer can make the mistake '{}', and it does not draw {}",
                            mistake.id, fmt::join(unknown, ", or ")));
}

/// Returns the levels of a program that gets the step from colours to levels wrong, as `edit` says.
Bitmap develop_wrongly(Image linear, const FilmSettings& film, const PictureEdit& edit) {
    for (float& value : linear.channels) value *= edit.gain;
    Bitmap bitmap = develop(linear, film);
    for (std::size_t i = 0; edit.wraps_levels && film.is_plain() && i < linear.channels.size(); ++i) {
        const float level = 255 * linear.channels[i];
        if (level > 255) bitmap.channels[i] = static_cast<std::uint8_t>(static_cast<int>(std::min(level, 1e9F)));
    }
    return bitmap;
}

}  // namespace

SceneTraits traits_of_scene(const Graph& graph, const World& world) {
    const auto any = [](const auto& items, auto test) { return std::any_of(items.begin(), items.end(), test); };
    const auto is_one_sided = [](const Material& each) { return each.emission && !each.emission->two_sided; };
    const Camera& camera = world.camera;
    return {.settings = world.settings,
            .lights = world.lights.size(),
            .has_matrix_stack = graph.source && extension_of(graph.source->path) == ".test",
            .has_fovy = any(graph.cameras, [](const CameraNode& node) { return node.fov.has_value(); }),
            .is_square = std::abs(std::abs((camera.right - camera.left) / (camera.top - camera.bottom)) - 1) < 1e-3,
            .has_near_window = camera.near_depth > 0,
            .has_faces = any(world.shapes, [](const ShapeInstance& shape) { return shape.kind != ShapeKind::sphere; }),
            .has_meshes = any(world.shapes, [](const ShapeInstance& shape) { return shape.kind == ShapeKind::mesh; }),
            .has_radii = any(graph.shapes, [](const ShapeNode& node) { return node.radius.constant != 1; }),
            .has_one_sided_lamp = any(world.materials, is_one_sided)};
}

const Graph* SceneEditor::read_edited(const MistakeForm& form) {
    const auto [entry, is_new] = reread_.try_emplace(&form);
    if (is_new) {
        Diagnostics diagnostics;
        Graph graph = load_scene({graph_.source->path, form.edit_text(*graph_.source)}, {}, diagnostics);
        if (!diagnostics.has_errors()) entry->second = std::move(graph);
    }
    return entry->second ? &*entry->second : nullptr;
}

std::optional<EditedScene> SceneEditor::build(const Hypothesis& hypothesis) {
    EditedScene scene{&graph_};
    for (const MistakeForm* form : hypothesis) {
        if (form->edit_text) scene.graph = read_edited(*form);
    }
    if (!scene.graph) return std::nullopt;

    reference::Steps steps;
    for (const MistakeForm* form : hypothesis) {
        if (form->replaces_compose) form->make(steps);
        if (!form->edit_graph) continue;
        if (!scene.own_graph) scene.own_graph = std::make_unique<Graph>(*scene.graph);
        scene.graph = scene.own_graph.get();
        form->edit_graph(*scene.own_graph, options_.frame);
    }
    Diagnostics diagnostics;
    scene.world = flatten(*scene.graph, options_, diagnostics);
    if (diagnostics.has_errors()) return std::nullopt;
    if (steps.compose.is_replaced()) reference::place(*scene.graph, steps, scene.world);
    return scene;
}

void make_mistake(const MistakeForm& form, const SceneTraits& traits, World& world, reference::Steps& steps,
                  PictureEdit& picture) {
    if (form.edit_world) form.edit_world(world);
    if (form.copy_from_picture) form.copy_from_picture(world, traits);
    if (form.make) form.make(steps);
    picture.add(form.edit_picture);
}

Bitmap draw_with_mistakes(const Graph& graph, const FlattenOptions& flatten_options,
                          std::span<const Mistake* const> mistakes, const RenderOptions& options) {
    Diagnostics already_reported;
    const World right = flatten(graph, flatten_options, already_reported);
    const std::vector<std::string> unknown = reference::unknown_features(right);

    // There is no student's picture to measure, so these stand for a typical one.
    SceneTraits traits = traits_of_scene(graph, right);
    traits.is_speckled = true;
    traits.background = Color(0.2F, 0.3F, 0.5F);

    Hypothesis hypothesis;
    for (const Mistake* mistake : mistakes) {
        if (const MistakeForm* form = typical_form(*mistake, traits, unknown)) hypothesis.insert(form);
    }
    SceneEditor editor(graph, flatten_options);
    std::optional<EditedScene> scene = editor.build(hypothesis);
    if (!scene) throw Error("the scene cannot be drawn with these mistakes");

    World& world = scene->world;
    reference::Steps steps;
    PictureEdit edit;
    for (const MistakeForm* form : hypothesis) {
        make_mistake(*form, traits, world, steps, edit);
        if (!unknown.empty() && form->edit_for_fast_renderer) form->edit_for_fast_renderer(world);
    }

    reference::Picture picture;
    if (unknown.empty()) {
        picture = reference::render(reference::Scene(*scene->graph, world), steps, {options.threads, options.seed});
    } else {
        const RenderOptions whole{.isa = options.isa, .threads = options.threads, .seed = options.seed};
        picture.linear = render_linear(SceneAccel(world, options.threads), whole);
        picture.bitmap = develop(picture.linear, world.settings.film);
    }
    if (edit.gain != 1 || edit.wraps_levels)
        picture.bitmap = develop_wrongly(picture.linear, world.settings.film, edit);
    apply(edit, picture.bitmap);
    return picture.bitmap;
}

}  // namespace rt
