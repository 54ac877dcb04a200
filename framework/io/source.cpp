#include "framework/io/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "framework/io/error.h"
#include "framework/io/limits.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/large_pages.h"

namespace rt {
namespace {

/// Notepad and TextEdit add this to a name that they do not know, and their systems then hide it.
constexpr const char* hidden_extension = ".txt";

}  // namespace

std::optional<std::string> find_with_hidden_extension(const std::string& path) {
    const std::string longer = path + hidden_extension;
    std::error_code ignored;
    return std::filesystem::exists(to_path(longer), ignored) ? std::optional(longer) : std::nullopt;
}

Source read_source(const std::string& path, Pipes pipes) {
    namespace fs = std::filesystem;
    const auto unreadable = [&](std::string_view reason) {
        return Error(fmt::format("cannot read '{}': {}", path, reason));
    };
    constexpr std::string_view too_large = "it is larger than the limit of 2 GiB for one file";

    std::error_code failure;
    const fs::file_status status = fs::status(to_path(path), failure);
    if (failure) {
        const std::optional<std::string> saved = find_with_hidden_extension(path);
        throw unreadable(saved ? fmt::format("it was saved as '{}'", *saved) : failure.message());
    }
    if (fs::is_directory(status)) throw unreadable("it is a folder");
    const bool is_pipe = pipes == Pipes::allowed && fs::is_fifo(status);
    if (!is_pipe && !fs::is_regular_file(status)) throw unreadable("it is not a regular file");
    const std::uint64_t size = is_pipe ? 0 : fs::file_size(to_path(path));
    if (size > limits::file_bytes) throw unreadable(too_large);

    std::ifstream file(to_path(path), std::ios::binary);
    if (!file) throw unreadable(std::generic_category().message(errno));
    Source source{path, {}};
    reserve_large(source.bytes, size + 1);
    // Asking for one byte more than is there finds the end of a regular file in a single read.
    for (std::size_t wanted = size + 1; file; wanted = std::size_t{1} << 16) {
        const std::size_t known = source.bytes.size();
        if (known > limits::file_bytes) throw unreadable(too_large);
        source.bytes.resize(known + wanted);
        file.read(&source.bytes[known], static_cast<std::streamsize>(wanted));
        source.bytes.resize(known + static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) throw unreadable(std::generic_category().message(errno));
    if (source.bytes.starts_with("version https://git-lfs.github.com/spec/"))
        throw unreadable("it is only a pointer of Git LFS; `git lfs pull` gets the file itself");
    return source;
}

bool remove_byte_order_mark(std::string& bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        const std::size_t high = bytes[0] == '\xFF' ? 1 : 0;
        std::u16string units;
        for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
            units += static_cast<char16_t>(std::uint8_t(bytes[i + high]) << 8 | std::uint8_t(bytes[i + 1 - high]));
        }
        bytes = boost::locale::conv::utf_to_utf<char>(units);
    }
    if (!bytes.starts_with("\xEF\xBB\xBF")) return false;
    bytes.erase(0, 3);
    return true;
}

Source read_text(const std::string& path, Pipes pipes) {
    Source source = read_source(path, pipes);
    const bool had_mark = remove_byte_order_mark(source.bytes);
    const auto refuse_if = [&](bool is_so, std::string_view reason) {
        if (is_so) throw Error(fmt::format("cannot read '{}': {}", path, reason));
    };
    const std::string start = source.bytes.substr(0, 2);
    refuse_if(std::count(start.begin(), start.end(), '\0') == 1,
              had_mark ? "it is encoded as UTF-32; save it as UTF-8"
                       : "it is encoded as UTF-16 without a byte order mark; save it as UTF-8");
    refuse_if(source.bytes.starts_with("{\\rtf"), "it is rich text (RTF); save it as plain text");
    const std::size_t first = std::min(source.bytes.find_first_not_of(" \t\r\n"), source.bytes.size());
    refuse_if(lower_case(source.bytes.substr(first, 14)) == "<!doctype html",
              "it is a web page (HTML); download the raw file that the page shows");
    return source;
}

std::string last_extension_of(const std::string& path) { return to_path(lower_case(path)).extension().string(); }

std::string extension_of(const std::string& path) {
    std::string last = last_extension_of(path);
    if (last != hidden_extension) return last;
    const std::string shown = last_extension_of(path.substr(0, path.size() - last.size()));
    return shown.empty() ? last : shown;
}

}  // namespace rt
