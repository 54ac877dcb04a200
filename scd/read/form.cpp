#include "scd/read/form.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <limits>

#include "scd/assets/asset_files.h"

namespace rt {
namespace {

bool is_ascii_name(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) {
        return (lower_case(c) >= 'a' && lower_case(c) <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
               c == '.';
    });
}

bool is_name(std::string_view text) {
    if (is_ascii_name(text)) return true;
    std::string ascii(text);
    std::erase_if(ascii, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
    return is_ascii_name(ascii) && printable(text) == text && describe_lookalike(text).empty();
}

}  // namespace

void Form::fail(Item item, std::string message, std::string hint) {
    has_failed_ = true;
    context_.error(item, std::move(message), std::move(hint));
}

std::optional<Item> Form::pop(std::string_view what) {
    if (!rest_.empty() && !rest_.front().is_list()) return rest_.pop();
    if (!has_failed_) fail(keyword_, fmt::format("{} needs {}", in_quotes(keyword_.text()), what));
    return std::nullopt;
}

bool Form::read_value(Item item, Value& value) {
    value = Value(0, item.offset());
    if (item.is_expression()) {
        auto expression = parse_expression(*context_.graph.source, item.text(), context_.diagnostics);
        has_failed_ |= !expression;
        if (!expression) return false;
        value.expression = static_cast<std::uint32_t>(context_.graph.expressions.size());
        context_.graph.expressions.push_back(std::move(*expression));
        return true;
    }
    const auto number = parse_number(item.text());
    if (!number) fail(item, not_a_number(item.text()));
    value.constant = number.value_or(0);
    return number.has_value();
}

std::size_t Form::numbers(std::span<Value> values, std::initializer_list<std::size_t> counts) {
    const std::size_t most = *std::rbegin(counts);
    std::size_t count = 0;
    bool are_valid = true;
    while (count < most && !rest_.empty() && !rest_.front().is_list())
        are_valid &= read_value(rest_.pop(), values[count++]);
    if (!are_valid) return 0;
    if (std::find(counts.begin(), counts.end(), count) != counts.end()) return count;
    fail(keyword_, fmt::format("{} takes {} number{}, but has {}", in_quotes(keyword_.text()),
                               fmt::join(counts.begin(), counts.end(), " or "), most == 1 ? "" : "s", count));
    return 0;
}

std::optional<double> Form::constant(double low, double high) {
    const auto item = pop("another number");
    Value value;
    if (!item || !read_value(*item, value)) return std::nullopt;
    if (!value.is_constant()) {
        const Expression& expression = context_.graph.expressions[value.expression];
        if (depends_on_time(expression)) {
            fail(*item, fmt::format("{} cannot change with time", in_quotes(keyword_.text())));
            return std::nullopt;
        }
        value.constant = evaluate(expression, {});
    }
    if (value.constant >= low && value.constant <= high) return value.constant;
    const char* const bound = value.constant > high && high > 1 ? "the limit of " : "";
    fail(*item, fmt::format("{} must be from {} to {}{}", in_quotes(keyword_.text()), low, bound, high));
    return std::nullopt;
}

std::optional<int> Form::whole_number(int low, int high) {
    const Items before = rest_;
    const auto number = constant(low, high);
    if (!number) return std::nullopt;
    if (*number == std::floor(*number)) return static_cast<int>(*number);
    fail(before.front(), fmt::format("{} takes a whole number", in_quotes(keyword_.text())));
    return std::nullopt;
}

std::optional<Item> Form::name(std::string_view what) {
    const auto item = pop(what);
    if (!item || is_name(item->text())) return item;
    const std::string hint = describe_lookalike(item->text());
    fail(*item, fmt::format("{} is not a name", in_quotes(item->text())),
         hint.empty() ? "a name has letters, digits, '_', '-' and '.', and no quotes" : hint);
    return std::nullopt;
}

std::optional<AssetPath> Form::path() {
    const auto item = pop("a file's name in double quotes");
    if (!item) return std::nullopt;
    const std::string_view text = item->text();
    if (item->is_string() && text.size() > 2)
        return AssetPath{std::string(text.substr(1, text.size() - 2)), item->offset(), {}};
    fail(*item, "expected a file's name in double quotes");
    return std::nullopt;
}

std::optional<AssetPath> Form::input_path() {
    auto input = path();
    if (input) list_as_input(input->written, context_.graph);
    return input;
}

std::optional<std::size_t> Form::choice(std::span<const std::string_view> words) {
    const std::string listed = fmt::format("one of: {}", fmt::join(words, ", "));
    const auto item = pop(listed);
    if (!item) return std::nullopt;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (same_ignoring_case(item->text(), words[i])) return i;
    }
    fail(*item, fmt::format("unknown {} {}; expected {}", lower_case(keyword_.text()), in_quotes(item->text()), listed),
         context_.suggest_among(*item, words));
    return std::nullopt;
}

void Form::finish() {
    if (rest_.empty() || has_failed_) return;
    context_.warning(rest_.front(),
                     fmt::format("too many values for {}; the rest are dropped", in_quotes(keyword_.text())),
                     rest_.front().is_list() ? "is a ')' missing before this?" : "");
}

bool expect_form(const ReadContext& context, Item item) {
    if (!item.head().empty()) return true;
    context.warning(item, item.is_list()
                              ? "this list does not start with a keyword; it is skipped"
                              : fmt::format("{} is not in a list of its own; it is dropped", in_quotes(item.text())));
    return false;
}

void warn_unknown(const ReadContext& context, Item keyword, std::string_view what,
                  std::span<const std::string_view> known) {
    const bool is_instance = same_ignoring_case(keyword.text(), "I");
    std::string hint = is_instance ? "an instance belongs directly in a (G ...); check the parentheses before it"
                                   : context.suggest_among(keyword, known);
    context.warning(keyword, fmt::format("unknown {} {}; it is skipped", what, in_quotes(keyword.text())),
                    std::move(hint));
}

}  // namespace rt
