#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <map>
#include <random>
#include <thread>

#include "framework/io/error.h"
#include "framework/io/file_watcher.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/platform.h"
#include "scd/vocabulary/keywords.h"
#include "src/cli/commands.h"
#include "src/cli/scene_options.h"
#include "src/teach/coach/probe_folder.h"
#include "src/teach/diff/difference.h"
#include "src/teach/explain/explanation.h"
#include "src/teach/reduce/student_program.h"
#include "src/teach/report_text.h"
#include "src/teach/rubric/ladder_list.h"

namespace rt {
namespace {

using coach::ProbeFolder;

struct CoachOptions {
    std::string course, step;
    std::vector<std::string> command;
    std::optional<std::filesystem::path> scenes, pictures, out;
    std::optional<Dialect> dialect;
    double seconds = 60;
    std::uint32_t seed = 0;
    bool lists = false, asks = false, watches = false, as_json = false;
};

/// Ends a run after Ctrl-C.
struct CoachInterrupted : std::exception {};

CoachOptions read_coach_options(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer coach --course NAME --run 'COMMAND {scene} {image}' [options]\n\n"
                        "Runs your ray tracer on a ladder of tiny scenes, and says what to work on next.\n"
                        "Exits with 0 if every step is right, 1 if not, and 2 if nothing could be run.");
    CoachOptions options;
    const auto folder = [](std::optional<std::filesystem::path>& target) {
        return [&target](const std::string& text) {
            if (text.empty()) throw UsageError("the folder's name is empty");
            target = to_path(text);
        };
    };
    arguments.option("--course", "NAME", "cs184, cse167 or cse168", [&](const std::string& text) {
        options.course = coach::course_ids[to_choice(text, coach::course_ids)];
    });
    arguments.option("--run", "COMMAND", "your program; leave {image} out if it names its own picture",
                     [&](const std::string& text) { options.command = to_command(text); });
    arguments.option("--scenes", "DIR", "write the probes and their right pictures, to run elsewhere",
                     folder(options.scenes));
    arguments.option("--pictures", "DIR", "judge pictures that are named after the probes", folder(options.pictures));
    arguments.flag("--ask", options.asks, "with --pictures: name each probe, and wait for a line of input");
    arguments.flag("--list", options.lists, "print the steps and their probes as JSON");
    arguments.option("--out", "DIR", "keep the probes, your pictures and the right ones", folder(options.out));
    arguments.option("--step", "IDS", "only these steps, between commas, and those that they need",
                     [&](const std::string& text) { options.step = text; });
    arguments.flag("--watch", options.watches, "run again whenever the program is rebuilt");
    arguments.option("--seed", "N", "draw other numbers for the probes (default 0)", [&](const std::string& text) {
        options.seed = static_cast<std::uint32_t>(to_whole_number(text, 0, UINT32_MAX));
    });
    arguments.option(
        "--dialect", "NAME", "spell SCD as cs184 or cs148 does; --run finds it by trying",
        [&](const std::string& text) { options.dialect = static_cast<Dialect>(to_choice(text, keywords::dialects)); });
    arguments.option("--timeout", "SECONDS", "for one run (default 60)",
                     [&](const std::string& text) { options.seconds = to_number(text, 0.001, 1e7); });
    arguments.flag("--json", options.as_json, "print JSON");
    arguments.parse();

    if (options.course.empty()) throw UsageError("--course is required: cs184, cse167 or cse168");
    if (options.asks && !options.pictures) throw UsageError("--ask needs --pictures");
    if (int(options.lists) + int(!options.command.empty()) + int(options.scenes.has_value()) +
            int(options.pictures.has_value()) !=
        1)
        throw UsageError("give one of --run, --scenes, --pictures and --list, as in --run './myrt {scene} {image}'");
    if (options.watches && options.command.empty()) throw UsageError("--watch needs --run");
    if (options.dialect && options.course != "cs184") throw UsageError("--dialect is for the SCD scenes of cs184");
    if (options.scenes && (options.out || options.as_json))
        throw UsageError("--scenes judges nothing, so it takes no --out or --json");
    return options;
}

using ChosenSteps = std::vector<const coach::Step*>;

const coach::Step* chosen_step(const coach::Course& course, const std::string& id) {
    if (const coach::Step* step = course.find(id)) return step;
    std::vector<std::string_view> ids;
    ids.reserve(course.steps.size());
    for (const coach::Step& step : course.steps) ids.push_back(step.id);
    throw UsageError(
        fmt::format("--step: {} has no step {}; it has {}", course.id, in_quotes(id), fmt::join(ids, ", ")));
}

ChosenSteps chosen_steps(const coach::Course& course, const std::string& ids) {
    ChosenSteps steps;
    if (ids.empty()) return steps;
    for (const std::string& id : to_fields(ids, ",", 1, SIZE_MAX, "")) steps.push_back(chosen_step(course, id));
    return steps;
}

int write_probes(const coach::Course& course, const ChosenSteps& only, const CoachOptions& options) {
    const ProbeFolder folder(options.scenes.value(), course);
    const ChosenSteps needed = coach::with_needs(course, only);
    std::size_t count = 0;
    for (const coach::Step& step : course.steps) {
        if (!only.empty() && std::find(needed.begin(), needed.end(), &step) == needed.end()) continue;
        for (const coach::SceneFile& scene : coach::scenes_of(step)) {
            folder.keep(coach::respelled(scene, options.dialect.value_or(Dialect::cs184)));
            ++count;
        }
    }
    const std::string name = printable(options.scenes->string());
    print_result(fmt::format(
        "Wrote {} probes to {}, and their right pictures to its folder 'right'.\n"
        "Draw each NAME{} as NAME.png, NAME.bmp or NAME.ppm in that folder. Then run:\n"
        "    raytracer coach --course {} --pictures {}{}{}\n",
        count, name, course.extension, course.id, shell_word(name),
        options.seed ? fmt::format(" --seed {}", options.seed) : "", only.empty() ? "" : " --step " + options.step));
    return 0;
}

/// There are too many probes with detours to hand out beforehand. Writes those that `report` wants, and asks for them.
std::string add_wanted_probes(const coach::Report& report, Dialect dialect, const std::filesystem::path& path) {
    std::vector<std::string> names;
    try {
        for (const coach::SceneFile& scene : report.wanted) {
            ProbeFolder(path, *report.course).keep(coach::respelled(scene, dialect));
            names.push_back(scene.name);
        }
    } catch (const Error& error) {
        return fmt::format("\nMore probes could show what a fault hides, but {}.\n", error.what());
    }
    return fmt::format(
        "\nMore probes could show what a fault hides. They are now in {}, so draw them too and run this again:\n{}",
        printable(path.string()), paragraph(fmt::format("{}", fmt::join(names, ", "))));
}

/// Has whoever started this command draw `scene`. They answer with an empty line once its picture is in the folder, or
/// else with the words that complete "The program ...", which this returns.
std::string ask_for_picture(const coach::SceneFile& scene) {
    print_result(fmt::format("draw {}\n", scene.name));
    std::fflush(stdout);
    std::string failure;
    if (!std::getline(std::cin, failure))
        throw Error(fmt::format("--ask: the input ended before the answer for {}", in_quotes(scene.name)));
    return failure;
}

/// Names the probe's files, and explains one pixel of it.
std::string evidence_text(const coach::Evidence& evidence, const ProbeFolder& folder) {
    const std::string path = folder.scene_path(evidence.scene);
    std::string text = fmt::format("\nThe probe:     {}\n", printable(path));
    const std::string picture = folder.picture_path(evidence.scene);
    if (evidence.picture && std::filesystem::exists(to_path(picture)))
        text += fmt::format("Your picture:  {}\n", printable(picture));
    text += fmt::format("The right one: {}\n", printable(folder.right_path(evidence.scene)));
    if (!evidence.pixel || !evidence.picture) return text;

    const coach::WrongPixel& pixel = *evidence.pixel;
    text +=
        fmt::format("\n{} {} {} is ({}), and should be ({}).\n", evidence.has_noise ? "The mean around pixel" : "Pixel",
                    pixel.x, pixel.y, fmt::join(pixel.theirs, ", "), fmt::join(pixel.expected, ", "));
    if (pixel.right_x != pixel.x || pixel.right_y != pixel.y)
        text += fmt::format("In the right picture, that point is pixel {} {}.\n", pixel.right_x, pixel.right_y);
    SceneOptions options;
    options.flatten = {.width = evidence.picture->width, .height = evidence.picture->height, .samples = 1};
    text += fmt::format(
        "Compare your own numbers for it with these:\n    raytracer explain {} {} {} --size {}x{} --samples 1\n\n",
        shell_word(printable(path)), pixel.right_x, pixel.right_y, evidence.picture->width, evidence.picture->height);
    const OpenScene scene = open_scene(path, options);
    return text + to_text(explain_pixel(scene.graph, SceneAccel(scene.world, 1), {}, pixel.right_x, pixel.right_y));
}

/// The student's program, which draws each scene only once.
class CoachedProgram {
public:
    CoachedProgram(const CoachOptions& options, const std::string& extension)
        : program_(options.command, extension, std::nullopt), seconds_(options.seconds) {}

    const coach::Attempt& draw(const coach::SceneFile& scene) {
        constexpr double seconds_after_picture = 2;
        if (const auto found = attempts_.find(scene.text); found != attempts_.end()) return found->second;
        if (stderr_is_terminal()) show_passing_line(fmt::format("drawing {} ...", scene.name));
        Drawing drawing = program_.draw(scene.text, {seconds_, seconds_after_picture});
        if (stderr_is_terminal()) show_passing_line("");
        if (is_interrupted()) throw CoachInterrupted();
        return attempts_[scene.text] = {std::move(drawing.picture), drawing.failure, drawing.outcome.last_output,
                                        std::move(drawing.faults)};
    }

private:
    StudentProgram program_;
    double seconds_;
    std::map<std::string, coach::Attempt> attempts_;  ///< By the scene's text.
};

int coach_once(const coach::Course& course, const ChosenSteps& only, const CoachOptions& options,
               const ProbeFolder& folder) {
    std::optional<CoachedProgram> program;
    if (!options.command.empty()) program.emplace(options, course.extension);
    Dialect dialect = options.dialect.value_or(Dialect::cs184);
    if (program && !options.dialect)
        dialect = coach::find_dialect(course, [&](const coach::SceneFile& scene) { return program->draw(scene); });

    const auto draw = [&](const coach::SceneFile& probe) {
        const coach::SceneFile scene = coach::respelled(probe, dialect);
        coach::Attempt attempt;
        if (program) {
            attempt = program->draw(scene);
        } else {
            if (options.asks) attempt.failure = ask_for_picture(scene);
            if (attempt.failure.empty()) attempt = ProbeFolder(options.pictures.value(), course).read_picture_of(scene);
            if (options.asks) attempt.is_untried = false;
        }
        // A picture of an earlier run must not pass for this one's, and those that are being judged stay as they are.
        std::error_code absent;
        if (options.out && program) std::filesystem::remove(to_path(folder.picture_path(scene)), absent);
        const bool is_there =
            options.out && options.pictures && std::filesystem::equivalent(*options.out, *options.pictures, absent);
        if (options.out) folder.keep(scene, is_there ? std::nullopt : attempt.picture);
        return attempt;
    };
    const coach::Report report = coach::judge_program(course, draw, {only, usable_cores()});

    const coach::StepReport* const next = report.next();
    std::string text = options.as_json ? to_json(report) : to_text(report);
    if (!options.as_json && dialect != Dialect::cs184)
        text.insert(0, "The probes are spelled in the dialect of CS148.\n\n");
    if (!options.as_json && next && next->evidence) {
        if (!options.out) folder.keep(coach::respelled(next->evidence->scene, dialect), next->evidence->picture);
        text += evidence_text(*next->evidence, folder);
    }
    if (!report.wanted.empty()) {
        const std::string request = add_wanted_probes(report, dialect, options.pictures.value());
        if (!options.as_json) text += request;
    }
    print_result(text);
    return !report.has_pictures ? 2 : next ? 1 : 0;
}

/// Waits until a file that the command names has changed, and has then stayed the same for a moment.
void wait_for_rebuild(FileWatcher& watcher) {
    constexpr auto interval = std::chrono::milliseconds(300);
    std::fflush(stdout);
    print_status("Watching for a new build; Ctrl-C ends this");
    while (!watcher.has_changed()) {
        if (is_interrupted()) throw CoachInterrupted();
        std::this_thread::sleep_for(interval / 3);
    }
    while (watcher.catch_up()) std::this_thread::sleep_for(interval);
}

[[noreturn]] void coach_on_each_build(const coach::Course& course, const ChosenSteps& only, const CoachOptions& options,
                                      const ProbeFolder& folder) {
    std::vector<std::string> files = options.command;
    files.push_back(files.front() + ".exe");
    std::error_code absent;
    std::erase_if(files, [&](const std::string& word) { return std::filesystem::is_directory(to_path(word), absent); });
    const auto is_file = [&](const std::string& word) { return std::filesystem::exists(to_path(word), absent); };
    if (!to_path(options.command.front()).has_parent_path() && std::none_of(files.begin(), files.end(), is_file))
        throw UsageError("--watch watches the files that --run names, and it names none; give your program's path");
    FileWatcher watcher;
    watcher.add(files);
    watcher.catch_up();
    while (true) {
        try {
            coach_once(course, only, options, folder);
        } catch (const Error& error) {
            print_message(Severity::error, error.what());
        }
        wait_for_rebuild(watcher);
    }
}

}  // namespace

int run_coach(std::vector<std::string> words) {
    const CoachOptions options = read_coach_options(std::move(words));
    const coach::Course course = coach::make_course(options.course, options.seed);
    const ChosenSteps only = chosen_steps(course, options.step);
    if (options.lists) {
        print_result(list_ladder(course));
        return 0;
    }
    if (options.scenes) return write_probes(course, only, options);
    if (options.pictures && !std::filesystem::is_directory(*options.pictures))
        throw Error(fmt::format("{} is not a folder", in_quotes(options.pictures->string())));

    // Without --out, only the next step's probe is kept, in a new temporary folder.
    std::random_device random;
    const ProbeFolder folder(
        options.out.value_or(std::filesystem::temp_directory_path() / fmt::format("coach-{:08x}", random())), course);
    if (!options.command.empty()) defer_interrupts();
    try {
        if (options.watches) coach_on_each_build(course, only, options, folder);
        return coach_once(course, only, options, folder);
    } catch (const CoachInterrupted&) {
        return exit_after_interrupt;
    }
}

}  // namespace rt
