#pragma once

#include <future>
#include <memory>
#include <string>

#include "framework/image/gif_writer.h"
#include "src/cli/early_bmp.h"
#include "src/cli/statistics.h"

namespace rt {

/// Writes one picture while the next renders, unless it is so large that two might not fit in memory.
/// A failure may be thrown by the following call.
class FrameWriter {
public:
    /// If `gif` is set, it receives every picture.
    FrameWriter(Statistics& statistics, std::unique_ptr<GifWriter> gif)
        : statistics_(statistics), gif_(std::move(gif)) {}

    void write(std::string path, Raster picture);

    /// Returns false if the picture still needs `write`.
    bool commit(EarlyBmp& picture);

    /// Waits for the last picture, and completes the GIF.
    void finish();

private:
    void wait();

    Statistics& statistics_;
    std::unique_ptr<GifWriter> gif_;
    std::future<void> pending_;  ///< Last, so that destroying the writer first waits for it.
};

}  // namespace rt
