// Declaring and parsing one command's arguments. This keeps CLI11, which is slow to compile, in one source file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace rt {

/// The command line is wrong, whatever the files hold.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Thrown by `Arguments::parse` in place of running the command.
struct HelpWanted {
    std::string text;
};

class Arguments {
public:
    /// Receives an option's text, and throws `UsageError` if it is wrong. The option's name is added to the message.
    using Reader = std::function<void(const std::string&)>;

    /// `words` follow the command's name. `introduction` opens the help.
    Arguments(std::vector<std::string> words, std::string introduction);
    ~Arguments();

    void required(const std::string& name, std::string& target);
    void required(const std::string& name, std::vector<std::string>& target);
    void optional(const std::string& name, std::string& target);
    void flag(const std::string& name, bool& target, const std::string& help);
    void option(const std::string& name, const std::string& value_name, const std::string& help, Reader read);

    void parse();

    /// After `parse`: the name of each option and flag that was given, with the text that counts.
    std::map<std::string, std::string> given_options() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Readers of values. Each throws `UsageError`.

std::int64_t to_whole_number(std::string_view text, std::int64_t low, std::int64_t high);
int to_int(std::string_view text, int low, int high);
double to_number(std::string_view text, double low, double high);

/// The index of `text` among `words`.
std::size_t to_choice(std::string_view text, std::span<const std::string_view> words);

/// The parts of `text` between any of `separators`, of which there must be `fewest` to `most`, as in `form`.
std::vector<std::string> to_fields(const std::string& text, std::string_view separators, std::size_t fewest,
                                   std::size_t most, std::string_view form);

}  // namespace rt
