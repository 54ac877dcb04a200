// Arguments and narrow paths are UTF-8 because framework/build/windows.manifest asks for that code page.
#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <thread>
#include <vector>

#include "framework/platform/platform.h"

namespace rt {
namespace {

std::vector<std::filesystem::path> unfinished_files;
std::mutex unfinished_files_mutex;

/// Runs on a thread of its own. The lock is kept, so no new file appears before Windows ends the process.
BOOL WINAPI remove_unfinished_files(DWORD) {
    unfinished_files_mutex.lock();
    for (const std::filesystem::path& path : unfinished_files) DeleteFileW(path.c_str());
    return FALSE;
}

/// Unlike `fopen`, this lets the file be deleted while it is open.
File create_deletable(const std::filesystem::path& path, DWORD attributes) {
    const HANDLE handle = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                      nullptr, CREATE_NEW, attributes, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        const DWORD cause = GetLastError();
        errno = cause == ERROR_PATH_NOT_FOUND ? ENOENT : cause == ERROR_DISK_FULL ? ENOSPC : EACCES;
        return nullptr;
    }
    return File(_fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_RDWR), "w+b"));
}

}  // namespace

void prepare_process() {
    SetConsoleOutputCP(CP_UTF8);
    const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode)) SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleCtrlHandler(remove_unfinished_files, TRUE);
}

int usable_cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

bool stderr_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

std::chrono::system_clock::time_point last_written(const std::filesystem::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA file{};
    if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file)) return {};
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::seconds from_1601_to_1970(11'644'473'600);
    const Ticks since_1601(std::int64_t{file.ftLastWriteTime.dwHighDateTime} << 32 |
                           file.ftLastWriteTime.dwLowDateTime);
    return std::chrono::system_clock::time_point(since_1601 - from_1601_to_1970);
}

File open_in_place(const std::filesystem::path& path) { return File(_wfopen(path.c_str(), L"wb")); }

File create_unfinished(const std::filesystem::path& path) {
    const std::lock_guard lock(unfinished_files_mutex);
    File file = create_deletable(path, FILE_ATTRIBUTE_NORMAL);
    if (file) unfinished_files.push_back(path);
    return file;
}

void forget_unfinished(const std::filesystem::path& path) {
    const std::lock_guard lock(unfinished_files_mutex);
    std::erase(unfinished_files, path);
}

File create_transient(const std::filesystem::path& path) { return create_deletable(path, FILE_FLAG_DELETE_ON_CLOSE); }

bool may_write(const std::filesystem::path& path) {
    constexpr int write_permission = 2;
    return _waccess(path.c_str(), write_permission) == 0;
}

}  // namespace rt

#endif
