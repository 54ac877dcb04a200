#include "parser/unclosed_list.h"

#include <algorithm>
#include <initializer_list>

#include "framework/io/text.h"

namespace rt {
namespace {

bool starts_with_any(Item list, std::initializer_list<std::string_view> heads) {
    return std::any_of(heads.begin(), heads.end(), [&](auto head) { return same_ignoring_case(list.head(), head); });
}

bool is_statement(Item list) {
    // As properties, these two hold a single name.
    if (starts_with_any(list, {"material", "texture"})) return list.items().count() > 2;
    return starts_with_any(list,
                           {"sphere", "include", "mesh", "geosphere", "light", "camera", "g", "render", "settings"});
}

bool can_hold(Item parent, bool is_top_level, Item child) {
    if (is_statement(child)) return false;
    if (starts_with_any(child, {"i"})) return is_top_level;
    if (starts_with_any(parent, {"r"})) return starts_with_any(child, {"about", "from", "to"});
    return is_top_level || starts_with_any(parent, {"i", "during", "image", "perlin", "checker", "tonemap"});
}

std::optional<Item> find_list_with_stray_child(Item list, bool is_top_level) {
    for (Items rest = list.items(); !rest.empty();) {
        const Item child = rest.pop();
        if (!child.is_list()) continue;
        if (!can_hold(list, is_top_level, child)) return list;
        if (const auto found = find_list_with_stray_child(child, false)) return found;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Item> find_unclosed_list(Item statement) { return find_list_with_stray_child(statement, true); }

}  // namespace rt
