// Input files, and positions in them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rt {

/// A byte offset into a `Source`.
using Offset = std::uint32_t;
inline constexpr Offset nowhere = ~Offset{0};

/// A whole input file.
struct Source {
    std::string path;  ///< As the user wrote it, in UTF-8.
    std::string bytes;
};

enum class Pipes { refused, allowed };

/// Reads a file as it is. Throws `Error` if it is unreadable, not a regular file, or past the size limit.
Source read_source(const std::string& path, Pipes pipes = Pipes::refused);

/// If `bytes` start with the mark of UTF-8 or UTF-16, makes them UTF-8 without a mark, and returns true.
bool remove_byte_order_mark(std::string& bytes);

/// Reads a text file as UTF-8, without its byte order mark. Also throws `Error` for what is not plain text that it
/// can read: UTF-32, UTF-16 without a mark, rich text or a web page.
Source read_text(const std::string& path, Pipes pipes = Pipes::refused);

/// The extension of `path` with its dot, in lower case. It decides the format of an output.
std::string last_extension_of(const std::string& path);

/// The same for an input. Editors add `.txt` unseen, so that of `a.obj.txt` is `.obj`.
std::string extension_of(const std::string& path);

/// Returns `path` with that `.txt`, if there is such a file.
std::optional<std::string> find_with_hidden_extension(const std::string& path);

}  // namespace rt
