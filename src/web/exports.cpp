// The functions that a worker of the page calls. Each gives JSON: {"value": ...}, or {"error": "..."} if it failed.
// Files are those of Emscripten's file system, which lives in the worker's memory.
#include <algorithm>
#include <filesystem>
#include <new>

#include "framework/image/gif_writer.h"
#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "scd/import/test/test_scene.h"
#include "scd/read/scene.h"
#include "scd/vocabulary/keywords.h"
#include "scd/write/write.h"
#include "src/teach/blank/blank.h"
#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/diff/difference.h"
#include "src/teach/passes/passes.h"
#include "src/web/reports.h"

#define RT_EXPORT extern "C" [[gnu::used, gnu::visibility("default")]] const char*

namespace rt::web {
namespace {

std::optional<Workbench> workbench;
Pass pass = Pass::picture;
std::optional<GifWriter> gif;
PictureFile picture_file;  ///< The image that was read last.

// Pixels pass to and from the page through these. Their addresses hold until the next call.
Image linear;
Bitmap bitmap;

template <class Work>
const char* reply(Work work) {
    static std::string text;
    try {
        text = json_text(Json::object({{"value", work()}}));
    } catch (const std::bad_alloc&) {
        return R"({"error": "out of memory", "isOutOfMemory": true})";
    } catch (const std::length_error&) {
        return R"({"error": "out of memory", "isOutOfMemory": true})";
    } catch (const std::exception& error) {
        text = json_text(Json::object({{"error", error.what()}}));
    }
    return text.c_str();
}

Shot& shot() { return workbench.value().shot.value(); }
const FilmSettings& film() { return shot().world().settings.film; }

template <class Channel>
Json address_of(const Pixels<Channel>& pixels) {
    return Json::object({{"address", reinterpret_cast<std::uintptr_t>(pixels.channels.data())},
                         {"width", pixels.width},
                         {"height", pixels.height}});
}

/// Is the working folder for as long as it lives.
class WorkingFolder {
public:
    explicit WorkingFolder(const char* folder) { std::filesystem::current_path(folder); }
    WorkingFolder(const WorkingFolder&) = delete;
    ~WorkingFolder() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

std::optional<int> unless_negative(int number) { return number < 0 ? std::nullopt : std::optional(number); }

}  // namespace

/// Gives the paths that the scene made it try. An empty `integrator` leaves the scene's own.
RT_EXPORT web_load(const char* path, const char* integrator) {
    return reply([&] {
        LoadOptions options;
        for (std::size_t kind = 0; kind < keywords::integrators.size(); ++kind) {
            if (keywords::integrators[kind] == integrator) options.integrator = static_cast<IntegratorKind>(kind);
        }
        return Json(workbench.emplace(path, options).graph.asset_files);
    });
}

/// A negative number leaves the choice to the scene.
RT_EXPORT web_flatten(int frame, const char* camera, int width, int height, int samples, int depth, bool shadows) {
    return reply([&] {
        const FlattenOptions options{.frame = frame,
                                     .camera = camera,
                                     .width = unless_negative(width),
                                     .height = unless_negative(height),
                                     .samples = unless_negative(samples),
                                     .depth = unless_negative(depth),
                                     .no_shadows = !shadows};
        Workbench& bench = workbench.value();
        bench.shot.emplace(bench.graph, options, bench.diagnostics, bench.cache);
        return report_shot(shot());
    });
}

/// Gives the picture's size and samples.
RT_EXPORT web_aim(double pivot, double yaw, double pitch, double zoom, double right, double up, int coarseness,
                  const char* pass_name) {
    return reply([&] {
        pass = Pass::picture;
        for (const NamedPass& named : named_passes) {
            if (named.name == pass_name) pass = named.pass;
        }
        shot().aim({pivot, yaw, pitch, zoom, right, up}, coarseness, pass);
        const RenderSettings& settings = shot().world().settings;
        return Json::object({{"width", settings.width}, {"height", settings.height}, {"samples", settings.samples}});
    });
}

/// Makes room for linear colours, which the page then fills in.
RT_EXPORT web_linear(int width, int height) {
    return reply([&] { return address_of(linear = Image(width, height)); });
}

/// The linear colours are the mean of a tile's `first` samples. Brings `count` more into it.
RT_EXPORT web_refine(int x, int y, int first, int count) {
    return reply([&] {
        const Rectangle tile{x, y, linear.width, linear.height};
        const Image added = render_linear(shot().accel(), {.crop = tile, .samples = SampleRange{first, count}});
        const float share = static_cast<float>(count) / static_cast<float>(first + count);
        std::transform(linear.channels.begin(), linear.channels.end(), added.channels.begin(), linear.channels.begin(),
                       [&](float kept, float value) { return kept + (value - kept) * share; });
        return address_of(linear);
    });
}

RT_EXPORT web_develop() {
    return reply([] { return address_of(bitmap = develop(linear, film())); });
}

/// The whole picture, or its pass, in one go.
RT_EXPORT web_render() {
    return reply(
        [] { return address_of(bitmap = render_pass(shot().accel(), {.pass = pass}, {.bitmap = true}).bitmap); });
}

/// Notes on why the picture, whose linear colours these are, is blank. None if it is not.
RT_EXPORT web_review() {
    return reply([] {
        Diagnostics notes;
        if (may_be_blank({develop(linear, film())}, shot().world().settings)) {
            note_why_blank(shot().graph(), shot().world(), {}, notes, &shot().cache());
        }
        return report_messages(std::move(notes));
    });
}

/// Writes the picture, or its pass, in the format that `path` names. Where it can, it takes the linear colours.
RT_EXPORT web_save(const char* path) {
    return reply([&] {
        const bool is_exr = output_format(path) == ImageFormat::exr;
        // Those leave out the bounces that are too faint for eight bits. But paths may have been stopped on the way.
        if (pass == Pass::picture && (!is_exr || shot().world().settings.integrator.kind == IntegratorKind::path)) {
            write_image(path, is_exr ? Raster(develop_linear(linear, film())) : Raster(develop(linear, film())));
        } else {
            Pictures pictures = render_pass(shot().accel(), {.pass = pass}, {!is_exr, is_exr});
            write_image(path, is_exr ? Raster(std::move(pictures.exr)) : Raster(std::move(pictures.bitmap)));
        }
        return Json();
    });
}

/// Renders the next frame of a GIF.
RT_EXPORT web_add_to_gif(const char* path, double frames_per_second, bool is_first, bool is_last) {
    return reply([&] {
        if (is_first) gif.emplace(path, frames_per_second);
        gif.value().add_frame(render_pass(shot().accel(), {.pass = pass}, {.bitmap = true}).bitmap);
        if (is_last) gif->finish();
        return Json();
    });
}

RT_EXPORT web_camera(double depth) {
    return reply([&] { return report_camera(shot(), depth); });
}

RT_EXPORT web_explain(int x, int y) {
    return reply([&] {
        const RenderSettings& settings = shot().world().settings;
        if (x >= settings.width || y >= settings.height) throw Error("that pixel is outside the picture");
        return report_pixel(shot(), x, y);
    });
}

RT_EXPORT web_graph() {
    return reply([] { return report_graph(shot()); });
}

/// Messages speak of the file by its `name` alone, as the user knows it.
RT_EXPORT web_read_image(const char* folder, const char* name) {
    return reply([&] {
        const WorkingFolder there(folder);
        picture_file = read_picture(name);
        bitmap = picture_file.bitmap;
        check_picture_size(bitmap.width, bitmap.height);
        return address_of(bitmap);
    });
}

/// Of the image that was read last. The scene must have been flattened at its size.
RT_EXPORT web_diagnose() {
    return reply([] {
        if (shot().diagnostics().has_errors()) throw Error("the scene has errors");
        const Diagnosis diagnosis = diagnose(shot().graph(), shot().options(), {}, picture_file);
        bitmap = draw_side_by_side(diagnosis, picture_file.bitmap);
        return Json::object({{"json", to_json(diagnosis)}, {"sheet", address_of(bitmap)}});
    });
}

/// The scene as SCD, to be saved at `path`.
RT_EXPORT web_convert(const char* path) {
    return reply([&] { return write_scd(shot().graph(), path); });
}

/// What the SCD reader would accept in place of the word at `offset` of a file, which is one that it does not know.
RT_EXPORT web_complete(const char* path, Offset offset) {
    return reply([&] {
        Completion completion{offset};
        Diagnostics ignored;
        read_scd(std::make_shared<const Source>(read_source(path)), std::nullopt, ignored, &completion);
        return Json(completion.words);
    });
}

RT_EXPORT web_test_keywords() {
    return reply([] { return Json(test_keywords()); });
}

}  // namespace rt::web
