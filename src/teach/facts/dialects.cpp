#include "src/teach/facts/dialects.h"

#include "framework/io/text.h"
#include "parser/syntax.h"
#include "scd/vocabulary/keywords.h"

namespace rt {
namespace {

/// Copies a text, with some of its words replaced.
class Respeller {
public:
    Respeller(std::string_view text, Dialect from, Dialect to) : text_(text), from_(from), to_(to) {}

    /// Properties must come in the order of the text.
    void respell(std::string_view statement, Item property) {
        if (property.head().empty()) return;
        Items items = property.items();
        const Item key = items.pop();
        if (same_ignoring_case(statement, "Material")) return respell_material_key(key);
        if (items.empty()) return;
        if (same_ignoring_case(statement, "Light") && same_ignoring_case(key.text(), "type")) {
            respell_light_number(items.front());
        } else if (same_ignoring_case(statement, "Settings") && same_ignoring_case(key.text(), "dialect")) {
            replace(items.front(), keywords::dialects[static_cast<std::size_t>(to_)]);
        }
    }

    std::string finish() { return result_.append(text_.substr(copied_)); }

private:
    void respell_material_key(Item key) {
        const auto wanted = static_cast<std::size_t>(to_);
        for (std::size_t i = 0; i < material_keys_by_dialect[wanted].size(); ++i) {
            if (same_ignoring_case(key.text(), material_keys_by_dialect[1 - wanted][i]))
                replace(key, material_keys_by_dialect[wanted][i]);
        }
    }

    /// CS184 counts directional, point, spot and ambient from 0. CS148 puts ambient first.
    void respell_light_number(Item type) {
        const int step = to_ == Dialect::cs148 ? 1 : 3;
        for (int number = 0; number < 4 && from_ != to_; ++number) {
            if (parse_number(type.text()) == number) replace(type, std::to_string((number + step) % 4));
        }
    }

    void replace(Item word, std::string_view spelling) {
        result_.append(text_.substr(copied_, word.offset() - copied_)).append(spelling);
        copied_ = word.offset() + word.text().size();
    }

    std::string_view text_;
    Dialect from_, to_;
    std::string result_;
    std::size_t copied_ = 0;  ///< The number of bytes of the text that `result_` stands for.
};

}  // namespace

std::string in_dialect(const Graph& graph, Dialect dialect) {
    Diagnostics already_reported;
    const std::optional<Syntax> syntax = parse_syntax(*graph.source, already_reported);
    if (!syntax) return graph.source->bytes;
    Respeller respeller(graph.source->bytes, graph.settings.dialect, dialect);
    for (Items statements = syntax->top_level(); !statements.empty();) {
        const Item statement = statements.pop();
        for (Items rest = statement.items(); !rest.empty();) respeller.respell(statement.head(), rest.pop());
    }
    return respeller.finish();
}

}  // namespace rt
