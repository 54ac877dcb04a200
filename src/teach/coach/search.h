// Looks for the least change to a model that makes it draw one more picture.
#pragma once

#include "src/teach/coach/experiment.h"

namespace rt::coach {

using Forms = std::vector<const MistakeForm*>;

/// Returns the forms of the mistakes `ids` that can show in a scene.
Forms forms_of(const Ids& ids, const SceneTraits& traits);

class Search {
public:
    /// `program` draws the pictures of `settled`, and differs from that of `experiment` by `fit`. Any answer draws them
    /// all.
    Search(const ProgramModel& program, Experiment& experiment, const Fit& fit, const std::vector<Experiment*>& settled)
        : program_(program), experiment_(experiment), fit_(fit), settled_(settled) {}

    /// Adds one of `forms`.
    std::optional<ProgramModel> add_one(const Forms& forms) const;

    /// Puts another form of a mistake that was found before in its place.
    std::optional<ProgramModel> reform_one(const SceneTraits& traits) const;

    /// Adds the excuse `excuse`, alone or with one of `forms`.
    std::optional<ProgramModel> add_excuse(bool Excuses::*excuse, const Forms& forms) const;

    /// Puts one of `forms` in place of a mistake that was found before, which gave the same pictures until now.
    std::optional<ProgramModel> exchange_one(const Forms& forms) const;

    /// Adds one of `firsts` and one of `seconds`.
    std::optional<ProgramModel> add_two(const Forms& firsts, const Forms& seconds) const;

    /// Adds one of `formulas`.
    std::optional<ProgramModel> add_formula(const std::vector<FittedFormula>& formulas) const;

    /// Returns the other mistakes among `forms` that draw all the same pictures as `form` does in `answer`.
    std::vector<const Mistake*> alternatives(const ProgramModel& answer, const MistakeForm* form,
                                             const Forms& forms) const;

private:
    bool accepts(const ProgramModel& candidate) const;
    bool is_answer(const ProgramModel& candidate) const;

    const ProgramModel& program_;
    Experiment& experiment_;
    const Fit& fit_;
    const std::vector<Experiment*>& settled_;

    /// A whole comparison is slow. The search gives up once this many more have failed.
    mutable int failures_left_ = 16;
};

}  // namespace rt::coach
