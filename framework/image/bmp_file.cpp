// BMP. Writes 24 bits a pixel, bottom row first. Reads every uncompressed kind.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>

#include "framework/image/codecs.h"

namespace rt {
namespace {

constexpr std::size_t bmp_header_size = 54, bmp_info_size = 40;

/// The bits of a pixel that hold red, green and blue.
using ChannelMasks = std::array<std::uint32_t, 3>;
constexpr ChannelMasks bgr_masks{0xFF0000, 0xFF00, 0xFF};

/// The values of the header's compression field that mean no compression.
constexpr std::uint32_t plain_pixels = 0, bit_fields = 3, alpha_bit_fields = 6;

std::size_t padded_row_size(int width, std::uint32_t bits) { return (std::size_t(width) * bits + 31) / 32 * 4; }

ChannelMasks channel_masks(std::string_view bytes, std::uint32_t bits) {
    const std::uint32_t compression = little_endian(bytes, bmp_field::compression);
    if (compression == plain_pixels) return bits == 16 ? ChannelMasks{0x7C00, 0x3E0, 0x1F} : bgr_masks;
    if (compression != bit_fields && compression != alpha_bit_fields) {
        throw Error("it is a compressed BMP; save it without compression, or as PNG");
    }
    return {little_endian(bytes, bmp_field::masks), little_endian(bytes, bmp_field::masks + 4),
            little_endian(bytes, bmp_field::masks + 8)};
}

/// The colour of pixel `x` of a row with a palette, whose entries are laid out as 32-bit pixels are.
std::uint32_t look_up_color(std::string_view row, std::size_t x, std::uint32_t bits, std::string_view palette) {
    const std::size_t bit = x * bits;
    const std::size_t index = (little_endian(row, bit / 8, 1) >> (8 - bits - bit % 8)) & ((1U << bits) - 1);
    if (index >= palette.size() / 4) throw Error("a pixel names a colour that its palette lacks");
    return little_endian(palette, 4 * index);
}

std::uint8_t masked_level(std::uint32_t pixel, std::uint32_t mask) {
    if (mask == 0) return 0;
    const int shift = std::countr_zero(mask);
    const std::uint32_t value = (pixel & mask) >> shift, maximum = mask >> shift;
    return maximum == 255 ? static_cast<std::uint8_t>(value) : rescale_to_level(value, maximum);
}

/// The bits of a pixel that hold alpha. A plain pixel of 32 bits has a spare byte, which many programs use for it.
std::uint32_t alpha_mask(std::string_view bytes, std::uint32_t bits) {
    constexpr std::uint32_t info_size_with_alpha = 56;
    const std::uint32_t compression = little_endian(bytes, bmp_field::compression);
    if (compression == plain_pixels) return bits == 32 ? 0xFF000000 : 0;
    const bool is_given =
        compression == alpha_bit_fields || little_endian(bytes, bmp_field::info_size) >= info_size_with_alpha;
    return is_given && bits > 8 ? little_endian(bytes, bmp_field::masks + 12) : 0;
}

/// Stores the alpha of pixel (x, y), and its exact colour if that has more than 8 bits.
void add_bmp_details(std::uint32_t pixel, const ChannelMasks& masks, std::uint32_t alpha, int x, int y,
                     ImageDetails& details) {
    if (alpha != 0) std::fill_n(details.alpha.at(x, y), 3, masked_level(pixel, alpha));
    for (std::size_t c = 0; c < 3 && !details.exact.channels.empty(); ++c)
        details.exact.at(x, y)[c] = masks[c] == 0 ? 0 : float(pixel & masks[c]) / float(masks[c]);
}

/// Copies `size` bytes of pixels. All but those near the ends go in runs that compilers turn into vector instructions.
void swap_red_and_blue(const std::uint8_t* from, std::size_t size, std::uint8_t* to) {
    constexpr std::size_t run = 48;
    // Only bytes 0, 3, 6 and so on of this have their bits set, so each shift of it picks out one channel.
    static constexpr auto thirds = [] {
        std::array<std::uint8_t, run + 2> bytes{};
        for (std::size_t i = 0; i < bytes.size(); i += 3) bytes[i] = 0xFF;
        return bytes;
    }();
    for (std::size_t at = 0; at < size;) {
        if (at == 0 || at + run >= size) {
            std::reverse_copy(from + at, from + at + 3, to + at);
            at += 3;
            continue;
        }
        std::array<std::uint8_t, run> swapped;
        for (std::size_t i = 0; i < run; ++i) {
            swapped[i] = static_cast<std::uint8_t>((from[at + i + 2] & thirds[i]) | (from[at + i] & thirds[i + 2]) |
                                                   (from[at + i - 2] & thirds[i + 1]));
        }
        std::copy(swapped.begin(), swapped.end(), to + at);
        at += run;
    }
}

}  // namespace

Bitmap decode_bmp(std::string_view bytes, ImageDetails* details) {
    // The two sizes in bytes that the header declares are not used: students' programs often get them wrong.
    const std::size_t info_size = little_endian(bytes, bmp_field::info_size);
    if (info_size < bmp_info_size) throw Error(fmt::format("its BMP header has {} bytes, not 40 or more", info_size));
    const auto width = static_cast<std::int32_t>(little_endian(bytes, bmp_field::width));
    const auto signed_height = static_cast<std::int32_t>(little_endian(bytes, bmp_field::height));
    check_declared_size(width, std::abs(double(signed_height)));
    const int height = std::abs(signed_height);
    const std::uint32_t bits = little_endian(bytes, bmp_field::bits, 2);
    if (bits != 24 && !(std::has_single_bit(bits) && bits <= 32)) {
        throw Error(fmt::format("a BMP cannot have {} bits a pixel", bits));
    }
    const ChannelMasks masks = channel_masks(bytes, bits);

    const std::size_t header_end = bmp_field::info_size + info_size;
    const std::size_t pixels_offset = little_endian(bytes, bmp_field::pixels_offset);
    if (pixels_offset < header_end) throw Error("its BMP header says that the pixels start inside the header");
    const std::size_t row_size = padded_row_size(width, bits);
    if (pixels_offset + row_size * std::size_t(height) > bytes.size()) throw cut_short();
    const std::string_view palette = bytes.substr(header_end, pixels_offset - header_end);

    Bitmap bitmap(width, height);
    const std::uint32_t alpha = details ? alpha_mask(bytes, bits) : 0;
    if (alpha != 0) details->alpha = Bitmap(width, height);
    if (details && std::popcount(masks[1]) > 8) details->exact = Image(width, height);
    const bool is_plain_bgr = bits == 24 && masks == bgr_masks;
    for (int y = 0; y < height; ++y) {
        const std::string_view row = bytes.substr(pixels_offset + row_size * std::size_t(y), row_size);
        std::uint8_t* level = bitmap.at(0, signed_height < 0 ? y : height - 1 - y);
        if (is_plain_bgr) {
            swap_red_and_blue(reinterpret_cast<const std::uint8_t*>(row.data()), 3 * std::size_t(width), level);
            continue;
        }
        for (std::size_t x = 0; x < std::size_t(width); ++x) {
            const std::uint32_t pixel =
                bits <= 8 ? look_up_color(row, x, bits, palette) : little_endian(row, x * bits / 8, bits / 8);
            for (const std::uint32_t mask : masks) *level++ = masked_level(pixel, mask);
            if (details) add_bmp_details(pixel, masks, alpha, int(x), signed_height < 0 ? y : height - 1 - y, *details);
        }
    }
    if (details) drop_alpha_if_zero(*details);
    return bitmap;
}

void encode_bmp_header(int width, int height, OutputFile& file) {
    const std::size_t pixels_size = padded_row_size(width, 24) * std::size_t(height);
    constexpr std::size_t pixels_per_metre = 2835;  // 72 to the inch.

    std::array<std::uint8_t, bmp_header_size> header{'B', 'M'};
    const auto set = [&](std::size_t field, std::size_t value) {
        for (; value != 0; value >>= 8) header.at(field++) = static_cast<std::uint8_t>(value);
    };
    set(bmp_field::file_size, bmp_header_size + pixels_size);
    set(bmp_field::pixels_offset, bmp_header_size);
    set(bmp_field::info_size, bmp_info_size);
    set(bmp_field::width, std::size_t(width));
    set(bmp_field::height, std::size_t(height));
    set(bmp_field::planes, 1);
    set(bmp_field::bits, 24);
    set(bmp_field::pixels_size, pixels_size);
    set(bmp_field::x_resolution, pixels_per_metre);
    set(bmp_field::y_resolution, pixels_per_metre);
    file.write(header.data(), header.size());
}

void seek_to_bmp_row(int width, int rows_below, OutputFile& file) {
    const std::size_t offset = bmp_header_size + padded_row_size(width, 24) * std::size_t(rows_below);
    if (std::fseek(file.stream(), static_cast<long>(offset), SEEK_SET) != 0) throw file.failure();
}

void encode_bmp_rows(const std::uint8_t* levels, int width, int count, OutputFile& file) {
    const std::size_t row_size = padded_row_size(width, 24), levels_per_row = 3 * std::size_t(width);
    // Rows go out in batches that are large enough to need few system calls, and small enough to stay in cache.
    const int batch_rows = std::max(1, static_cast<int>((std::size_t{1} << 17) / row_size));
    std::vector<std::uint8_t> batch(row_size * std::size_t(std::min(batch_rows, count)));
    for (int y = count; y > 0;) {
        const auto rows = std::size_t(std::min(batch_rows, y));
        for (std::size_t row = 0; row < rows; ++row)
            swap_red_and_blue(levels + levels_per_row * std::size_t(--y), levels_per_row, &batch[row * row_size]);
        file.write(batch.data(), rows * row_size);
    }
}

void encode_bmp(const Bitmap& bitmap, OutputFile& file) {
    encode_bmp_header(bitmap.width, bitmap.height, file);
    encode_bmp_rows(bitmap.channels.data(), bitmap.width, bitmap.height, file);
}

}  // namespace rt
