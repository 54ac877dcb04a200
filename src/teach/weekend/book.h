// The images of "Ray Tracing in One Weekend", edition by edition, each with the program that its listings make.
#pragma once

#include <span>
#include <string_view>

#include "src/teach/weekend/program.h"

namespace rt::weekend {

/// The releases whose pictures differ, oldest first.
enum class Release { of_2016, v3_0, v3_1, v3_2, v4_alpha, v4 };

/// Returns "2016", "3" or "4".
std::string_view edition_of(Release release);

struct BookImage {
    int number = 0;  ///< As edition 4 counts them, so 14 is "1.14".
    Release release = Release::v4;
    Program program;  ///< Its window still needs the picture's aspect.

    /// Images 1.02 to 1.05 have one ray in each pixel.
    bool is_antialiased() const { return number >= 6; }
};

inline bool traces_rays(const BookImage& image) { return !image.program.ramp; }

/// The last scene is random. Its program has just the ground and the three large spheres, which every reader has.
inline constexpr int last_image = 23;

/// An image is listed more than once if the book draws it in several ways. The newest release comes first.
std::span<const BookImage> book_images();

std::string_view title_of(int number);

/// Returns the title of the section that arrives at the image.
std::string_view section_of(const BookImage& image);

/// Says what a reader should know of the picture in the book, such as that its listing did not make it. It may be
/// empty.
std::string_view note_on_print(const BookImage& image);

}  // namespace rt::weekend
