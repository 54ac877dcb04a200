#include "src/teach/coach/program_model.h"

#include <algorithm>
#include <cmath>

#include "framework/io/error.h"
#include "scd/load.h"

namespace rt::coach {
namespace {

void map_window(const WindowMap& map, World& world) {
    const Vector2 size(world.settings.width, world.settings.height);
    const Vector2 first = map.right_point({0, 0}, size), last = map.right_point({1, 1}, size);
    const Camera right = world.camera;
    world.camera.left = std::lerp(right.left, right.right, first.x());
    world.camera.right = std::lerp(right.left, right.right, last.x());
    world.camera.top = std::lerp(right.top, right.bottom, first.y());
    world.camera.bottom = std::lerp(right.top, right.bottom, last.y());
}

}  // namespace

bool Background::holds(const std::uint8_t* levels) const {
    const int slack = is_black() ? 0 : 2;
    for (std::size_t c = 0; c < 3; ++c) {
        if (levels[c] < low[c] - slack || levels[c] > high[c] + slack) return false;
    }
    return true;
}

bool ProgramModel::has(std::string_view mistake) const {
    return std::any_of(mistakes.begin(), mistakes.end(), [&](auto* form) { return form->mistake->id == mistake; });
}

ProgramModel ProgramModel::with(const MistakeForm* form) const {
    ProgramModel changed = *this;
    changed.mistakes = with_form(mistakes, form);
    return changed;
}

ProgramModel ProgramModel::without(const MistakeForm* form) const {
    ProgramModel changed = *this;
    changed.mistakes.erase(form);
    return changed;
}

const MistakeForm* find_form(std::string_view mistake) {
    const std::span<const MistakeForm> forms = mistake_forms();
    const Mistake* const wanted = &find_mistake(mistake);
    return &*std::find_if(forms.begin(), forms.end(), [&](const MistakeForm& form) { return form.mistake == wanted; });
}

Graph load_probe(const std::string& text, const std::string& extension) {
    Diagnostics diagnostics;
    Graph graph = load_scene({"probe" + extension, text}, {}, diagnostics);
    if (diagnostics.has_errors()) throw Error("a probe of this course has an error:\n" + text);
    return graph;
}

ProbeScene::ProbeScene(const std::string& text, const std::string& extension, int width, int height,
                       const Background& background)
    : graph_(std::make_unique<Graph>(load_probe(text, extension))),
      editor_(*graph_, {.width = width, .height = height}),
      background_(background) {
    const World world = editor_.build({}).value().world;
    traits_ = traits_of_scene(*graph_, world);
    for (const ShapeInstance& shape : world.shapes) {
        parts_.insert(shape.kind == ShapeKind::sphere ? Part::spheres : Part::triangles);
        if (!reference::rgb(world.materials[shape.material].specular).isZero(0)) parts_.insert(Part::gloss);
    }
}

std::optional<ModelledScene> ProbeScene::as_seen_by(const ProgramModel& program) {
    std::optional<EditedScene> edited = editor_.build(program.mistakes);
    if (!edited) return std::nullopt;
    ModelledScene result{std::move(*edited)};
    World& world = result.scene.world;

    SceneTraits traits = traits_;
    const auto& [low, high] = background_;
    traits.background = Color::Zero();
    for (std::size_t c = 0; c < 3; ++c) {
        const auto own = static_cast<std::size_t>(program.channels[c]);
        (*traits.background)[static_cast<int>(c)] = static_cast<float>(low[own] + high[own] + 1) / 510;
    }
    for (const MistakeForm* form : program.mistakes) {
        const ProgramRange before = result.range;
        if (form->range.most_shadow_offset > 0) result.range = form->range;
        result.range.has_shadow_acne = before.has_shadow_acne || form->range.has_shadow_acne;
        result.range.has_mirror_acne = before.has_mirror_acne || form->range.has_mirror_acne;
        if (form->range.is_wide()) continue;
        make_mistake(*form, traits, world, result.steps, result.picture);
        result.needs_textbook |= form->make && !form->replaces_compose;
    }
    if (std::none_of(world.materials.begin(), world.materials.end(), reference::is_specular))
        result.range.has_mirror_acne = false;
    for (const FittedFormula& formula : program.formulas) formula.make(result.steps);
    map_window(program.window, world);
    return result;
}

}  // namespace rt::coach
