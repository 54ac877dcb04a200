#ifndef _WIN32

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "tests/cli/program.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define RT_SANITIZED
#endif
#endif

namespace rt::test {
namespace {

void apply_limits(const RunOptions& options) {
    const auto apply = [](auto resource, rlim_t bytes) {
        const rlimit limit{bytes, bytes};
        if (bytes != 0) setrlimit(resource, &limit);
    };
    apply(RLIMIT_FSIZE, options.file_size_limit);
#ifndef RT_SANITIZED
    apply(RLIMIT_AS, options.memory_limit);
#endif
}

}  // namespace

void Program::start(const std::vector<std::string>& arguments, const RunOptions& options) {
    std::string program = program_path();
    if (access(program.c_str(), X_OK) != 0) throw std::runtime_error("cannot run " + program);
    std::vector<char*> argv{program.data()};
    for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);

    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start a process");
    process_ = child;
    if (child > 0) return;

    dup2(open(streams_.path("in").c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(streams_.path("out").c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(streams_.path("err").c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    for (const auto& [name, value] : options.environment) {
        value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
    }
    signal(SIGINT, SIG_DFL);  // A shell has its background jobs ignore it.
    signal(SIGXFSZ, SIG_DFL);
    apply_limits(options);
    if (options.folder.empty() || chdir(options.folder.c_str()) == 0) execv(argv[0], argv.data());
    _exit(127);
}

std::optional<int> Program::exit_code_if_ended() {
    int status = 0;
    if (waitpid(static_cast<pid_t>(process_), &status, WNOHANG) == 0) return std::nullopt;
    process_ = 0;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void Program::interrupt() {
    if (process_ != 0) ::kill(static_cast<pid_t>(process_), SIGINT);
}

void Program::kill() {
    if (process_ != 0) ::kill(static_cast<pid_t>(process_), SIGKILL);
}

}  // namespace rt::test

#endif
