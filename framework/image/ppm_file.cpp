// Netpbm. Writes P6. Reads colour (P3, P6) and grey (P2, P5), with any maximum value.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "framework/image/codecs.h"
#include "framework/io/text.h"

namespace rt {
namespace {

/// Removes white space, comments and one whole number from the front of `text`.
std::uint64_t take_ppm_number(std::string_view& text) {
    const auto skip_to = [&](std::size_t position) { text.remove_prefix(std::min(position, text.size())); };
    constexpr std::string_view white_space = " \t\r\n\v\f";
    for (skip_to(text.find_first_not_of(white_space)); text.starts_with('#');) {
        skip_to(text.find_first_of("\r\n"));
        skip_to(text.find_first_not_of(white_space));
    }
    if (text.empty()) throw cut_short();
    std::uint64_t number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc()) {
        throw Error("expected a whole number, not " + in_quotes(text.substr(0, text.find_first_of(white_space))));
    }
    skip_to(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::uint64_t take_big_endian(std::string_view& bytes, std::size_t size) {
    const std::uint64_t number = big_endian(bytes, 0, size);
    bytes.remove_prefix(size);
    return number;
}

}  // namespace

void check_ppm_maximum(double maximum) {
    if (maximum < 1 || maximum > 65535) throw Error(fmt::format("its maximum value, {}, is not 1 to 65535", maximum));
}

Bitmap decode_ppm(std::string_view bytes, ImageDetails* details) {
    const bool is_text = bytes[1] == '2' || bytes[1] == '3';
    const bool is_grey = bytes[1] == '2' || bytes[1] == '5';
    bytes.remove_prefix(2);
    const std::uint64_t width = take_ppm_number(bytes);
    const std::uint64_t height = take_ppm_number(bytes);
    check_declared_size(double(width), double(height));
    const std::uint64_t maximum = take_ppm_number(bytes);
    check_ppm_maximum(double(maximum));

    const std::size_t value_size = is_text || maximum > 255 ? 2 : 1;  // As text, at least a space and a digit.
    const std::size_t least_size = width * height * (is_grey ? 1 : 3) * value_size;
    // One byte ends the header, and the next is a pixel even if it looks like white space. Some programs write two.
    const bool ends_in_crlf = bytes.starts_with("\r\n") && bytes.size() == 2 + least_size;
    const std::size_t separator = is_text ? 0 : ends_in_crlf ? 2 : 1;
    if (bytes.size() < separator + least_size) throw cut_short();
    bytes.remove_prefix(separator);

    Bitmap bitmap(static_cast<int>(width), static_cast<int>(height));
    Image* const exact = details && 255 % maximum != 0 ? &details->exact : nullptr;
    if (exact) *exact = without_rows<float>(bitmap.width, bitmap.height);
    for (auto level = bitmap.channels.begin(); level != bitmap.channels.end();) {
        const std::uint64_t value = is_text ? take_ppm_number(bytes) : take_big_endian(bytes, value_size);
        if (value > maximum) throw Error(fmt::format("it holds {}, above its maximum value of {}", value, maximum));
        level = std::fill_n(level, is_grey ? 3 : 1, rescale_to_level(value, maximum));
        if (exact) exact->channels.insert(exact->channels.end(), is_grey ? 3 : 1, float(value) / float(maximum));
    }
    return bitmap;
}

void encode_ppm(const Bitmap& bitmap, OutputFile& file) {
    file.write(fmt::format("P6\n{} {}\n255\n", bitmap.width, bitmap.height));
    file.write(bitmap.channels.data(), bitmap.channels.size());
}

}  // namespace rt
