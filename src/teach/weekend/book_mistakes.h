// The mistakes of readers of "Ray Tracing in One Weekend", each with its words and its wrong code.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "src/teach/mistakes/mistake.h"
#include "src/teach/weekend/book.h"

namespace rt::weekend {

/// One way of making a mistake.
using WrongCode = void (*)(Program&);

struct BookMistake {
    std::string_view id;  ///< A mistake that other courses have too keeps the id that it has there.
    Stage stage = Stage::output;
    std::string_view summary, advice;  ///< In the book's terms.
    std::string_view section;          ///< The title of the section to reread.

    std::string_view part;  ///< Two variations that name the same part of a program are never tried together.
    bool (*applies)(const BookImage&) = nullptr;
    bool moves_everything = false;      ///< With it, a picture need not look like its image at all.
    bool imitates_other_image = false;  ///< With it, a picture may look more like a neighbouring image.
    std::array<WrongCode, 9> forms{};   ///< The most typical comes first, and those that are left over are null.
};

/// Where two give the same picture, the earlier is named and the later is its alternative.
std::span<const BookMistake> book_mistakes();

/// Returns one of `book_mistakes` as the reports and the one list of mistakes hold it.
const Mistake& words_of(const BookMistake& mistake);

// picture_mistakes.cpp, sphere_mistakes.cpp and scattering_mistakes.cpp define the parts of the list.
std::span<const BookMistake> output_mistakes();
std::span<const BookMistake> camera_mistakes();
std::span<const BookMistake> sky_mistakes();
std::span<const BookMistake> sphere_mistakes();
std::span<const BookMistake> diffuse_mistakes();
std::span<const BookMistake> metal_mistakes();
std::span<const BookMistake> glass_mistakes();

inline bool any_image(const BookImage& /*image*/) { return true; }
inline bool has_bounces(const BookImage& image) { return image.program.has_bounces(); }
inline bool has_metal(const BookImage& image) { return image.program.has(MaterialKind::metal); }
inline bool has_glass(const BookImage& image) { return image.program.has(MaterialKind::glass); }

}  // namespace rt::weekend
