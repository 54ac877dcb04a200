// A report as text and as JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "framework/io/text.h"
#include "src/teach/coach/coach.h"
#include "src/teach/json.h"
#include "src/teach/report_text.h"

namespace rt::coach {
namespace {

std::string checklist_line(const StepReport& report, bool is_next) {
    constexpr std::array<char, 5> marks{'x', ' ', '!', '-', '!'};
    std::string verdict(name_of(report.outcome));
    if (report.blocked_by) verdict += fmt::format(" by {}", report.blocked_by->id);
    for (const Finding& finding : report.findings)
        verdict += fmt::format("{} {}", &finding == &report.findings.front() ? ':' : ',', finding.mistake->id);
    return fmt::format("{} [{}] {:<13}{:<39}{}\n", is_next ? '>' : ' ', marks[static_cast<std::size_t>(report.outcome)],
                       report.step->id, report.step->title, verdict);
}

std::string program_output(const std::string& output) {
    std::string text;
    for (std::string_view rest = output; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        if (!line.empty()) text += fmt::format("    | {}\n", printable(line));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    return text;
}

Json evidence_json(const std::optional<Evidence>& evidence) {
    if (!evidence) return {};
    Json pixel;
    if (const std::optional<WrongPixel>& at = evidence->pixel) {
        pixel = Json::object({{"x", at->x},
                              {"y", at->y},
                              {"right_x", at->right_x},
                              {"right_y", at->right_y},
                              {"levels", at->theirs},
                              {"expected", at->expected}});
    }
    return Json::object({{"scene", evidence->scene.name}, {"has_noise", evidence->has_noise}, {"pixel", pixel}});
}

}  // namespace

std::string to_text(const Report& report) {
    const StepReport* const next = report.next();
    std::string text;
    std::size_t right = 0;
    for (const StepReport& step : report.steps) {
        text += checklist_line(step, &step == next);
        right += step.outcome == Outcome::right;
    }
    text += fmt::format("\n{} of {} steps of {} are right.\n", right, report.steps.size(), report.course->id);
    if (!next) return text;

    text += fmt::format("\nNext: {} ({}), which {}.\n{}{}", next->step->id, next->step->title,
                        next->outcome == Outcome::failed ? "failed" : "is " + std::string(name_of(next->outcome)),
                        paragraph(next->account), program_output(next->output));
    for (const Finding& finding : next->findings) {
        text += fmt::format("\n{}:\n{}", finding.mistake->id, paragraph(finding.mistake->advice));
        for (const Mistake* other : finding.alternatives)
            text += fmt::format("  or {}, which gives the same picture:\n{}", other->id, paragraph(other->advice));
    }
    if (next->outcome != Outcome::failed) text += "\nA right program:\n" + paragraph(next->step->formula);
    return text;
}

std::string to_json(const Report& report) {
    std::vector<Json> steps;
    for (const StepReport& each : report.steps) {
        std::vector<Json> findings;
        findings.reserve(each.findings.size());
        for (const Finding& finding : each.findings) {
            findings.push_back(Json::object({{"id", finding.mistake->id},
                                             {"stage", name_of(finding.mistake->stage)},
                                             {"summary", finding.mistake->summary},
                                             {"advice", finding.mistake->advice},
                                             {"pixels", finding.pixels},
                                             {"alternatives", ids_of(finding.alternatives)}}));
        }
        steps.push_back(
            Json::object({{"id", each.step->id},
                          {"title", each.step->title},
                          {"stage", name_of(each.step->stage)},
                          {"outcome", name_of(each.outcome)},
                          {"blocked_by", each.blocked_by ? Json(each.blocked_by->id) : Json()},
                          {"findings", findings},
                          {"evidence", evidence_json(each.evidence)},
                          {"closeness", each.closeness},
                          {"account", each.output.empty() ? each.account : each.account + '\n' + each.output}}));
    }
    const StepReport* const next = report.next();
    Json wanted = Json::array();
    for (const SceneFile& scene : report.wanted) wanted.push_back(scene.name);
    return json_text(Json::object({{"course", report.course->id},
                                   {"next", next ? Json(next->step->id) : Json()},
                                   {"steps", steps},
                                   {"wanted", wanted}})) +
           '\n';
}

}  // namespace rt::coach
