// Reading TGA, through stb_image. Not every system packages it, so a build without it only lacks this format.
#include <algorithm>
#include <memory>

#include "framework/image/codecs.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#if __has_include(<stb/stb_image.h>)
#include <stb/stb_image.h>
#elif __has_include(<stb_image.h>)
#include <stb_image.h>
#endif

namespace rt {

#ifdef STBI_VERSION

namespace {

/// The library makes up zeros after the end of a file. Feeding it the bytes shows when it wants more.
struct TgaInput {
    std::string_view rest;
    bool is_cut = false;

    static int read(void* self, char* to, int wanted) {
        TgaInput& input = *static_cast<TgaInput*>(self);
        const std::size_t count = input.rest.copy(to, static_cast<std::size_t>(wanted));
        input.rest.remove_prefix(count);
        input.is_cut = input.is_cut || count == 0;
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<TgaInput*>(self)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }
    static int is_at_end(void* self) { return static_cast<TgaInput*>(self)->rest.empty() ? 1 : 0; }
};

void check_tga_size(std::string_view bytes) {
    const double width = little_endian(bytes, 12, 2), height = little_endian(bytes, 14, 2);
    check_declared_size(width, height);
    constexpr double header_bytes = 18, longest_run = 128;
    const bool has_runs = little_endian(bytes, 2, 1) >= 8;
    const std::uint32_t pixel_bytes = (little_endian(bytes, 16, 1) + 7) / 8;
    const double least = width * height * pixel_bytes / (has_runs ? longest_run : 1);
    if (header_bytes + little_endian(bytes, 0, 1) + least > static_cast<double>(bytes.size())) throw cut_short();
}

}  // namespace

Bitmap decode_tga(std::string_view bytes, ImageDetails* details) {
    check_tga_size(bytes);
    TgaInput input{bytes};
    const stbi_io_callbacks callbacks{TgaInput::read, TgaInput::skip, TgaInput::is_at_end};
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_callbacks(&callbacks, &input, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free);
    if (!rgba) throw Error(std::string("it is a damaged or unsupported TGA: ") + stbi_failure_reason());
    if (input.is_cut) throw cut_short();
    Bitmap bitmap(width, height);
    for (std::size_t i = 0; i < bitmap.channels.size(); ++i) bitmap.channels[i] = rgba.get()[i / 3 * 4 + i % 3];
    if (!details) return bitmap;

    details->alpha = Bitmap(width, height);
    for (std::size_t i = 0; i < bitmap.channels.size(); ++i) details->alpha.channels[i] = rgba.get()[i / 3 * 4 + 3];
    drop_alpha_if_zero(*details);
    constexpr std::uint32_t right_to_left = 0x10;
    details->orientation.runs_leftward = (little_endian(bytes, 17, 1) & right_to_left) != 0;
    return bitmap;
}

#else

Bitmap decode_tga(std::string_view, ImageDetails*) {
    throw Error("this raytracer was built without stb_image.h, which reads TGA; save the image as PNG");
}

#endif

}  // namespace rt
