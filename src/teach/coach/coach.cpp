#include "src/teach/coach/coach.h"

#include <algorithm>

#include "src/render/render.h"
#include "src/teach/coach/ladder_run.h"
#include "src/teach/facts/dialects.h"

namespace rt::coach {

std::string_view name_of(Outcome outcome) {
    constexpr std::array<std::string_view, 5> names{"right", "unwritten", "wrong", "blocked", "failed"};
    return names[static_cast<std::size_t>(outcome)];
}

const StepReport* Report::next() const {
    const StepReport* first_blocked = nullptr;
    for (const StepReport& each : steps) {
        if (each.outcome != Outcome::right && each.outcome != Outcome::blocked) return &each;
        if (each.outcome == Outcome::blocked && !first_blocked) first_blocked = &each;
    }
    return first_blocked;
}

Report judge_program(const Course& course, const DrawScene& draw, const Request& request) {
    std::vector<const Step*> steps;
    for (const Step& step : course.steps) steps.push_back(&step);
    if (!request.only.empty()) steps = with_needs(course, request.only);

    PictureCache pictures(draw);
    LadderRun run(course, pictures, request.threads);
    for (const Step* step : steps) run.judge(*step);
    run.clear_lookalikes();
    Report report{.course = &course, .has_pictures = pictures.has_pictures(), .wanted = run.wanted()};
    for (const Step& step : course.steps) {
        // A probe may show a mistake of a step that was not asked for. That step is then reported too.
        const bool is_asked = std::find(steps.begin(), steps.end(), &step) != steps.end();
        if (is_asked || run.has_blamed(step)) report.steps.push_back(run.report_on(step));
    }
    return report;
}

SceneFile respelled(const SceneFile& scene, Dialect dialect) {
    if (dialect == Dialect::cs184) return scene;
    return {scene.name, in_dialect(load_probe(scene.text, ".scd"), dialect)};
}

Dialect find_dialect(const Course& course, const DrawScene& draw) {
    if (course.extension != ".scd") return Dialect::cs184;
    const auto judge_in = [&](Dialect dialect) {
        const auto draw_respelled = [&](const SceneFile& scene) { return draw(respelled(scene, dialect)); };
        return judge_program(course, draw_respelled, {.only = {course.find("ambient")}});
    };
    const auto progress = [](const Report& report) {
        double sum = 0;
        for (const StepReport& step : report.steps) sum += step.closeness;
        return sum;
    };
    const Report usual = judge_in(Dialect::cs184);
    return usual.next() && progress(judge_in(Dialect::cs148)) > progress(usual) ? Dialect::cs148 : Dialect::cs184;
}

Bitmap draw_right_picture(const Course& course, const SceneFile& scene, int threads) {
    Diagnostics already_reported;
    const World world = flatten(load_probe(scene.text, course.extension), {}, already_reported);
    return render_bitmap(SceneAccel(world, threads), {.threads = threads});
}

}  // namespace rt::coach
