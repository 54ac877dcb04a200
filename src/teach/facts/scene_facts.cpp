#include "src/teach/facts/scene_facts.h"

#include "framework/io/path.h"
#include "framework/io/text.h"
#include "parser/document/document.h"
#include "parser/mesh/line_reader.h"
#include "parser/syntax.h"
#include "scd/load.h"
#include "scd/vocabulary/keywords.h"
#include "src/teach/facts/dialects.h"
#include "src/teach/json.h"
#include "src/teach/judge/noisy.h"

namespace rt {
namespace {

/// The words of a scene, taken from its syntax. So they include those of a course's own extensions, which we skip.
struct SceneWords {
    std::set<std::string> keywords;
    std::set<std::string> values;  ///< Those that have a dot and are no number, and so may name a file.

    /// A word of one or two letters is in the source of any program, so it is left out.
    void add_keyword(std::string_view word) {
        const std::string lower = lower_case(word);
        if (lower.size() >= 3 && lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos) {
            keywords.insert(lower);
        }
    }

    void add_value(std::string_view text) {
        constexpr std::string_view wrapping = "\" \t\r\n";
        constexpr std::size_t longest_name = 1024;
        if (text.size() > longest_name || text.find('.') == std::string_view::npos || parse_number(text)) return;
        const std::size_t first = text.find_first_not_of(wrapping);
        values.emplace(text.substr(first, text.find_last_not_of(wrapping) + 1 - first));
    }

    void add(Items items) {
        while (!items.empty()) {
            const Item item = items.pop();
            add_keyword(item.head());
            item.is_list() ? add(item.items()) : add_value(item.text());
        }
    }

    void add(const DocumentNode& node) {
        if (node.kind != DocumentNode::Kind::attribute) add_keyword(node.name);
        add_value(node.text);
        for (const DocumentNode& child : node.children) add(child);
    }
};

SceneWords words_of(const Source& source) {
    SceneWords words;
    Diagnostics already_reported;
    const std::string extension = extension_of(source.path);
    if (extension == ".test") {
        for (LineReader line(source); line.next();) words.add_keyword(line[0]);
    } else if (extension == ".json" || extension == ".xml") {
        const auto document = (extension == ".json" ? parse_json : parse_xml)(source, already_reported);
        if (document) words.add(*document);
    } else if (is_scd(source.path)) {
        if (const std::optional<Syntax> syntax = parse_syntax(source, already_reported)) words.add(syntax->top_level());
    }
    return words;
}

/// A picture that the scene would write is not among the files, since it may be the instructor's answer.
std::set<std::string> files_of(const Graph& graph, std::set<std::string> values) {
    for (const CameraNode& camera : graph.cameras) values.erase(camera.output);
    std::set<std::string> files(graph.asset_files.begin(), graph.asset_files.end());
    const std::filesystem::path folder = to_path(graph.source->path).parent_path();
    for (const std::string& value : values) files.insert((folder / to_path(value)).generic_string());
    std::erase_if(files, [](const std::string& file) {
        std::error_code ignored;
        return !std::filesystem::is_regular_file(to_path(file), ignored);
    });
    return files;
}

}  // namespace

SceneFacts facts_of(const Graph& graph, const World& world, bool can_render) {
    SceneWords words = words_of(*graph.source);
    SceneFacts facts{.can_render = can_render,
                     .keywords = std::move(words.keywords),
                     .size = graph.settings.picture.size,
                     .has_noise = has_noise(world),
                     .files = files_of(graph, std::move(words.values))};
    if (!graph.cameras.empty()) {
        const CameraNode& camera = graph.cameras.back();
        facts.output = camera.output;
        if (camera.picture.size) facts.size = camera.picture.size;
    }
    if (is_scd(graph.source->path)) facts.dialect = graph.settings.dialect;
    return facts;
}

std::string to_json(const SceneFacts& facts) {
    Json dialect, keys;
    if (facts.dialect) {
        dialect = keywords::dialects[static_cast<std::size_t>(*facts.dialect)];
        for (std::size_t i = 0; i < material_keys_by_dialect.size(); ++i)
            keys[std::string(keywords::dialects[i])] = material_keys_by_dialect[i];
    }
    const Json whole = Json::object({{"can_render", facts.can_render},
                                     {"keywords", facts.keywords},
                                     {"output", facts.output.empty() ? Json() : Json(facts.output)},
                                     {"size", facts.size},
                                     {"has_noise", facts.has_noise},
                                     {"files", facts.files},
                                     {"dialect", dialect},
                                     {"material_keys", keys}});
    return json_text(whole) + '\n';
}

}  // namespace rt
