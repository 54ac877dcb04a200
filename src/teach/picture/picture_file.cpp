#include "src/teach/picture/picture_file.h"

#include <fmt/format.h>

#include <cmath>

#include "framework/image/codecs.h"
#include "framework/image/tone_mapping.h"
#include "framework/io/text.h"
#include "src/teach/mistakes/catalogue/files.h"
#include "src/teach/picture/faulty_formats.h"

namespace rt {
namespace {

/// Returns how much a program printed before the first line of a PPM. It is 0 for any other file.
std::size_t count_bytes_before_ppm(std::string_view bytes) {
    const auto is_binary = [](char letter) { return std::uint8_t(letter) < '\t'; };
    const auto is_line_end = [](char letter) { return letter == '\n' || letter == '\r'; };
    for (std::size_t i = 0; i + 2 < bytes.size() && !is_binary(bytes[i]); ++i) {
        const bool is_magic = bytes[i] == 'P' && bytes[i + 1] >= '2' && bytes[i + 1] <= '6';
        const bool stands_alone = is_line_end(bytes[i + 2]) || bytes[i + 2] == ' ';
        if (is_magic && stands_alone && (i == 0 || is_line_end(bytes[i - 1]) || is_line_end(bytes[i + 2]))) return i;
    }
    return 0;
}

/// Returns the longer side that the header of a BMP, PNG or PPM declares, and 0 for another format.
double longer_declared_side(std::string_view bytes) {
    if (bytes.size() > 1 && bytes[0] == 'P' && bytes[1] >= '2' && bytes[1] <= '6') {
        const PpmHeader header = read_ppm_header(bytes);
        return std::max(header.width, header.height);
    }
    if (bytes.starts_with("BM")) {
        const auto side = [&](std::size_t field) {
            return std::abs(double(std::int32_t(little_endian(bytes, field))));
        };
        return std::max(side(bmp_field::width), side(bmp_field::height));
    }
    if (!bytes.starts_with("\x89PNG")) return 0;
    constexpr std::size_t png_width = 16, png_height = 20;
    return std::max(big_endian(bytes, png_width), big_endian(bytes, png_height));
}

std::string_view name_of_format(std::string_view bytes) {
    if (bytes.starts_with("BM")) return "bmp";
    if (bytes.starts_with("\x89PNG")) return "png";
    if (bytes.starts_with("\xFF\xD8")) return "jpeg";
    return bytes.starts_with("P") ? "ppm" : "other";
}

Bitmap levels_of(Raster raster) {
    if (Bitmap* const bitmap = std::get_if<Bitmap>(&raster)) return std::move(*bitmap);
    return develop(std::get<Image>(raster), {});
}

}  // namespace

std::string FileFault::account() const {
    return fmt::format("{}{}{}", mistake->summary, evidence.empty() ? "" : " ", evidence);
}

PictureFile decode_picture(Source source, int longest_side) {
    std::string& bytes = source.bytes;
    std::vector<FileFault> faults;
    const auto add = [&](const std::vector<FileFault>& more) { faults.insert(faults.end(), more.begin(), more.end()); };

    const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const bool was_converted = remove_byte_order_mark(bytes);
    if (const std::size_t printed = count_bytes_before_ppm(bytes); printed > 0) {
        add({{&mistakes::text_in_picture, fmt::format("It starts with {}.", in_quotes(bytes.substr(0, printed)))}});
        bytes.erase(0, printed);
    }
    if (was_converted && (bytes.starts_with("P6") || bytes.starts_with("BM"))) {
        throw Error(
            "it is a binary picture that was spoiled by being saved as text, as PowerShell's > does; "
            "let the program open the file itself");
    }
    if (bytes.starts_with("BM")) add(repair_bmp(bytes));
    if (bytes.starts_with("P6")) add(repair_binary_ppm(bytes));
    if (const double side = longer_declared_side(bytes); side > longest_side) {
        throw Error(fmt::format("it has a side of {} pixels, which is past the limit of {}", side, longest_side));
    }

    PictureFile picture =
        bytes.starts_with("P3") ? decode_text_ppm(bytes) : PictureFile{levels_of(decode_image(source))};
    picture.format = name_of_format(bytes);
    picture.is_utf16 = is_utf16;
    // Messages before the header and among the levels are one mistake.
    for (const FileFault& fault : faults) {
        std::erase_if(picture.faults, [&](const FileFault& later) { return later.mistake == fault.mistake; });
    }
    picture.faults.insert(picture.faults.begin(), faults.begin(), faults.end());
    return picture;
}

PictureFile read_picture(const std::string& path) {
    Source source = read_source(path);
    try {
        return decode_picture(std::move(source));
    } catch (const Error& reason) {
        throw unreadable_image(path, reason);
    }
}

}  // namespace rt
