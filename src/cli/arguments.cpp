#include "src/cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "framework/io/text.h"

namespace rt {

struct Arguments::State {
    CLI::App app;
    std::vector<std::string> words;
    std::string help;
    std::vector<std::string> option_names{"--help"};

    void describe(const std::string& name, const std::string& value_name, const std::string& text) {
        option_names.push_back(name);
        help += fmt::format("  {:<22} {}\n", fmt::format("{} {}", name, value_name), text);
    }

    /// CLI11 would complain of whatever follows from an unknown option. The option itself is the thing to name.
    void refuse_unknown_options() const {
        for (const std::string& word : app.remaining()) {
            if (!word.starts_with('-') || word == "--") continue;
            const std::vector<std::string_view> known(option_names.begin(), option_names.end());
            const std::string hint = suggest(word.substr(0, word.find('=')), known);
            throw UsageError(fmt::format("unknown option {}{}{}", in_quotes(word), hint.empty() ? "" : "; ", hint));
        }
    }
};

Arguments::Arguments(std::vector<std::string> words, std::string introduction) : state_(std::make_unique<State>()) {
    state_->words = std::move(words);
    state_->help = std::move(introduction) + "\n\n";
    state_->app.allow_windows_style_options(false);
}

Arguments::~Arguments() = default;

void Arguments::required(const std::string& name, std::string& target) {
    state_->app.add_option(name, target)->required();
}

void Arguments::required(const std::string& name, std::vector<std::string>& target) {
    const auto keep = [&target](const CLI::results_t& words) {
        target = words;
        return true;
    };
    state_->app.add_option(name, keep)->expected(1, -1)->allow_extra_args()->required();
}

void Arguments::optional(const std::string& name, std::string& target) { state_->app.add_option(name, target); }

void Arguments::flag(const std::string& name, bool& target, const std::string& help) {
    state_->describe(name, "", help);
    state_->app.add_flag_callback(name, [&target] { target = true; });
}

void Arguments::option(const std::string& name, const std::string& value_name, const std::string& help, Reader read) {
    state_->describe(name, value_name, help);
    const auto read_last = [name, read = std::move(read)](const CLI::results_t& words) {
        try {
            read(words.back());
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{}: {}", name, error.what()));
        }
        return true;
    };
    state_->app.add_option(name, read_last)->type_name(value_name)->take_last();
}

void Arguments::parse() {
    try {
        state_->app.parse(std::vector(state_->words.rbegin(), state_->words.rend()));
    } catch (const CLI::CallForHelp&) {
        throw HelpWanted{state_->help};
    } catch (const CLI::ParseError& error) {
        state_->refuse_unknown_options();
        throw UsageError(error.what());
    }
}

std::map<std::string, std::string> Arguments::given_options() const {
    std::map<std::string, std::string> given;
    for (const std::string& name : state_->option_names) {
        const CLI::results_t& words = state_->app.get_option(name)->results();
        if (!words.empty()) given[name] = words.back();
    }
    return given;
}

// Numbers are read as in a scene. CLI11 would accept "nan", and take the frame 010 for octal.
double to_number(std::string_view text, double low, double high) {
    const std::optional<double> number = parse_number(text);
    if (!number) throw UsageError(not_a_number(text));
    if (*number < low || *number > high) {
        throw UsageError(fmt::format("{} is not in the range {} to {}", in_quotes(text), low, high));
    }
    return *number;
}

std::int64_t to_whole_number(std::string_view text, std::int64_t low, std::int64_t high) {
    const double number = to_number(text, static_cast<double>(low), static_cast<double>(high));
    if (number != std::floor(number)) throw UsageError(fmt::format("{} is not a whole number", in_quotes(text)));
    return static_cast<std::int64_t>(number);
}

int to_int(std::string_view text, int low, int high) { return static_cast<int>(to_whole_number(text, low, high)); }

std::size_t to_choice(std::string_view text, std::span<const std::string_view> words) {
    const std::vector<std::string> choices(words.begin(), words.end());
    // The validator respells `chosen` as the choice that it matches.
    std::string chosen(text);
    const std::string problem = CLI::IsMember(choices, CLI::ignore_case)(chosen);
    if (!problem.empty()) throw UsageError(problem);
    return static_cast<std::size_t>(std::find(choices.begin(), choices.end(), chosen) - choices.begin());
}

std::vector<std::string> to_fields(const std::string& text, std::string_view separators, std::size_t fewest,
                                   std::size_t most, std::string_view form) {
    std::vector<std::string> fields(1);
    for (const char letter : text) {
        if (separators.find(letter) == std::string_view::npos) {
            fields.back() += letter;
        } else {
            fields.emplace_back();
        }
    }
    if (fields.size() >= fewest && fields.size() <= most) return fields;
    throw UsageError(fmt::format("{} is not of the form {}", in_quotes(text), form));
}

}  // namespace rt
