// Cuts parts out of a `.test` scene.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "src/teach/reduce/pruning.h"

namespace rt {
namespace {

struct TestLine {
    std::string keyword;  ///< The keyword is in lower case.
    std::vector<std::string> words;
    bool is_cut = false;

    bool is(std::initializer_list<std::string_view> keywords) const {
        return std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
    }
    bool is_shape() const { return is({"sphere", "tri", "trinormal"}); }
    bool is_light() const { return is({"point", "directional", "quadlight"}); }
    bool is_transform() const { return is({"translate", "rotate", "scale"}); }
    bool is_color() const { return is({"ambient", "diffuse", "specular", "emission"}); }
};

std::vector<TestLine> read_test_lines(const std::string& text) {
    const Source source{"", text};
    std::vector<TestLine> lines;
    for (LineReader reader(source); reader.next();) {
        TestLine& line = lines.emplace_back(TestLine{lower_case(reader[0]), {}});
        for (std::size_t i = 0; i < reader.size(); ++i) line.words.emplace_back(reader[i]);
    }
    return lines;
}

/// Goes through the lines backwards, since a setting counts only if something uses it before it is set again.
void cut_settings(std::vector<TestLine>& lines, PartCutter& cutter) {
    std::set<std::string> wanted;
    const std::set<std::string> material{"ambient",   "diffuse",   "specular", "emission",
                                         "shininess", "roughness", "brdf"};
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        if (line->is_shape()) wanted.insert(material.begin(), material.end());
        if (line->is({"point"})) wanted.insert("attenuation");
        if (!material.contains(line->keyword) && !line->is({"attenuation"})) continue;
        const auto is_zero = [](const std::string& word) { return parse_number(word) == 0.0; };
        if (wanted.erase(line->keyword) == 0) {
            line->is_cut = cutter.cuts(PartKind::padding);
        } else if (line->is({"attenuation"})) {
            line->is_cut = cutter.cuts(PartKind::term);
        } else if (line->is_color() && !std::all_of(line->words.begin() + 1, line->words.end(), is_zero) &&
                   cutter.cuts(PartKind::term)) {
            line->words = {line->words.front(), "0", "0", "0"};
        }
    }
}

/// This goes backwards too. A transform that acts on nothing is padding, and so are a push and a pop with none of their
/// own that acts. Those three go together, so that the transform does not leak out.
void cut_stack(std::vector<TestLine>& lines, PartCutter& cutter) {
    struct Scope {
        std::vector<TestLine*> idle;  ///< The pop of this level, and its transforms that act on nothing.
        bool places = false, moves = false;
    };
    std::vector<Scope> scopes(1);
    const auto cut_together = [&](const std::vector<TestLine*>& idle) {
        if (idle.empty() || !cutter.cuts(PartKind::padding)) return;
        for (TestLine* line : idle) line->is_cut = true;
    };
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        Scope& scope = scopes.back();
        if (line->is_shape() || line->is_light()) {
            scope.places = true;
        } else if (line->is_transform() && scope.places) {
            scope.moves = true;
            line->is_cut = cutter.cuts(PartKind::transform);
        } else if (line->is_transform()) {
            scope.idle.push_back(&*line);
            line->is_cut = cutter.cuts(PartKind::padding);
        } else if (line->is({"poptransform"})) {
            scopes.push_back({{&*line}});
        } else if (line->is({"pushtransform"}) && scopes.size() == 1) {
            cut_together({&*line});
        } else if (line->is({"pushtransform"})) {
            scope.idle.push_back(&*line);
            if (!scope.moves) cut_together(scope.idle);
            scopes[scopes.size() - 2].places |= scope.places;
            scopes.pop_back();
        }
    }
}

/// The keywords of one list of vertices.
struct VertexList {
    std::string_view count, vertex, triangle;
};

/// Cuts the vertices that no triangle uses, and the triangles that lack a vertex, and numbers the rest anew.
void remove_unused_vertices(std::vector<TestLine>& lines, const VertexList& list) {
    std::vector<TestLine*> vertices;
    std::vector<std::pair<std::string*, std::size_t>> corners;
    for (TestLine& line : lines) {
        if (line.keyword == list.vertex) vertices.push_back(&line);
        if (line.keyword != list.triangle || line.is_cut) continue;
        const auto number_at = [&](std::size_t word) { return parse_number(line.words[word]).value_or(-1); };
        for (std::size_t word = 1; word <= 3; ++word) {
            line.is_cut |= number_at(word) < 0 || number_at(word) >= static_cast<double>(vertices.size());
        }
        for (std::size_t word = 1; word <= 3 && !line.is_cut; ++word) {
            corners.emplace_back(&line.words[word], static_cast<std::size_t>(number_at(word)));
        }
    }
    for (TestLine* vertex : vertices) vertex->is_cut = true;
    for (const auto& corner : corners) vertices[corner.second]->is_cut = false;
    std::vector<std::size_t> kept_before{0};
    for (const TestLine* vertex : vertices) kept_before.push_back(kept_before.back() + (vertex->is_cut ? 0 : 1));
    for (const auto& corner : corners) *corner.first = std::to_string(kept_before[corner.second]);

    bool has_count = kept_before.back() == 0;
    for (TestLine& line : lines) {
        if (line.keyword != list.count) continue;
        line.is_cut = std::exchange(has_count, true);
        line.words = {line.words.front(), std::to_string(kept_before.back())};
    }
}

}  // namespace

Pruned prune_test(const std::string& text, const Cut& cut) {
    std::vector<TestLine> lines = read_test_lines(text);
    PartCutter cutter(cut);
    for (TestLine& line : lines) {
        if (line.is_shape() || line.is_light())
            line.is_cut = cutter.cuts(line.is_shape() ? PartKind::shape : PartKind::light);
    }
    cut_settings(lines, cutter);
    cut_stack(lines, cutter);
    remove_unused_vertices(lines, {"maxverts", "vertex", "tri"});
    remove_unused_vertices(lines, {"maxvertnorms", "vertexnormal", "trinormal"});

    Pruned pruned{"", cutter.parts()};
    for (const TestLine& line : lines) {
        if (!line.is_cut) pruned.text += fmt::format("{}\n", fmt::join(line.words, " "));
    }
    return pruned;
}

}  // namespace rt
