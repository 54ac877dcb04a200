// The commands. Each takes the words after its name, and returns the exit code or throws.
#pragma once

#include <string>
#include <vector>

namespace rt {

int run_render(std::vector<std::string> words);
int run_check(std::vector<std::string> words);
int run_flatten(std::vector<std::string> words);
int run_explain(std::vector<std::string> words);
int run_diff(std::vector<std::string> words);
int run_coach(std::vector<std::string> words);
int run_diagnose(std::vector<std::string> words);
int run_diagnose_weekend(std::vector<std::string> words);
int run_reduce(std::vector<std::string> words);
int run_convert(std::vector<std::string> words);
int run_facts(std::vector<std::string> words);
int run_judge(std::vector<std::string> words);
int run_picture(std::vector<std::string> words);
int run_mistakes(std::vector<std::string> words);

/// The exit code of a command that Ctrl-C has ended, as shells give it.
inline constexpr int exit_after_interrupt = 130;

/// Reads the text of `--run` into its words. Throws `UsageError`.
std::vector<std::string> to_command(const std::string& text);

struct Mistake;

/// Reads ids that stand between commas. Throws `Error` for one that is unknown.
std::vector<const Mistake*> to_mistakes(const std::string& ids);

}  // namespace rt
