// Repairs of binary files. Each is made only if the file's length then comes out exactly as its header says, or if the
// header could mean nothing else. So a sound file is never changed.
#include <cmath>

#include "framework/image/codecs.h"
#include "src/teach/mistakes/catalogue/files.h"
#include "src/teach/picture/faulty_formats.h"

namespace rt {
namespace {

/// The sizes of a BMP's parts in bytes, as its header gives them.
struct BmpSizes {
    explicit BmpSizes(std::string_view bytes)
        : offset(little_endian(bytes, bmp_field::pixels_offset)),
          header(bmp_field::info_size + std::uint64_t{little_endian(bytes, bmp_field::info_size)}),
          bits(little_endian(bytes, bmp_field::bits, 2)),
          row((little_endian(bytes, bmp_field::width) * bits + 7) / 8),
          rows(std::uint64_t(std::llabs(static_cast<std::int32_t>(little_endian(bytes, bmp_field::height))))) {}

    std::uint64_t padded_row() const { return (row + 3) / 4 * 4; }
    std::uint64_t start() const { return std::max(offset, header); }

    /// The products are doubles, since a damaged header could overflow an integer.
    bool fills(std::uint64_t row_size, std::size_t file_size) const {
        return double(start()) + double(row_size) * double(rows) == double(file_size);
    }

    std::uint64_t offset, header, bits, row, rows;
};

void set_pixels_offset(std::string& bytes, std::uint64_t offset) {
    for (std::size_t i = 0; i < 4; ++i) bytes[bmp_field::pixels_offset + i] = static_cast<char>(offset >> (8 * i));
}

/// A struct's padding moves every field after the letters BM by two bytes.
bool remove_header_padding(std::string& bytes) {
    constexpr std::size_t padding = 2, usual_info_size = 40;
    if (little_endian(bytes, bmp_field::info_size + padding) != usual_info_size) return false;
    bytes.erase(2, padding);
    set_pixels_offset(bytes, bmp_field::info_size + usual_info_size);
    return true;
}

bool has_exact_length(std::string bmp) {
    if (bmp.size() < bmp_field::masks) return false;
    remove_header_padding(bmp);
    const BmpSizes sizes(bmp);
    return sizes.fills(sizes.padded_row(), bmp.size()) || sizes.fills(sizes.row, bmp.size());
}

std::string with_padded_rows(const std::string& bytes, const BmpSizes& sizes) {
    std::string padded = bytes.substr(0, sizes.start());
    for (std::size_t from = padded.size(); from < bytes.size(); from += sizes.row) {
        padded.append(bytes, from, sizes.row).append(sizes.padded_row() - sizes.row, '\0');
    }
    return padded;
}

}  // namespace

std::optional<std::string> undo_text_mode(std::string_view bytes) {
    std::string undone;
    for (std::size_t end = 0; (end = bytes.find('\n')) != bytes.npos; bytes.remove_prefix(end + 1)) {
        if (end == 0 || bytes[end - 1] != '\r') return std::nullopt;
        undone.append(bytes.substr(0, end - 1)).push_back('\n');
    }
    if (undone.empty()) return std::nullopt;
    return undone.append(bytes);
}

std::vector<FileFault> repair_bmp(std::string& bytes) {
    std::vector<FileFault> faults;
    if (std::optional<std::string> undone = undo_text_mode(bytes); undone && has_exact_length(*undone)) {
        bytes = std::move(*undone);
        faults.push_back({&mistakes::text_mode});
    }
    if (remove_header_padding(bytes)) faults.push_back({&mistakes::bmp_header_padded});

    // With a palette or masks after the header, the pixels could start anywhere.
    const BmpSizes sizes(bytes);
    if (sizes.bits < 24 || little_endian(bytes, bmp_field::compression) != 0) return faults;
    if (sizes.offset < sizes.header) {
        set_pixels_offset(bytes, sizes.header);
        faults.push_back({&mistakes::bmp_offset, "It gives the offset " + std::to_string(sizes.offset) + "."});
    }
    if (sizes.row != sizes.padded_row() && sizes.fills(sizes.row, bytes.size())) {
        bytes = with_padded_rows(bytes, sizes);
        faults.push_back({&mistakes::bmp_rows_not_padded});
    }
    return faults;
}

std::vector<FileFault> repair_binary_ppm(std::string& bytes) {
    std::optional<std::string> undone = undo_text_mode(bytes);
    if (!undone) return {};
    const PpmHeader header = read_ppm_header(*undone);
    const double pixel_bytes = 3 * header.width * header.height * (header.maximum > 255 ? 2 : 1);
    if (double(header.end + 1) + pixel_bytes != double(undone->size())) return {};
    bytes = std::move(*undone);
    return {{&mistakes::text_mode}};
}

}  // namespace rt
