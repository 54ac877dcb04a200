#include "framework/io/file_formats.h"

#include "framework/io/source.h"

namespace rt {
namespace {

using namespace std::string_view_literals;
using Holds = FileFormat::Holds;

// clang-format off
constexpr FileFormat file_formats[] = {
    {"PNG", Holds::image, ".png ", "\x89PNG"},
    {"JPEG", Holds::image, ".jpg .jpeg ", "\xFF\xD8\xFF"},
    {"BMP", Holds::image, ".bmp ", ""},
    {"PPM", Holds::image, ".ppm .pgm .pnm ", "P6\n"},
    {"TGA", Holds::image, ".tga ", ""},
    {"EXR", Holds::image, ".exr ", "v/1\x01"},
    {"Radiance HDR", Holds::image, ".hdr ", "#?RADIANCE"},
    {"GIF", Holds::image, ".gif ", "GIF8"},
    {"TIFF", Holds::image, ".tif .tiff ", "II*\0"sv},
    {"TIFF", Holds::image, "", "MM\0*"sv},
    {"WebP", Holds::image, ".webp ", "RIFF"},
    {"DDS", Holds::image, ".dds ", "DDS "},
    {"KTX", Holds::image, ".ktx .ktx2 ", "\xABKTX"},
    {"Photoshop", Holds::image, ".psd ", "8BPS"},
    {"PFM", Holds::image, ".pfm ", "PF\n"},
    {"HEIF", Holds::image, ".heic .heif .avif ", ""},
    {"SVG", Holds::image, ".svg ", ""},
    {"glTF", Holds::model, ".gltf .glb ", "glTF"},
    {"3DS", Holds::model, ".3ds ", ""},
    {"3ds Max", Holds::model, ".max ", ""},
    {"FBX", Holds::model, ".fbx ", "Kaydara FBX"},
    {"COLLADA", Holds::model, ".dae ", ""},
    {"Blender", Holds::model, ".blend ", "BLENDER"},
    {"USD", Holds::model, ".usd .usda .usdc .usdz ", "PXR-USDC"},
    {"Alembic", Holds::model, ".abc ", "Ogawa"},
    {"Maya", Holds::model, ".ma .mb ", ""},
    {"Cinema 4D", Holds::model, ".c4d ", ""},
    {"SketchUp", Holds::model, ".skp ", ""},
    {"LightWave", Holds::model, ".lwo ", ""},
    {"3MF", Holds::model, ".3mf ", ""},
    {"STEP", Holds::model, ".step .stp ", "ISO-10303"},
    {"DXF", Holds::model, ".dxf ", ""},
    {"OFF", Holds::model, ".off ", ""},
    {"VRML", Holds::model, ".wrl .vrml ", "#VRML"},
    {"X3D", Holds::model, ".x3d ", ""},
    {"pbrt", Holds::scene, ".pbrt ", ""},
    {"POV-Ray", Holds::scene, ".pov ", ""},
    {"RenderMan", Holds::scene, ".rib ", ""},
    {"MTL", Holds::materials, ".mtl ", ""},
    {"ZIP", Holds::archive, ".zip ", "PK\3\4"},
    {"gzip", Holds::archive, ".gz .tgz ", "\x1F\x8B"},
    {"7-Zip", Holds::archive, ".7z ", "7z\xBC\xAF"},
    {"RAR", Holds::archive, ".rar ", "Rar!"},
    {"tar", Holds::archive, ".tar ", ""},
};
// clang-format on

}  // namespace

const FileFormat* format_by_extension(const std::string& path) {
    const std::string extension = extension_of(path);
    for (const FileFormat& format : file_formats) {
        if (!extension.empty() && format.extensions.find(extension + ' ') != std::string_view::npos) return &format;
    }
    return nullptr;
}

const FileFormat* format_by_signature(std::string_view bytes) {
    for (const FileFormat& format : file_formats) {
        if (!format.signature.empty() && bytes.starts_with(format.signature)) return &format;
    }
    return nullptr;
}

}  // namespace rt
