// Reading Radiance's HDR pictures. See Ward, "Real Pixels", in Graphics Gems II (1991).
//
// A pixel is three bytes that share an exponent in the fourth. stb_image has a reader too, but it never returns from a
// file that is cut short, and knows only one of the format's orientations and encodings.
#include <algorithm>
#include <array>
#include <cmath>

#include "framework/image/codecs.h"
#include "framework/io/text.h"

namespace rt {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

struct HdrHeader {
    bool is_xyz = false;
    std::array<double, 3> factors{1, 1, 1};  ///< The file says that it has multiplied each channel by this.

    /// The file lists `rows` runs of `columns` pixels, and usually starts at the top left.
    int rows = 0, columns = 0;
    Orientation orientation;
};

Error damaged_hdr(const std::string& reason) { return Error("it is a damaged HDR: " + reason); }

/// Removes a line from the front of `bytes`, and returns its words. `=` separates words, as a space does.
std::vector<std::string_view> take_hdr_line(std::string_view& bytes) {
    const std::size_t end = bytes.find('\n');
    if (end == bytes.npos) throw cut_short();
    constexpr std::string_view separators = " \t\r=";
    const std::string_view line = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    std::vector<std::string_view> words;
    for (std::size_t at = 0; (at = line.find_first_not_of(separators, at)) != line.npos; at += words.back().size())
        words.push_back(line.substr(at, line.find_first_of(separators, at) - at));
    return words;
}

double hdr_number(const std::vector<std::string_view>& words, std::size_t index) {
    if (const auto number = index < words.size() ? parse_number(words[index]) : std::nullopt) return *number;
    throw damaged_hdr("its line " + in_quotes(words[0]) + " lacks a number");
}

void read_hdr_variable(const std::vector<std::string_view>& words, HdrHeader& header, ImageDetails* details) {
    if (words[0] == "FORMAT") {
        header.is_xyz = words.back() == "32-bit_rle_xyze";
        if (!header.is_xyz && words.back() != "32-bit_rle_rgbe") throw damaged_hdr("its FORMAT is not RGBE or XYZE");
    } else if (words[0] == "EXPOSURE" || words[0] == "COLORCORR") {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            // Some programs write 0 where they know no value.
            const double factor = hdr_number(words, words[0] == "EXPOSURE" ? 1 : 1 + channel);
            if (factor > 0) header.factors[channel] *= factor;
        }
    } else if (words[0] == "PRIMARIES" && words.size() > 8 && details) {
        std::array<double, 8> xy{};
        for (std::size_t i = 0; i < xy.size(); ++i) xy[i] = hdr_number(words, 1 + i);
        details->profile.set_primaries(xy);
    }
}

/// The line is "-Y height +X width", with any signs and in either order. Y grows upward.
void read_hdr_resolution(const std::vector<std::string_view>& words, HdrHeader& header) {
    const auto is_axis = [&](std::size_t index, char axis) {
        return words[index] == std::string{'+', axis} || words[index] == std::string{'-', axis};
    };
    const bool is_transposed = words.size() == 4 && is_axis(0, 'X');
    const std::size_t x = is_transposed ? 0 : 2, y = 2 - x;
    if (words.size() != 4 || !is_axis(x, 'X') || !is_axis(y, 'Y'))
        throw damaged_hdr("its header is not followed by a size");
    check_declared_size(hdr_number(words, x + 1), hdr_number(words, y + 1));
    header.rows = static_cast<int>(hdr_number(words, 1));
    header.columns = static_cast<int>(hdr_number(words, 3));
    header.orientation = {
        .is_transposed = is_transposed, .runs_leftward = words[x][0] == '-', .runs_upward = words[y][0] == '+'};
}

HdrHeader take_hdr_header(std::string_view& bytes, ImageDetails* details) {
    HdrHeader header;
    for (auto words = take_hdr_line(bytes); !words.empty(); words = take_hdr_line(bytes))
        read_hdr_variable(words, header, details);
    read_hdr_resolution(take_hdr_line(bytes), header);
    return header;
}

std::uint8_t take_hdr_byte(std::string_view& bytes) {
    if (bytes.empty()) throw cut_short();
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
}

/// The usual encoding: each of the four bytes for the whole row in turn. A count above 128 repeats one byte.
void take_hdr_planes(std::string_view& bytes, std::vector<Rgbe>& row) {
    if (big_endian(bytes, 2, 2) != row.size()) throw damaged_hdr("a row has the wrong length");
    bytes.remove_prefix(4);
    for (std::size_t plane = 0; plane < 4; ++plane) {
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t code = take_hdr_byte(bytes);
            const bool repeats = code > 128;
            const std::size_t first = x, end = x + (repeats ? code - 128 : code);
            if (end > row.size()) throw damaged_hdr("a run reaches past its row");
            for (; x < end; ++x) row[x][plane] = repeats && x > first ? row[first][plane] : take_hdr_byte(bytes);
        }
    }
}

/// The older encoding: whole pixels, where (1, 1, 1, n) repeats the last. Several of those are the digits of one count.
void take_hdr_pixels(std::string_view& bytes, std::vector<Rgbe>& row) {
    int shift = 0;
    for (std::size_t x = 0; x < row.size();) {
        Rgbe pixel;
        for (std::uint8_t& byte : pixel) byte = take_hdr_byte(bytes);
        if (x == 0 || pixel != Rgbe{1, 1, 1, pixel[3]}) {
            row[x++] = pixel;
            shift = 0;
            continue;
        }
        const std::size_t end = x + (std::size_t{pixel[3]} << shift);
        if (end > row.size() || shift > 16) throw damaged_hdr("a run reaches past its row");
        for (; x < end; ++x) row[x] = row[x - 1];
        shift += 8;
    }
}

void store_hdr_pixel(const Rgbe& pixel, const HdrHeader& header, float* rgb) {
    const double unit = pixel[3] == 0 ? 0 : std::ldexp(1.0, pixel[3] - 136);
    Vector3 color(pixel[0], pixel[1], pixel[2]);
    color = (color * unit).cwiseQuotient(Vector3(header.factors.data()));
    if (header.is_xyz) color = srgb_from_xyz() * color.cwiseMin(1e38);
    for (int c = 0; c < 3; ++c) rgb[c] = static_cast<float>(std::clamp(color[c], 0.0, 1e38));
}

}  // namespace

Image decode_hdr(std::string_view bytes, ImageDetails* details) {
    const HdrHeader header = take_hdr_header(bytes, details);
    Image listed = without_rows<float>(header.columns, header.rows);
    std::vector<Rgbe> row(static_cast<std::size_t>(header.columns));
    const bool may_have_planes = header.columns >= 8 && header.columns < 0x8000;
    for (int y = 0; y < header.rows; ++y) {
        const bool has_planes = may_have_planes && bytes.starts_with("\2\2") && big_endian(bytes, 2, 1) < 0x80;
        (has_planes ? take_hdr_planes : take_hdr_pixels)(bytes, row);
        add_row(listed);
        for (int x = 0; x < header.columns; ++x) store_hdr_pixel(row[std::size_t(x)], header, listed.at(x, y));
    }
    if (details && header.is_xyz) details->profile = {};  // The pixels are sRGB already.
    return turned_upright(std::move(listed), header.orientation);
}

}  // namespace rt
