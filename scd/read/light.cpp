// The Light statement.
#include <fmt/format.h>

#include "scd/read/statements.h"
#include "scd/vocabulary/keywords.h"

namespace rt {
namespace {

std::optional<LightKind> read_light_type(Form& form) {
    ReadContext& context = form.context();
    const bool is_number =
        !form.rest().empty() && (form.rest().front().is_expression() || parse_number(form.rest().front().text()));
    if (!is_number) {
        const auto index =
            form.choice(std::span(keywords::light_kinds).first(static_cast<std::size_t>(LightKind::shape)));
        return index ? std::optional(static_cast<LightKind>(*index)) : std::nullopt;
    }

    const auto kinds = context.graph.settings.dialect == Dialect::cs184
                           ? std::array{LightKind::directional, LightKind::point, LightKind::spot, LightKind::ambient}
                           : std::array{LightKind::ambient, LightKind::directional, LightKind::point, LightKind::spot};
    const Item item = form.rest().front();
    const auto number = form.constant(-std::numeric_limits<double>::max(), std::numeric_limits<double>::max());
    if (!number) return std::nullopt;
    std::string meanings;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (*number == static_cast<double>(i)) {
            context.light_numbers_seen[i] = true;
            return kinds[i];
        }
        meanings += fmt::format("{}{} is {}", i > 0 ? ", " : "", i, keywords::light_kinds[static_cast<int>(kinds[i])]);
    }
    context.error(item, fmt::format("unknown light type {}", *number), meanings);
    return std::nullopt;
}

/// The course's own files give `falloff` and the like to every type, so only our extensions are checked.
void warn_of_unused_properties(const LightNode& light, const Form& statement) {
    if (light.kind == LightKind::spot) return;
    const auto warn_if = [&](bool is_given, std::string_view key, std::string_view owners) {
        if (is_given)
            statement.context().warning(statement.keyword(),
                                        fmt::format("'{}' is used only by a {} light", key, owners));
    };
    warn_if(light.cone.has_value(), "cone", "spot");
    warn_if(light.two_sided, "twosided", "spot");
    if (light.kind == LightKind::point) return;
    warn_if(light.attenuation.has_value(), "attenuation", "point or spot");
    warn_if(!light.side.is_constant() || light.side.constant != 0, "side", "point or spot");
}

}  // namespace

LightNode read_light(Form& statement) {
    LightNode light;
    Properties properties(statement);
    properties.last("type", [&](Form& form) { light.kind = read_light_type(form).value_or(light.kind); });
    if (light.kind == LightKind::environment) {
        light.color = {1, 1, 1};
        properties.last("image", [&](Form& form) { light.environment = read_implied_image(form); });
        properties.read("below", light.below);
        properties.read("above", light.above);
    }
    properties.read("color", light.color);
    properties.read("falloff", light.falloff);
    properties.read("deaddistance", light.dead_distance);
    properties.read("angularfalloff", light.angular_falloff);
    properties.read("attenuation", light.attenuation);
    properties.read("side", light.side);
    properties.read("cone", light.cone);
    properties.read("twosided", light.two_sided);
    warn_of_unused_properties(light, statement);
    properties.finish();
    return light;
}

}  // namespace rt
