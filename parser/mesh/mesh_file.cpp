#include "parser/mesh/mesh_file.h"

#include <fmt/format.h>

#include "framework/io/error.h"
#include "framework/io/file_formats.h"
#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "parser/mesh/mesh_formats.h"

namespace rt {
namespace {

void refuse_unread_format(const FileFormat* format, const std::string& path) {
    if (!format) return;
    // In the order of `FileFormat::Holds`.
    constexpr std::array<std::string_view, 5> advice{
        "an image can be a scene's texture or environment", "export the model as OBJ, PLY or STL",
        "scenes are .scd, .test, .json or .xml", "give the OBJ file that these materials belong to", "unpack it first"};
    throw Error(fmt::format("cannot read '{}': the {} format is not read as a scene or a model; {}", printable(path),
                            format->name, advice[static_cast<std::size_t>(format->holds)]));
}

}  // namespace

bool has_mesh_extension(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".obj" || extension == ".ply" || extension == ".smf" || extension == ".stl";
}

Source read_text_or_mesh(const std::string& path, Pipes pipes) {
    if (extension_of(path) == ".stl") return read_source(path, pipes);
    refuse_unread_format(format_by_extension(path), path);
    Source source = read_text(path, pipes);
    refuse_unread_format(format_by_signature(source.bytes), path);
    return source;
}

std::optional<MeshFile> parse_mesh(const Source& source, Diagnostics& diagnostics) {
    const std::string extension = extension_of(source.path);
    try {
        if (extension == ".ply") return read_ply(source, diagnostics);
        if (extension == ".stl") return read_stl(source, diagnostics);
        if (extension == ".smf") return read_smf(source, diagnostics);
        return read_obj(source, diagnostics);
    } catch (const Malformed& mistake) {
        diagnostics.error({&source, mistake.offset}, mistake.message);
        return std::nullopt;
    }
}

}  // namespace rt
