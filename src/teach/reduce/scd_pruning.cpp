// Cuts parts out of an SCD scene.
#include <algorithm>
#include <map>
#include <set>

#include "framework/io/text.h"
#include "src/teach/reduce/pruning.h"
#include "src/teach/reduce/scd_tree.h"

namespace rt {
namespace {

/// The items of `(I label target ...)` that come before its transforms.
constexpr std::size_t instance_header = 3;

enum class Namespace { node, material, texture };
using ScopedName = std::pair<Namespace, std::string>;

/// Removes the items of `list` from `first` on for which `should_go` is true. It is called on each in turn.
template <class ShouldGo>
void remove_items(ScdTree& list, std::size_t first, ShouldGo should_go) {
    std::vector<ScdTree> kept;
    for (std::size_t i = 0; i < list.items.size(); ++i) {
        if (i < first || !should_go(list.items[i])) kept.push_back(std::move(list.items[i]));
    }
    list.items = std::move(kept);
}

class ScdPruner {
public:
    ScdPruner(const std::string& text, const Cut& cut) : statements_(read_statements(text)), cutter_(cut) {
        for (ScdTree& statement : statements_) {
            const Namespace space = statement.is({"Material"})  ? Namespace::material
                                    : statement.is({"Texture"}) ? Namespace::texture
                                                                : Namespace::node;
            if (statement.is({"Render"})) {
                render_ = &statement;
            } else if (!statement.is({"Settings"})) {
                definitions_.try_emplace({space, std::string(statement.word(1))}, &statement);
            }
        }
    }

    Pruned prune() {
        for (ScdTree* statement : statements_in_use()) {
            if (statement->is({"G"})) prune_group(*statement);
            if (statement->is({"Material"})) prune_material(*statement);
            if (statement->is({"Light"})) zero_terms(*statement, {"falloff", "angularfalloff", "side"});
        }
        std::set<const ScdTree*> swept;
        if (ScdTree* root = node_named(render_->word(1))) sweep_empty_groups(*root, swept);

        const std::vector<ScdTree*> listed = statements_in_use();
        const std::set<const ScdTree*> used(listed.begin(), listed.end());
        std::vector<ScdTree> kept;
        for (ScdTree& statement : statements_) {
            if (used.contains(&statement)) kept.push_back(std::move(statement));
        }
        return {write_statements(kept), cutter_.parts()};
    }

private:
    struct Contents {
        bool has_light = false, has_camera = false;
    };

    ScdTree* find(Namespace space, std::string_view name) const {
        const auto found = definitions_.find({space, std::string(name)});
        return found == definitions_.end() ? nullptr : found->second;
    }
    ScdTree* node_named(std::string_view name) const { return find(Namespace::node, name); }
    ScdTree* target_of(const ScdTree& item) const { return item.is({"I"}) ? node_named(item.word(2)) : nullptr; }

    void list_references(const ScdTree& list, std::vector<ScdTree*>& listed, std::set<ScdTree*>& seen) const {
        ScdTree* const named = list.is({"Render"})            ? node_named(list.word(1))
                               : list.is({"material"})        ? find(Namespace::material, list.word(1))
                               : list.is({"map", "backdrop"}) ? find(Namespace::texture, list.word(1))
                                                              : target_of(list);
        if (named && seen.insert(named).second) listed.push_back(named);
        for (const ScdTree& item : list.items) list_references(item, listed, seen);
    }

    /// Lists the statements breadth first, so that whole groups are tried before their members.
    std::vector<ScdTree*> statements_in_use() {
        std::vector<ScdTree*> listed{render_};
        for (ScdTree& statement : statements_) {
            if (statement.is({"Settings"})) listed.push_back(&statement);
        }
        std::set<ScdTree*> seen;
        for (std::size_t i = 0; i < listed.size(); ++i) list_references(*listed[i], listed, seen);
        return listed;
    }

    Contents contents_of(const ScdTree& node) {
        if (const auto known = contents_.find(&node); known != contents_.end()) return known->second;
        Contents contents{node.is({"Light"}), node.is({"Camera"})};
        for (const ScdTree& item : node.items) {
            const ScdTree* target = target_of(item);
            const Contents below = target ? contents_of(*target) : Contents{};
            contents = {contents.has_light || below.has_light, contents.has_camera || below.has_camera};
        }
        return contents_[&node] = contents;
    }

    bool cuts_instance(const ScdTree& instance) {
        const ScdTree* target = target_of(instance);
        if (!target || target->is({"Camera"})) return cutter_.cuts(PartKind::padding);
        const Contents contents = contents_of(*target);
        return !contents.has_camera && cutter_.cuts(contents.has_light ? PartKind::light : PartKind::shape);
    }

    /// If `instance` places a group with one member, makes it place that member directly.
    void skip_lone_group(ScdTree& instance) {
        const ScdTree* group = target_of(instance);
        if (!group || !group->is({"G"}) || group->items.size() != 3 || !target_of(group->items.back())) return;
        const std::vector<ScdTree>& inner = group->items.back().items;
        const auto paints = [](const ScdTree& item) { return item.is({"material"}); };
        if (!cutter_.cuts(PartKind::padding)) return;
        if (std::any_of(inner.begin(), inner.end(), paints)) remove_items(instance, instance_header, paints);
        instance.items[2] = inner[2];
        instance.items.insert(instance.items.begin() + instance_header, inner.begin() + instance_header, inner.end());
    }

    void prune_group(ScdTree& group) {
        remove_items(group, 2, [&](ScdTree& instance) {
            if (cuts_instance(instance)) return true;
            remove_items(instance, instance_header, [&](const ScdTree& item) {
                return cutter_.cuts(item.is({"color", "lod", "material"}) ? PartKind::padding : PartKind::transform);
            });
            skip_lone_group(instance);
            return false;
        });
    }

    void zero_terms(ScdTree& statement, std::initializer_list<std::string_view> keys) {
        for (ScdTree& property : statement.items) {
            if (!property.is(keys) || parse_number(property.word(1)) == 0.0 || !cutter_.cuts(PartKind::term)) continue;
            property.items = {property.items.front(), {"0", {}}};
        }
    }

    /// Sets the course's own terms to 0, and removes those of extensions.
    void prune_material(ScdTree& material) {
        const std::initializer_list<std::string_view> terms{"ka", "kd", "ks", "ksm", "kt",
                                                            "ma", "ml", "ms", "msm", "mt"};
        zero_terms(material, terms);
        remove_items(material, 2, [&](const ScdTree& property) {
            return !property.is(terms) && !property.is({"color", "ksp", "ktn", "msp", "mtn"}) &&
                   cutter_.cuts(PartKind::term);
        });
    }

    void sweep_empty_groups(ScdTree& group, std::set<const ScdTree*>& swept) {
        if (!swept.insert(&group).second) return;
        remove_items(group, 2, [&](const ScdTree& item) {
            ScdTree* target = target_of(item);
            if (!target || !target->is({"G"})) return false;
            sweep_empty_groups(*target, swept);
            return target->items.size() <= 2;
        });
    }

    std::vector<ScdTree> statements_;
    PartCutter cutter_;
    std::map<ScopedName, ScdTree*> definitions_;  ///< If two have the same name, this holds the first.
    ScdTree* render_ = nullptr;                   ///< The last Render statement.
    std::map<const ScdTree*, Contents> contents_;
};

void rename_files(std::vector<ScdTree>& trees, const std::function<std::string(const std::string&)>& rename) {
    for (ScdTree& tree : trees) {
        if (tree.atom.starts_with('"')) tree.atom = '"' + rename(tree.atom.substr(1, tree.atom.size() - 2)) + '"';
        rename_files(tree.items, rename);
    }
}

}  // namespace

Pruned prune_scd(const std::string& text, const Cut& cut) { return ScdPruner(text, cut).prune(); }

std::string with_files_renamed(const std::string& text, const std::function<std::string(const std::string&)>& rename) {
    std::vector<ScdTree> statements = read_statements(text);
    rename_files(statements, rename);
    return write_statements(statements);
}

}  // namespace rt
