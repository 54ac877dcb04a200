// EXR, through OpenEXR. Writes 32-bit floats. Reads R, G and B, or a grey Y, and A.
#ifndef RT_MINIMAL

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfXdr.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <vector>

#include "framework/image/codecs.h"
#include "framework/image/tone_mapping.h"
#include "framework/io/text.h"

namespace rt {
namespace {

using ExrChannelNames = std::array<const char*, 3>;
constexpr ExrChannelNames exr_rgb{"R", "G", "B"};

class ExrBytes : public Imf::IStream {
public:
    explicit ExrBytes(std::string_view bytes) : Imf::IStream("EXR"), bytes_(bytes) {}

    /// OpenEXR 3.3 asks for whole blocks, catches the exception, and learns from `tellg` how much there was.
    bool read(char* to, int count) override {
        const std::size_t taken = position_ < bytes_.size() ? bytes_.copy(to, std::size_t(count), position_) : 0;
        position_ += taken;
        if (taken == std::size_t(count)) return position_ < bytes_.size();
        has_run_out = true;
        throw Iex::InputExc("The file ends too early.");
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

    bool has_run_out = false;

private:
    std::string_view bytes_;
    std::uint64_t position_ = 0;
};

/// OpenEXR goes back to fill in a table, which a pipe would not allow, so the file is first made in a spool.
class ExrSpool : public Imf::OStream {
public:
    explicit ExrSpool(OutputFile& file) : Imf::OStream("EXR"), file_(file), spool_(file.create_spool()) {}

    /// A failure is kept for `deliver`, since OpenEXR swallows those of its last writes.
    void write(const char* from, int count) override {
        note(std::fwrite(from, 1, std::size_t(count), spool_.get()) == std::size_t(count));
        position_ += std::size_t(count);
        size_ = std::max(size_, position_);
    }
    std::uint64_t tellp() override { return position_; }

    /// Only the end can lie past what a `long` holds on Windows: the table is near the start.
    void seekp(std::uint64_t position) override {
        const bool is_end = position == size_;
        note(std::fseek(spool_.get(), is_end ? 0 : static_cast<long>(position), is_end ? SEEK_END : SEEK_SET) == 0);
        position_ = position;
    }

    void deliver() {
        seekp(0);
        std::vector<char> block(std::size_t{1} << 18);
        for (std::uint64_t left = size_; left > 0 && !failure_;) {
            const auto count = std::size_t(std::min<std::uint64_t>(left, block.size()));
            note(std::fread(block.data(), 1, count, spool_.get()) == count);
            if (!failure_) file_.write(block.data(), count);
            left -= count;
        }
        if (failure_) throw Error(*failure_);
    }

private:
    void note(bool succeeded) {
        if (!succeeded && !failure_) failure_ = file_.failure();
    }

    OutputFile& file_;
    File spool_;
    std::uint64_t position_ = 0, size_ = 0;
    std::optional<Error> failure_;
};

/// OpenEXR allocates whatever size an attribute claims. Each is a name, a type, that size and the value.
void check_exr_attribute_sizes(std::string_view bytes) {
    const auto skip = [&](std::size_t count) {
        if (count >= bytes.size()) throw cut_short();
        bytes.remove_prefix(count);
    };
    for (skip(8); bytes.front() != '\0';) {
        for (int word = 0; word < 2; ++word) skip(std::min(bytes.find('\0'), bytes.size()) + 1);
        skip(std::size_t{4} + little_endian(bytes, 0));
    }
}

/// Reads the header alone, since `Imf::InputFile` allocates for the size that it declares.
Imf::Header read_exr_header(std::string_view bytes) {
    check_exr_attribute_sizes(bytes);
    ExrBytes stream(bytes);
    int signature = 0, version = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, signature);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    Imf::Header header;
    header.readFrom(stream, version);
    return header;
}

Imf::Slice exr_slice(const float* first, const Imath::Box2i& window) {
    return Imf::Slice::Make(Imf::FLOAT, first, window, 3 * sizeof(float));
}

void read_exr_attributes(const Imf::Header& header, ImageDetails& details) {
    if (Imf::hasChromaticities(header)) {
        const Imf::Chromaticities& xy = Imf::chromaticities(header);
        details.profile.set_primaries(
            {xy.red.x, xy.red.y, xy.green.x, xy.green.y, xy.blue.x, xy.blue.y, xy.white.x, xy.white.y});
    }
    const auto corners = [](const Imath::Box2i& box) {
        return ExrWindow{double(box.min.x), double(box.min.y), double(box.max.x), double(box.max.y)};
    };
    set_display_window(details, corners(header.displayWindow()), corners(header.dataWindow()));
    if (Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE)
        details.unused.emplace_back("its layout as the six faces of a cube");
}

Image read_exr_pixels(std::string_view bytes, ImageDetails* details) {
    const Imf::Header header = read_exr_header(bytes);
    const Imath::Box2i window = header.dataWindow();
    const double width = double(window.max.x) - window.min.x + 1, height = double(window.max.y) - window.min.y + 1;
    check_declared_size(width, height);
    const auto has = [&](const char* name) { return header.channels().findChannel(name) != nullptr; };
    const bool is_grey = std::none_of(exr_rgb.begin(), exr_rgb.end(), has);
    if (is_grey && (!has("Y") || has("RY"))) throw Error("it has no R, G and B channels, nor a Y channel alone");

    ExrBytes stream(bytes);
    Imf::InputFile file(stream);
    Image image = without_rows<float>(width, height);
    Imf::FrameBuffer buffer;
    std::vector<float> row_of_alphas(details && has("A") ? std::size_t(image.width) : 0);
    if (!row_of_alphas.empty()) {
        Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, row_of_alphas.data(), {window.min.x, 0}, image.width, 1);
        slice.yStride = 0;  // Each row overwrites the last.
        buffer.insert("A", slice);
        details->alpha = without_rows<std::uint8_t>(width, height);
    }
    if (details) read_exr_attributes(header, *details);
    stream.has_run_out = false;  // The header's last block may reach past the end.
    for (int y = 0; y < image.height; ++y) {
        const std::size_t room = image.channels.capacity();
        add_row(image);
        if (image.channels.capacity() != room) {  // The pixels have moved.
            for (std::size_t channel = 0; channel < (is_grey ? 1 : 3); ++channel)
                buffer.insert(is_grey ? "Y" : exr_rgb[channel], exr_slice(image.channels.data() + channel, window));
            file.setFrameBuffer(buffer);
        }
        file.readPixels(window.min.y + y);
        if (stream.has_run_out) throw cut_short();  // OpenEXR 3.3 would fill an uncompressed row with zeros.
        for (const float alpha : row_of_alphas)
            details->alpha.channels.insert(details->alpha.channels.end(), 3, to_level(alpha + 0.5F / 255));
    }
    for (std::size_t red = 0; is_grey && red < image.channels.size(); red += 3) {
        image.channels[red + 1] = image.channels[red + 2] = image.channels[red];
    }
    return image;
}

}  // namespace

Image decode_exr(std::string_view bytes, ImageDetails* details) {
    try {
        return read_exr_pixels(bytes, details);
    } catch (const Iex::BaseExc& failure) {
        throw Error("it is a damaged EXR: " + printable(failure.what()));
    }
}

void encode_exr(const Image& image, OutputFile& file) {
    Imf::Header header(image.width, image.height);
    Imf::FrameBuffer buffer;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        header.channels().insert(exr_rgb[channel], Imf::Channel(Imf::FLOAT));
        buffer.insert(exr_rgb[channel], exr_slice(&image.channels[channel], header.dataWindow()));
    }
    ExrSpool spool(file);
    {
        Imf::OutputFile exr(spool, header);
        exr.setFrameBuffer(buffer);
        exr.writePixels(image.height);
    }
    spool.deliver();
}

}  // namespace rt

#endif
