// JPEG, through libjpeg.
#ifndef RT_MINIMAL

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
// And jerror.h needs jpeglib.h.
#include <jerror.h>

#include "framework/image/codecs.h"
#include "framework/image/long_jump.h"

namespace rt {
namespace {

/// libjpeg calls this on a failure, and must not be returned to. So it jumps to `on_failure`.
struct JpegErrors : jpeg_error_mgr {
    std::jmp_buf on_failure;
    bool notices_lost_pixels = false;  ///< Whether libjpeg will warn again if the file ends before its last pixel.

    JpegErrors() : jpeg_error_mgr() {
        jpeg_std_error(this);
        error_exit = [](j_common_ptr codec) { std::longjmp(static_cast<JpegErrors*>(codec->err)->on_failure, 1); };
    }
};

/// `State` is libjpeg's struct for reading or for writing.
template <class State>
struct JpegCodec {
    State state{};
    JpegErrors errors;

    JpegCodec() { state.err = &errors; }
    ~JpegCodec() { jpeg_destroy(common()); }

    j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&state); }
    std::string last_message() {
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors.format_message(common(), message.data());
        return message.data();
    }
};

/// Whether every pixel still comes from the file after the latest warning. After most, libjpeg makes up pixels.
bool is_harmless(const JpegErrors& errors) {
    switch (errors.msg_code) {
        case JWRN_NOT_SEQUENTIAL:   // Some phones write 0 as the scan's last coefficient, a field that is not used.
        case JWRN_EXTRANEOUS_DATA:  // Padding before a marker.
        case JWRN_JFIF_MAJOR:
        case JWRN_ADOBE_XFORM:
            return true;
        case JWRN_JPEG_EOF:
            return errors.notices_lost_pixels;  // Only the end marker may be gone.
        default:
            return false;
    }
}

void leave_jpeg_on_warning(j_common_ptr decoder, int level) {
    if (level < 0 && !is_harmless(*static_cast<JpegErrors*>(decoder->err))) decoder->err->error_exit(decoder);
}

constexpr int exif_marker = JPEG_APP0 + 1, icc_marker = JPEG_APP0 + 2;

/// Cameras store a photograph as the sensor lay, and say in Exif's data how to turn it. That data is laid out as a TIFF
/// file: the byte order, then the offset of a directory. There a count is followed by entries of 12 bytes, each with
/// its tag first and its value at 8.
Orientation read_exif_orientation(std::string_view tiff) {
    constexpr std::uint32_t orientation_tag = 0x112;
    const auto number = [&](std::size_t offset, std::size_t size) -> std::uint32_t {
        if (offset > tiff.size() || size > tiff.size() - offset) return 0;
        return (tiff.starts_with("II") ? little_endian : big_endian)(tiff, offset, size);
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t index = 0; index < number(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + 12 * index;
        const std::uint32_t code = number(entry + 8, 2);
        if (number(entry, 2) != orientation_tag || code < 1 || code > 8) continue;
        // Codes 1 to 4 start at the top left, top right, bottom right and bottom left. So do 5 to 8, but by columns.
        const std::uint32_t corner = (code - 1) % 4;
        return {.is_transposed = code > 4, .runs_leftward = corner == 1 || corner == 2, .runs_upward = corner >= 2};
    }
    return {};
}

void read_jpeg_markers(jpeg_saved_marker_ptr marker, ImageDetails& details) {
    using namespace std::string_view_literals;
    constexpr auto exif_start = "Exif\0\0"sv, profile_start = "ICC_PROFILE\0"sv;
    std::string profile;  // A long one is cut into parts, each of which starts with its number and their count.
    for (; marker; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with(exif_start)) details.orientation = read_exif_orientation(data.substr(exif_start.size()));
        if (data.starts_with(profile_start)) profile += data.substr(std::min(profile_start.size() + 2, data.size()));
    }
    if (!profile.empty()) set_icc_profile(details, profile);
}

}  // namespace

Bitmap decode_jpeg(std::string_view bytes, ImageDetails* details) {
    JpegCodec<jpeg_decompress_struct> reader;
    jpeg_decompress_struct& decoder = reader.state;
    reader.errors.emit_message = leave_jpeg_on_warning;
    const auto attempt = [&](const auto& calls) {
        if (!runs_without_jump(reader.errors.on_failure, calls))
            throw Error("it is a damaged or unsupported JPEG: " + reader.last_message());
    };

    attempt([&] {
        jpeg_create_decompress(&decoder);
        jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), std::uint32_t(bytes.size()));
        for (const int marker : {exif_marker, icc_marker}) jpeg_save_markers(&decoder, marker, details ? 0xFFFF : 0);
        jpeg_read_header(&decoder, TRUE);
        reader.errors.notices_lost_pixels = !jpeg_has_multiple_scans(&decoder) && !decoder.arith_code;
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

void encode_jpeg(const Bitmap& bitmap, OutputFile& file) {
    constexpr int quality = 95;
    JpegCodec<jpeg_compress_struct> writer;
    jpeg_compress_struct& encoder = writer.state;
    const bool is_written = runs_without_jump(writer.errors.on_failure, [&] {
        jpeg_create_compress(&encoder);
        jpeg_stdio_dest(&encoder, file.stream());
        encoder.image_width = static_cast<JDIMENSION>(bitmap.width);
        encoder.image_height = static_cast<JDIMENSION>(bitmap.height);
        encoder.input_components = 3;
        encoder.in_color_space = JCS_RGB;
        jpeg_set_defaults(&encoder);
        jpeg_set_quality(&encoder, quality, TRUE);
        // Colour keeps its full resolution, since a render's edges are sharp.
        encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&encoder, TRUE);
        for (int y = 0; y < bitmap.height; ++y) {
            JSAMPROW row = const_cast<JSAMPROW>(bitmap.at(0, y));  // The library only reads it.
            jpeg_write_scanlines(&encoder, &row, 1);
        }
        jpeg_finish_compress(&encoder);
    });
    if (!is_written) throw file.failure(std::ferror(file.stream()) ? "" : writer.last_message());
}

}  // namespace rt

#endif
