#include "framework/image/image_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "framework/image/codecs.h"
#include "framework/io/file_formats.h"
#include "framework/io/source.h"
#include "framework/io/text.h"

namespace rt {
namespace {

#ifdef RT_MINIMAL
Error left_out(std::string_view format) {
    return Error(fmt::format("{} was left out of this build by MINIMAL=1, which has only BMP and PPM", format));
}
#define RT_WITH_LIBRARY(format, result) throw left_out(format)
#else
#define RT_WITH_LIBRARY(format, result) return result
#endif

/// The format has no signature, but its second byte is 0 or 1, as in none of the others.
bool is_tga(const Source& source) {
    return extension_of(source.path) == ".tga" && source.bytes.size() > 1 && (source.bytes[1] & ~1) == 0;
}

Raster decode_any_format(const Source& source, ImageDetails* details) {
    const std::string_view bytes = source.bytes;
    if (is_tga(source)) return decode_tga(bytes, details);
    if (bytes.starts_with("BM")) return decode_bmp(bytes, details);
    if (bytes.starts_with("P6") || bytes.starts_with("P5") || bytes.starts_with("P3") || bytes.starts_with("P2")) {
        return decode_ppm(bytes, details);
    }
    if (bytes.starts_with("#?")) return decode_hdr(bytes, details);
    if (bytes.starts_with("\x89PNG")) RT_WITH_LIBRARY("PNG", decode_png(bytes, details));
    if (bytes.starts_with("\xFF\xD8")) RT_WITH_LIBRARY("JPEG", decode_jpeg(bytes, details));
    if (bytes.starts_with("v/1\x01")) RT_WITH_LIBRARY("EXR", decode_exr(bytes, details));
    if (bytes.empty()) throw Error("the file is empty");
    if (const FileFormat* format = format_by_signature(bytes); format && format->holds == FileFormat::Holds::image)
        throw Error(fmt::format("the {} format is not read; save the image as PNG or EXR", format->name));
    throw Error("it is not a BMP, PNG, PPM, JPEG, EXR, HDR or TGA image");
}

bool has_only_level(const Bitmap& bitmap, std::uint8_t wanted) {
    return std::all_of(bitmap.channels.begin(), bitmap.channels.end(), [&](auto level) { return level == wanted; });
}

ImageFormat format_of_extension(const std::string& extension) {
    if (extension == ".bmp") return ImageFormat::bmp;
    if (extension == ".ppm") return ImageFormat::ppm;
    if (extension == ".png") RT_WITH_LIBRARY("PNG", ImageFormat::png);
    if (extension == ".jpg" || extension == ".jpeg") RT_WITH_LIBRARY("JPEG", ImageFormat::jpeg);
    if (extension == ".exr") RT_WITH_LIBRARY("EXR", ImageFormat::exr);
    if (extension == ".gif") RT_WITH_LIBRARY("GIF", ImageFormat::gif);
    throw Error("an image's name must end in .bmp, .png, .jpg, .ppm, .exr or .gif");
}

}  // namespace

Raster decode_image(const Source& source, ImageDetails* details) {
    Raster raster = decode_any_format(source, details);
    if (details && has_only_level(details->alpha, 255)) details->alpha = {};
    return raster;
}

void drop_alpha_if_zero(ImageDetails& details) {
    if (has_only_level(details.alpha, 0)) details.alpha = {};
}

void set_icc_profile(ImageDetails& details, std::string_view bytes) {
    try {
        details.profile = read_icc_profile(bytes);
    } catch (const Error&) {
        details.unused.emplace_back("its colour profile, which is damaged or has only look-up tables");
    }
}

void set_display_window(ImageDetails& details, const ExrWindow& display, const ExrWindow& data) {
    if (display == data) return;
    const double width = display.right - display.left + 1, height = display.bottom - display.top + 1;
    check_declared_size(width, height);
    // A window that starts this far away shows none of the pixels either way.
    const auto offset = [](double pixels) { return static_cast<int>(std::clamp(pixels, -1e9, 1e9)); };
    details.display_window = {offset(display.left - data.left), offset(display.top - data.top), int(width),
                              int(height)};
}

Error unreadable_image(const std::string& path, const Error& reason) {
    return Error(fmt::format("cannot read '{}': {}", printable(path), printable(reason.what())));
}

void check_declared_size(double width, double height) {
    if (const std::string problem = image_size_problem(width, height); !problem.empty()) throw Error(problem);
}

ImageFormat output_format(const std::string& path) {
    try {
        return format_of_extension(last_extension_of(path));
    } catch (const Error& reason) {
        throw Error(fmt::format("cannot write '{}': {}", printable(path), reason.what()));
    }
}

Raster read_image(const std::string& path, ImageDetails* details) {
    const Source source = read_source(path);
    try {
        return decode_image(source, details);
    } catch (const Error& reason) {
        throw unreadable_image(path, reason);
    }
}

void write_image(const std::string& path, const Raster& raster) {
    const ImageFormat format = output_format(path);
    OutputFile file(path);
    if (format == ImageFormat::bmp) encode_bmp(std::get<Bitmap>(raster), file);
    if (format == ImageFormat::ppm) encode_ppm(std::get<Bitmap>(raster), file);
#ifndef RT_MINIMAL
    if (format == ImageFormat::png) encode_png(std::get<Bitmap>(raster), file);
    if (format == ImageFormat::jpeg) encode_jpeg(std::get<Bitmap>(raster), file);
    if (format == ImageFormat::exr) encode_exr(std::get<Image>(raster), file);
    if (format == ImageFormat::gif) encode_gif(std::get<Bitmap>(raster), file);
#endif
    file.commit();
}

}  // namespace rt
