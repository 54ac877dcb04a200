// Writing a file so that a failure, Ctrl-C or a kill never leaves a partial one or harms an older one.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace rt {

/// Throws `Error` now if `path` could not be written later. Leaves nothing behind.
void check_writable(const std::string& path);

/// A file that appears at its path, whole, only on `commit`. Failures throw `Error`.
/// A symbolic link keeps pointing at the result. A pipe or device is written in place.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    ~OutputFile();

    std::FILE* stream() const;
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rt
