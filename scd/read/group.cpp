// The G statement, with its instances and their transforms.
#include <fmt/format.h>

#include "framework/platform/large_pages.h"
#include "scd/read/statements.h"
#include "scd/vocabulary/keywords.h"

namespace rt {
namespace {

using Kind = Transform::Kind;

/// A transform with every default filled in. There is room for a 4x4 matrix, or for 12 values and a span.
struct TransformValues {
    Kind kind = Kind::translate;
    std::array<Value, 16> values;

    std::span<Value> slice(std::size_t first, std::size_t count) { return std::span(values).subspan(first, count); }
};

bool read_translation(Form& form, TransformValues& transform) {
    transform.kind = Kind::translate;
    transform.values[2] = 0;
    return form.numbers(transform.values, {2, 3}) > 0;
}

bool read_scale(Form& form, TransformValues& transform) {
    auto& factors = transform.values;
    transform.kind = Kind::scale;
    factors[2] = 1;
    const std::size_t count = form.numbers(factors, {1, 2, 3});
    if (count == 1) factors[2] = factors[1] = factors[0];
    return count > 0;
}

bool read_reorientation(Form& form, TransformValues& transform) {
    transform.kind = Kind::reorient;
    const std::size_t errors = form.context().diagnostics.count(Severity::error);
    Properties properties(form);
    const bool has_start = properties.read("from", transform.slice(0, 6));
    const bool has_end = properties.read("to", transform.slice(6, 6));
    properties.finish();
    if (!has_start || !has_end) {
        form.context().error(form.keyword(), "a rotation needs an angle, or both (from ...) and (to ...)");
    }
    return form.context().diagnostics.count(Severity::error) == errors;
}

bool read_rotation(Form& form, TransformValues& transform) {
    if (!form.rest().empty() && form.rest().front().is_list()) return read_reorientation(form, transform);
    transform.kind = Kind::rotate;
    transform.values[1] = transform.values[2] = 0;
    transform.values[3] = 1;
    if (form.numbers(transform.values, {1, 4}) == 0) return false;
    if (!form.rest().empty() && form.rest().front().is_list()) {
        Properties properties(form);
        if (properties.read("about", transform.slice(4, 3))) transform.kind = Kind::rotate_about;
        properties.finish();
    }
    return true;
}

bool read_matrix(Form& form, TransformValues& transform) {
    auto& m = transform.values;
    transform.kind = Kind::matrix;
    const std::size_t count = form.numbers(m, {9, 16});
    if (count == 9) m = {m[0], m[1], 0, m[2], m[3], m[4], 0, m[5], 0, 0, 1, 0};
    return count > 0;
}

/// Reads the forms that `during` can hold. Returns nothing for any other, and false after an error.
std::optional<bool> read_gradual(Form& form, TransformValues& transform) {
    if (form.is("T")) return read_translation(form, transform);
    if (form.is("S")) return read_scale(form, transform);
    if (form.is("R")) return read_rotation(form, transform);
    return std::nullopt;
}

bool read_during(Form& form, TransformValues& transform) {
    std::array<Value, 2> span;
    if (!form.numbers(span)) return false;
    if (!form.rest().empty() && !form.rest().front().head().empty()) {
        Form inner(form.context(), form.rest().pop());
        if (const auto is_valid = read_gradual(inner, transform)) {
            inner.finish();
            std::copy(span.begin(), span.end(), &transform.values[value_count(transform.kind)]);
            return *is_valid;
        }
        form.context().offer(inner.keyword(), keywords::spelled("T", "S", "R"));
    }
    form.context().error(form.keyword(), "'during' takes a start, an end, and then a T, S or R");
    return false;
}

/// Returns nothing if `form` is not a transform, and false after an error.
std::optional<bool> read_transform(Form& form, TransformValues& transform) {
    const auto read_plain = [&](Kind kind) {
        transform.kind = kind;
        return form.numbers(transform.slice(0, value_count(kind)));
    };
    if (const auto is_valid = read_gradual(form, transform)) return is_valid;
    if (form.is("Xform")) return read_matrix(form, transform);
    if (form.is("LookAt")) return read_plain(Kind::look_at);
    if (form.is("motion")) return read_plain(Kind::motion);
    if (form.is("during")) return read_during(form, transform);
    return std::nullopt;
}

void read_instance_property(Form& form, Instance& instance, TransformValues& transform) {
    static constexpr auto known =
        keywords::spelled("T", "S", "R", "Xform", "LookAt", "motion", "during", "material", "color", "lod");
    if (const auto is_valid = read_transform(form, transform)) {
        if (!*is_valid) return;
        const std::size_t count = value_count(transform.kind) + (form.is("during") ? 2 : 0);
        add_transform(form.context().graph, instance, transform.kind, transform.slice(0, count),
                      form.keyword().offset());
    } else if (form.is("color") || form.is("lod")) {
        form.numbers(transform.slice(0, form.is("color") ? 3 : 1));
    } else {
        warn_unknown(form.context(), form.keyword(), "instance property", known);
        return;
    }
    form.finish();
}

void read_instance(Form& form, GroupNode& group, TransformValues& scratch) {
    ReadContext& context = form.context();
    const auto label = form.name("a label and then the name of what it places");
    const auto target = form.name("a label and then the name of what it places");
    Instance instance;
    std::optional<Form> material;
    while (!form.rest().empty()) {
        const Item item = form.rest().pop();
        if (!expect_form(context, item)) continue;
        Form property(context, item);
        if (property.is("material")) {
            material.emplace(property);
        } else {
            read_instance_property(property, instance, scratch);
        }
    }
    if (material) {
        instance.material = read_material_name(*material, "instance");
        material->finish();
    }
    if (!label || !target) return;

    const auto found = context.nodes.find(target->text());
    if (found == context.nodes.end()) {
        context.warning(*target, fmt::format("nothing is named {}; the instance is dropped", in_quotes(target->text())),
                        context.materials.contains(target->text()) ? "that is a material: give it to a shape"
                                                                   : context.suggest_name(*target, context.nodes));
        return;
    }
    instance.label = label->text();
    instance.target = found->second;
    instance.offset = target->offset();
    group.instances.push_back(std::move(instance));
}

}  // namespace

GroupNode read_group(Form& statement) {
    ReadContext& context = statement.context();
    GroupNode group;
    reserve_large(group.instances, statement.rest().count());
    TransformValues scratch;
    while (!statement.rest().empty()) {
        const Item item = statement.rest().pop();
        if (!expect_form(context, item)) continue;
        Form member(context, item);
        if (member.is("I")) {
            read_instance(member, group, scratch);
        } else {
            context.offer(member.keyword(), keywords::spelled("I"));
            context.warning(member.keyword(),
                            fmt::format("unknown group member {}; it is skipped", in_quotes(member.keyword().text())),
                            "a group holds only instances: (I label target ...)");
        }
    }
    return group;
}

}  // namespace rt
