// Writing the rows of a BMP while others are traced. For a quick scene, writing takes a tenth of the run.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "framework/io/output_file.h"
#include "src/render/render.h"

namespace rt {

/// This is only an attempt, and for another format it does nothing. If `commit` returns false, nothing has changed at
/// the path, and the finished picture is to be written in the usual way, which reports any failure.
class EarlyBmp {
public:
    explicit EarlyBmp(std::string path);

    /// Any thread may call these two.
    void write(const FinishedRows& rows);
    /// A slow render gains nothing, and if it were killed it would leave the unfinished file behind.
    void give_up_if_slow();

    bool commit();

private:
    using Clock = std::chrono::steady_clock;

    std::string path_;
    Clock::time_point deadline_ = Clock::now() + std::chrono::seconds(1);
    std::mutex writing_;
    std::optional<OutputFile> file_;
    int missing_rows_ = 0;
    bool has_given_up_;
};

}  // namespace rt
