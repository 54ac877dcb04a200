// Netpbm. Writes P6. Reads colour (P3, P6) and grey (P2, P5), with any maximum value.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/image/codecs.h"
#include "framework/io/text.h"

namespace rt {
namespace {

double take_ppm_number(std::string_view& text) {
    const std::string_view word = take_ppm_word(text);
    if (word.empty()) throw cut_short();
    const std::optional<double> number = parse_number(word);
    if (!number || *number < 0 || *number != std::floor(*number)) {
        throw Error("expected a whole number, not " + in_quotes(word));
    }
    return *number;
}

double take_big_endian(std::string_view& bytes, std::size_t size) {
    const double number = big_endian(bytes, 0, size);
    bytes.remove_prefix(size);
    return number;
}

}  // namespace

std::string_view take_ppm_word(std::string_view& text) {
    const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    while (!text.empty() && (is_space(text.front()) || text.front() == '#')) {
        text.remove_prefix(text.front() == '#' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    }
    // A comment may touch the word before it, unless its # is part of 1.#INF or the like.
    std::size_t size = 0;
    while (size < text.size() && !is_space(text[size]) && (text[size] != '#' || text[size - 1] == '.')) ++size;
    const std::string_view word = text.substr(0, size);
    text.remove_prefix(size);
    return word;
}

PpmHeader read_ppm_header(std::string_view bytes) {
    std::string_view rest = bytes.substr(2);
    const double width = take_ppm_number(rest), height = take_ppm_number(rest);
    check_declared_size(width, height);
    const double maximum = take_ppm_number(rest);
    if (maximum < 1 || maximum > 65535) throw Error(fmt::format("its maximum value, {}, is not 1 to 65535", maximum));
    return {width, height, maximum, bytes.size() - rest.size()};
}

Bitmap decode_ppm(std::string_view bytes, ImageDetails* details) {
    const bool is_text = bytes[1] == '2' || bytes[1] == '3';
    const bool is_grey = bytes[1] == '2' || bytes[1] == '5';
    const auto [width, height, maximum, header_end] = read_ppm_header(bytes);
    bytes.remove_prefix(header_end);

    const std::size_t value_size = is_text || maximum > 255 ? 2 : 1;  // As text, at least a space and a digit.
    const std::size_t least_size = std::size_t(width * height) * (is_grey ? 1 : 3) * value_size;
    // One byte ends the header, and the next is a pixel even if it looks like white space. Some programs write two.
    const bool ends_in_crlf = bytes.starts_with("\r\n") && bytes.size() == 2 + least_size;
    const std::size_t separator = is_text ? 0 : ends_in_crlf ? 2 : 1;
    if (bytes.size() < separator + least_size) throw cut_short();
    bytes.remove_prefix(separator);

    Bitmap bitmap(static_cast<int>(width), static_cast<int>(height));
    Image* const exact = details && std::fmod(255, maximum) != 0 ? &details->exact : nullptr;
    if (exact) *exact = Image(bitmap.width, bitmap.height);
    for (auto level = bitmap.channels.begin(); level != bitmap.channels.end();) {
        const double value = is_text ? take_ppm_number(bytes) : take_big_endian(bytes, value_size);
        if (value > maximum) throw Error(fmt::format("it holds {}, above its maximum value of {}", value, maximum));
        if (exact) {
            const auto place = exact->channels.begin() + (level - bitmap.channels.begin());
            std::fill_n(place, is_grey ? 3 : 1, float(value) / float(maximum));
        }
        level = std::fill_n(level, is_grey ? 3 : 1, rescale_to_level(std::uint64_t(value), std::uint64_t(maximum)));
    }
    return bitmap;
}

void encode_ppm(const Bitmap& bitmap, OutputFile& file) {
    file.write(fmt::format("P6\n{} {}\n255\n", bitmap.width, bitmap.height));
    file.write(bitmap.channels.data(), bitmap.channels.size());
}

}  // namespace rt
