#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <random>
#include <thread>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/file_watcher.h"
#include "framework/io/output_file.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/platform.h"
#include "src/cli/commands.h"
#include "src/cli/scene_options.h"
#include "src/teach/coach/coach.h"
#include "src/teach/diff/difference.h"
#include "src/teach/explain/explanation.h"
#include "src/teach/reduce/student_program.h"
#include "src/teach/rubric/ladder_list.h"

namespace rt {
namespace {

struct CoachOptions {
    std::string course, step;
    std::vector<std::string> command;
    std::optional<std::filesystem::path> scenes, pictures, out;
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
                     [&](const std::string& text) {
                         try {
                             options.command = split_command(text);
                         } catch (const Error& error) {
                             throw UsageError(error.what());
                         }
                     });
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

/// A folder of probes. The right pictures have a folder of their own, so that `--pictures` cannot take them for yours.
class ProbeFolder {
public:
    ProbeFolder(std::filesystem::path path, const coach::Course& course) : path_(std::move(path)), course_(course) {}

    std::string scene_path(const coach::SceneFile& scene) const {
        return (path_ / (scene.name + course_.extension)).string();
    }
    std::string picture_path(const coach::SceneFile& scene) const { return (path_ / (scene.name + ".png")).string(); }
    std::string right_path(const coach::SceneFile& scene) const {
        return (path_ / "right" / (scene.name + ".png")).string();
    }

    void keep(const coach::SceneFile& scene, const std::optional<Bitmap>& picture = {}) const {
        std::error_code problem;
        std::filesystem::create_directories(path_ / "right", problem);
        if (problem)
            throw Error(fmt::format("cannot make the folder {}: {}", in_quotes(path_.string()), problem.message()));
        OutputFile file(scene_path(scene));
        file.write(scene.text);
        file.commit();
        write_image(right_path(scene), coach::draw_right_picture(course_, scene, usable_cores()));
        if (picture) write_image(picture_path(scene), *picture);
    }

private:
    std::filesystem::path path_;
    const coach::Course& course_;
};

int write_probes(const coach::Course& course, const ChosenSteps& only, const CoachOptions& options) {
    const ProbeFolder folder(options.scenes.value(), course);
    const ChosenSteps needed = coach::with_needs(course, only);
    std::size_t count = 0;
    for (const coach::Step& step : course.steps) {
        if (!only.empty() && std::find(needed.begin(), needed.end(), &step) == needed.end()) continue;
        for (const coach::SceneFile& scene : coach::scenes_of(step)) {
            folder.keep(scene);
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

coach::Attempt read_probe_picture(const std::filesystem::path& folder, const std::string& extension,
                                  const coach::SceneFile& scene) {
    std::optional<std::filesystem::path> newest;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::filesystem::path& path = entry.path();
        const std::string stem = path.stem().string(), kind = extension_of(path.string());
        const bool is_picture = kind == ".png" || kind == ".bmp" || kind == ".ppm" || kind == ".tga" || kind == ".exr";
        const bool is_named = stem == scene.name || stem == scene.name + extension;
        if (is_picture && is_named && (!newest || last_written(path) > last_written(*newest))) newest = path;
    }
    if (!newest) return {.failure = fmt::format("left no {}.png, .bmp, .ppm, .tga or .exr in the folder", scene.name)};
    try {
        return {read_bitmap(newest->string())};
    } catch (const Error& error) {
        return {.failure = fmt::format("wrote no picture that can be read: {}", error.what())};
    }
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
    if (evidence.picture) text += fmt::format("Your picture:  {}\n", printable(folder.picture_path(evidence.scene)));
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

int coach_once(const coach::Course& course, const ChosenSteps& only, const CoachOptions& options,
               const ProbeFolder& folder) {
    constexpr double seconds_after_picture = 2;
    std::optional<StudentProgram> program;
    if (!options.command.empty()) program.emplace(options.command, course.extension, std::nullopt);
    const auto draw = [&](const coach::SceneFile& scene) {
        coach::Attempt attempt;
        if (program) {
            if (stderr_is_terminal()) show_passing_line(fmt::format("drawing {} ...", scene.name));
            Drawing drawing = program->draw(scene.text, {options.seconds, seconds_after_picture});
            if (is_interrupted()) throw CoachInterrupted();
            attempt = {std::move(drawing.picture), drawing.failure, drawing.outcome.last_output};
        } else {
            if (options.asks) attempt.failure = ask_for_picture(scene);
            if (attempt.failure.empty())
                attempt = read_probe_picture(options.pictures.value(), course.extension, scene);
        }
        if (options.out) {
            // A picture of an earlier run must not pass for this one's, and one that is being judged must stay.
            std::error_code absent;
            if (program) std::filesystem::remove(to_path(folder.picture_path(scene)), absent);
            folder.keep(scene, attempt.picture);
        }
        return attempt;
    };
    const coach::Report report = coach::judge_program(course, draw, {only, usable_cores()});
    if (stderr_is_terminal()) show_passing_line("");

    const coach::StepReport* const next = report.next();
    std::string text = options.as_json ? to_json(report) : to_text(report);
    if (!options.as_json && next && next->evidence) {
        if (!options.out) folder.keep(next->evidence->scene, next->evidence->picture);
        text += evidence_text(*next->evidence, folder);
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
        constexpr int as_after_ctrl_c = 130;
        return as_after_ctrl_c;
    }
}

}  // namespace rt
