// Reading JPEG, through libjpeg.
#ifndef RT_MINIMAL

#include <cstdio>
// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
// And jerror.h needs jpeglib.h.
#include <jerror.h>

#include "framework/image/codecs.h"
#include "framework/image/long_jump.h"

namespace rt {
namespace {

struct JpegReader {
    jpeg_decompress_struct decoder{};
    jpeg_error_mgr errors{};
    std::jmp_buf on_failure;
    bool notices_lost_pixels = false;  ///< Whether libjpeg will warn again if the file ends before its last pixel.
    ~JpegReader() { jpeg_destroy_decompress(&decoder); }
};

[[noreturn]] void leave_jpeg(j_common_ptr decoder) {
    std::longjmp(static_cast<JpegReader*>(decoder->client_data)->on_failure, 1);
}

/// Whether every pixel still comes from the file after this warning. After the others, libjpeg makes some up.
bool is_harmless(const JpegReader& reader) {
    switch (reader.errors.msg_code) {
        case JWRN_NOT_SEQUENTIAL:   // Some phones write 0 as the scan's last coefficient, a field that is not used.
        case JWRN_EXTRANEOUS_DATA:  // Padding before a marker.
        case JWRN_JFIF_MAJOR:
        case JWRN_ADOBE_XFORM:
            return true;
        case JWRN_JPEG_EOF:
            return reader.notices_lost_pixels;  // Only the end marker may be gone.
        default:
            return false;
    }
}

void leave_jpeg_on_warning(j_common_ptr decoder, int level) {
    if (level < 0 && !is_harmless(*static_cast<JpegReader*>(decoder->client_data))) leave_jpeg(decoder);
}

constexpr int exif_marker = JPEG_APP0 + 1, icc_marker = JPEG_APP0 + 2;

/// Whether Exif's data asks for the image to be turned or mirrored. It is laid out as a TIFF file: the byte order, the
/// offset of a directory, and there a count and entries of 12 bytes, each with its tag first and its value at 8.
bool is_turned_by_exif(std::string_view tiff) {
    constexpr std::uint32_t orientation_tag = 0x112;
    const auto number = [&](std::size_t offset, std::size_t size) -> std::uint32_t {
        if (offset > tiff.size() || size > tiff.size() - offset) return 0;
        return (tiff.starts_with("II") ? little_endian : big_endian)(tiff, offset, size);
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t index = 0; index < number(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + 12 * index;
        if (number(entry, 2) == orientation_tag) return number(entry + 8, 2) > 1;
    }
    return false;
}

void read_jpeg_markers(jpeg_saved_marker_ptr marker, ImageDetails& details) {
    using namespace std::string_view_literals;
    constexpr auto exif = "Exif\0\0"sv, first_of_profile = "ICC_PROFILE\0\1"sv;  // The number of parts follows that.
    for (; marker; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with(exif) && is_turned_by_exif(data.substr(exif.size())))
            details.unused.emplace_back("its Exif orientation");
        if (data.starts_with(first_of_profile) && data.size() > first_of_profile.size())
            check_icc_profile(data.substr(first_of_profile.size() + 1), details);
    }
}

}  // namespace

Bitmap decode_jpeg(std::string_view bytes, ImageDetails* details) {
    JpegReader reader;
    jpeg_decompress_struct& decoder = reader.decoder;
    decoder.client_data = &reader;
    decoder.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = leave_jpeg;
    reader.errors.emit_message = leave_jpeg_on_warning;
    const auto attempt = [&](const auto& calls) {
        if (runs_without_jump(reader.on_failure, calls)) return;
        char message[JMSG_LENGTH_MAX];
        reader.errors.format_message(reinterpret_cast<j_common_ptr>(&decoder), message);
        throw Error(std::string("it is a damaged or unsupported JPEG: ") + message);
    };

    attempt([&] {
        jpeg_create_decompress(&decoder);
        jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), std::uint32_t(bytes.size()));
        for (const int marker : {exif_marker, icc_marker}) jpeg_save_markers(&decoder, marker, details ? 0xFFFF : 0);
        jpeg_read_header(&decoder, TRUE);
        reader.notices_lost_pixels = !jpeg_has_multiple_scans(&decoder) && !decoder.arith_code;
    });
    check_declared_size(decoder.image_width, decoder.image_height);
    if (decoder.num_components == 4) throw Error("it is a CMYK JPEG; save it as RGB");
    if (details) read_jpeg_markers(decoder.marker_list, *details);

    Bitmap bitmap = without_rows<std::uint8_t>(decoder.image_width, decoder.image_height);
    attempt([&] {
        decoder.out_color_space = JCS_RGB;
        jpeg_start_decompress(&decoder);
        for (int y = 0; y < bitmap.height; ++y) {
            add_row(bitmap);
            JSAMPROW row = bitmap.at(0, y);
            jpeg_read_scanlines(&decoder, &row, 1);
        }
        jpeg_finish_decompress(&decoder);
    });
    return bitmap;
}

}  // namespace rt

#endif
