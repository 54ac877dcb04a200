// Writes a picture as a BMP or a PNG, with no library.
#pragma once

#include <algorithm>
#include <cctype>
#include <fstream>
#include <initializer_list>
#include <string>

#include "image.h"

namespace image_file {

/// Returns the four bytes of `number`, the lowest first.
inline std::string little_endian(std::uint32_t number) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift & 0xff);
    return bytes;
}

inline std::string big_endian(std::uint32_t number) {
    const std::string bytes = little_endian(number);
    return {bytes.rbegin(), bytes.rend()};
}

/// A BMP has a header of 54 bytes, and then its rows from the bottom up. Blue comes first, and each row is padded to a
/// multiple of four bytes.
inline std::string encode_bmp(const Image& image) {
    constexpr int header_size = 54, info_size = 40, one_plane_of_24_bits = 1 | 24 << 16;
    const int width = image.width(), height = image.height(), row_size = (3 * width + 3) / 4 * 4;
    std::string bytes = "BM";
    for (const int field :
         {header_size + row_size * height, 0, header_size, info_size, width, height, one_plane_of_24_bits})
        bytes += little_endian(field);
    bytes.resize(header_size);
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x) {
            const Pixel& pixel = image.at(x, y);
            for (const std::uint8_t level : {pixel.b, pixel.g, pixel.r}) bytes += static_cast<char>(level);
        }
        bytes.append(row_size - 3 * width, '\0');
    }
    return bytes;
}

/// Wraps `data` as a zlib stream (RFC 1950) of blocks that are not compressed (RFC 1951).
inline std::string zlib_stream(const std::string& data) {
    constexpr std::size_t longest_block = 0xffff;
    std::string bytes = "\x78\x01";
    for (std::size_t start = 0; start < data.size(); start += longest_block) {
        const auto size = static_cast<std::uint32_t>(std::min(longest_block, data.size() - start));
        const bool is_last = start + size == data.size();
        bytes += static_cast<char>(is_last) + little_endian(size | ~size << 16) + data.substr(start, size);
    }
    std::uint32_t low = 1, high = 0;  // The Adler-32 checksum.
    for (const char byte : data) {
        low = (low + static_cast<std::uint8_t>(byte)) % 65521;
        high = (high + low) % 65521;
    }
    return bytes + big_endian(high << 16 | low);
}

/// A chunk is its length, its type, its data, and a CRC-32 checksum of the last two.
inline std::string png_chunk(const std::string& type, const std::string& data) {
    std::uint32_t crc = 0xffffffff;
    for (const char byte : type + data) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    }
    return big_endian(static_cast<std::uint32_t>(data.size())) + type + data + big_endian(~crc);
}

/// A PNG has its rows from the top down. Each starts with the number of its filter, where 0 is none.
inline std::string encode_png(const Image& image) {
    std::string rows;
    for (int y = 0; y < image.height(); ++y) {
        rows += '\0';
        for (int x = 0; x < image.width(); ++x) {
            const Pixel& pixel = image.at(x, y);
            for (const std::uint8_t level : {pixel.r, pixel.g, pixel.b}) rows += static_cast<char>(level);
        }
    }
    const std::string eight_bit_rgb{8, 2, 0, 0, 0};
    const std::string header = big_endian(image.width()) + big_endian(image.height()) + eight_bit_rgb;
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + png_chunk("IDAT", zlib_stream(rows)) +
           png_chunk("IEND", "");
}

}  // namespace image_file

/// `path` must end in .bmp or .png. Throws if the file cannot be written.
inline void write_image(const std::string& path, const Image& image) {
    std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (extension != ".bmp" && extension != ".png") throw std::runtime_error(path + " must end in .bmp or .png");
    std::ofstream file(path, std::ios::binary);
    file << (extension == ".bmp" ? image_file::encode_bmp(image) : image_file::encode_png(image)) << std::flush;
    if (!file) throw std::runtime_error("cannot write " + path);
}
