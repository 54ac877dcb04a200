// What the tests of image files share.
#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "framework/image/image_details.h"
#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "tests/scratch.h"

namespace rt::test {

using Levels = std::vector<std::uint8_t>;

inline Bitmap noise_bitmap(int width, int height) {
    Bitmap bitmap(width, height);
    std::mt19937 random(static_cast<unsigned>(width * 1000 + height));
    for (std::uint8_t& level : bitmap.channels) level = static_cast<std::uint8_t>(random());
    return bitmap;
}

inline std::string little_endian_bytes(std::int64_t value, int size = 4) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

inline Raster decode_file(std::string_view bytes) { return read_image(Scratch().write("picture", bytes)); }
inline Levels levels_in_file(std::string_view bytes) { return std::get<Bitmap>(decode_file(bytes)).channels; }

inline ImageDetails details_of_file(std::string_view bytes, const std::string& name = "picture") {
    ImageDetails details;
    read_image(Scratch().write(name, bytes), &details);
    return details;
}

/// The levels of a file's pixels, once its colour profile has been applied.
inline Levels srgb_levels_in_file(std::string_view bytes) {
    ImageDetails details;
    const Raster raster = read_image(Scratch().write("picture", bytes), &details);
    return std::get<Bitmap>(converted_to_srgb(raster, details.profile, details.is_linear)).channels;
}

inline std::string big_endian_bytes(std::int64_t value, int size = 4) {
    const std::string bytes = little_endian_bytes(value, size);
    return {bytes.rbegin(), bytes.rend()};
}

/// An ICC profile with an empty header. Each tag is a name and its data.
inline std::string icc_profile(const std::vector<std::pair<std::string, std::string>>& tags) {
    std::string table = std::string(128, '\0') + big_endian_bytes(std::ssize(tags)), data;
    for (const auto& [name, bytes] : tags) {
        table += name + big_endian_bytes(132 + 12 * std::ssize(tags) + std::ssize(data)) +
                 big_endian_bytes(std::ssize(bytes));
        data += bytes;
    }
    return table + data;
}

/// The message of the `Error` that `action` throws; empty if there is none.
template <class Action>
std::string error_from(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// True if reading `bytes` fails with a message that names the file and holds `reason`.
inline bool image_is_refused(std::string_view bytes, std::string_view reason = {}) {
    const std::string message = error_from([&] { decode_file(bytes); });
    return message.find("picture'") != std::string::npos && message.find(reason) != std::string::npos;
}

inline bool every_cut_is_refused(std::string_view bytes) {
    const Scratch scratch;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const std::string path = scratch.write(std::to_string(size), bytes.substr(0, size));
        if (error_from([&] { read_image(path); }).empty()) return false;
    }
    return true;
}

/// The bytes that `write_image` gives under this name.
inline std::string encode_file(const std::string& name, const Raster& raster) {
    const Scratch scratch;
    write_image(scratch.path(name), raster);
    return scratch.read(name);
}

}  // namespace rt::test
