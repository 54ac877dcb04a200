// PNG, through libpng. Levels are taken as they are stored, with no gamma correction.
#ifndef RT_MINIMAL

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "framework/image/codecs.h"
#include "framework/image/long_jump.h"

namespace rt {
namespace {

[[noreturn]] void keep_png_error(png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
}

/// Warnings concern ancillary chunks, without which the pixels are still whole.
void ignore_png_warning(png_structp, png_const_charp) {}

void take_png_bytes(png_structp png, png_bytep to, std::size_t count) {
    std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the file ends too early");
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
}

struct PngReader {
    std::string error;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error, keep_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

struct PngWriter {
    std::string error;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &error, keep_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

/// Reads the chunks that say what the levels mean. `sRGB` and a profile each overrule those that follow them here.
void read_png_color_space(png_structp png, png_infop info, ImageDetails& details) {
    if (png_get_valid(png, info, PNG_INFO_sRGB)) return;
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    if (int compression = 0; png_get_iCCP(png, info, &name, &compression, &profile, &size)) {
        set_icc_profile(details, {reinterpret_cast<const char*>(profile), size});
        return;
    }
    if (std::array<double, 8> xy{};
        png_get_cHRM(png, info, &xy[6], &xy[7], xy.data(), &xy[1], &xy[2], &xy[3], &xy[4], &xy[5]))
        details.profile.set_primaries(xy);
    if (double inverse_gamma = 0; png_get_gAMA(png, info, &inverse_gamma)) {
        details.is_linear = std::abs(inverse_gamma - 1) < 0.05;
        if (!details.is_linear) details.profile.set_gamma(1 / inverse_gamma);
    }
}

/// `samples` holds red, green, blue and perhaps alpha for each pixel, each in one byte or two.
Bitmap split_png_samples(const Bitmap& samples, std::size_t channel_count, std::size_t sample_size,
                         ImageDetails& details) {
    const std::string_view bytes(reinterpret_cast<const char*>(samples.channels.data()), samples.channels.size());
    const std::uint32_t maximum = sample_size == 2 ? 65535 : 255;
    Bitmap bitmap(samples.width, samples.height);
    if (channel_count == 4) details.alpha = Bitmap(samples.width, samples.height);
    if (sample_size == 2) details.exact = Image(samples.width, samples.height);
    for (std::size_t pixel = 0; pixel < bitmap.channels.size() / 3; ++pixel) {
        for (std::size_t channel = 0; channel < channel_count; ++channel) {
            const std::uint32_t value = big_endian(bytes, (pixel * channel_count + channel) * sample_size, sample_size);
            const auto level = sample_size == 2 ? rescale_to_level(value, 65535) : static_cast<std::uint8_t>(value);
            if (channel == 3) {
                std::fill_n(&details.alpha.channels[3 * pixel], 3, level);
            } else {
                bitmap.channels[3 * pixel + channel] = level;
                if (sample_size == 2) details.exact.channels[3 * pixel + channel] = float(value) / float(maximum);
            }
        }
    }
    return bitmap;
}

}  // namespace

Bitmap decode_png(std::string_view bytes, ImageDetails* details) {
    PngReader reader;
    if (!reader.info) throw std::bad_alloc();
    png_structp png = reader.png;
    png_infop info = reader.info;
    const auto attempt = [&](const auto& calls) {
        if (!runs_without_jump(png_jmpbuf(png), calls)) throw Error("it is a damaged PNG: " + reader.error);
    };

    attempt([&] {
        png_set_read_fn(png, &bytes, take_png_bytes);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours are lower, and have a clearer message.
        // Skips ancillary chunks, for which libpng would otherwise allocate whatever size they claim.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        if (details) {
            constexpr char color_chunks[] = "sRGB\0iCCP\0cHRM\0gAMA";
            png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, png_const_bytep(color_chunks), 4);
        }
        png_read_info(png, info);
    });
    const double width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    check_declared_size(width, height);
    constexpr double best_deflate_ratio = 1032;
    const double stored_bits = width * height * png_get_channels(png, info) * png_get_bit_depth(png, info);
    if (stored_bits / 8 > best_deflate_ratio * double(bytes.size())) throw cut_short();
    if (details) read_png_color_space(png, info, *details);

    int passes = 0;
    attempt([&] {
        png_set_expand(png);
        png_set_gray_to_rgb(png);
        if (!details) png_set_scale_16(png);
        if (!details) png_set_strip_alpha(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });
    Bitmap samples;
    samples.width = static_cast<int>(width);
    samples.height = static_cast<int>(height);
    const std::size_t row_bytes = png_get_rowbytes(png, info);
    samples.channels.resize(row_bytes * std::size_t(samples.height));
    attempt([&] {
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < samples.height; ++y)
                png_read_row(png, &samples.channels[row_bytes * std::size_t(y)], nullptr);
        }
        png_read_end(png, nullptr);
    });
    const std::size_t channel_count = png_get_channels(png, info), sample_size = png_get_bit_depth(png, info) / 8U;
    if (!details || channel_count * sample_size == 3) return samples;
    return split_png_samples(samples, channel_count, sample_size, *details);
}

void encode_png(const Bitmap& bitmap, OutputFile& file) {
    PngWriter writer;
    if (!writer.info) throw std::bad_alloc();
    png_structp png = writer.png;
    const bool written = runs_without_jump(png_jmpbuf(png), [&] {
        png_init_io(png, file.stream());
        png_set_IHDR(png, writer.info, png_uint_32(bitmap.width), png_uint_32(bitmap.height), 8, PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // libpng's defaults, which try every filter on each row and search for matches, take longer than a render.
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_compression_strategy(png, Z_RLE);
        png_write_info(png, writer.info);
        for (int y = 0; y < bitmap.height; ++y) png_write_row(png, bitmap.at(0, y));
        png_write_end(png, nullptr);
    });
    if (!written) throw file.failure(std::ferror(file.stream()) ? "" : writer.error);
}

}  // namespace rt

#endif
