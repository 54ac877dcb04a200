#ifndef _WIN32

#include <sched.h>
#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include "framework/platform/platform.h"

namespace rt {
namespace {

constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

std::vector<std::string> unfinished_paths;
std::atomic_flag unfinished_paths_in_use;

sigset_t ending_signal_set() {
    sigset_t set;
    sigemptyset(&set);
    for (const int number : ending_signals) sigaddset(&set, number);
    return set;
}

/// Guards `unfinished_paths`. A signal handler cannot use a mutex, so this spins, and holds back this thread's
/// signals so that the handler never waits for the code that it interrupted.
class UnfinishedPathsLock {
public:
    UnfinishedPathsLock() {
        const sigset_t ending = ending_signal_set();
        pthread_sigmask(SIG_BLOCK, &ending, &earlier_mask_);
        while (unfinished_paths_in_use.test_and_set()) std::this_thread::yield();
    }
    ~UnfinishedPathsLock() {
        unfinished_paths_in_use.clear();
        pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
    }

private:
    sigset_t earlier_mask_;
};

/// Ends the process by the same signal, so that a shell sees why. The lock is kept, so no new file appears.
void remove_unfinished_and_end(int number) {
    while (unfinished_paths_in_use.test_and_set()) continue;
    for (const std::string& path : unfinished_paths) unlink(path.c_str());
    signal(number, SIG_DFL);
    sigset_t only_this;
    sigemptyset(&only_this);
    sigaddset(&only_this, number);
    pthread_sigmask(SIG_UNBLOCK, &only_this, nullptr);
    raise(number);
    _exit(128 + number);  // The first process of a container is not ended by its own signals.
}

}  // namespace

void prepare_process() {
    struct sigaction action = {};
    action.sa_handler = remove_unfinished_and_end;
    action.sa_mask = ending_signal_set();
    for (const int number : ending_signals) {
        struct sigaction inherited = {};
        sigaction(number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);  // `nohup` keeps its meaning.
    }
    signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails as one to a full disk does.
}

int usable_cores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::chrono::system_clock::time_point last_written(const std::filesystem::path& path) {
    std::error_code failure;
    const auto time = std::filesystem::last_write_time(path, failure);
    if (failure) return {};
    return std::chrono::time_point_cast<std::chrono::system_clock::duration>(std::chrono::file_clock::to_sys(time));
}

File open_in_place(const std::filesystem::path& path) { return File(std::fopen(path.c_str(), "ab")); }

File create_unfinished(const std::filesystem::path& path) {
    const UnfinishedPathsLock lock;
    unfinished_paths.push_back(path.native());
    File file(std::fopen(path.c_str(), "wbx"));
    if (!file) unfinished_paths.pop_back();
    return file;
}

void forget_unfinished(const std::filesystem::path& path) {
    const UnfinishedPathsLock lock;
    std::erase(unfinished_paths, path.native());
}

File create_transient(const std::filesystem::path& path) {
    const UnfinishedPathsLock lock;
    File file(std::fopen(path.c_str(), "w+bx"));
    if (file) unlink(path.c_str());
    return file;
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

}  // namespace rt

#endif
