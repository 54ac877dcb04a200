// EXR through TinyEXR, which is one small file where OpenEXR would outweigh the renderer.
#ifdef __EMSCRIPTEN__

#include <tinyexr.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "framework/image/codecs.h"
#include "framework/image/tone_mapping.h"

namespace rt {
namespace {

template <class T>
using Allocated = std::unique_ptr<T, decltype(&std::free)>;

struct TinyExrCall {
    const char* reason = nullptr;

    void check(bool succeeded, const std::string& failure) const {
        if (succeeded) return;
        const std::string message = reason ? failure + ": " + reason : failure;
        FreeEXRErrorMessage(reason);
        throw Error(message);
    }
};

}  // namespace

Image decode_exr(std::string_view bytes, ImageDetails* details) {
    const std::string failure = "it is a damaged EXR, or one with a compression other than RLE, ZIP and PIZ";
    const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
    TinyExrCall call;
    EXRVersion version;
    EXRHeader header;
    InitEXRHeader(&header);
    call.check(ParseEXRVersionFromMemory(&version, data, bytes.size()) == TINYEXR_SUCCESS &&
                   ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), &call.reason) == TINYEXR_SUCCESS,
               failure);
    const auto corners = [](const EXRBox2i& box) {
        return ExrWindow{double(box.min_x), double(box.min_y), double(box.max_x), double(box.max_y)};
    };
    const ExrWindow window = corners(header.data_window), display = corners(header.display_window);
    // The library copies a lone channel into all four.
    const bool has_alpha = header.num_channels > 3;
    FreeEXRHeader(&header);
    check_declared_size(window.right - window.left + 1, window.bottom - window.top + 1);
    if (details) set_display_window(*details, display, window);

    float* rgba = nullptr;
    int width = 0, height = 0;
    call.check(LoadEXRFromMemory(&rgba, &width, &height, data, bytes.size(), &call.reason) == TINYEXR_SUCCESS, failure);
    const Allocated<float> owner(rgba, std::free);
    Image image(width, height);
    for (std::size_t i = 0; i < image.channels.size(); ++i) image.channels[i] = rgba[i / 3 * 4 + i % 3];
    if (details && has_alpha) {
        details->alpha = Bitmap(width, height);
        for (std::size_t i = 0; i < image.channels.size(); ++i)
            details->alpha.channels[i] = to_level(rgba[i / 3 * 4 + 3] + 0.5F / 255);
    }
    return image;
}

void encode_exr(const Image& image, OutputFile& file) {
    // The format lists channels by name: B, G, R.
    std::array<std::vector<float>, 3> planes;
    for (std::size_t i = 0; i < image.channels.size(); ++i) planes[2 - i % 3].push_back(image.channels[i]);
    std::array<unsigned char*, 3> starts{};
    std::array<EXRChannelInfo, 3> channels{};
    std::array<int, 3> types{};
    for (std::size_t i = 0; i < 3; ++i) {
        starts[i] = reinterpret_cast<unsigned char*>(planes[i].data());
        channels[i].name[0] = "BGR"[i];
        types[i] = TINYEXR_PIXELTYPE_FLOAT;
    }
    EXRImage pixels;
    InitEXRImage(&pixels);
    pixels.images = starts.data();
    pixels.width = image.width;
    pixels.height = image.height;
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = pixels.num_channels = 3;
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

    TinyExrCall call;
    unsigned char* bytes = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&pixels, &header, &bytes, &call.reason);
    const Allocated<unsigned char> owner(bytes, std::free);
    call.check(size > 0, "cannot write the EXR");
    file.write(bytes, size);
}

}  // namespace rt

#endif
