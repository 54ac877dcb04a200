#include "scd/import/flat_scene.h"

#include <fmt/format.h>

namespace rt {

Step make_step(Transform::Kind kind, std::initializer_list<Triple> triples, Offset offset) {
    Step step{kind, {}, offset};
    for (const Triple& triple : triples) step.values.insert(step.values.end(), triple.begin(), triple.end());
    return step;
}

Triple scaled(Triple triple, double factor) {
    for (Value& value : triple) value.constant *= factor;
    return triple;
}

Triple from_levels(Triple levels) {
    for (Value& value : levels) value.constant /= 255;
    return levels;
}

Vector3 vector_of(const Triple& triple) { return {triple[0].constant, triple[1].constant, triple[2].constant}; }

Triple triple_of(const Vector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

std::array<int, 2> picture_size(const Field& field, int width, int height) {
    if (const std::string problem = image_size_problem(width, height); !problem.empty()) {
        field.error(field.offset(), problem);
    }
    return {width, height};
}

std::string output_name(const Field& field) {
    const std::string_view path = field.text().text;
    return std::string(path.substr(path.find_last_of("/\\") + 1));
}

FlatScene::FlatScene(std::shared_ptr<const Source> source) {
    graph.source = std::move(source);
    define(graph.groups, GroupNode(), "scene", nowhere);
}

std::string FlatScene::unique_name(const std::string& stem) {
    const int use = ++uses_of_stem_[stem];
    return use == 1 ? stem : fmt::format("{}.{}", stem, use);
}

void FlatScene::place(NodeId target, std::span<const Step> steps, Offset offset, const std::string& label) {
    Instance instance{label.empty() ? definition_of(graph, target).name : label, target, 0, 0, offset};
    for (const Step& step : steps) add_transform(graph, instance, step.kind, step.values, step.offset);
    graph.groups[0].instances.push_back(std::move(instance));
}

void FlatScene::add_light(LightNode light, const std::string& stem, std::span<const Step> steps, Offset offset) {
    place({NodeId::Kind::light, define(graph.lights, std::move(light), stem, offset)}, steps, offset);
}

Graph FlatScene::finish(const Reading& reading) && {
    if (!reading.has_failed) graph.root = NodeId{NodeId::Kind::group, 0};
    return std::move(graph);
}

}  // namespace rt
