// The pictures that a program has drawn of a course's probes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "src/teach/coach/coach.h"

namespace rt::coach {

class PictureCache {
public:
    explicit PictureCache(const DrawScene& draw) : draw_(draw) {}

    /// Has the program draw `scene`, unless it has tried one of that name.
    const Attempt& get(const SceneFile& scene);
    bool has_pictures() const { return !drawn_words_.empty(); }

    /// Returns the word of `scene` at which the program stopped, if it says that it does not know that line and has
    /// drawn no scene with that word. Starter code does so for each command that is not written yet.
    std::optional<std::string> refused_word(const SceneFile& scene) const;

private:
    const DrawScene& draw_;
    std::map<std::string, Attempt> attempts_;  ///< By the names of their scenes.
    std::set<std::string> drawn_words_;
};

}  // namespace rt::coach
