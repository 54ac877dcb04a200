#include <algorithm>

#include "framework/image/codecs.h"
#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "parser/expression.h"
#include "parser/mesh/mesh_file.h"
#include "scd/assets/mtl_surface.h"
#include "src/teach/picture/picture_file.h"
#include "tests/fuzz/exercises.h"

namespace rt::fuzz {
namespace {

void check_indices(const std::vector<Triangle>& triangles, std::size_t count) {
    for (const Triangle& triangle : triangles)
        require(*std::max_element(triangle.begin(), triangle.end()) < count, "indices are in range");
}

template <class T>
void check_corner_values(const Mesh& mesh, const CornerValues<T>& corners) {
    for (const T& value : corners.values) require(value.allFinite(), "normals and uvs are finite");
    if (corners.values.empty() || mesh.triangles.empty()) return;
    require(corners.indices.empty() || corners.indices.size() == mesh.triangles.size(), "each triangle has indices");
    check_indices(corners.indices.empty() ? mesh.triangles : corners.indices, corners.values.size());
}

}  // namespace

void check_reports(Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.take()) {
        std::string text = format_diagnostic(diagnostic);
        std::erase(text, '\n');
        require(printable(text) == text, "messages are printable");
    }
}

void exercise_expression(const Source& source) {
    const Source braced{source.path, '{' + source.bytes + '}'};
    Diagnostics diagnostics;
    const std::optional<Expression> expression = parse_expression(braced, braced.bytes, diagnostics);
    require(expression.has_value() != diagnostics.has_errors(), "an expression is either parsed or reported");
    if (expression) evaluate(*expression, {3, 0.25});
    check_reports(diagnostics);
}

void exercise_mesh(const Source& source) {
    Diagnostics diagnostics;
    const std::optional<MeshFile> file = parse_mesh(source, diagnostics);
    require(file.has_value() != diagnostics.has_errors(), "a mesh is either parsed or reported");
    check_reports(diagnostics);
    if (!file) return;

    const Mesh& mesh = file->mesh;
    for (const Vector3& position : mesh.positions) {
        require((position.array().abs() <= limits::coordinate).all(), "positions are within the limit");
    }
    check_indices(mesh.triangles, mesh.positions.size());
    check_corner_values(mesh, mesh.normals);
    check_corner_values(mesh, mesh.uvs);
    check_corner_values(mesh, compute_normals(mesh, NormalWeights::equal));
    check_corner_values(mesh, mesh.colors);
    if (!mesh.smoothing_groups.empty()) {
        require(mesh.smoothing_groups.size() == mesh.triangles.size(), "each triangle has a smoothing group");
        check_corner_values(mesh, compute_group_normals(mesh, NormalWeights::equal, Vector3::Ones()));
    }
    require(mesh.material_slots.empty() || mesh.material_slots.size() == mesh.triangles.size(),
            "each triangle has a slot");
    for (const std::uint32_t slot : mesh.material_slots) require(slot < file->slot_materials.size(), "slots are named");
}

void exercise_mtl(const Source& source) {
    Diagnostics diagnostics;
    for (const MtlMaterial& material : parse_mtl(source, diagnostics).materials) {
        require(material.shininess >= 0 && material.index > 0, "shininess and the index are in range");
        require(opacity_of(material) >= 0 && opacity_of(material) <= 1, "opacity is from 0 to 1");
    }
    require(!diagnostics.has_errors(), "a bad MTL line is only a warning");
    check_reports(diagnostics);
}

void exercise_image(const Source& source) {
    try {
        const Bitmap meant = decode_picture(source).bitmap;
        require(meant.channels.size() == 3 * std::size_t(meant.width) * std::size_t(meant.height),
                "a student's picture has all its pixels");
    } catch (const Error& error) {
        require(printable(error.what()) == error.what(), "messages are printable");
    }
    try {
        ImageDetails details;
        const Raster raster = decode_image(source, &details);
        if (!details.profile.is_srgb())
            converted_to_srgb(raster, details.profile, details.is_linear || std::holds_alternative<Image>(raster));
        if (const Bitmap* const bitmap = std::get_if<Bitmap>(&raster)) {
            const std::size_t size = 3 * std::size_t(bitmap->width) * std::size_t(bitmap->height);
            require(size > 0 && bitmap->channels.size() == size, "an image has all its pixels");
            const std::size_t alphas = details.alpha.channels.size();
            require(alphas == 0 || alphas == size, "each pixel has an alpha, or none has");
        }
    } catch (const Error& error) {
        require(printable(error.what()) == error.what(), "messages are printable");
    }
}

}  // namespace rt::fuzz
