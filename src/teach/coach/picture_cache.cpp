#include "src/teach/coach/picture_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>
#include <vector>

namespace rt::coach {
namespace {

/// Returns the runs of letters in `text`, in lower case.
std::set<std::string> words_in(const std::string& text) {
    std::set<std::string> words;
    std::string word;
    for (const char each : text + ' ') {
        if (std::isalpha(static_cast<unsigned char>(each))) {
            word += static_cast<char>(std::tolower(static_cast<unsigned char>(each)));
        } else if (!word.empty()) {
            words.insert(std::exchange(word, {}));
        }
    }
    return words;
}

/// Returns the words of each line, but for the comment and the picture's name.
std::vector<std::set<std::string>> commands_of(const SceneFile& scene) {
    std::vector<std::set<std::string>> commands;
    std::istringstream lines(scene.text);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with('#') && !line.starts_with("output ")) commands.push_back(words_in(line));
    }
    return commands;
}

}  // namespace

const Attempt& PictureCache::get(const SceneFile& scene) {
    constexpr int least_side = 32;
    if (const auto found = attempts_.find(scene.name); found != attempts_.end()) return found->second;
    Attempt attempt = draw_(scene);
    if (attempt.picture && std::min(attempt.picture->width, attempt.picture->height) < least_side) {
        attempt.failure = fmt::format("wrote a picture of {}x{} pixels, which is too small to judge",
                                      attempt.picture->width, attempt.picture->height);
        attempt.picture.reset();
    }
    if (attempt.picture) {
        for (std::set<std::string>& words : commands_of(scene)) drawn_words_.merge(words);
    }
    return attempts_[scene.name] = std::move(attempt);
}

std::optional<std::string> PictureCache::refused_word(const SceneFile& scene) const {
    const Ids refusals{"unknown",     "unrecognized", "unrecognised", "unsupported", "unimplemented",
                       "implemented", "supported",    "expected",     "invalid"};
    std::istringstream lines(attempts_.at(scene.name).output);
    for (std::string line; std::getline(lines, line);) {
        const std::set<std::string> said = words_in(line);
        const auto is_refusal = [&](const std::string& word) { return lists(refusals, word); };
        if (std::none_of(said.begin(), said.end(), is_refusal) || said.contains("skipping") ||
            said.contains("ignoring"))
            continue;
        const auto is_said = [&](const std::string& word) { return said.contains(word); };
        const auto is_new = [&](const std::string& word) { return !drawn_words_.contains(word); };
        std::optional<std::string> unnamed;  // The program may not say which command it refuses.
        for (const std::set<std::string>& words : commands_of(scene)) {
            const auto word = std::find_if(words.begin(), words.end(), is_new);
            if (word == words.end()) continue;
            if (std::any_of(words.begin(), words.end(), is_said)) return *word;
            if (said.contains("command")) unnamed = *word;
        }
        if (unnamed) return unnamed;
    }
    return std::nullopt;
}

}  // namespace rt::coach
