// Noticing that a file's red, green and blue are not those of sRGB, which the renderer takes them to be.
#include <algorithm>
#include <cmath>

#include "framework/image/codecs.h"

namespace rt {
namespace {

void note_other_primaries(ImageDetails& details) {
    const std::string remark = "its colour profile, which is not sRGB's";
    if (std::count(details.unused.begin(), details.unused.end(), remark) == 0) details.unused.push_back(remark);
}

}  // namespace

/// A header of 128 bytes and a count are followed by a table of tags, each with a name, an offset and a size. The tag
/// `rXYZ` has the red primary after 8 bytes, in units of 1/65536. Its X is 0.52 in Display P3 and 0.61 in Adobe RGB.
void check_icc_profile(std::string_view profile, ImageDetails& details) {
    constexpr std::size_t table = 132, entry_size = 12;
    constexpr double srgb_red_x = 0.436;
    if (profile.size() < table) return;
    const std::size_t count =
        std::min<std::size_t>(big_endian(profile, table - 4), (profile.size() - table) / entry_size);
    for (std::size_t entry = table; entry < table + count * entry_size; entry += entry_size) {
        const std::size_t offset = big_endian(profile, entry + 4);
        if (profile.substr(entry, 4) != "rXYZ" || offset > profile.size() - 12) continue;
        if (std::abs(big_endian(profile, offset + 8) / 65536.0 - srgb_red_x) > 0.03) note_other_primaries(details);
    }
}

void check_primaries(double red_x, double green_x, ImageDetails& details) {
    constexpr double srgb_red_x = 0.64, srgb_green_x = 0.30;
    if (std::abs(red_x - srgb_red_x) > 0.025 || std::abs(green_x - srgb_green_x) > 0.025) note_other_primaries(details);
}

}  // namespace rt
