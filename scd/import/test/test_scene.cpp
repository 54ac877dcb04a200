// The commands of a `.test` scene, and what each does to the state.
#include "scd/import/test/test_scene.h"

#include <fmt/format.h>

#include <functional>

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "scd/import/test/test_lights.h"
#include "scd/import/test/test_materials.h"
#include "scd/import/test/test_settings.h"
#include "scd/import/test/test_triangles.h"

namespace rt {
namespace {

struct TestState {
    FlatScene scene;
    MatrixStack stack{scene};
    TestMaterials materials{scene};
    TestLights lights{scene, stack};
    TestTriangles flat{TestTriangles::Shading::flat, scene, stack};
    TestTriangles smooth{TestTriangles::Shading::smooth, scene, stack};
    TestSettings settings{};
};

using TestAction = void (*)(TestState&, TestCommand&);

/// Hands the command to one part of the state.
template <auto Part, auto Read>
void pass_to(TestState& state, TestCommand& command) {
    std::invoke(Read, state.*Part, command);
}

template <auto Read>
constexpr TestAction setting = pass_to<&TestState::settings, Read>;

template <TestTriangles TestState::*List>
void add_triangle(TestState& state, TestCommand& command) {
    (state.*List).add_triangle(command, state.materials.current());
}

void add_sphere(TestState& state, TestCommand& command) {
    const Triple center = command.triple();
    ShapeNode sphere;
    sphere.radius = command.number();
    sphere.material = state.materials.current();
    FlatScene& scene = state.scene;
    const std::uint32_t index = scene.define(scene.graph.shapes, sphere, scene.numbered("sphere"), command.offset());
    std::optional<Step> move;
    if (!vector_of(center).isZero(0)) move = make_step(Transform::Kind::translate, {center}, command.offset());
    state.stack.place({NodeId::Kind::shape, index}, command.offset(), move);
}

template <Transform::Kind Kind>
void multiply(TestState& state, TestCommand& command) {
    state.stack.multiply(make_step(Kind, {command.triple()}, command.offset()));
}

void rotate(TestState& state, TestCommand& command) {
    const Triple axis = command.triple();
    const Value angle = command.number();
    if (!vector_of(axis).isZero(0)) {
        state.stack.multiply({Transform::Kind::rotate, {angle, axis[0], axis[1], axis[2]}, command.offset()});
    } else if (angle.constant != 0) {
        throw Malformed{axis[0].offset, "the axis of a rotation cannot be zero"};
    }
}

void push(TestState& state, TestCommand& command) { state.stack.push(command.offset()); }

void pop(TestState& state, TestCommand& command) {
    if (!state.stack.pop()) command.warning("there is no 'pushTransform' for this to undo; it is skipped");
}

template <Triple TestMaterial::*Member>
void set_color(TestState& state, TestCommand& command) {
    state.materials.edit(command.offset()).*Member = command.triple();
}

template <Value TestMaterial::*Member>
void set_amount(TestState& state, TestCommand& command) {
    state.materials.edit(command.offset()).*Member = command.number(0, limits::coordinate);
}

void set_brdf(TestState& state, TestCommand& command) {
    state.materials.edit(command.offset()).is_ggx = command.choice({"phong", "ggx"}) == 1;
}

/// The counts of vertices are hints, which real files exceed.
void pass_over_count(TestState&, TestCommand& command) { command.number(); }

struct TestRule {
    std::string_view keyword, usage;
    TestAction action;
};

/// The commands of which large files are made come first.
constexpr TestRule test_rules[] = {
    {"tri", "three vertex numbers", add_triangle<&TestState::flat>},
    {"vertex", "x y z", pass_to<&TestState::flat, &TestTriangles::add_vertex>},
    {"trinormal", "three vertex numbers", add_triangle<&TestState::smooth>},
    {"vertexnormal", "x y z nx ny nz", pass_to<&TestState::smooth, &TestTriangles::add_vertex>},
    {"sphere", "x y z radius", add_sphere},
    {"maxverts", "a count", pass_over_count},
    {"maxvertnorms", "a count", pass_over_count},

    {"translate", "x y z", multiply<Transform::Kind::translate>},
    {"scale", "x y z", multiply<Transform::Kind::scale>},
    {"rotate", "x y z degrees", rotate},
    {"pushTransform", "", push},
    {"popTransform", "", pop},

    {"ambient", "r g b", set_color<&TestMaterial::ambient>},
    {"diffuse", "r g b", set_color<&TestMaterial::diffuse>},
    {"specular", "r g b", set_color<&TestMaterial::specular>},
    {"emission", "r g b", set_color<&TestMaterial::emission>},
    {"shininess", "an exponent", set_amount<&TestMaterial::shininess>},
    {"roughness", "an alpha", set_amount<&TestMaterial::roughness>},
    {"brdf", "phong or ggx", set_brdf},

    {"point", "x y z r g b", pass_to<&TestState::lights, &TestLights::add_point>},
    {"directional", "x y z r g b", pass_to<&TestState::lights, &TestLights::add_directional>},
    {"attenuation", "c0 c1 c2", pass_to<&TestState::lights, &TestLights::read_attenuation>},
    {"quadLight", "a corner, two edges and r g b", pass_to<&TestState::lights, &TestLights::add_quad>},

    {"size", "a width and a height", setting<&TestSettings::read_size>},
    {"output", "a file name", setting<&TestSettings::read_output>},
    {"camera", "an eye, a target, an up vector and fovy", setting<&TestSettings::read_camera>},
    {"maxdepth", "a count", setting<&TestSettings::read_max_depth>},
    {"integrator", "a name", setting<&TestSettings::read_integrator>},
    {"lightsamples", "a count", setting<&TestSettings::read_light_samples>},
    {"lightstratify", "on or off", setting<&TestSettings::read_light_stratify>},
    {"spp", "a count", setting<&TestSettings::read_spp>},
    {"nexteventestimation", "off, on or mis", setting<&TestSettings::read_next_event_estimation>},
    {"russianroulette", "on or off", setting<&TestSettings::read_russian_roulette>},
    {"importancesampling", "hemisphere, cosine or brdf", setting<&TestSettings::read_importance_sampling>},
    {"gamma", "a number", setting<&TestSettings::read_gamma>},
};

void warn_of_unknown(std::string_view keyword, Place place, Diagnostics& diagnostics) {
    diagnostics.warning(place, fmt::format("{} is not a command; this line is skipped", in_quotes(keyword)),
                        diagnostics.has_room(Severity::warning) ? suggest(keyword, test_keywords()) : "");
}

void run_line(const LineReader& line, TestState& state, Diagnostics& diagnostics) {
    const Source& source = *state.scene.graph.source;
    for (const TestRule& rule : test_rules) {
        if (!same_ignoring_case(line[0], rule.keyword)) continue;
        TestCommand command(line, rule.usage, source, diagnostics);
        rule.action(state, command);
        return command.warn_of_extras();
    }
    warn_of_unknown(line[0], {&source, line.offset_of(line[0])}, diagnostics);
}

}  // namespace

std::vector<std::string_view> test_keywords() {
    std::vector<std::string_view> keywords;
    for (const TestRule& rule : test_rules) keywords.push_back(rule.keyword);
    return keywords;
}

std::string_view test_usage(std::string_view keyword) {
    for (const TestRule& rule : test_rules) {
        if (rule.keyword == keyword) return rule.usage;
    }
    return {};
}

Graph import_test(const std::shared_ptr<const Source>& source, Diagnostics& diagnostics) {
    TestState state{FlatScene(source)};
    bool has_failed = false;
    for (LineReader line(*source); line.next();) {
        try {
            run_line(line, state, diagnostics);
        } catch (const Malformed& mistake) {
            diagnostics.error({source.get(), mistake.offset}, mistake.message);
            has_failed = true;
            if (!diagnostics.has_room(Severity::error)) break;
        }
    }
    state.flat.report_skipped(diagnostics);
    state.smooth.report_skipped(diagnostics);
    state.settings.apply(state.scene);
    state.lights.finish(state.settings.is_physical(), diagnostics);
    if (state.settings.is_physical()) state.materials.make_physical();
    return std::move(state.scene).finish(has_failed);
}

}  // namespace rt
