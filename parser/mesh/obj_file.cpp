// Wavefront OBJ.
#include <algorithm>
#include <unordered_map>

#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "parser/mesh/mesh_builder.h"
#include "parser/mesh/mesh_formats.h"

namespace rt {
namespace {

/// Statements of the format that have no part in a picture of polygons.
constexpr std::array<std::string_view, 6> unused_obj_keywords{"o", "g", "mg", "lod", "maplib", "vp"};

/// Switches that we do not have. Turning one off asks for nothing.
constexpr std::array<std::string_view, 4> obj_switches{"bevel", "c_interp", "d_interp", "usemap"};

class ObjReader {
public:
    ObjReader(const Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics), line_(source) {}

    MeshFile read() && {
        builder_.reserve_for_text(source_.bytes.size());
        while (line_.next()) read_line();
        // Normals and texture coordinates count only where a face names them.
        if (!names_normals_) builder_.normals.clear();
        if (!names_uvs_) builder_.uvs.clear();
        if (first_line_or_point_ && builder_.face_count() > 0) {
            diagnostics_.warning({&source_, *first_line_or_point_},
                                 "lines and points have no surface; this one and any others are skipped");
        }
        if (first_zero_index_)
            diagnostics_.report(Severity::note, {&source_, *first_zero_index_}, "OBJ counts from 1, so 0 is no index");
        file_.mesh = std::move(builder_).finish(source_, diagnostics_);
        // A file's own normals outrank its smoothing groups.
        std::vector<std::uint32_t>& groups = file_.mesh.smoothing_groups;
        if (names_normals_ || std::all_of(groups.begin(), groups.end(), [](std::uint32_t group) { return group == 0; }))
            groups = std::vector<std::uint32_t>();
        return std::move(file_);
    }

private:
    void read_line() {
        const std::string_view keyword = line_[0];
        const char letter = keyword.size() == 1 ? keyword.front() : '\0';
        if (letter == 'v') {
            read_vertex();
        } else if (letter == 'f' || keyword == "fo") {
            read_face();
        } else if (keyword == "vn") {
            builder_.add_normal(derived_vector(3));
        } else if (keyword == "vt") {
            builder_.uvs.emplace_back(derived_vector(1).head<2>().cast<float>());
        } else if (keyword == "usemtl") {
            read_usemtl();
        } else if (keyword == "mtllib") {
            read_mtllib();
        } else if (keyword == "s") {
            read_smoothing_group();
        } else if (keyword == "l" || keyword == "p") {
            if (!first_line_or_point_) first_line_or_point_ = line_.offset_of(keyword);
        } else if (!has_warned_ && !asks_for_nothing()) {
            has_warned_ = true;
            diagnostics_.warning({&source_, line_.offset_of(keyword)}, unread_line(keyword));
        }
    }

    bool asks_for_nothing() const {
        const auto is_among = [&](const auto& words) { return std::count(words.begin(), words.end(), line_[0]) > 0; };
        return is_among(unused_obj_keywords) || (is_among(obj_switches) && line_.size() > 1 && line_[1] == "off");
    }

    /// Exporters write `s 1` or `s on` for a group, and `s 0` or `s off` for none.
    void read_smoothing_group() {
        if (line_.size() < 2 || line_[1] == "0" || same_ignoring_case(line_[1], "off"))
            return builder_.use_smoothing_group(0);
        const auto next = static_cast<std::uint32_t>(groups_.size() + 1);
        builder_.use_smoothing_group(groups_.try_emplace(line_[1], next).first->second);
    }

    void read_vertex() {
        if (line_.size() < 7) return builder_.positions.push_back(line_.vector(2));
        const auto three_from = [&](std::size_t i) {
            return Vector3{line_.number(line_[i]), line_.number(line_[i + 1]), line_.number(line_[i + 2])};
        };
        builder_.positions.push_back(three_from(1));
        if (line_.has_non_finite()) return;
        builder_.set_color(three_from(4));
        if (line_.size() == 8 && file_.unread_colors.empty() && parse_number(line_[7]).value_or(1) < 1)
            file_.unread_colors.push_back({"the alpha of vertices is not used", line_.offset_of(line_[7])});
    }

    /// Exporters print NaN for the normal or uv of a vertex that is unused, or that has only degenerate faces.
    Vector3 derived_vector(std::size_t at_least) const {
        return line_.has_non_finite() ? Vector3::Zero() : line_.vector(at_least);
    }

    /// A file counts from 1, or back from the `count` values so far.
    static std::int64_t index(std::int64_t written, std::size_t count) {
        return written < 0 ? static_cast<std::int64_t>(count) + written : written - 1;
    }

    /// A corner is `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    void read_face() {
        for (std::size_t i = 1; i < line_.size(); ++i) {
            std::string_view rest = line_[i];
            const std::int64_t vertex = line_.take_integer(rest, '/');
            if (vertex == 0 && !first_zero_index_) first_zero_index_ = line_.offset_of(line_[i]);
            builder_.add_corner(index(vertex, builder_.positions.size()));
            if (rest.empty()) continue;
            if (rest.front() == '/') {
                rest.remove_prefix(1);
            } else {
                builder_.set_uv(index(line_.take_integer(rest, '/'), builder_.uvs.size()));
                names_uvs_ = true;
            }
            if (!rest.empty()) {
                builder_.set_normal(index(line_.integer(rest), builder_.normals.size()));
                names_normals_ = true;
            }
        }
        line_.expect(3, "three corners or more");
        builder_.end_face(line_.offset_of(line_[0]));
    }

    std::uint32_t slot_of(std::string_view name, Offset offset) {
        const auto [entry, is_new] = slots_.try_emplace(name, static_cast<std::uint32_t>(slots_.size()));
        if (is_new) file_.slot_materials.push_back({std::string(name), offset});
        return entry->second;
    }

    void read_usemtl() {
        if (slots_.empty() && builder_.face_count() > 0) slot_of("", nowhere);
        builder_.use_slot(line_.size() > 1 ? slot_of(line_.text_from(1), line_.offset_of(line_[1]))
                                           : slot_of("", nowhere));
    }

    /// Spaces separate files, but also occur in their names. So a name runs on until a word ends in ".mtl".
    void read_mtllib() {
        for (std::size_t first = 1, last = 1; last < line_.size(); ++last) {
            const std::string word = lower_case(line_[last]);
            if (last + 1 < line_.size() && !word.ends_with(".mtl") && !word.ends_with(".mtl\"")) continue;
            const std::string_view path = line_.text_between(first, last);
            file_.material_libraries.push_back({std::string(path), line_.offset_of(path)});
            first = last + 1;
        }
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    LineReader line_;
    MeshBuilder builder_;
    MeshFile file_;
    std::unordered_map<std::string_view, std::uint32_t> slots_, groups_;  ///< By the names in the file.
    bool names_normals_ = false, names_uvs_ = false, has_warned_ = false;
    std::optional<Offset> first_line_or_point_, first_zero_index_;
};

}  // namespace

MeshFile read_obj(const Source& source, Diagnostics& diagnostics) { return ObjReader(source, diagnostics).read(); }

}  // namespace rt
