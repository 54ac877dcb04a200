// The codecs behind image_file.h, one source file each.
// A decoder takes a whole file, and its `Error` gives only the reason: `read_image` adds the file's name.
#pragma once

#include <string_view>

#include "framework/image/image_details.h"
#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/output_file.h"
#include "framework/io/source.h"

namespace rt {

/// Chooses the decoder by the first bytes of the file. Every decoder fills in `details`, unless that is null.
Raster decode_image(const Source& source, ImageDetails* details = nullptr);

Bitmap decode_bmp(std::string_view bytes, ImageDetails* details = nullptr);
Bitmap decode_ppm(std::string_view bytes, ImageDetails* details = nullptr);
Bitmap decode_png(std::string_view bytes, ImageDetails* details = nullptr);
Bitmap decode_tga(std::string_view bytes, ImageDetails* details = nullptr);
Bitmap decode_jpeg(std::string_view bytes, ImageDetails* details = nullptr);
Image decode_exr(std::string_view bytes, ImageDetails* details = nullptr);
Image decode_hdr(std::string_view bytes, ImageDetails* details = nullptr);

void encode_bmp(const Bitmap& bitmap, OutputFile& file);
void encode_ppm(const Bitmap& bitmap, OutputFile& file);
void encode_png(const Bitmap& bitmap, OutputFile& file);
void encode_jpeg(const Bitmap& bitmap, OutputFile& file);
void encode_exr(const Image& image, OutputFile& file);
void encode_gif(const Bitmap& bitmap, OutputFile& file);

/// The steps of `encode_bmp`, which may take the rows in bands of any order. `levels` are laid out as in a `Bitmap`.
void encode_bmp_header(int width, int height, OutputFile& file);
void seek_to_bmp_row(int width, int rows_below, OutputFile& file);
void encode_bmp_rows(const std::uint8_t* levels, int width, int count, OutputFile& file);

/// Drops an alpha that is 0 all over. Many programs write that into a BMP or TGA that is meant to be opaque.
void drop_alpha_if_zero(ImageDetails& details);

/// A profile that cannot be read is listed as unused.
void set_icc_profile(ImageDetails& details, std::string_view bytes);

/// An EXR's window: the columns and rows of its first and its last pixel.
struct ExrWindow {
    double left, top, right, bottom;

    bool operator==(const ExrWindow&) const = default;
};

/// `data` is where the stored pixels lie. Throws if `display` is past the limits.
void set_display_window(ImageDetails& details, const ExrWindow& display, const ExrWindow& data);

/// Throws if the size that a header declares is past the limits. Call it before allocating.
void check_declared_size(double width, double height);

/// Where the fields of a BMP's headers are, in bytes from the start of the file.
namespace bmp_field {
constexpr std::size_t file_size = 2, pixels_offset = 10, info_size = 14, width = 18, height = 22, planes = 26;
constexpr std::size_t bits = 28, compression = 30, pixels_size = 34, x_resolution = 38, y_resolution = 42;
constexpr std::size_t masks = 54;
}  // namespace bmp_field

struct PpmHeader {
    double width = 0, height = 0, maximum = 0;
    std::size_t end = 0;  ///< The offset of the byte after the maximum.
};

/// Reads the header of a file that starts with P2, P3, P5 or P6, and checks it against the limits.
PpmHeader read_ppm_header(std::string_view bytes);

/// Removes white space, comments and one word from the front of `text`. The word is empty at the end of the text.
std::string_view take_ppm_word(std::string_view& text);

/// A decoder's error, with the name of the file.
Error unreadable_image(const std::string& path, const Error& reason);

inline Error cut_short() { return Error("the file ends before its last pixel"); }

inline std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size = 4) {
    if (offset + size > bytes.size()) throw cut_short();
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint32_t{std::uint8_t(bytes[offset + i])} << (8 * i);
    return value;
}

inline std::uint32_t big_endian(std::string_view bytes, std::size_t offset, std::size_t size = 4) {
    if (offset + size > bytes.size()) throw cut_short();
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(offset, size)) value = value << 8 | std::uint8_t(byte);
    return value;
}

/// Returns a picture whose rows are yet to be added by `add_row`. A damaged header may claim a huge size, and this way
/// only the rows that the file really holds take memory.
template <class Channel>
Pixels<Channel> without_rows(double width, double height) {
    Pixels<Channel> pixels;
    pixels.width = static_cast<int>(width);
    pixels.height = static_cast<int>(height);
    return pixels;
}

template <class Channel>
void add_row(Pixels<Channel>& pixels) {
    const std::size_t row = 3 * std::size_t(pixels.width), needed = pixels.channels.size() + row;
    // Each step is eight times the last, and the last is the whole picture, so little is ever copied.
    std::size_t room = row * std::size_t(pixels.height);
    while (room / 8 >= needed) room /= 8;
    pixels.channels.reserve(room);
    pixels.channels.resize(needed);
}

/// `value` out of `maximum`, as the nearest level out of 255.
inline std::uint8_t rescale_to_level(std::uint64_t value, std::uint64_t maximum) {
    return static_cast<std::uint8_t>((value * 255 + maximum / 2) / maximum);
}

}  // namespace rt
