#include "src/cli/frame_writer.h"

#include "framework/image/image_file.h"

namespace rt {

void FrameWriter::write(std::string path, Raster picture) {
    constexpr std::size_t most_bytes_in_flight = std::size_t{32} << 20;
    const auto bytes_of = [](const auto& pixels) { return pixels.channels.size() * sizeof(pixels.channels[0]); };
    const bool is_large = std::visit(bytes_of, picture) > most_bytes_in_flight;
    wait();
    pending_ = std::async(std::launch::async, [this, path = std::move(path), picture = std::move(picture)]() mutable {
        const Raster taken = std::move(picture);  // The future may keep this lambda for longer.
        statistics_.timed(Phase::write,
                          [&] { gif_ ? gif_->add_frame(std::get<Bitmap>(taken)) : write_image(path, taken); });
    });
    if (is_large) wait();
}

bool FrameWriter::commit(EarlyBmp& picture) {
    wait();
    return statistics_.timed(Phase::write, [&] { return picture.commit(); });
}

void FrameWriter::finish() {
    wait();
    if (gif_) statistics_.timed(Phase::write, [&] { gif_->finish(); });
}

void FrameWriter::wait() {
    if (pending_.valid()) pending_.get();
}

}  // namespace rt
