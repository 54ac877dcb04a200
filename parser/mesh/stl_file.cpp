// STL, as text or binary. Its facets' normals are not used, since exporters often leave them zero or stale.
#include <fmt/format.h>

#include <functional>
#include <utility>

#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "parser/mesh/mesh_builder.h"
#include "parser/mesh/mesh_formats.h"
#include "parser/mesh/words32.h"

namespace rt {
namespace {

constexpr std::size_t stl_count_at = 80, stl_header_bytes = 84, stl_facet_bytes = 50;

/// The file repeats a vertex for each facet. They are joined again, so that the mesh can be made smooth.
class StlCorners {
public:
    MeshBuilder builder;

    void add(const Vector3& position) {
        if (2 * builder.positions.size() >= slots_.size()) grow();
        std::uint32_t& index = slot_of(position);
        if (index == vacant) {
            index = static_cast<std::uint32_t>(builder.positions.size());
            builder.positions.push_back(position);
        }
        builder.add_corner(index);
    }

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    /// The slot that holds the index of `position`, or the vacant one where that belongs.
    std::uint32_t& slot_of(const Vector3& position) {
        const Vector3 key = position.array() + 0.0;  // Adding zero turns -0 into 0.
        std::size_t at = std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), sizeof key});
        for (;; ++at) {
            std::uint32_t& index = slots_[at & (slots_.size() - 1)];
            if (index == vacant || builder.positions[index] == position) return index;
        }
    }

    void grow() {
        slots_.assign(2 * slots_.size(), vacant);
        for (std::uint32_t i = 0; i < builder.positions.size(); ++i) slot_of(builder.positions[i]) = i;
    }

    /// A hash table with linear probing, whose size is a power of two. `std::unordered_map` is several times slower.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(4, vacant);
};

/// A binary file's header may start with "solid" too. But its count has a zero byte, or else fits its length.
bool is_binary_stl(std::string_view bytes) {
    if (bytes.size() < stl_header_bytes) return false;
    return bytes.substr(stl_count_at, 4).find('\0') != std::string_view::npos ||
           bytes.size() == stl_header_bytes + std::uint64_t{word_at(bytes, stl_count_at)} * stl_facet_bytes;
}

/// Two programs keep a colour in the last two bytes of a facet, with five bits for each channel. VisCAM sets the top
/// bit and has red highest. Materialise Magics gives the whole part a colour in the header and has red lowest, and
/// there the top bit asks for the part's colour. Many programs copy that header and leave the two bytes at 0.
std::optional<Vector3> facet_color(std::uint32_t bits, const std::optional<Vector3>& part_color) {
    const auto channel = [&](int shift) { return (bits >> shift & 31) / 31.0; };
    const bool has_top_bit = (bits & 0x8000) != 0;
    if (part_color) return has_top_bit || bits == 0 ? *part_color : Vector3(channel(0), channel(5), channel(10));
    return has_top_bit ? std::optional(Vector3(channel(10), channel(5), channel(0))) : std::nullopt;
}

/// The three bytes after "COLOR=", if the header has that.
std::optional<Vector3> part_color_in(std::string_view header) {
    constexpr std::string_view key = "COLOR=";
    const std::size_t at = header.find(key);
    if (at == std::string_view::npos || at + key.size() + 3 > header.size()) return std::nullopt;
    const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(header[at + key.size() + i]) / 255.0; };
    return Vector3(channel(0), channel(1), channel(2));
}

void read_binary_stl(std::string_view bytes, StlCorners& corners) {
    const std::size_t room = (bytes.size() - stl_header_bytes) / stl_facet_bytes;
    const std::size_t declared = word_at(bytes, stl_count_at);
    if (declared > room) {
        throw Malformed{nowhere, fmt::format("this binary STL file declares {} facets but holds {}: it is cut short, "
                                             "or is text that was not saved as UTF-8",
                                             declared, room)};
    }
    // A program that streams its output may never go back to write the count.
    const std::size_t count = declared == 0 ? room : declared;
    const std::optional<Vector3> part_color = part_color_in(bytes.substr(0, stl_count_at));
    for (std::size_t facet = 0; facet < count; ++facet) {
        for (std::size_t corner = 1; corner <= 3; ++corner) {
            corners.add(position_at(bytes, stl_header_bytes + facet * stl_facet_bytes + 12 * corner));
        }
        corners.builder.end_face(nowhere);
        const std::uint32_t last_two_bytes = word_at(bytes, stl_header_bytes + (facet + 1) * stl_facet_bytes - 4) >> 16;
        if (const auto color = facet_color(last_two_bytes, part_color)) corners.builder.set_face_color(*color);
    }
}

void read_text_stl(const Source& source, StlCorners& corners) {
    std::size_t open_corners = 0;
    std::optional<Vector3> color;
    for (LineReader line(source); line.next();) {
        const Offset here = line.offset_of(line[0]);
        const std::string keyword = lower_case(line[0]);
        if (keyword == "vertex") {
            corners.add(line.vector(3));
            ++open_corners;
        } else if (keyword == "endloop" || (keyword == "endfacet" && open_corners > 0)) {
            if (std::exchange(open_corners, 0) < 3) throw Malformed{here, "a facet needs three vertices"};
            corners.builder.end_face(here);
            if (color) corners.builder.set_face_color(*color);
        } else if (keyword.ends_with("solid")) {  // Also 'endsolid', and a first line with a byte order mark.
            line.undo_joining();
        } else if (keyword == "color") {
            if (line.size() > 3) color = line.vector(3);
        } else if (keyword != "facet" && keyword != "outer" && keyword != "endfacet" && keyword != "end") {
            throw Malformed{here, fmt::format("{} does not belong in an STL file", in_quotes(line[0]))};
        }
    }
    if (open_corners > 0) {
        throw Malformed{static_cast<Offset>(source.bytes.size()), "the file is cut short in the middle of a facet"};
    }
}

}  // namespace

MeshFile read_stl(const Source& source, Diagnostics& diagnostics) {
    StlCorners corners;
    is_binary_stl(source.bytes) ? read_binary_stl(source.bytes, corners) : read_text_stl(source, corners);
    return {std::move(corners.builder).finish(source, diagnostics)};
}

}  // namespace rt
