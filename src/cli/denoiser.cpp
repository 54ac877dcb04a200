#include "src/cli/denoiser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <random>
#include <utility>

#include "framework/io/error.h"
#include "framework/io/path.h"
#include "framework/io/text.h"
#include "framework/platform/platform.h"
#include "framework/platform/process.h"
#include "src/teach/passes/passes.h"

namespace rt {
namespace {

namespace fs = std::filesystem;

/// The albedo and the normals, which show the denoiser what is detail and what is noise. Neither needs a light.
std::array<Image, 2> render_guides(World& world, const SceneAccel& accel, const RenderOptions& options) {
    constexpr int least_samples = 4, most_samples = 64, most_depth = 6;
    const RenderSettings own = world.settings;
    std::vector<Light> lights = std::exchange(world.lights, {});
    const auto render_guide = [&](Pass pass, int depth) {
        world.settings.depth = std::min(own.depth, depth);
        world.settings.samples = std::clamp(own.samples, least_samples, most_samples);
        prepare_for_pass(world.settings, pass);
        return render_linear(accel, {options.isa, options.threads, options.seed, options.crop, pass});
    };
    std::array guides{render_guide(Pass::albedo, most_depth), render_guide(Pass::normal, 0)};
    world.settings = own;
    world.lights = std::move(lights);
    return guides;
}

/// A file of floats that the two programs share. It is removed at the end, or by Ctrl-C.
class SharedImages {
public:
    const fs::path path = fs::temp_directory_path() / fmt::format("raytracer-{:08x}.floats", std::random_device()());

    SharedImages() : file_(create_unfinished(path)) { check(file_ != nullptr); }
    SharedImages(const SharedImages&) = delete;
    SharedImages& operator=(const SharedImages&) = delete;
    ~SharedImages() {
        file_.reset();
        std::error_code ignored;
        fs::remove(path, ignored);
        forget_unfinished(path);
    }

    void write(std::initializer_list<const Image*> images) {
        for (const Image* image : images)
            check(std::fwrite(image->channels.data(), sizeof(float), image->channels.size(), file_.get()) ==
                  image->channels.size());
        check(std::fclose(file_.release()) == 0);
    }

    void read_first(Image& image) {
        file_.reset(std::fopen(path.string().c_str(), "rb"));
        check(file_ && std::fread(image.channels.data(), sizeof(float), image.channels.size(), file_.get()) ==
                           image.channels.size());
    }

private:
    void check(bool succeeded) const {
        if (!succeeded) throw Error(fmt::format("--denoise: cannot use '{}': {}", path.string(), std::strerror(errno)));
    }

    File file_;
};

}  // namespace

Denoiser::Denoiser() {
    if (const char* chosen = std::getenv("RAYTRACER_DENOISER")) {
        program_ = to_path(chosen);
        if (fs::exists(program_)) return;
        throw Error(
            fmt::format("--denoise: RAYTRACER_DENOISER names '{}', which does not exist; `make denoiser` builds it",
                        printable(chosen)));
    }
    // Where `make denoiser` puts it, and where `make install` does.
    const fs::path own = own_program();
    for (const char* folder : {"build", "../lib/raytracer"}) {
        program_ = own.parent_path() / folder / "denoiser/bin/raytracer-denoiser";
        program_ += own.extension();
        if (fs::exists(program_)) return;
    }
    throw Error(
        "--denoise needs Intel's Open Image Denoise, which is not set up; `make denoiser` in raytracer's source folder "
        "gets it");
}

void Denoiser::clean(Image& colors, World& world, const SceneAccel& accel, const RenderOptions& options) const {
    SharedImages shared;
    const auto [albedo, normals] = render_guides(world, accel, options);
    shared.write({&colors, &albedo, &normals});
    const ProcessOutcome outcome = run_process({program_.string(), shared.path.string(), std::to_string(colors.width),
                                                std::to_string(colors.height), std::to_string(options.threads)},
                                               {}, [](double) { return false; });
    if (outcome.end != ProcessOutcome::End::exited || outcome.exit_code != 0)
        throw Error("--denoise: the denoiser failed: " + printable(outcome.last_output));
    shared.read_first(colors);
}

}  // namespace rt
