#include "src/cli/render_request.h"

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/text.h"
#include "src/teach/passes/passes.h"

namespace rt {
namespace {

constexpr const char* introduction = R"(raytracer SCENE [OUTPUT] [options]      or: raytracer --version
Renders a .scd, .test, .json or .xml scene, or an .obj, .ply, .stl or .smf model,
to a .bmp (default: output.bmp), .png, .jpg, .ppm, .exr or .gif.
raytracer check SCENE...          report problems without rendering
raytracer flatten SCENE           list shapes, lights and camera in world space
raytracer explain SCENE X Y       show how one pixel gets its colour
raytracer coach --course --run    test your ray tracer, and say what to do next
raytracer diagnose SCENE IMAGE    name its mistakes; or: --course weekend IMAGE
raytracer reduce SCENE OUT --run  shrink a scene that your program draws wrongly
raytracer convert SCENE OUT.scd   write any scene as SCD
diff, picture, mistakes, facts and judge are commands too. Each has a --help.)";

Rectangle to_crop(const std::string& text) {
    const auto fields = to_fields(text, ",", 4, 4, "X,Y,W,H");
    const auto field = [&](std::size_t index, int least) { return to_int(fields[index], least, limits::image_side); };
    return {field(0, 0), field(1, 0), field(2, 1), field(3, 1)};
}

Pass to_pass(const std::string& text) {
    if (same_ignoring_case(text, "normal")) return Pass::normal;
    std::array<std::string_view, named_passes.size()> names;
    std::transform(named_passes.begin(), named_passes.end(), names.begin(), [](NamedPass pass) { return pass.name; });
    return named_passes[to_choice(text, names)].pass;
}

void check_combination(const RenderRequest& request) {
    bool is_gif = false;
    try {
        is_gif = !request.output.empty() && output_format(request.output) == ImageFormat::gif;
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    if (request.watch && request.skip_existing) throw UsageError("give either --watch or --skip-existing, not both");
    if (request.render.seconds && request.render.pass != Pass::picture)
        throw UsageError("give either --time or --pass, not both");
    if (request.denoise && request.render.pass != Pass::picture)
        throw UsageError("give either --denoise or --pass, not both");
    if (request.renderer == Renderer::reference) {
        if (request.denoise) throw UsageError("--denoise needs the fast renderer");
        if (request.render.seconds) throw UsageError("--time needs the fast renderer");
        if (request.render.pass != Pass::picture) throw UsageError("--pass needs the fast renderer");
        if (request.stats) throw UsageError("--stats needs the fast renderer");
    }
    if (!request.is_animation()) return;
    if (request.scene_options.has_frame) throw UsageError("give either --frame or --frames, not both");
    if (!is_gif && !has_frame_number(request.output)) {
        throw UsageError("with --frames, OUTPUT needs a frame number, as in frame%04d.png, or must be a .gif");
    }
}

}  // namespace

RenderRequest parse_render_request(std::vector<std::string> words) {
    using Text = const std::string&;
    RenderRequest request;
    Arguments arguments(std::move(words), introduction);
    arguments.required("SCENE", request.scene);
    arguments.optional("OUTPUT", request.output);
    add_scene_options(arguments, request.scene_options);
    arguments.option("--frames", "A:B[:STEP]", "or 'all'; OUTPUT holds %04d or the like, or is a .gif", [&](Text text) {
        request.all_frames = text == "all";
        if (!request.all_frames) request.frames = to_frame_range(text);
    });
    arguments.option("--fps", "N", "frames per second of --show, or up to 50 of a GIF (default 25)",
                     [&](Text text) { request.frames_per_second = to_number(text, 0.01, 100); });
    arguments.flag("--skip-existing", request.skip_existing, "leave files that exist alone, to resume a run");
    arguments.option("--crop", "X,Y,W,H", "only that part of the image",
                     [&](Text text) { request.render.crop = to_crop(text); });
    arguments.option("--pass", "NAME",
                     "only shape, depth, normals, ambient, diffuse, highlight, shadow, bounce or albedo",
                     [&](Text text) { request.render.pass = to_pass(text); });
    arguments.option("--time", "SECONDS", "trace paths for this long a picture, or until --samples if that is given",
                     [&](Text text) { request.render.seconds = to_number(text, 0.001, 1e7); });
    arguments.flag("--denoise", request.denoise, "clean the picture with Open Image Denoise; `make denoiser` gets it");
    arguments.option("--renderer", "NAME", "fast, or reference: the plain textbook renderer", [&](Text text) {
        request.renderer = static_cast<Renderer>(to_choice(text, std::array<std::string_view, 2>{"fast", "reference"}));
    });
    add_render_options(arguments, request.render);
    arguments.flag("--show", request.show, "open a window; a click explains a pixel");
    arguments.flag("--watch", request.watch, "render again whenever the scene or its files change");
    arguments.flag("--stats", request.stats, "print times and counts");
    arguments.flag("--quiet", request.quiet, "no progress bar or summary");
    arguments.parse();
    check_combination(request);
    if (const std::optional<int> most = request.scene_options.flatten.samples; most && request.render.seconds)
        request.render.samples = SampleRange{0, *most};
    return request;
}

}  // namespace rt
