// Splits a scene's text into words, each of which knows where it stands.
#pragma once

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Word {
    std::string text;
    std::string place;  ///< Such as "scene.txt:12", for messages.

    [[noreturn]] void fail(const std::string& problem) const { throw std::runtime_error(place + ": " + problem); }

    double number() const {
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        if (text.empty() || *end != '\0' || !std::isfinite(value)) fail("'" + text + "' is not a number");
        return value;
    }

    int whole_number(int least, int most) const {
        const double value = number();
        if (value != std::floor(value) || value < least || value > most)
            fail("'" + text + "' must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
        return static_cast<int>(value);
    }
};

/// Returns the words of each line that has any. A parenthesis is a word of its own, and `#` starts a comment.
inline std::vector<std::vector<Word>> split_lines(std::istream& text, const std::string& file_name) {
    std::vector<std::vector<Word>> lines;
    std::string line;
    for (int number = 1; std::getline(text, line); ++number) {
        // Some editors start a file with a byte order mark.
        if (number == 1 && line.compare(0, 3, "\xef\xbb\xbf") == 0) line.erase(0, 3);
        std::string spaced;
        for (const char letter : line.substr(0, line.find('#')))
            spaced += letter == '(' || letter == ')' ? std::string{' ', letter, ' '} : std::string{letter};
        std::istringstream stream(spaced);
        std::vector<Word> words;
        for (std::string word; stream >> word;) words.push_back({word, file_name + ':' + std::to_string(number)});
        if (!words.empty()) lines.push_back(words);
    }
    return lines;
}

inline std::ifstream open_scene(const std::string& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    return file;
}
