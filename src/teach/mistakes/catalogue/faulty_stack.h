// Wrong matrix stacks. Each rewrites a `.test` scene, so that a right reader takes it as the wrong one would.
#pragma once

#include <string>
#include <vector>

#include "framework/io/text.h"
#include "parser/mesh/line_reader.h"
#include "src/teach/mistakes/mistake.h"

namespace rt::mistakes {

enum class StackFault {
    multiplies_on_the_left,
    ignores_pops,
    pushes_identity,
    pops_to_identity,
    keeps_last_transform,
    moves_nothing,
    moves_no_spheres,
    moves_no_triangles,
};

/// Runs a stack whose matrices are lines of transforms, and wraps all other lines in a push of the top one.
/// A scene that would grow out of all proportion stays as it is.
inline std::string with_faulty_stack(const Source& scene, StackFault fault) {
    std::vector<std::string> stack(1);
    std::string text = "pushTransform\n", pushed;
    for (LineReader line(scene); line.next();) {
        const auto is = [&](std::string_view command) { return same_ignoring_case(line[0], command); };
        const std::string whole = std::string(line.text_from(0)) + '\n';
        if (fault == StackFault::ignores_pops) {
            if (!is("popTransform")) text += whole;
            continue;
        }
        if (is("pushTransform")) {
            stack.push_back(fault == StackFault::pushes_identity ? "" : stack.back());
        } else if (is("popTransform")) {
            if (stack.size() > 1) stack.pop_back();
            if (fault == StackFault::pops_to_identity) stack.back().clear();
        } else if (is("translate") || is("rotate") || is("scale")) {
            std::string& top = stack.back();
            if (fault == StackFault::keeps_last_transform) top.clear();
            top = fault == StackFault::multiplies_on_the_left ? whole + top : top + whole;
        } else {
            const bool stays = fault == StackFault::moves_nothing ||
                               (fault == StackFault::moves_no_spheres && is("sphere")) ||
                               (fault == StackFault::moves_no_triangles && (is("tri") || is("trinormal")));
            const std::string_view matrix = stays ? std::string_view() : stack.back();
            if (matrix != pushed) text += "popTransform\npushTransform\n" + pushed.assign(matrix);
            text += whole;
        }
        if (text.size() + stack.size() * stack.back().size() > 8 * scene.bytes.size() + 65536) return scene.bytes;
    }
    return text;
}

inline MistakeForm faulty_stack(StackFault fault) {
    return {.part = "order",
            .can_show = [](const SceneTraits& scene) { return scene.has_matrix_stack; },
            .edit_text = [fault](const Source& scene) { return with_faulty_stack(scene, fault); }};
}

}  // namespace rt::mistakes
