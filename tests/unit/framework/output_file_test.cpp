#include "framework/io/output_file.h"

#include <doctest/doctest.h>

#include <chrono>
#include <future>
#include <thread>
#include <utility>

#include "tests/unit/framework/image_testing.h"

namespace rt::test {
namespace {

namespace fs = std::filesystem;
using FileNames = std::vector<std::string>;

TEST_CASE("an output file replaces the older one only on commit") {
    const Scratch scratch;
    OutputFile file(scratch.write("süß 球 %s.bmp", "old"));
    file.write("new\r\n\n");
    std::fflush(file.stream());
    CHECK(scratch.read("süß 球 %s.bmp") == "old");
    file.commit();
    CHECK(scratch.read("süß 球 %s.bmp") == "new\r\n\n");
    CHECK(scratch.files() == FileNames{"süß 球 %s.bmp"});
}

TEST_CASE("an output file waits for what is briefly in its way") {
    const Scratch scratch;
    const std::string path = scratch.write("a.bmp", "old");
    OutputFile file(path);
    file.write("new");
    File viewer;
    SUBCASE("a reader, which only Windows minds") { viewer.reset(std::fopen(path.c_str(), "rb")); }
    SUBCASE("a folder") {
        fs::remove(path);
        fs::create_directory(path);
    }
    const auto stepping_aside = std::async(std::launch::async, [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        if (!std::exchange(viewer, nullptr)) fs::remove(path);
    });
    file.commit();
    CHECK(scratch.read("a.bmp") == "new");
}

TEST_CASE("an output file gives up on what stays in its way, and leaves nothing") {
    const Scratch scratch;
    {
        OutputFile file(scratch.path("a.bmp"));
        scratch.write("a.bmp/kept", "old");
        CHECK(error_from([&] { file.commit(); }).starts_with("cannot write"));
    }
    CHECK(scratch.read("a.bmp/kept") == "old");
    CHECK(scratch.files() == FileNames{"a.bmp/kept"});
}

TEST_CASE("an abandoned output file, its spool and a check leave nothing") {
    const Scratch scratch;
    {
        OutputFile file(scratch.write("old.bmp", "old"));
        file.write("new");
        CHECK(std::fputs("spooled", file.create_spool().get()) >= 0);
    }
    check_writable(scratch.path("old.bmp"));
    check_writable(scratch.path("new.bmp"));
    CHECK(scratch.files() == FileNames{"old.bmp"});
    CHECK(scratch.read("old.bmp") == "old");
}

TEST_CASE("a path that cannot be written is refused with the reason") {
    const Scratch scratch;
    const auto refusal = [](const std::string& path) { return error_from([&] { check_writable(path); }); };
    CHECK(refusal(scratch.path("missing/a.bmp")).ends_with("missing/a.bmp': its folder does not exist"));
    CHECK(refusal(scratch.folder()).ends_with("it is a folder"));
    CHECK(refusal("").ends_with("the name is empty"));
    CHECK_FALSE(refusal(scratch.write("file", "") + "/a.bmp").empty());
}

#ifndef _WIN32
void write_and_commit(const std::string& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

TEST_CASE("an output file may have the longest name that its folder allows, and no longer") {
    const Scratch scratch;
    write_and_commit(scratch.path(std::string(255, 'a')), "new");
    CHECK(scratch.read(std::string(255, 'a')) == "new");
    CHECK_THROWS_AS(check_writable(scratch.path(std::string(256, 'a'))), Error);
}

TEST_CASE("symbolic links keep pointing at the result") {
    const Scratch scratch;
    fs::create_directory(scratch.path("deep"));
    fs::create_symlink("deep/second", scratch.path("first"));
    fs::create_symlink("real.bmp", scratch.path("deep/second"));
    for (const char* text : {"created", "replaced"}) {
        write_and_commit(scratch.path("first"), text);
        CHECK(scratch.read("deep/real.bmp") == text);
        CHECK(fs::is_symlink(scratch.path("first")));
    }
    fs::create_symlink("loop", scratch.path("loop"));
    CHECK_THROWS_AS(check_writable(scratch.path("loop")), Error);
}

TEST_CASE("a stream that the shell has sent to a file is added to") {
    const Scratch scratch;
    const File log(std::fopen(scratch.write("log", "old ").c_str(), "ab"));
    write_and_commit("/dev/fd/" + std::to_string(fileno(log.get())), "new");
    CHECK(scratch.read("log") == "old new");
}

TEST_CASE("an output file keeps the older one's permissions") {
    const Scratch scratch;
    const std::string path = scratch.write("a.bmp", "old");
    constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(path, private_file);
    write_and_commit(path, "new");
    CHECK(fs::status(path).permissions() == private_file);
}

TEST_CASE("a read-only file or folder is refused, except for root") {
    const Scratch scratch;
    const std::string path = scratch.write("locked/a.bmp", "old");
    for (const std::string& locked : {path, scratch.path("locked")}) {
        fs::permissions(locked, fs::perms::owner_read | fs::perms::owner_exec);
        const bool is_root = may_write(locked);
        CHECK(error_from([&] { check_writable(path); }).ends_with("Permission denied") == !is_root);
        fs::permissions(locked, fs::perms::owner_all);
    }
    CHECK(scratch.read("locked/a.bmp") == "old");
}
#endif

}  // namespace
}  // namespace rt::test
