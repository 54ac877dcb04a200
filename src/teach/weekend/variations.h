// The ways in which a reader's program can differ from the listings of one image.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "src/teach/mistakes/mistake.h"
#include "src/teach/weekend/book.h"

namespace rt::weekend {

struct BookMistake;

/// There are three kinds. A habit is something that some edition does or allows, a number is one that readers change
/// on purpose, and the rest are the forms of mistakes.
struct Variation {
    /// Two variations that name the same part of a program are never tried together.
    std::string part;
    std::function<bool(const BookImage&)> applies;
    std::function<void(Program&)> edit{};  ///< A number has none.

    /// For a number: where the program holds it, its range, and a change that is just large enough to see.
    std::function<double&(Program&)> number{};
    double least = 0, most = 0, step = 0;

    std::string words{};  ///< A number's name, or a sentence about a habit. If it is empty, nothing is reported.
    const BookMistake* mistake = nullptr;
    bool moves_everything = false;         ///< With it, a picture need not look like its image at all.
    std::vector<double> typical_values{};  ///< For a number that moves everything: the values to start from.
};

/// One way of making a mistake.
using WrongCode = void (*)(Program&);

struct BookMistake {
    Mistake words;  ///< In the book's terms. A mistake that other courses have too keeps the id that it has there.
    std::string_view section;
    std::string_view part;
    bool (*applies)(const BookImage&) = nullptr;
    bool moves_everything = false;
    std::vector<WrongCode> forms;
};

// Where two mistakes give the same picture, the earlier is named and the later is its alternative.
std::vector<BookMistake> picture_mistakes();  ///< Those of the output, the camera and the sky.
std::vector<BookMistake> surface_mistakes();  ///< Those of spheres and their materials.
std::span<const BookMistake> book_mistakes();

/// The habits, then the numbers, then the forms of the mistakes. A program is edited in this order.
std::span<const Variation> all_variations();

/// Returns the name of a sphere or of a colour in `program`, such as "the left ball".
std::string_view name_of_part(const Program& program, Part part);

}  // namespace rt::weekend
