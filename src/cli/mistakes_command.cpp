#include <fmt/format.h>

#include "src/cli/arguments.h"
#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/teach/report_text.h"
#include "src/teach/rubric/reports.h"

namespace rt {

std::vector<const Mistake*> to_mistakes(const std::string& ids) {
    std::vector<const Mistake*> mistakes;
    for (const std::string& id : to_fields(ids, ",", 1, SIZE_MAX, "")) mistakes.push_back(&find_mistake(id));
    return mistakes;
}

int run_mistakes(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer mistakes [IDS] [options]\n\n"
                        "Lists the classic mistakes that diagnose and rubrics know, or those in IDS, between commas.");
    std::string ids;
    bool as_json = false;
    arguments.optional("IDS", ids);
    arguments.flag("--json", as_json, "print JSON");
    arguments.parse();

    std::vector<const Mistake*> mistakes(all_mistakes().begin(), all_mistakes().end());
    if (!ids.empty()) mistakes = to_mistakes(ids);
    if (as_json) {
        print_result(to_json(mistakes));
    } else if (ids.empty()) {
        for (const Mistake* mistake : mistakes) print_result(fmt::format("{:<31} {}\n", mistake->id, mistake->summary));
    } else {
        for (const Mistake* mistake : mistakes) {
            print_result(fmt::format("{}, in the stage {}\n{}{}", mistake->id, name_of(mistake->stage),
                                     paragraph(mistake->summary), paragraph(mistake->advice)));
        }
    }
    return 0;
}

}  // namespace rt
