// Looks for the least change to a portrait that makes it draw one more picture.
#pragma once

#include "src/teach/coach/experiment.h"

namespace rt::coach {

using Forms = std::vector<const MistakeForm*>;

/// Returns the forms of the mistakes `ids` that can show in a scene.
Forms forms_of(const Ids& ids, const SceneTraits& traits);

class Search {
public:
    /// `portrait` draws the pictures of `settled`, and not that of `experiment`. Any answer draws them all.
    Search(const Portrait& portrait, Experiment& experiment, const std::vector<Experiment*>& settled)
        : portrait_(portrait), experiment_(experiment), settled_(settled) {}

    bool accepts(const Portrait& candidate);

    /// Adds one of `forms`.
    std::optional<Portrait> add_one(const Forms& forms);

    /// Puts one of `forms` in place of a mistake that was found before, which gave the same pictures until now.
    std::optional<Portrait> exchange_one(const Forms& forms);

    /// Adds one of `firsts` and one of `seconds`.
    std::optional<Portrait> add_two(const Forms& firsts, const Forms& seconds);

    /// Returns the other mistakes among `forms` that draw all the same pictures as `form` does in `answer`.
    std::vector<const Mistake*> alternatives(const Portrait& answer, const MistakeForm* form, const Forms& forms);

private:
    const Portrait& portrait_;
    Experiment& experiment_;
    const std::vector<Experiment*>& settled_;
};

}  // namespace rt::coach
