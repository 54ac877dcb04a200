#include "framework/io/output_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <random>
#include <system_error>
#include <thread>

#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/descriptors.h"

namespace rt {
namespace {

namespace fs = std::filesystem;

Error unwritable(const std::string& path, std::string_view reason = {}) {
    const std::string cause = reason.empty() ? std::generic_category().message(errno) : std::string(reason);
    return Error(fmt::format("cannot write '{}': {}", printable(path), cause));
}

/// The status of what is at `path` now. Throws if that must not be replaced.
fs::file_status status_of_replaceable(const std::string& path) {
    if (path.empty()) throw unwritable(path, "the name is empty");
    std::error_code failure;
    const fs::file_status status = fs::status(to_path(path), failure);
    if (!fs::status_known(status)) throw unwritable(path, failure.message());
    if (fs::is_directory(status)) throw unwritable(path, "it is a folder");
    if (fs::exists(status) && !may_write(to_path(path))) throw unwritable(path);
    return status;
}

bool is_descriptor(const fs::path& path) {
    return holds_descriptors(path.has_parent_path() ? path.parent_path() : ".");
}

/// Where a chain of links ends, whether or not a file is there yet. It ends at an open descriptor too.
fs::path follow_links(fs::path path) {
    std::error_code ignored;
    while (fs::is_symlink(path, ignored) && !is_descriptor(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

/// A descriptor may lead to a regular file, but whoever opened that would never see one that replaced it.
bool is_written_in_place(const std::string& path, const fs::file_status& status) {
    if (fs::is_other(status)) return true;
    if (!is_descriptor(follow_links(to_path(path)))) return false;
    if (!fs::exists(status)) throw unwritable(path, "no such descriptor is open");
    return true;
}

/// Hidden, and without the target's extension, so that what a kill leaves is never taken for a picture.
fs::path temporary_name_in(const fs::path& folder) {
    std::random_device random;
    return folder / fmt::format(".raytracer-{:08x}{:08x}.tmp", random(), random());
}

/// Windows does not rename onto a file while a viewer reads it, nor rename one that a virus scanner reads. Both soon
/// let go, so this tries for two seconds. It returns the last refusal, if no try succeeded.
std::error_code rename_patiently(const fs::path& from, const fs::path& to) {
    std::error_code refusal;
    fs::rename(from, to, refusal);
    for (int tries = 0; refusal && tries < 100; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        fs::rename(from, to, refusal);
    }
    return refusal;
}

}  // namespace

bool is_written_in_place(const std::string& path) { return is_written_in_place(path, status_of_replaceable(path)); }

void check_writable(const std::string& path) {
    // Opening a pipe would wait for its reader, and closing it would end the reader's input.
    if (!is_written_in_place(path)) const OutputFile trial(path);
}

OutputFile::OutputFile(const std::string& path) : path_(path) {
    const fs::file_status older = status_of_replaceable(path);
    if (is_written_in_place(path, older)) {
        file_ = open_in_place(to_path(path));
        if (!file_) throw failure();
        return;
    }
    target_ = follow_links(to_path(path));
    temporary_ = temporary_name_in(target_.parent_path());
    file_ = create_unfinished(temporary_);
    if (!file_) throw failure(errno == ENOENT ? "its folder does not exist" : "");
    std::error_code ignored;  // Some file systems have no permissions.
    if (fs::exists(older)) fs::permissions(temporary_, older.permissions(), ignored);
}

OutputFile::~OutputFile() {
    file_.reset();
    if (temporary_.empty()) return;
    std::error_code ignored;
    fs::remove(temporary_, ignored);
    forget_unfinished(temporary_);
}

void OutputFile::write(const void* bytes, std::size_t count) {
    if (count > 0 && std::fwrite(bytes, 1, count, stream()) != count) throw failure();
}

void OutputFile::commit() {
    if (std::ferror(stream()) || std::fclose(file_.release()) != 0) throw failure();
    if (temporary_.empty()) return;
    if (const std::error_code refusal = rename_patiently(temporary_, target_)) throw failure(refusal.message());
    forget_unfinished(temporary_);
    temporary_.clear();
}

File OutputFile::create_spool() const {
    File spool =
        create_transient(temporary_name_in(target_.empty() ? fs::temp_directory_path() : target_.parent_path()));
    if (!spool) throw failure();
    return spool;
}

Error OutputFile::failure(std::string_view reason) const { return unwritable(path_, reason); }

}  // namespace rt
