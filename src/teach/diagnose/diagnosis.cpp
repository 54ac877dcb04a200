#include "src/teach/diagnose/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "framework/io/text.h"
#include "scd/assets/assets.h"
#include "src/teach/diagnose/exact_diagnosis.h"
#include "src/teach/diagnose/noise/noisy_diagnosis.h"
#include "src/teach/judge/compressed.h"

namespace rt {
namespace {

World flatten_again(const Graph& graph, const FlattenOptions& options) {
    Diagnostics already_reported;
    return flatten(graph, options, already_reported);
}

/// Returns the course whose ladder tests a program that draws scenes like this one.
std::string_view course_of(const Graph& graph, const World& world) {
    if (world.settings.integrator.kind != IntegratorKind::whitted) return "cse168";
    return graph.source && extension_of(graph.source->path) == ".test" ? "cse167" : "cs184";
}

Diagnosis diagnose_compressed(World world, const RenderOptions& options, const Bitmap& picture) {
    Diagnosis diagnosis{.width = picture.width, .height = picture.height};
    diagnosis.ours = has_noise(world) ? NoisyModel(std::move(world), options).compare(picture).ours
                                      : render_bitmap(SceneAccel(world, options.threads), options);
    diagnosis.is_wrong = find_misfit_blocks(picture, diagnosis.ours);
    diagnosis.wrong_pixels = diagnosis.unexplained_pixels =
        static_cast<std::size_t>(std::count(diagnosis.is_wrong.begin(), diagnosis.is_wrong.end(), true));
    if (diagnosis.wrong_pixels == 0) {
        diagnosis.account = "This picture was saved as a JPEG, whose compression hides any small or faint fault.";
    } else {
        diagnosis.verdict = Verdict::unexplained;
        diagnosis.suspects = {Stage::outline, Stage::diffuse, Stage::output};
        diagnosis.account =
            "This picture was saved as a JPEG. It differs by more than compression could cause, but that hides the "
            "cause.";
        diagnosis.point_to_largest_error(picture);
    }
    diagnosis.add_words("Have the program itself write a PNG, BMP or PPM, and diagnose that.");
    return diagnosis;
}

bool is_wrong_as_given(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                       const Bitmap& picture) {
    World world = flatten_again(graph, flatten_options);
    if (!has_noise(world)) return is_wrong_exactly(graph, flatten_options, render_options, picture);
    return !NoisyModel(std::move(world), render_options).compare(picture).fits();
}

/// Says what the picture leaves open, and which command can settle it.
void refer_to_coach(Diagnosis& diagnosis, std::string_view course) {
    const char* const open = !diagnosis.findings.empty()
                                 ? "Something else is wrong too, and this picture cannot tell what."
                             : diagnosis.lead ? "This picture cannot tell more."
                                              : "This picture cannot tell which stage is at fault.";
    diagnosis.coach = fmt::format("raytracer coach --course {} --run './rt {{scene}} {{image}}'", course);
    diagnosis.add_words(
        fmt::format("{} `raytracer coach --course {}` can, by trying one thing at a time.", open, course));
}

}  // namespace

void Diagnosis::add_suspect(std::optional<Stage> stage) {
    if (stage && std::find(suspects.begin(), suspects.end(), *stage) == suspects.end()) suspects.push_back(*stage);
}

void Diagnosis::add_words(std::string_view words) {
    if (!words.empty()) account.append(account.empty() ? "" : " ").append(words);
}

void Diagnosis::blame_findings() {
    lead = findings.front().mistake->stage;
    for (const Finding& finding : findings) {
        add_suspect(finding.mistake->stage);
        add_words(finding.mistake->summary);
    }
    for (const Finding& finding : findings) {
        add_suspect(finding.mistake->second_stage);
        for (const Mistake* other : finding.alternatives) add_suspect(other->stage);
    }
}

void Diagnosis::point_to(const Bitmap& picture, int x, int y) {
    TellingPixel& telling = pixel.emplace(TellingPixel{x, y});
    std::copy_n(picture.at(x, y), 3, telling.theirs.begin());
    std::copy_n(ours.at(x, y), 3, telling.ours.begin());
}

void Diagnosis::point_to_largest_error(const Bitmap& picture) {
    std::size_t worst = 0;
    int largest = -1;
    for (std::size_t i = 0; i < ours.channels.size(); ++i) {
        const int error = std::abs(ours.channels[i] - picture.channels[i]);
        if (!is_wrong[i / 3] || error <= largest) continue;
        largest = error;
        worst = i / 3;
    }
    const auto columns = static_cast<std::size_t>(width);
    point_to(picture, static_cast<int>(worst % columns), static_cast<int>(worst / columns));
}

Diagnosis diagnose(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const Bitmap& picture) {
    World world = flatten_again(graph, flatten_options);
    const std::string_view course = course_of(graph, world);
    const auto exactly = [&] { return diagnose_exactly(graph, flatten_options, render_options, picture); };
    const auto through_noise = [&] {
        NoisyModel model(std::move(world), render_options);
        return diagnose_through_noise(graph, model, picture, exactly);
    };
    Diagnosis diagnosis = has_noise(world) ? through_noise() : exactly();
    if (diagnosis.verdict == Verdict::unexplained) refer_to_coach(diagnosis, course);
    return diagnosis;
}

Diagnosis diagnose(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
                   const PictureFile& file) {
    const std::optional<Graph> flat = without_smoothing_groups(graph);
    if (flat && is_wrong_as_given(graph, flatten_options, render_options, file.bitmap))
        return diagnose(*flat, flatten_options, render_options, file);
    if (file.format == "jpeg" || has_jpeg_grid(file.bitmap)) {
        Diagnosis rough = diagnose_compressed(flatten_again(graph, flatten_options), render_options, file.bitmap);
        // The grid may come from the scene's own backdrop.
        if (file.format == "jpeg" || !has_jpeg_grid(rough.ours)) return rough;
    }
    Diagnosis diagnosis = diagnose(graph, flatten_options, render_options, file.bitmap);
    for (const FileFault& fault : file.faults) {
        if (diagnosis.verdict == Verdict::correct) {
            diagnosis.verdict = Verdict::explained;
            diagnosis.lead = fault.mistake->stage;
        }
        diagnosis.findings.push_back({fault.mistake});
        diagnosis.add_suspect(fault.mistake->stage);
        diagnosis.add_words(fault.account());
    }
    return diagnosis;
}

bool is_wrong(const Graph& graph, const FlattenOptions& flatten_options, const RenderOptions& render_options,
              const Bitmap& picture) {
    if (!is_wrong_as_given(graph, flatten_options, render_options, picture)) return false;
    const std::optional<Graph> flat = without_smoothing_groups(graph);
    return !flat || is_wrong_as_given(*flat, flatten_options, render_options, picture);
}

}  // namespace rt
