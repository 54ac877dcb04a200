// Writes a diagnosis as text, as JSON and as a picture.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "src/teach/diagnose/diagnosis_json.h"
#include "src/teach/report_text.h"

namespace rt {
namespace {

std::vector<std::string> names_of(const std::vector<Stage>& stages) {
    std::vector<std::string> names;
    names.reserve(stages.size());
    for (const Stage stage : stages) names.emplace_back(name_of(stage));
    return names;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    return verdict == Verdict::correct ? "correct" : verdict == Verdict::explained ? "explained" : "unexplained";
}

std::string to_text(const Diagnosis& diagnosis, const std::string& explain) {
    const auto amount = [&](std::size_t pixels) {
        const double share = static_cast<double>(pixels) / diagnosis.width / diagnosis.height;
        return fmt::format("{} pixels ({:.2f}%)", pixels, 100 * share);
    };
    const std::size_t count = diagnosis.findings.size();
    std::string text = fmt::format("{}: ", name_of(diagnosis.verdict));
    if (diagnosis.verdict == Verdict::correct) {
        return text + "a right program could have drawn this picture\n" + paragraph(diagnosis.account);
    }
    if (diagnosis.verdict == Verdict::explained) {
        text += fmt::format("{} classic mistake{} would give this picture\n", count, count == 1 ? "" : "s");
    } else {
        text += fmt::format("no classic mistake accounts for {}{}\n", amount(diagnosis.unexplained_pixels),
                            count > 0 ? ", but the rest show those below" : "");
    }
    text +=
        fmt::format("\nlead: {}\n{}", diagnosis.lead ? name_of(*diagnosis.lead) : "none", paragraph(diagnosis.account));
    for (const auto& [mistake, pixels, alternatives] : diagnosis.findings) {
        const std::string effect = pixels > 0 ? fmt::format(": without it, {} would not fit", amount(pixels)) : "";
        text +=
            fmt::format("\n{}{}\n{}{}", mistake->id, effect, paragraph(mistake->summary), paragraph(mistake->advice));
        for (const Mistake* other : alternatives) {
            text += fmt::format("  or {}, which gives the same picture:\n{}", other->id, paragraph(other->advice));
        }
    }
    if (const std::optional<TellingPixel>& pixel = diagnosis.pixel) {
        text += fmt::format("\nPixel {} {} is ({}) and should be ({}).\n", pixel->x, pixel->y,
                            fmt::join(pixel->theirs, ", "), fmt::join(pixel->ours, ", "));
        if (!explain.empty()) text += fmt::format("Compare your own numbers for it with these:\n    {}\n", explain);
    }
    if (!diagnosis.coach.empty()) {
        text +=
            fmt::format("\nTo find the cause, put your program in place of ./rt and run:\n    {}\n", diagnosis.coach);
    }
    return text;
}

Json json_of(const Diagnosis& diagnosis, const std::string& explain) {
    std::vector<Json> ids, findings;
    for (const auto& [mistake, pixels, alternatives] : diagnosis.findings) {
        ids.emplace_back(mistake->id);
        findings.push_back(Json::object({{"id", mistake->id},
                                         {"stage", name_of(mistake->stage)},
                                         {"summary", mistake->summary},
                                         {"advice", mistake->advice},
                                         {"pixels", pixels},
                                         {"alternatives", ids_of(alternatives)}}));
    }
    const Json figures = Json::object({{"width", diagnosis.width},
                                       {"height", diagnosis.height},
                                       {"wrong_pixels", diagnosis.wrong_pixels},
                                       {"unexplained_pixels", diagnosis.unexplained_pixels}});
    Json pixel;
    if (const std::optional<TellingPixel>& at = diagnosis.pixel) {
        pixel = Json::object({{"x", at->x}, {"y", at->y}, {"theirs", at->theirs}, {"ours", at->ours}});
    }
    return Json::object({{"verdict", name_of(diagnosis.verdict)},
                         {"mistakes", ids},
                         {"figures", figures},
                         {"findings", findings},
                         {"lead", diagnosis.lead ? Json(name_of(*diagnosis.lead)) : Json()},
                         {"cleared", names_of(diagnosis.cleared)},
                         {"suspects", names_of(diagnosis.suspects)},
                         {"account", diagnosis.account},
                         {"pixel", pixel},
                         {"explain", explain.empty() ? Json() : Json(explain)}});
}

std::string to_json(const Diagnosis& diagnosis, const std::string& explain) {
    return json_text(json_of(diagnosis, explain)) + '\n';
}

Bitmap draw_side_by_side(const Diagnosis& diagnosis, const Bitmap& picture) {
    constexpr int gap = 4, arm = 8;
    constexpr std::array<std::uint8_t, 3> red{255, 40, 40}, yellow{255, 255, 0};
    const int width = picture.width, third = 2 * (width + gap);
    Bitmap sheet(third + width, picture.height);
    std::fill(sheet.channels.begin(), sheet.channels.end(), std::uint8_t{128});
    std::size_t index = 0;
    for (int y = 0; y < picture.height; ++y) {
        std::copy_n(picture.at(0, y), 3 * width, sheet.at(0, y));
        std::copy_n(diagnosis.ours.at(0, y), 3 * width, sheet.at(width + gap, y));
        for (int x = 0; x < width; ++x, ++index) {
            const std::uint8_t* const ours = diagnosis.ours.at(x, y);
            std::uint8_t* const mark = sheet.at(third + x, y);
            std::fill_n(mark, 3, static_cast<std::uint8_t>((ours[0] + ours[1] + ours[2]) / 8));
            if (diagnosis.is_wrong[index]) std::copy(red.begin(), red.end(), mark);
            if (!diagnosis.pixel) continue;
            const int across = std::abs(x - diagnosis.pixel->x), down = std::abs(y - diagnosis.pixel->y);
            const bool is_on_cross = across * down == 0 && across + down > 1 && across + down <= arm;
            if (is_on_cross) std::copy(yellow.begin(), yellow.end(), mark);
        }
    }
    return sheet;
}

}  // namespace rt
