#include "parser/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/spirit/home/x3.hpp>
#include <cmath>
#include <numbers>

#include "framework/io/limits.h"
#include "framework/io/text.h"

namespace rt {
namespace {

namespace x3 = boost::spirit::x3;
using Step = Expression::Step;
using Operation = double (*)(double, double);

struct Word {
    std::string_view name;
    Step step;
};

constexpr Step unary(Operation function) { return {Step::Kind::unary, 0, function}; }
constexpr Step binary(Operation function) { return {Step::Kind::binary, 0, function}; }

constexpr Step negate = unary([](double x, double) { return -x; });
constexpr Step add = binary([](double x, double y) { return x + y; });
constexpr Step subtract = binary([](double x, double y) { return x - y; });
constexpr Step multiply = binary([](double x, double y) { return x * y; });
constexpr Step divide = binary([](double x, double y) { return x / y; });
constexpr Step power = binary([](double x, double y) { return std::pow(x, y); });
constexpr Step tangent = unary([](double x, double) { return std::tan(x); });
constexpr Step arc_sine = unary([](double x, double) { return std::asin(x); });
constexpr Step arc_cosine = unary([](double x, double) { return std::acos(x); });
constexpr Step arc_tangent = unary([](double x, double) { return std::atan(x); });
constexpr Step polar_angle = binary([](double y, double x) { return std::atan2(y, x); });
constexpr Step logarithm = unary([](double x, double) { return std::log(x); });

constexpr auto words = std::to_array<Word>({
    {"t", {Step::Kind::frame}},
    {"u", {Step::Kind::progress}},
    {"pi", {Step::Kind::constant, std::numbers::pi}},
    {"dgr", {Step::Kind::constant, std::numbers::pi / 180}},
    {"sin", unary([](double x, double) { return std::sin(x); })},
    {"cos", unary([](double x, double) { return std::cos(x); })},
    {"tan", tangent},
    {"tg", tangent},
    {"asin", arc_sine},
    {"arcsin", arc_sine},
    {"acos", arc_cosine},
    {"arccos", arc_cosine},
    {"atan", arc_tangent},
    {"atg", arc_tangent},
    {"arctan", arc_tangent},
    {"arctg", arc_tangent},
    {"atan", polar_angle},
    {"atg", polar_angle},
    {"arctan", polar_angle},
    {"arctg", polar_angle},
    {"sqrt", unary([](double x, double) { return std::sqrt(x); })},
    {"abs", unary([](double x, double) { return std::abs(x); })},
    {"exp", unary([](double x, double) { return std::exp(x); })},
    {"ln", logarithm},
    {"log", logarithm},
    {"floor", unary([](double x, double) { return std::floor(x); })},
    {"min", binary([](double x, double y) { return std::isnan(y) ? y : std::min(x, y); })},
    {"max", binary([](double x, double y) { return std::isnan(y) ? y : std::max(x, y); })},
    {"mod", binary([](double x, double y) { return x - y * std::floor(x / y); })},
});

int operand_count(const Step& step) {
    return step.kind == Step::Kind::binary ? 2 : static_cast<int>(step.kind == Step::Kind::unary);
}

struct SyntaxError {
    const char* position;
    std::string message, hint;
};

/// Receives the parts of an expression in postfix order. Throws a `SyntaxError` at the first wrong one.
struct Compiler {
    /// A sign or an opening parenthesis whose operands are still being read.
    struct Pending {
        std::string_view text;
        int operands = 1;
    };
    std::vector<Step> steps;
    std::vector<Pending> pending;

    static const Word& find_word(std::string_view name) {
        std::vector<std::string_view> names;
        for (const Word& word : words) {
            if (same_ignoring_case(word.name, name)) return word;
            names.push_back(word.name);
        }
        throw SyntaxError{name.data(), fmt::format("unknown name {} in an expression", in_quotes(name)),
                          suggest(name, names)};
    }

    void number(std::string_view text) {
        const auto value = parse_number(text);
        if (!value) throw SyntaxError{text.data(), not_a_number(text), {}};
        steps.push_back({Step::Kind::constant, *value});
    }

    /// Returns false for the name of a function.
    bool variable(std::string_view name) {
        const Step& step = find_word(name).step;
        if (operand_count(step) == 0) steps.push_back(step);
        return operand_count(step) == 0;
    }

    void begin(std::string_view text) {
        if (pending.size() == limits::nesting) {
            throw SyntaxError{
                text.data(), fmt::format("an expression is nested deeper than the limit of {}", limits::nesting), {}};
        }
        pending.push_back({text});
    }

    void end() {
        const auto [text, operands] = pending.back();
        pending.pop_back();
        if (text == "-") steps.push_back(negate);
        if (text == "-" || text == "+" || text == "(") return;
        for (const Word& word : words) {
            if (same_ignoring_case(word.name, text) && operand_count(word.step) == operands) {
                steps.push_back(word.step);
                return;
            }
        }
        throw SyntaxError{text.data(), fmt::format("{} cannot take {} value(s)", in_quotes(text), operands), {}};
    }
};

template <class Context>
Compiler& compiler_in(const Context& context) {
    return x3::get<Compiler>(context);
}

template <class Context>
std::string_view text_in(const Context& context) {
    return {x3::_attr(context).begin(), x3::_attr(context).size()};
}

auto emit(Step step) {
    return [step](auto& context) { compiler_in(context).steps.push_back(step); };
}

auto expected(const char* what) {
    return x3::raw[x3::eps][([what](auto& context) {
        throw SyntaxError{x3::_attr(context).begin(), fmt::format("expected {} in this expression", what), {}};
    })];
}

const auto on_number = [](auto& context) { compiler_in(context).number(text_in(context)); };
const auto on_variable = [](auto& context) { x3::_pass(context) = compiler_in(context).variable(text_in(context)); };
const auto on_begin = [](auto& context) { compiler_in(context).begin(text_in(context)); };
const auto on_comma = [](auto& context) { ++compiler_in(context).pending.back().operands; };
const auto on_end = [](auto& context) { compiler_in(context).end(); };

const x3::rule<class Sum> sum = "sum";
const x3::rule<class Factor> factor = "factor";
const x3::rule<class Power> raised = "power";
const x3::rule<class Exponent> exponent = "exponent";
const x3::rule<class Atom> atom = "atom";

const auto digit = x3::char_('0', '9');
const auto letter = x3::char_('a', 'z') | x3::char_('A', 'Z');
const auto number = x3::raw[x3::lexeme[+(digit | '.') >> -((x3::lit('e') | 'E') >> -(x3::lit('+') | '-') >> +digit)]];
const auto identifier = x3::raw[x3::lexeme[letter >> *(letter | digit | '_')]];
const auto sign = x3::raw[x3::lit('-') | '+'];
const auto closing = (x3::lit(')') | expected("')'"))[on_end];

const auto atom_def =
    x3::omit[number[on_number] | (x3::raw['('][on_begin] >> sum >> closing) | identifier[on_variable] |
             (identifier[on_begin] >> ('(' | expected("'(' after the function's name")) >> sum >>
              *(x3::lit(',')[on_comma] >> sum) >> closing)];
const auto exponent_def = x3::omit[(sign[on_begin] >> exponent[on_end]) | atom | expected("a value")];
const auto raised_def = atom >> *('^' >> exponent[emit(power)]);
const auto factor_def = x3::omit[(sign[on_begin] >> factor[on_end]) | raised | expected("a value")];
const auto product = factor >>
                     *(('*' >> factor[emit(multiply)]) | ('/' >> factor[emit(divide)]) | raised[emit(multiply)]);
const auto sum_def = product >> *(('+' >> product[emit(add)]) | ('-' >> product[emit(subtract)]));

BOOST_SPIRIT_DEFINE(sum, factor, raised, exponent, atom)

}  // namespace

std::optional<Expression> parse_expression(const Source& source, std::string_view text, Diagnostics& diagnostics) {
    Compiler compiler;
    const auto space = x3::lit(' ') | '\t' | x3::eol | "\u00A0" | ('#' >> *(x3::char_ - x3::eol));
    try {
        const char* position = text.data();
        x3::phrase_parse(position, text.data() + text.size(),
                         x3::with<Compiler>(compiler)['{' >> sum >> ('}' | expected("an operator or '}'"))], space);
        return Expression{std::move(compiler.steps), std::string(text)};
    } catch (const SyntaxError& mistake) {
        diagnostics.error({&source, static_cast<Offset>(mistake.position - source.bytes.data())}, mistake.message,
                          mistake.hint);
        return std::nullopt;
    }
}

bool depends_on_time(const Expression& expression) {
    return std::any_of(expression.steps.begin(), expression.steps.end(), [](const Step& step) {
        return step.kind == Step::Kind::frame || step.kind == Step::Kind::progress;
    });
}

double evaluate(const Expression& expression, Time time) {
    std::vector<double> stack;
    for (const Step& step : expression.steps) {
        switch (step.kind) {
            case Step::Kind::constant:
                stack.push_back(step.constant);
                break;
            case Step::Kind::frame:
                stack.push_back(time.frame);
                break;
            case Step::Kind::progress:
                stack.push_back(time.progress);
                break;
            case Step::Kind::unary:
                stack.back() = step.function(stack.back(), 0);
                break;
            case Step::Kind::binary: {
                const double right = stack.back();
                stack.pop_back();
                stack.back() = step.function(stack.back(), right);
            }
        }
    }
    return stack.back();
}

}  // namespace rt
