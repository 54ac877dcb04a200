#ifndef _WIN32

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "framework/platform/process.h"

namespace rt {
namespace {

std::atomic<bool> has_been_interrupted = false;

Error cannot_run(const std::string& program, int cause) {
    return Error(fmt::format("cannot run {}: {}", in_quotes(program), std::strerror(cause)));
}

/// Neither end passes to a program that is started.
class Pipe {
public:
    explicit Pipe(const std::string& program) {
        if (pipe(ends_) != 0) throw cannot_run(program, errno);
        for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close(ends_[0]);
        if (ends_[1] >= 0) close(ends_[1]);
    }

    int reading() const { return ends_[0]; }
    int writing() const { return ends_[1]; }
    void stop_writing() { close(std::exchange(ends_[1], -1)); }

private:
    int ends_[2] = {};
};

/// The child leads a process group of its own, so that one signal ends all that it starts.
pid_t start(const std::vector<std::string>& words, const std::filesystem::path& folder, const Pipe& output) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);

    Pipe failure(words.front());
    const pid_t child = fork();
    if (child < 0) throw cannot_run(words.front(), errno);
    if (child == 0) {
        setpgid(0, 0);
        const rlimit no_core_files{0, 0};
        setrlimit(RLIMIT_CORE, &no_core_files);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(output.writing(), STDOUT_FILENO);
        dup2(output.writing(), STDERR_FILENO);
        if (folder.empty() || chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
        const int cause = errno;
        _exit(write(failure.writing(), &cause, sizeof cause) < 0 ? 126 : 127);
    }
    failure.stop_writing();
    int cause = 0;
    if (read(failure.reading(), &cause, sizeof cause) <= 0) return child;
    waitpid(child, nullptr, 0);
    throw cannot_run(words.front(), cause);
}

/// Leaves the child to be collected, so that its group's number is not yet free for another.
bool has_ended(pid_t child) {
    siginfo_t state = {};
    return waitid(P_PID, static_cast<id_t>(child), &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

/// Returns false if nothing is there.
bool take_output(const Pipe& output, std::string& kept) {
    pollfd request{output.reading(), POLLIN, 0};
    char bytes[1 << 16];
    const ssize_t count = poll(&request, 1, 0) > 0 ? read(output.reading(), bytes, sizeof bytes) : 0;
    if (count <= 0) return false;
    kept.append(bytes, static_cast<std::size_t>(count));
    kept.erase(0, kept.size() - std::min(kept.size(), ProcessOutcome::kept_bytes));
    return true;
}

}  // namespace

std::filesystem::path own_program() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.c_str());
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

void defer_interrupts() {
    struct sigaction action = {};
    action.sa_handler = [](int) { has_been_interrupted = true; };
    action.sa_flags = SA_RESTART;
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
        struct sigaction inherited = {};
        sigaction(number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
    }
}

bool is_interrupted() { return has_been_interrupted; }

ProcessOutcome run_process(const std::vector<std::string>& words, const std::filesystem::path& folder,
                           const std::function<bool(double seconds)>& has_had_enough) {
    using End = ProcessOutcome::End;
    const auto began = std::chrono::steady_clock::now();
    Pipe output(words.front());
    const pid_t child = start(words, folder, output);
    output.stop_writing();

    ProcessOutcome outcome;
    while (outcome.end == End::exited && !has_ended(child)) {
        if (!take_output(output, outcome.last_output)) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        if (has_had_enough(outcome.seconds)) outcome.end = End::stopped;
        if (is_interrupted()) outcome.end = End::interrupted;
    }
    kill(-child, SIGKILL);
    kill(child, SIGKILL);  // It may have left its group.
    int status = 0;
    waitpid(child, &status, 0);
    take_output(output, outcome.last_output);
    if (outcome.end == End::exited && WIFSIGNALED(status)) outcome.end = End::crashed;
    if (WIFEXITED(status)) outcome.exit_code = WEXITSTATUS(status);
    return outcome;
}

}  // namespace rt

#endif
