// An experiment is a probe's scene with the program's picture of it. It tells whether a model could have drawn that.
#pragma once

#include <memory>

#include "src/teach/coach/coach.h"
#include "src/teach/coach/program_model.h"

namespace rt::coach {

struct Fit {
    enum class Kind {
        agrees,
        differs,
        hidden_by_acne,  ///< Nothing is too bright, but too little escapes the acne to show that the light is right.
    } kind = Kind::differs;

    std::size_t wrong_pixels = 0;  ///< In the program's picture.
    std::optional<WrongPixel> pixel{};
    std::string facts{};  ///< This completes "In your picture, ...".

    /// This falls from 1 to 0 as more of the picture is further off. The background does not count.
    double closeness = 0;
    bool is_slight = false;      ///< Only a few dozen pixels differ.
    bool is_only_black = false;  ///< Nearly all the pixels that differ are black.
    bool is_scattered = false;   ///< Right and wrong pixels are mixed, as they are by acne.
    double model_light = 0;      ///< The sum of the model's levels at some pixels, which are the same for each model.
                                 ///< Only a model with acne has it.

    bool agrees() const { return kind == Kind::agrees; }
};

/// Returns whole sentences on what the probe shows and how the program's picture differs.
std::string describe_difference(const Probe& probe, const Fit& fit);

/// What is compared in an experiment. `picture` must outlive it.
struct Setup {
    std::string text, extension;  ///< Of the scene.
    const Bitmap* picture = nullptr;
    Aspect aspect = Aspect::colors;
    Background background{};
    Excuses allowed_excuses{};  ///< A model's excuse does not hold in the step whose fault it stands for.
};

class Experiment {
public:
    explicit Experiment(const Setup& setup)
        : scene_(setup.text, setup.extension, setup.picture->width, setup.picture->height, setup.background),
          picture_(*setup.picture) {}
    virtual ~Experiment() = default;

    virtual Fit compare(const ProgramModel& program) = 0;

    /// Looks at only a few pixels, among them some that were wrong in the first `compare` that differed. It returns
    /// false only where `compare` would very likely differ.
    virtual bool may_agree(const ProgramModel& program) = 0;

    /// This is quicker than `compare`, since a picture that is plainly wrong gets no facts.
    virtual Fit judge(const ProgramModel& program) { return compare(program); }

    /// Returns true if two models plainly draw different pictures of this scene. Through noise it cannot tell.
    virtual bool tells_apart(const ProgramModel& /*one*/, const ProgramModel& /*other*/) { return false; }

    /// Returns true if two models draw the same at the pixels that were wrong in the first `compare` that differed.
    virtual bool are_alike_where_wrong(const ProgramModel& /*one*/, const ProgramModel& /*other*/) { return false; }

    bool agrees(const ProgramModel& program) { return may_agree(program) && judge(program).agrees(); }

    const Bitmap& picture() const { return picture_; }
    ProbeScene& scene() { return scene_; }

protected:
    /// Fills in the place in the right picture, and the program's levels.
    WrongPixel wrong_pixel(const ProgramModel& program, int x, int y) const;

private:
    ProbeScene scene_;
    const Bitmap& picture_;
};

std::unique_ptr<Experiment> exact_experiment(const Setup& setup);
std::unique_ptr<Experiment> noisy_experiment(const Setup& setup, int threads);

/// The outermost pixels are left to the step `edges`, so that a row that is never written spoils no other step.
inline constexpr int unjudged_border = 2;

/// Returns `picture`, or every few pixels of it if it is large. Judging takes a few rays for each pixel.
Bitmap thinned(const Bitmap& picture);

/// Returns true if nothing but background shows.
bool is_blank(const Bitmap& picture, const Background& background);

}  // namespace rt::coach
