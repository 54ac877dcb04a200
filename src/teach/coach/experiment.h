// An experiment is a probe's scene with the program's picture of it. It tells whether a portrait could have drawn that.
#pragma once

#include <memory>

#include "src/teach/coach/coach.h"
#include "src/teach/coach/portrait.h"

namespace rt::coach {

struct Fit {
    enum class Kind {
        agrees,
        differs,
        hidden_by_acne,  ///< Nothing is too bright, but too little escapes the acne to show that the light is right.
    } kind = Kind::differs;

    std::size_t wrong_pixels = 0;  ///< In the program's picture.
    std::optional<WrongPixel> pixel{};
    std::string facts{};  ///< Whole sentences on how the picture differs.

    bool agrees() const { return kind == Kind::agrees; }
};

class Experiment {
public:
    /// `picture` must outlive the experiment.
    Experiment(const std::string& text, const std::string& extension, const Bitmap& picture)
        : scene_(text, extension, picture.width, picture.height), picture_(picture) {}
    virtual ~Experiment() = default;

    virtual Fit compare(const Portrait& portrait) = 0;

    /// Looks at only a few pixels, among them some that were wrong in the first `compare` that differed. It returns
    /// false only where `compare` would very likely differ.
    virtual bool may_agree(const Portrait& portrait) = 0;

    bool agrees(const Portrait& portrait) { return may_agree(portrait) && compare(portrait).agrees(); }

    const Bitmap& picture() const { return picture_; }
    ProbeScene& scene() { return scene_; }

protected:
    /// Fills in the place in the right picture, and the program's levels.
    WrongPixel wrong_pixel(const Portrait& portrait, int x, int y) const;

private:
    ProbeScene scene_;
    const Bitmap& picture_;
};

std::unique_ptr<Experiment> exact_experiment(const std::string& text, const std::string& extension,
                                             const Bitmap& picture, Aspect aspect, const Background& background);

std::unique_ptr<Experiment> noisy_experiment(const std::string& text, const std::string& extension,
                                             const Bitmap& picture, int threads);

/// The outermost pixels are left to the step `edges`, so that a row that is never written spoils no other step.
inline constexpr int unjudged_border = 2;

/// Returns `picture`, or every few pixels of it if it is large. Judging takes a few rays for each pixel.
Bitmap thinned(const Bitmap& picture);

/// Returns true if nothing but background shows.
bool is_blank(const Bitmap& picture, const Background& background);

}  // namespace rt::coach
