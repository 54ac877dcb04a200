// Garland's Simple Model Format.
#include <fmt/format.h>

#include <utility>

#include "framework/io/limits.h"
#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "parser/mesh/mesh_builder.h"
#include "parser/mesh/mesh_formats.h"

namespace rt {
namespace {

class SmfReader {
public:
    SmfReader(const Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics), line_(source) {}

    MeshFile read() && {
        while (line_.next()) read_line();
        if (scopes_.size() > 1) throw Malformed{scopes_.back().offset, "this 'begin' has no 'end'"};
        if (is_bound_to_faces(normal_binding_, builder_.normals, "normals")) builder_.bind_normals_to_faces();
        if (is_bound_to_faces(uv_binding_, builder_.uvs, "texture coordinates")) builder_.bind_uvs_to_faces();
        if (is_bound_to_faces(color_binding_, builder_.colors, "colours")) builder_.bind_colors_to_faces();
        file_.mesh = std::move(builder_).finish(source_, diagnostics_);
        return std::move(file_);
    }

private:
    /// What `end` restores.
    struct Scope {
        Affine file_from_local = Affine::Identity();
        std::int64_t first_vertex = 0;
        std::int64_t vertex_correction = 0;
        Offset offset = nowhere;
    };

    struct Binding {
        bool to_faces = false;
        Offset offset = nowhere;
    };

    Offset here() const { return line_.offset_of(line_[0]); }
    std::int64_t vertex_count() const { return static_cast<std::int64_t>(builder_.positions.size()); }

    void read_line() {
        const std::string_view command = line_[0];
        Affine& transform = scopes_.back().file_from_local;
        if (command == "v") {
            read_vertex();
        } else if (command == "f" || command == "t") {
            read_face();
        } else if (command == "n") {
            builder_.add_normal(transform.linear().inverse().transpose() * line_.vector(3));
        } else if (command == "r") {
            builder_.uvs.emplace_back(line_.vector(2).head<2>().cast<float>());
        } else if (command == "c") {
            builder_.colors.emplace_back(line_.vector(1).cwiseMax(0).cast<float>());
        } else if (command == "bind") {
            read_binding();
        } else if (command == "begin") {
            begin_scope();
        } else if (command == "end") {
            if (scopes_.size() == 1) throw Malformed{here(), "this 'end' has no 'begin'"};
            scopes_.pop_back();
        } else if (command == "trans") {
            transform.translate(line_.vector(3));
        } else if (command == "scale") {
            transform.scale(line_.vector(3));
        } else if (command == "rot") {
            transform.rotate(read_rotation());
        } else if (command == "set" && line_.size() > 1 && line_[1] == "vertex_correction") {
            line_.expect(2, "a number after 'vertex_correction'");
            scopes_.back().vertex_correction = line_.integer(line_[2]);
        } else if (std::any_of(command.begin(), command.end(), [](unsigned char byte) { return byte > '~'; })) {
            throw Malformed{here(), fmt::format("{} is not a command; it is not plain ASCII", in_quotes(command))};
        } else {
            skip(command);
        }
    }

    /// An OBJ file that was renamed has `o`, `g`, `mtllib` and `usemtl`.
    void skip(std::string_view command) {
        if (command == "o" || command == "g" || command == "mtllib") return;
        if (command == "tex" || command == "usemtl") {
            if (file_.unread_colors.empty())
                file_.unread_colors.push_back({"the textures and materials of an SMF file are not used", here()});
        } else if (!std::exchange(has_warned_, true)) {
            diagnostics_.warning({&source_, here()}, unread_line(command));
        }
    }

    void read_vertex() {
        const Vector3 position = scopes_.back().file_from_local * line_.vector(3);
        if (!(position.array().abs() <= limits::coordinate).all()) {
            throw Malformed{here(), fmt::format("this vertex is moved past the limit of {}", limits::coordinate)};
        }
        builder_.positions.push_back(position);
    }

    void read_face() {
        line_.expect(3, "three corners or more");
        const Scope& scope = scopes_.back();
        const bool is_mirrored = scope.file_from_local.linear().determinant() < 0;
        for (std::size_t i = 1; i < line_.size(); ++i) {
            const std::string_view word = line_[is_mirrored && i > 1 ? line_.size() + 1 - i : i];
            // A renamed OBJ file may have more indices after a slash.
            const std::int64_t written = line_.integer(before(word, '/'));
            const std::int64_t local = written + scope.vertex_correction;
            builder_.add_corner(written < 0 ? vertex_count() + written
                                : local > 0 ? scope.first_vertex + local - 1
                                            : -1);
        }
        builder_.end_face(here());
    }

    void begin_scope() {
        if (scopes_.size() > limits::nesting) {
            throw Malformed{here(), fmt::format("scopes are nested past the limit of {}", limits::nesting)};
        }
        const Scope& outer = scopes_.back();
        scopes_.push_back({outer.file_from_local, vertex_count(), outer.vertex_correction, here()});
    }

    Eigen::AngleAxisd read_rotation() const {
        line_.expect(2, "an axis and an angle");
        const int axis = lower_case(line_[1][0]) - 'x';
        if (line_[1].size() != 1 || axis < 0 || axis > 2) {
            throw Malformed{line_.offset_of(line_[1]), "the axis must be x, y or z"};
        }
        return {radians(line_.number(line_[2])), Vector3::Unit(axis)};
    }

    void read_binding() {
        line_.expect(2, "c, n or r, and then 'vertex' or 'face'");
        if (line_[1] == "c") color_binding_ = {line_[2] == "face", here()};
        if (line_[1] == "n") normal_binding_ = {line_[2] == "face", here()};
        if (line_[1] == "r") uv_binding_ = {line_[2] == "face", here()};
    }

    /// Drops `values`, with a warning, unless there are as many as their binding needs.
    template <class T>
    bool is_bound_to_faces(Binding binding, std::vector<T>& values, std::string_view what) {
        const std::size_t needed = binding.to_faces ? builder_.face_count() : builder_.positions.size();
        if (!values.empty() && values.size() != needed) {
            diagnostics_.warning({&source_, binding.offset},
                                 fmt::format("there are {} {} for {} {}; they are not used", values.size(), what,
                                             needed, binding.to_faces ? "faces" : "vertices"));
            values.clear();
        }
        return binding.to_faces;
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    LineReader line_;
    MeshBuilder builder_;
    std::vector<Scope> scopes_ = {Scope()};
    Binding color_binding_, normal_binding_, uv_binding_;
    MeshFile file_;
    bool has_warned_ = false;
};

}  // namespace

MeshFile read_smf(const Source& source, Diagnostics& diagnostics) { return SmfReader(source, diagnostics).read(); }

}  // namespace rt
