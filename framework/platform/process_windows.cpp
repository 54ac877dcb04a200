// The narrow functions take UTF-8 here, because of framework/build/windows.manifest.
#ifdef _WIN32

#include <fmt/format.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <system_error>

#include "framework/io/error.h"
#include "framework/io/text.h"
#include "framework/platform/process.h"

namespace rt {
namespace {

std::atomic<bool> has_been_interrupted = false;

BOOL WINAPI note_interrupt(DWORD) {
    has_been_interrupted = true;
    return TRUE;
}

struct Closer {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Closer>;

Error cannot_run(const std::string& program) {
    const int cause = static_cast<int>(GetLastError());
    return Error(fmt::format("cannot run {}: {}", in_quotes(program), std::system_category().message(cause)));
}

/// As the C runtime splits it again: backslashes are doubled only before a quote.
std::string command_line_of(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

/// Closing it ends its processes. They crash without a dialogue box.
Handle make_job() {
    Handle job(CreateJobObjectA(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
    rules.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &rules, sizeof rules);
    return job;
}

/// Returns false if nothing is there.
bool take_output(HANDLE pipe, std::string& kept) {
    DWORD count = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) || count == 0) return false;
    std::string bytes(count, '\0');
    if (!ReadFile(pipe, bytes.data(), count, &count, nullptr)) return false;
    kept.append(bytes, 0, count);
    kept.erase(0, kept.size() - std::min(kept.size(), ProcessOutcome::kept_bytes));
    return true;
}

}  // namespace

std::filesystem::path own_program() {
    std::wstring path(32768, L'\0');  // The longest that Windows allows.
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

void defer_interrupts() { SetConsoleCtrlHandler(note_interrupt, TRUE); }

bool is_interrupted() { return has_been_interrupted; }

ProcessOutcome run_process(const std::vector<std::string>& words, const std::filesystem::path& folder,
                           const std::function<bool(double seconds)>& has_had_enough) {
    using End = ProcessOutcome::End;
    const auto began = std::chrono::steady_clock::now();
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    HANDLE output = nullptr;
    if (!CreatePipe(&output, &startup.hStdOutput, &inherited, 1 << 16)) throw cannot_run(words.front());
    startup.hStdError = startup.hStdOutput;
    startup.hStdInput =
        CreateFileA("NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr);
    const Handle reading(output), writing(startup.hStdOutput), input(startup.hStdInput), job = make_job();

    PROCESS_INFORMATION child{};
    if (!CreateProcessA(nullptr, command_line_of(words).data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                        folder.empty() ? nullptr : folder.string().c_str(), &startup, &child)) {
        throw cannot_run(words.front());
    }
    const Handle process(child.hProcess), thread(child.hThread);
    AssignProcessToJobObject(job.get(), child.hProcess);
    ResumeThread(child.hThread);

    ProcessOutcome outcome;
    while (outcome.end == End::exited &&
           WaitForSingleObject(child.hProcess, take_output(output, outcome.last_output) ? 0 : 2) == WAIT_TIMEOUT) {
        outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        if (has_had_enough(outcome.seconds)) outcome.end = End::stopped;
        if (is_interrupted()) outcome.end = End::interrupted;
    }
    TerminateJobObject(job.get(), 1);
    TerminateProcess(child.hProcess, 1);
    WaitForSingleObject(child.hProcess, INFINITE);
    take_output(output, outcome.last_output);
    DWORD code = 0;
    GetExitCodeProcess(child.hProcess, &code);
    outcome.exit_code = static_cast<int>(code);
    if (outcome.end == End::exited && code >> 28 == 0xC) outcome.end = End::crashed;  // An NTSTATUS error.
    return outcome;
}

}  // namespace rt

#endif
