// The line grammar that OBJ, MTL, SMF, PLY, STL and `.test` files share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "framework/io/source.h"
#include "framework/math/algebra.h"

namespace rt {

/// All of `word` if it has no `separator`. On words this short, it is quicker than `find`, which calls `memchr`.
inline std::string_view before(std::string_view word, char separator) {
    return word.substr(0, static_cast<std::size_t>(std::find(word.begin(), word.end(), separator) - word.begin()));
}

/// Ends the reading of a file. The public parsers catch it and report it.
struct Malformed {
    Offset offset = nowhere;
    std::string message;
};

/// True for what C prints for a number that is not finite, such as `-nan(ind)`.
bool is_non_finite(std::string_view word);

/// Splits a file into lines of words. `#` starts a comment, and `\` at the end of a line joins the next to it.
/// Whatever finds a mistake throws `Malformed`.
class LineReader {
public:
    explicit LineReader(const Source& source) : text_(source.bytes) {}

    /// Moves to the next line that has a word. False at the end of the file.
    bool next();

    /// Ends the current line at its first line break, for free text that may end in `\`.
    void undo_joining();

    /// True if the first line break of the current line follows a `\` that stands apart from the word before it.
    bool joins_after_space() const;

    std::size_t size() const { return words_.size(); }
    std::string_view operator[](std::size_t index) const { return words_[index]; }

    /// The line from word `index` on, as a name or path that may hold spaces. Only `# ` ends it early, since
    /// modellers write names such as `Material #25`.
    std::string_view text_from(std::size_t index) const;

    /// Words `first` to `last`, with what lies between them.
    std::string_view text_between(std::size_t first, std::size_t last) const;

    /// True if a word after the keyword `is_non_finite`, or is old Visual C++'s `1.#IND` or the like.
    bool has_non_finite() const;

    /// Throws unless at least `count` words follow the keyword. `what` describes them, as in "three numbers".
    void expect(std::size_t count, std::string_view what) const;

    /// `word` is a part of the file. Numbers are at most `limits::coordinate` in size.
    double number(std::string_view word) const;
    std::int64_t integer(std::string_view word) const {
        std::string_view rest = word;
        const std::int64_t value = take_digits(rest);
        return rest.empty() && !word.empty() ? value : any_integer(word);
    }

    /// The whole number before the first `separator` of `word`, which loses both.
    std::int64_t take_integer(std::string_view& word, char separator) const {
        const std::string_view whole = word;
        std::int64_t value = take_digits(word);
        if (word.size() == whole.size() || (!word.empty() && word.front() != separator)) {
            const std::string_view part = before(whole, separator);
            value = any_integer(part);
            word = whole.substr(part.size());
        }
        if (!word.empty()) word.remove_prefix(1);
        return value;
    }

    /// The first three numbers after the keyword, with 0 for those absent. Any further words must be numbers too.
    Vector3 vector(std::size_t at_least) const;

    Offset offset_of(std::string_view word) const { return static_cast<Offset>(word.data() - text_.data()); }

    /// Where the next line starts.
    std::size_t position() const { return position_; }

private:
    /// Removes up to 18 digits from the front of `text`. Most indices are no more than that, and a large mesh has
    /// millions.
    static std::int64_t take_digits(std::string_view& text) {
        const std::size_t most = std::min<std::size_t>(text.size(), 18);
        std::int64_t value = 0;
        std::size_t count = 0;
        for (; count < most && text[count] >= '0' && text[count] <= '9'; ++count)
            value = 10 * value + (text[count] - '0');
        text.remove_prefix(count);
        return value;
    }

    /// It may have a sign, or be too long.
    std::int64_t any_integer(std::string_view word) const;

    std::string_view text_;
    std::size_t position_ = 0;
    std::vector<std::string_view> words_;
};

}  // namespace rt
