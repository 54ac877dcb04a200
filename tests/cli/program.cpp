#include "tests/cli/program.h"

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace rt::test {

std::string program_path() {
    const char* const named = std::getenv("RAYTRACER");
    return std::filesystem::absolute(named ? named : "raytracer").string();
}

Program::Program(const std::vector<std::string>& arguments, const RunOptions& options)
    : patience_seconds_(options.patience_seconds) {
    streams_.write("in", options.input);
    streams_.write("out", "");
    streams_.write("err", "");
    start(arguments, options);
}

Program::~Program() {
    if (process_ == 0) return;
    kill();
    while (!exit_code_if_ended()) std::this_thread::yield();
}

Outcome Program::wait() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(patience_seconds_);
    std::optional<int> exit_code;
    while (!(exit_code = exit_code_if_ended())) {
        if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the program did not end");
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    Outcome outcome{*exit_code, streams_.read("out"), streams_.read("err")};
#ifdef _WIN32
    std::erase(outcome.out, '\r');
    std::erase(outcome.err, '\r');
#endif
    return outcome;
}

}  // namespace rt::test
