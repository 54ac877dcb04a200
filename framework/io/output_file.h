// Writing a file so that a failure, Ctrl-C or a kill never leaves a partial one or harms an older one.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "framework/io/error.h"
#include "framework/platform/platform.h"

namespace rt {

/// Throws `Error` now if `path` could not be written later. Leaves nothing behind.
void check_writable(const std::string& path);

/// True for a pipe, a device or an open descriptor, which `OutputFile` cannot replace. Throws as `check_writable` does.
bool is_written_in_place(const std::string& path);

/// A file that appears at its path, whole, only on `commit`. Failures throw `Error`.
/// A symbolic link keeps pointing at the result. A pipe, a device or an open descriptor is written in place.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    ~OutputFile();

    void write(const void* bytes, std::size_t count);
    void write(std::string_view text) { write(text.data(), text.size()); }

    /// For libraries that write by themselves. `commit` notices if they failed.
    std::FILE* stream() const { return file_.get(); }

    void commit();

    /// Room for work in progress, on the same disk as the result. It vanishes when closed, even after a kill.
    File create_spool() const;

    /// "cannot write 'path': reason", where the reason is `errno`'s unless it is given.
    Error failure(std::string_view reason = {}) const;

private:
    std::string path_;                 ///< As the user wrote it.
    std::filesystem::path target_;     ///< After following links.
    std::filesystem::path temporary_;  ///< Empty when writing in place, and after `commit`.
    File file_;
};

}  // namespace rt
