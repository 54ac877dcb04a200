// Tells a reader of "Ray Tracing in One Weekend" which image their picture is, and why it differs from the book's.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "src/teach/diagnose/diagnosis.h"

namespace rt::weekend {

/// What the reader says that the picture is. An empty member leaves that open.
struct Claim {
    std::string image;    ///< Such as "1.14" or "14".
    std::string edition;  ///< "4", "3" or "2016", or a release such as "3.2".
};

/// A number that the reader's program has in place of the book's. A colour has three. If there are none, `what` is a
/// whole sentence.
struct Difference {
    std::string what;
    std::vector<double> book, fitted;
};

struct BookDiagnosis {
    /// Its verdict is `correct` for a varied picture, and `unexplained` for one that was not judged. It has no `ours`,
    /// and its account has only what the other members do not say.
    Diagnosis diagnosis;

    std::string image, edition;            ///< Such as "1.14" and "4". Each is empty if the picture does not show it.
    std::string title, section;            ///< The image's subject, and the section of the book that arrives at it.
    std::vector<std::string> same_images;  ///< Others that the picture could equally be, as "1.10 of edition 3".
    std::vector<Difference> differences;
    bool is_judged = true;  ///< The last scene and pictures that are not the book's have no right picture.

    /// Draws what a right program draws for the image, at the picture's size and with the reader's own numbers. It
    /// takes about as long as the diagnosis. It is empty unless `is_judged`.
    std::function<Bitmap()> draw_right_picture;

    /// Returns "correct", "varied", "explained", "unexplained" or "unjudged".
    std::string_view verdict() const;
};

/// Throws `Error` if the book has no such image or edition as `claim` names.
BookDiagnosis diagnose(const PictureFile& file, const Claim& claim = {});

std::string to_text(const BookDiagnosis& result);
std::string to_json(const BookDiagnosis& result);

/// Draws the reader's picture, the right one, and the wrong regions in red. The result must be judged.
Bitmap draw_side_by_side(const BookDiagnosis& result, const Bitmap& picture);

}  // namespace rt::weekend
