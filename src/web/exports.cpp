// The functions that a worker of the page calls, for the scene that it holds.
// Files are those of Emscripten's file system, which lives in the worker's memory.
#include <algorithm>
#include <filesystem>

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
#include "src/teach/weekend/book.h"
#include "src/teach/weekend/weekend.h"
#include "src/web/overview.h"
#include "src/web/reply.h"
#include "src/web/reports.h"

namespace rt::web {
namespace {

std::optional<Workbench> workbench;
Pass pass = Pass::picture;
std::optional<GifWriter> gif;
PictureFile picture_file;  ///< The image that was read last.
weekend::BookDiagnosis book_diagnosis;

// Pixels pass to and from the page through these. Their addresses hold until the next call.
Image linear;
Bitmap bitmap;

Shot& shot() { return workbench.value().shot.value(); }
const FilmSettings& film() { return shot().world().settings.film; }

/// Makes `folder` the working folder for as long as this lives.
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

SideCamera read_side_camera(const Json& json) {
    const auto number = [](const Json& value) {
        double read = 0;
        nlohmann::from_json(value, read);
        return read;
    };
    const auto vector = [&](const Json& list) {
        return Vector3(number(list.at(0)), number(list.at(1)), number(list.at(2)));
    };
    return {.eye = vector(json.at("eye")),
            .right = vector(json.at("right")),
            .up = vector(json.at("up")),
            .back = vector(json.at("back")),
            .half_height = number(json.at("halfHeight")),
            .subject = vector(json.at("subject")),
            .width = json.at("width").get<int>(),
            .height = json.at("height").get<int>(),
            .samples = json.at("samples").get<int>()};
}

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
RT_EXPORT web_aim(double pivot, double yaw, double pitch, double zoom, double x, double y, double z, int coarseness,
                  const char* pass_name) {
    return reply([&] {
        pass = Pass::picture;
        for (const NamedPass& named : named_passes) {
            if (named.name == pass_name) pass = named.pass;
        }
        shot().aim({pivot, yaw, pitch, zoom, Vector3(x, y, z)}, coarseness, pass);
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
        return report_pixel(shot(), pass, x, y);
    });
}

/// Takes a `SideCamera` as JSON.
RT_EXPORT web_overview(const char* camera_json) {
    return reply([&] {
        static Overview overview;
        overview = draw_overview(shot(), read_side_camera(Json::parse(camera_json)));
        return Json::object({{"picture", address_of(overview.picture)}, {"depths", address_of(overview.depths)}});
    });
}

RT_EXPORT web_graph() {
    return reply([] { return report_graph(shot().graph()); });
}

RT_EXPORT web_node(const char* name, unsigned first, unsigned count) {
    return reply([&] { return report_node(shot(), name, first, count); });
}

/// Messages speak of the file by its `name` alone, as the user knows it.
RT_EXPORT web_read_image(const char* folder, const char* name) {
    return reply([&] {
        const WorkingFolder there(folder);
        picture_file = read_picture(name);
        check_picture_size(picture_file.bitmap.width, picture_file.bitmap.height);
        return address_of(picture_file.bitmap);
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

/// The images of "Ray Tracing in One Weekend". One may be listed more than once for an edition.
RT_EXPORT web_book_images() {
    return reply([] {
        return array_by(weekend::book_images(), [](const weekend::BookImage& image) {
            return Json::object({{"number", image.number},
                                 {"edition", weekend::edition_of(image.release)},
                                 {"title", weekend::title_of(image.number)}});
        });
    });
}

/// Judges the image that was read last as one of the book's. An empty `image` or `edition` leaves that open.
RT_EXPORT web_diagnose_book(const char* image, const char* edition) {
    return reply([&] {
        book_diagnosis = weekend::diagnose(picture_file, {image, edition});
        return Json(weekend::to_json(book_diagnosis));
    });
}

/// The pictures of that diagnosis, which take as long again. Null if it has no right picture.
RT_EXPORT web_book_sheet() {
    return reply([] {
        if (!book_diagnosis.is_judged) return Json();
        return address_of(bitmap = weekend::draw_side_by_side(book_diagnosis, picture_file.bitmap));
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

/// The words that can start a line of a `.test` scene, each with what it takes.
RT_EXPORT web_test_commands() {
    return reply([] {
        return array_by(test_keywords(), [](std::string_view keyword) {
            return Json::object({{"keyword", keyword}, {"usage", test_usage(keyword)}});
        });
    });
}

}  // namespace rt::web
