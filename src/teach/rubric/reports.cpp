#include "src/teach/rubric/reports.h"

#include <fmt/format.h>

#include "src/teach/diagnose/suspects/edges.h"
#include "src/teach/json.h"

namespace rt {

std::string to_json(const RowVerdict& verdict, const Bitmap& picture, std::span<const Correction> corrections) {
    Json undone = Json::array();
    for (const auto& [mistake, numbers] : corrections) {
        std::string spelling(mistake->id);
        for (const double number : numbers) spelling += fmt::format(":{}", number);
        undone.push_back(Json::object({{"id", mistake->id}, {"summary", mistake->summary}, {"undo", spelling}}));
    }
    const Json whole = Json::object({{"credit", verdict.credit},
                                     {"reason", verdict.reason},
                                     {"is_blank", is_blank(picture)},
                                     {"corrections", undone}});
    return json_text(whole) + '\n';
}

std::string to_json(std::span<const Mistake* const> mistakes) {
    Json list = Json::array();
    for (const Mistake* mistake : mistakes) {
        list.push_back(Json::object({{"id", mistake->id},
                                     {"stage", name_of(mistake->stage)},
                                     {"summary", mistake->summary},
                                     {"advice", mistake->advice}}));
    }
    return json_text(list) + '\n';
}

}  // namespace rt
