// The narrow functions take UTF-8 here, because of framework/build/windows.manifest.
#ifdef _WIN32

#include <windows.h>

#include <cstring>
#include <map>
#include <stdexcept>

#include "tests/cli/program.h"

namespace rt::test {
namespace {

/// Quotes as the C runtime's splitting expects: backslashes are doubled only before a quote.
std::string quote_argument(const std::string& argument) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + "\" ";
}

/// This process's variables with `options`' changes, each ended by a null.
std::string environment_block(const RunOptions& options) {
    std::map<std::string, std::string> variables;
    char* const inherited = GetEnvironmentStrings();
    for (const char* entry = inherited; *entry != '\0'; entry += std::strlen(entry) + 1) {
        const char* const equals = std::strchr(entry + 1, '=');
        if (equals) variables[std::string(entry, equals)] = equals + 1;
    }
    FreeEnvironmentStringsA(inherited);
    for (const auto& [name, value] : options.environment) variables[name] = value;
    std::string block;
    for (const auto& [name, value] : variables) {
        if (!value.empty()) block += name + '=' + value + '\0';
    }
    return block;
}

HANDLE open_inheritable(const std::string& path) {
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    return CreateFileA(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inheritable, OPEN_EXISTING, 0, nullptr);
}

}  // namespace

void Program::start(const std::vector<std::string>& arguments, const RunOptions& options) {
    std::string command = quote_argument(program_path());
    for (const std::string& argument : arguments) command += quote_argument(argument);
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = open_inheritable(streams_.path("in"));
    startup.hStdOutput = open_inheritable(streams_.path("out"));
    startup.hStdError = open_inheritable(streams_.path("err"));
    PROCESS_INFORMATION child{};
    const BOOL started =
        CreateProcessA(nullptr, command.data(), nullptr, nullptr, TRUE, 0, environment_block(options).data(),
                       options.folder.empty() ? nullptr : options.folder.c_str(), &startup, &child);
    for (const HANDLE stream : {startup.hStdInput, startup.hStdOutput, startup.hStdError}) CloseHandle(stream);
    if (!started) throw std::runtime_error("cannot run " + program_path());
    CloseHandle(child.hThread);
    process_ = reinterpret_cast<std::intptr_t>(child.hProcess);
}

std::optional<int> Program::exit_code_if_ended() {
    const auto process = reinterpret_cast<HANDLE>(process_);
    if (WaitForSingleObject(process, 0) == WAIT_TIMEOUT) return std::nullopt;
    DWORD exit_code = 0;
    GetExitCodeProcess(process, &exit_code);
    CloseHandle(process);
    process_ = 0;
    return static_cast<int>(exit_code);
}

void Program::interrupt() { kill(); }

void Program::kill() {
    constexpr UINT as_if_by_sigkill = 128 + 9;
    if (process_ != 0) TerminateProcess(reinterpret_cast<HANDLE>(process_), as_if_by_sigkill);
}

}  // namespace rt::test

#endif
