// What the readers of all statements share.
#pragma once

#include <array>
#include <string_view>
#include <unordered_map>

#include "framework/io/diagnostics.h"
#include "framework/io/text.h"
#include "parser/syntax.h"
#include "scd/graph.h"
#include "scd/read/scene.h"

namespace rt {

/// One namespace. Its keys are views of the source.
template <class Id>
using Names = std::unordered_map<std::string_view, Id>;

struct ReadContext {
    Graph& graph;
    Diagnostics& diagnostics;
    Completion* completion = nullptr;
    Names<NodeId> nodes;
    Names<MaterialId> materials;
    Names<MaterialId> missing_materials;  ///< Those that are named but not defined. They are black.
    Names<TextureId> textures;
    std::array<bool, 4> light_numbers_seen{};

    Place place_of(Item item) const { return {graph.source.get(), item.offset()}; }
    void error(Item item, std::string message, std::string hint = {}) const {
        diagnostics.error(place_of(item), std::move(message), std::move(hint));
    }
    void warning(Item item, std::string message, std::string hint = {}) const {
        diagnostics.warning(place_of(item), std::move(message), std::move(hint));
    }

    /// Tells an editor that asks about `word` what could stand in its place.
    void offer(Item word, std::span<const std::string_view> candidates) const {
        if (completion && completion->offset == word.offset())
            completion->words.assign(candidates.begin(), candidates.end());
    }

    /// A hint with the candidate that `word` was probably meant to be.
    std::string suggest_among(Item word, std::span<const std::string_view> candidates) const {
        offer(word, candidates);
        return suggest(word.text(), candidates);
    }

    /// A hint with the name that `word` was probably meant to be.
    template <class Id>
    std::string suggest_name(Item word, const Names<Id>& names) const {
        if (!diagnostics.has_room(Severity::warning) || !diagnostics.has_room(Severity::error)) return {};
        std::vector<std::string_view> candidates;
        candidates.reserve(names.size());
        for (const auto& entry : names) candidates.push_back(entry.first);
        std::sort(candidates.begin(), candidates.end());
        return suggest_among(word, candidates);
    }
};

}  // namespace rt
