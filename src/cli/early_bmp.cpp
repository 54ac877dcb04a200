#include "src/cli/early_bmp.h"

#include <utility>

#include "framework/image/codecs.h"

namespace rt {

EarlyBmp::EarlyBmp(std::string path)
    : path_(std::move(path)), has_given_up_(output_format(path_) != ImageFormat::bmp) {}

void EarlyBmp::write(const FinishedRows& rows) {
    const std::scoped_lock lock(writing_);
    try {
        has_given_up_ = has_given_up_ || Clock::now() > deadline_ || (!file_ && is_written_in_place(path_));
        if (has_given_up_) return;
        if (!file_) {
            encode_bmp_header(rows.width, rows.height, file_.emplace(path_));
            missing_rows_ = rows.height;
        }
        seek_to_bmp_row(rows.width, rows.height - rows.first - rows.count, *file_);
        encode_bmp_rows(rows.levels, rows.width, rows.count, *file_);
        missing_rows_ -= rows.count;
    } catch (const Error&) {
        has_given_up_ = true;
    }
}

void EarlyBmp::give_up_if_slow() {
    if (Clock::now() <= deadline_) return;
    const std::scoped_lock lock(writing_);
    file_.reset();
}

bool EarlyBmp::commit() {
    const bool is_whole = file_ && !has_given_up_ && missing_rows_ == 0;
    if (is_whole) file_->commit();
    file_.reset();
    return is_whole;
}

}  // namespace rt
