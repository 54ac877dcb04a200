// A text PPM as programs print it: with numbers that are no levels, and with their progress messages in between.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "framework/image/codecs.h"
#include "framework/io/text.h"
#include "src/teach/mistakes/catalogue/files.h"
#include "src/teach/picture/faulty_formats.h"

namespace rt {
namespace {

/// Reads a number, or the spelling that a compiler's library or a language has for NaN or infinity.
std::optional<double> value_of_level(std::string_view word) {
    if (const std::optional<double> number = parse_number(word)) {
        // An x86 processor turns NaN into the least integer of 32 or 64 bits.
        return *number == -0x1p31 || std::abs(*number) == 0x1p63 ? NAN : *number;
    }
    const bool is_negative = word.starts_with('-');
    const std::string name = lower_case(word.substr(is_negative ? 1 : 0));
    if (name == "inf" || name == "infinity" || name.starts_with("1.#inf")) return is_negative ? -HUGE_VAL : HUGE_VAL;
    if (name == "nan" || name.starts_with("nan(") || name.starts_with("1.#")) return NAN;
    return std::nullopt;
}

/// A message may hold numbers too, as "Rows left: 12" does. These are the guesses at which numbers are levels. One is
/// believed only if it finds exactly as many as the header calls for.
enum class LevelsAre {
    all_numbers,
    whole_pixels,      ///< The numbers that stand together on a line, less the one or two that are left over.
    lines_of_numbers,  ///< The numbers on the lines that have no other word.
};

/// A level's word, and whether a message's last digits may be joined to its front.
using LevelVisitor = std::function<void(std::string_view word, bool follows_message)>;

/// Removes the numbers at the front of `line`, and counts them.
std::size_t take_numbers(std::string_view& line) {
    std::size_t count = 0;
    for (std::string_view rest = line; value_of_level(take_ppm_word(rest)); line = rest) ++count;
    return count;
}

void visit_levels_of_line(std::string_view line, LevelsAre guess, const LevelVisitor& visit) {
    for (bool follows_message = false; !line.empty(); follows_message = true) {
        std::string_view numbers = line;
        const std::size_t count = take_numbers(line);
        const bool precedes_message = !take_ppm_word(line).empty();
        if (guess == LevelsAre::lines_of_numbers && precedes_message) return;
        // The numbers that are left over are those next to the message.
        const std::size_t left_over = guess == LevelsAre::whole_pixels ? count % 3 : 0;
        for (std::size_t i = 0; follows_message && i < left_over; ++i) take_ppm_word(numbers);
        for (std::size_t i = 0; i < count - left_over; ++i) visit(take_ppm_word(numbers), follows_message && i == 0);
    }
}

void visit_levels(std::string_view text, LevelsAre guess, const LevelVisitor& visit) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        visit_levels_of_line(line, guess, visit);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

std::size_t count_levels(std::string_view text, LevelsAre guess) {
    std::size_t count = 0;
    visit_levels(text, guess, [&](std::string_view, bool) { ++count; });
    return count;
}

/// Narrows `text` to the picture's `needed` levels, and returns how to find them there.
LevelsAre find_levels(std::string_view& text, std::size_t needed, std::vector<FileFault>& faults) {
    text = text.substr(0, text.find("\nP3"));  // A program that draws again may append its next picture.
    std::string_view rest = text;
    const std::size_t leading = take_numbers(rest);
    if (leading == needed) {  // Viewers ignore what follows the last pixel.
        text.remove_suffix(rest.size());
        return LevelsAre::all_numbers;
    }
    const std::string_view message = take_ppm_word(rest);
    for (const LevelsAre guess : {LevelsAre::all_numbers, LevelsAre::whole_pixels, LevelsAre::lines_of_numbers}) {
        if (count_levels(text, guess) != needed) continue;
        faults.push_back({&mistakes::text_in_picture,
                          message.empty() ? "Some lines hold a number that is no part of a pixel."
                                          : fmt::format("The first such word is {}.", in_quotes(message))});
        return guess;
    }
    if (leading > needed) {
        faults.push_back({&mistakes::too_many_levels, fmt::format("It has {}, and should have {}.", leading, needed)});
        return LevelsAre::all_numbers;
    }
    if (message.empty()) throw Error(fmt::format("{}, after {} of {} numbers", cut_short().what(), leading, needed));
    throw Error(fmt::format("{} stands among its numbers, and the {} levels of its pixels cannot be told from the rest",
                            in_quotes(message), needed));
}

/// Counts the numbers that show one fault, and keeps the first.
struct FaultTally {
    const Mistake* mistake = nullptr;
    std::size_t count = 0, first_index = 0;
    std::string_view first_word{};

    void add(std::size_t index, std::string_view word) {
        if (count++ > 0) return;
        first_index = index;
        first_word = word;
    }

    FileFault to_fault(std::size_t width) const {
        const std::size_t pixel = first_index / 3;
        return {mistake, fmt::format("It has {} of them, and the first is {} at pixel {} {}.", count,
                                     in_quotes(first_word), pixel % width, pixel / width)};
    }
};

/// Returns true if one of the `numbers` is written like 12.0 or 1e2.
bool has_fraction(std::string_view numbers) {
    while (!numbers.empty()) {
        if (take_ppm_word(numbers).find_first_of(".eE") != numbers.npos) return true;
    }
    return false;
}

}  // namespace

PictureFile decode_text_ppm(std::string_view text) {
    const PpmHeader header = read_ppm_header(text);
    const bool has_fraction_in_header = has_fraction(text.substr(0, header.end));
    text.remove_prefix(header.end);
    PictureFile picture;
    const auto needed = static_cast<std::size_t>(3 * header.width * header.height);
    const LevelsAre guess = find_levels(text, needed, picture.faults);

    picture.bitmap = Bitmap(static_cast<int>(header.width), static_cast<int>(header.height));
    FaultTally over{&mistakes::levels_over_maximum}, negative{&mistakes::levels_negative}, nan{&mistakes::levels_nan},
        not_whole{&mistakes::levels_not_whole};
    std::size_t index = 0;
    visit_levels(text, guess, [&](std::string_view word, bool follows_message) {
        if (index == needed) return;
        const double value = value_of_level(word).value_or(0);
        if (value >= header.maximum + 1 && !follows_message) over.add(index, word);
        if (value < 0) negative.add(index, word);
        if (std::isnan(value)) nan.add(index, word);
        if (std::isfinite(value) && has_fraction(word)) not_whole.add(index, word);
        const double clamped = value > 0 ? std::min(value, header.maximum) : 0;
        picture.bitmap.channels[index++] = rescale_to_level(std::uint64_t(clamped), std::uint64_t(header.maximum));
    });
    for (const FaultTally& tally : {over, negative, nan, not_whole}) {
        if (tally.count > 0) picture.faults.push_back(tally.to_fault(std::size_t(header.width)));
    }
    if (has_fraction_in_header && not_whole.count == 0) {
        picture.faults.push_back({&mistakes::levels_not_whole, "They stand in its header."});
    }
    return picture;
}

}  // namespace rt
