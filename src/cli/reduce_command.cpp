#include <fmt/format.h>

#include <utility>

#include "framework/io/error.h"
#include "framework/io/output_file.h"
#include "framework/io/text.h"
#include "framework/platform/platform.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"
#include "src/teach/reduce/reduction.h"
#include "src/teach/reduce/student_program.h"

namespace rt {
namespace {

/// A line for each step that leaves less, and on a terminal a passing one for every run.
class ReductionLog {
public:
    void operator()(const Reduction& reduction) {
        const std::string line = fmt::format("run {}: still wrong with {}", reduction.runs, to_text(reduction.after));
        if (std::exchange(last_, reduction.after) != reduction.after) print_status(line);
        if (stderr_is_terminal()) show_passing_line(fmt::format("run {} ...", reduction.runs + 1));
    }

private:
    SceneSize last_;
};

Reduction reduce_with_progress(const Graph& graph, const ReduceRequest& request, bool quiet) {
    ReductionLog log;
    try {
        return reduce(graph, request, [&](const Reduction& so_far) {
            if (!quiet) log(so_far);
        });
    } catch (const NoFirstPicture& failure) {
        print_message(Severity::error, failure.what());
        for (const std::string& line : to_fields(failure.last_output, "\r\n", 0, SIZE_MAX, "")) {
            if (!line.empty()) print_status("  | " + line);
        }
        throw AlreadyReported();
    }
}

std::string summary_of(const Reduction& reduction, const std::string& output) {
    std::string text = fmt::format("{}: {}, of {}, after {} runs\n", printable(output), to_text(reduction.after),
                                   to_text(reduction.before), reduction.runs);
    if (reduction.failed_runs > 0) {
        text += fmt::format("In {} of them the program crashed, hung or drew nothing; those scenes were passed over.\n",
                            reduction.failed_runs);
    }
    if (reduction.state == Reduction::State::unfinished) text += "It was interrupted, so this may shrink further.\n";
    return text + "Draw it with your program, and give both to 'raytracer diagnose'.\n";
}

}  // namespace

std::vector<std::string> to_command(const std::string& text) {
    try {
        return split_command(text);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

int run_reduce(std::vector<std::string> words) {
    Arguments arguments(std::move(words),
                        "raytracer reduce SCENE OUT --run 'COMMAND {scene} {image}' [options]\n\n"
                        "Runs your ray tracer again and again, and writes the smallest part of SCENE that it still\n"
                        "draws wrongly. OUT ends in .scd, or in .test for a .test scene.");
    std::string input;
    ReduceRequest request;
    SceneOptions options;
    bool quiet = false;
    arguments.required("SCENE", input);
    arguments.required("OUT", request.output);
    arguments.option("--run", "COMMAND", "your program; leave {image} out if it names its own picture",
                     [&](const std::string& text) { request.command = to_command(text); });
    arguments.option("--timeout", "SECONDS", "for one run (default: 120, then 2 more than 5 times the first's)",
                     [&](const std::string& text) { request.seconds = to_number(text, 0.001, 1e7); });
    arguments.flag("--quiet", quiet, "no progress");
    add_scene_options(arguments, options);
    add_render_options(arguments, request.render);
    arguments.parse();
    if (request.command.empty()) throw UsageError("--run is required, as in --run './myrt {scene} {image}'");
    if (options.flatten.width) throw UsageError("--size: the size is the one that your program draws");
    request.load = options.load;
    request.flatten = options.flatten;

    const Graph graph = open_scene(input, options).graph;
    if (const std::string extension = reduced_extension(graph); last_extension_of(request.output) != extension) {
        throw UsageError(
            fmt::format("{} would hold a {} scene, so its name must end so", in_quotes(request.output), extension));
    }
    refuse_to_replace_input(request.output, graph);
    check_writable(request.output);

    defer_interrupts();
    const Reduction reduction = reduce_with_progress(graph, request, quiet);
    show_passing_line("");
    using State = Reduction::State;
    if (reduction.state == State::already_right) {
        print_result("The program's picture of this scene is already right, so there is nothing to reduce.\n");
        return 1;
    }
    if (reduction.state == State::right_once_tidied) {
        print_result(
            "The picture is wrong, but comes right once the scene is laid out anew, without its comments and what it\n"
            "does not use. Look at how your loader reads those.\n");
        return 1;
    }
    if (!reduction.scene.empty()) {
        OutputFile file(request.output);
        file.write(reduction.scene);
        file.commit();
        print_result(summary_of(reduction, request.output));
    }
    return reduction.state == State::finished ? 0 : exit_after_interrupt;
}

}  // namespace rt
