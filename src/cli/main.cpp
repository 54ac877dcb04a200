// Picks the command, and turns whatever it throws into a message and an exit code.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>

#include "framework/io/text.h"
#include "framework/platform/platform.h"
#include "src/cli/arguments.h"
#include "src/cli/commands.h"
#include "src/cli/console.h"

namespace rt {
namespace {

constexpr std::string_view version = "1.0.0";
constexpr int wrong_usage = 2;

struct Command {
    std::string_view name;
    int (*run)(std::vector<std::string>);
    int failure = 1;  ///< The exit code when its input or output fails.
};

constexpr Command render_command{"", run_render};
constexpr auto named_commands = std::to_array<Command>({
    {"check", run_check},
    {"flatten", run_flatten},
    {"explain", run_explain},
    {"diff", run_diff, 2},
    {"coach", run_coach, 2},
    {"diagnose", run_diagnose, 2},
    {"reduce", run_reduce},
    {"convert", run_convert},
    {"facts", run_facts, 2},
    {"judge", run_judge, 2},
    {"picture", run_picture, 2},
    {"mistakes", run_mistakes},
});

/// A command that is pasted from a document often has a dash for `--`, or curly quotes.
void note_pasted_word(const std::vector<std::string>& words) {
    for (const std::string& word : words) {
        if (!word.starts_with('\xE2')) continue;  // In UTF-8, those all have three bytes that start so.
        const std::string advice = describe_lookalike(word.substr(0, 3));
        if (!advice.empty()) return print_message(Severity::note, fmt::format("{}: {}", in_quotes(word), advice));
    }
}

int run_guarded(const Command& command, const std::vector<std::string>& words) {
    try {
        const int code = command.run(words);
        if (std::fflush(stdout) == 0 && !std::ferror(stdout)) return code;
        print_message(Severity::error, "cannot write to standard output");
    } catch (const HelpWanted& help) {
        std::fputs(help.text.c_str(), stdout);
        return 0;
    } catch (const UsageError& error) {
        print_message(Severity::error, error.what());
        note_pasted_word(words);
        print_status(fmt::format("Try 'raytracer {}{}--help'.", command.name, command.name.empty() ? "" : " "));
        return wrong_usage;
    } catch (const AlreadyReported&) {
        return command.failure;
    } catch (const std::bad_alloc&) {
        print_message(Severity::error, "out of memory");
    } catch (const std::exception& error) {
        print_message(Severity::error, error.what());
    }
    return command.failure;
}

int run(const std::vector<std::string>& words) {
    if (!words.empty() && words.front() == "--version") {
        fmt::print("raytracer {}\n", version);
        return 0;
    }
    for (const Command& command : named_commands) {
        if (!words.empty() && words.front() == command.name)
            return run_guarded(command, {words.begin() + 1, words.end()});
    }
    return run_guarded(render_command, words);
}

}  // namespace
}  // namespace rt

int main(int argc, char** argv) {
    rt::prepare_process();
    return rt::run({argv + std::min(argc, 1), argv + argc});
}
