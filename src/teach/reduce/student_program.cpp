#include "src/teach/reduce/student_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <utility>

#include "framework/io/error.h"
#include "framework/io/output_file.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/platform.h"
#include "scd/world.h"
#include "src/teach/diff/difference.h"

namespace rt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scene_mark = "{scene}", image_mark = "{image}";
constexpr const char* through_a_shell = R"(sh -c 'PROGRAM "$0" > "$1"' {scene} {image})";

bool has_mark(const std::vector<std::string>& words, std::string_view mark) {
    return std::any_of(words.begin(), words.end(), [&](const auto& word) { return word.find(mark) != word.npos; });
}

/// Replaces {scene} and {image}. If they are only part of a word, that may be a script, so the name must be harmless.
std::string with_names(const std::string& word, const fs::path& scene, const fs::path& image) {
    std::string filled;
    for (std::string_view rest = word; !rest.empty();) {
        if (!rest.starts_with(scene_mark) && !rest.starts_with(image_mark)) {
            filled += rest.front();
            rest.remove_prefix(1);
            continue;
        }
        const std::string name = (rest.starts_with(scene_mark) ? scene : image).generic_string();
        if (word.find_first_of(" \t\n<>|;&") != word.npos &&
            name.find_first_of(" \t\n\"'\\$`;&|<>()*?[]{}!#%^") != name.npos) {
            throw Error(fmt::format("{} could be taken as shell text inside {}; pass it as a word of its own, as in {}",
                                    in_quotes(name), in_quotes(word), through_a_shell));
        }
        filled += name;
        rest.remove_prefix(scene_mark.size());
    }
    return filled;
}

/// Makes a path absolute, for a program that runs in another folder. A bare program's name is left to PATH.
std::string made_absolute(const std::string& word, bool is_program) {
    const fs::path path = to_path(word);
    std::error_code absent;
    return (is_program ? path.has_parent_path() : fs::is_regular_file(path, absent)) ? fs::absolute(path).string()
                                                                                     : word;
}

struct WrittenFile {
    std::chrono::system_clock::time_point time;
    fs::path path;
    bool operator==(const WrittenFile&) const = default;
};

/// Lists the files, the newest first.
std::vector<WrittenFile> files_in(const fs::path& folder) {
    std::vector<WrittenFile> files;
    std::error_code gone;
    for (fs::recursive_directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone)) {
        if (entry->is_regular_file(gone)) files.push_back({last_written(entry->path()), entry->path()});
    }
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.time > b.time; });
    return files;
}

struct FoundPicture {
    std::optional<PictureFile> picture;
    std::string problem;  ///< Why the last unreadable file could not be read.
};

/// Programs add an extension, or take the name from the scene. The newest picture is the finished one.
FoundPicture find_picture(const std::vector<WrittenFile>& files) {
    FoundPicture found;
    for (const WrittenFile& file : files) {
        try {
            return {read_picture(file.path.string())};
        } catch (const Error& error) {
            found.problem = error.what();
        }
    }
    return found;
}

std::string failure_of(const ProcessOutcome& outcome, const std::string& problem) {
    using End = ProcessOutcome::End;
    if (outcome.end == End::crashed) return "crashed";
    if (outcome.end != End::exited) return fmt::format("was stopped after {:.3g} s", outcome.seconds);
    if (outcome.exit_code != 0) return fmt::format("ended with exit code {}", outcome.exit_code);
    return problem.empty() ? "wrote no picture where it was expected" : "wrote no picture that can be read: " + problem;
}

}  // namespace

std::vector<std::string> split_command(const std::string& command) {
    std::vector<std::string> words;
    bool is_in_word = false;
    char quote = 0;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char letter = command[i];
        const auto is_among = [](char c, std::string_view set) { return set.find(c) != set.npos; };
        if (!quote && is_among(letter, " \t\r\n")) {
            is_in_word = false;
            continue;
        }
        if (!quote && is_among(letter, "|&;<>")) {
            throw Error(fmt::format("no shell runs the command, so '{}' cannot work; start one, as in {}", letter,
                                    through_a_shell));
        }
        if (!std::exchange(is_in_word, true)) words.emplace_back();
        // Before anything else, a backslash separates the folders of a Windows path.
        const bool is_escape = letter == '\\' && quote != '\'' && is_among(command[i + 1], quote ? "\"" : " \"'");
        if (quote ? letter == quote : is_among(letter, "\"'")) {
            quote = quote ? '\0' : letter;
        } else {
            words.back() += is_escape ? command[++i] : letter;
        }
    }
    if (quote) throw Error(fmt::format("the {} is not closed", quote));
    if (!has_mark(words, scene_mark)) throw Error("the command needs {scene}, as in './myrt {scene} {image}'");
    return words;
}

StudentProgram::StudentProgram(std::vector<std::string> words, const std::string& scene_extension,
                               const std::optional<fs::path>& scene_folder)
    : words_(std::move(words)), names_image_(has_mark(words_, image_mark)) {
    std::random_device random;
    const std::string name = fmt::format("reduce-{:08x}{:08x}", random(), random());
    scratch_ = fs::absolute(fs::temp_directory_path() / name);
    pictures_ = scratch_ / "out";
    scene_ = fs::absolute(scene_folder.value_or(scratch_)) / (name + scene_extension);
    const fs::path image = pictures_ / (scene_extension == ".test" ? "image.png" : "image.bmp");
    for (std::string& word : words_) {
        word = with_names(names_image_ ? word : made_absolute(word, &word == &words_.front()), scene_, image);
    }
    if (!fs::create_directory(scratch_)) throw Error(fmt::format("{} exists already", in_quotes(scratch_.string())));
    fs::permissions(scratch_, fs::perms::owner_all);
}

StudentProgram::~StudentProgram() {
    std::error_code ignored;
    fs::remove(scene_, ignored);
    fs::remove_all(scratch_, ignored);
}

Drawing StudentProgram::draw(const std::string& scene, const TimeLimits& time_limits) const {
    fs::remove_all(pictures_);
    fs::create_directory(pictures_);
    OutputFile file(scene_.string());
    std::fwrite(scene.data(), 1, scene.size(), file.stream());
    file.commit();

    Drawing drawing;
    std::vector<WrittenFile> seen;
    double next_look = 0;
    const auto has_had_enough = [&](double seconds) {
        if (seconds < next_look) return false;
        next_look = seconds + 0.05;
        if (std::vector<WrittenFile> now = files_in(pictures_); now != seen) {
            seen = std::move(now);
            drawing.seconds_to_draw = seconds;
        }
        const bool has_settled =
            seconds - drawing.seconds_to_draw > time_limits.seconds_after_picture.value_or(infinity);
        return seconds > time_limits.seconds || (has_settled && find_picture(seen).picture);
    };
    drawing.outcome = run_process(words_, names_image_ ? fs::path() : pictures_, has_had_enough);
    if (drawing.outcome.end != ProcessOutcome::End::stopped) drawing.seconds_to_draw = drawing.outcome.seconds;
    FoundPicture found = find_picture(files_in(pictures_));
    if (found.picture) {
        drawing.picture = std::move(found.picture->bitmap);
        drawing.faults = std::move(found.picture->faults);
    }
    drawing.failure = failure_of(drawing.outcome, found.problem);
    return drawing;
}

}  // namespace rt
