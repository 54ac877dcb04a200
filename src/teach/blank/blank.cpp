#include "src/teach/blank/blank.h"

#include <algorithm>

#include "src/teach/blank/blank_picture.h"

namespace rt {
namespace {

constexpr int darkest_visible_level = 3;

struct PixelCounts {
    std::int64_t black = 0, overexposed = 0, shaded = 0;
};

/// Counts every `step`th pixel of every `step`th row, except those that have the background's colour.
PixelCounts count_pixels(const Bitmap& picture, const std::uint8_t* background, int step) {
    PixelCounts counts;
    for (int y = 0; y < picture.height; y += step) {
        for (int x = 0; x < picture.width; x += step) {
            const std::uint8_t* pixel = picture.at(x, y);
            if (std::equal(pixel, pixel + 3, background)) continue;
            const int level = std::max({pixel[0], pixel[1], pixel[2]});
            ++(level < darkest_visible_level ? counts.black : level == 255 ? counts.overexposed : counts.shaded);
        }
    }
    return counts;
}

/// Makes the picture small, with the same proportions, one ray for each pixel and no noise from paths.
void make_quick(RenderSettings& settings) {
    constexpr int longest_side = 512;
    const int divisor = (std::max(settings.width, settings.height) + longest_side - 1) / longest_side;
    settings.width = std::max(1, settings.width / divisor);
    settings.height = std::max(1, settings.height / divisor);
    settings.samples = 1;
    settings.integrator.light_samples.reset();
    if (settings.integrator.kind == IntegratorKind::path) settings.integrator.kind = IntegratorKind::direct;
}

std::vector<ShapePixel> find_shape_pixels(const SceneAccel& accel, RenderOptions options) {
    const Image colors = render_linear(accel, options);
    options.pass = Pass::shape;
    const Image shapes = render_linear(accel, options);
    std::vector<ShapePixel> shape_pixels;
    for (int y = 0; y < shapes.height; ++y) {
        for (int x = 0; x < shapes.width; ++x) {
            const float* ids = shapes.at(x, y);
            if (ids[2] == 0) continue;
            // A float rounds ids past 2^24.
            const ShapeId shape = std::min(ShapeId(ids[0]), ShapeId(accel.world.shapes.size())) - 1;
            shape_pixels.push_back({x, y, shape, MaterialId(ids[1]) - 1, Color(colors.at(x, y))});
        }
    }
    return shape_pixels;
}

}  // namespace

bool may_be_blank(const Pictures& pictures, const RenderSettings& settings) {
    const Bitmap& picture = pictures.bitmap;
    if (picture.channels.empty()) {  // Nothing is too bright for an EXR file.
        const std::vector<float>& values = pictures.exr.channels;
        return std::all_of(values.begin(), values.end(), [](float value) { return value == 0; });
    }
    Image behind(1, 1);
    std::copy_n(settings.background.data(), 3, behind.at(0, 0));
    const Bitmap background = develop(behind, {.gamma = settings.film.gamma, .exposure = settings.film.exposure});

    constexpr int rows_to_sample = 48, enough_pixels = 32;
    const int step = std::max(1, std::min(picture.width, picture.height) / rows_to_sample);
    PixelCounts counts = count_pixels(picture, background.at(0, 0), step);
    if (counts.overexposed + counts.shaded < enough_pixels) counts = count_pixels(picture, background.at(0, 0), 1);
    // Against a background, the outline of a black shape has shades in between.
    const bool are_outlines = !settings.background.isZero(0) && counts.shaded < counts.black;
    return counts.shaded == 0 || are_outlines || counts.overexposed > counts.shaded;
}

void note_why_blank(const Graph& graph, World world, const RenderOptions& options, Diagnostics& diagnostics,
                    AccelCache* cache) {
    if (world.shapes.empty()) return;  // Flattening has warned of that.
    const bool traces_paths = world.settings.integrator.kind == IntegratorKind::path;
    make_quick(world.settings);
    AccelCache own_cache;
    AccelCache& trees = cache ? *cache : own_cache;
    const SceneAccel accel(world, options.threads, &trees);
    BlankPicture blank{graph, world, accel, {.isa = options.isa, .threads = options.threads}, trees, diagnostics};
    blank.shape_pixels = find_shape_pixels(accel, blank.options);
    if (blank.shape_pixels.empty()) return note_why_unseen(blank);

    constexpr float overexposed_value = 1.5F;
    std::size_t lit = 0, overexposed = 0;
    for (const ShapePixel& pixel : blank.shape_pixels) {
        lit += to_level(pixel.color.maxCoeff()) >= darkest_visible_level ? 1 : 0;
        overexposed += pixel.color.maxCoeff() > overexposed_value && !world.materials[pixel.material].emission ? 1 : 0;
    }
    // Paths may bring light that these rays do not find, unless the picture itself was black.
    const bool may_be_lit = traces_paths && !world.settings.background.isZero(0);
    if (lit == 0 && !may_be_lit) note_why_black(blank);
    if (5 * overexposed > 4 * lit && !world.settings.film.needs_whole_image()) note_why_white(blank);
}

}  // namespace rt
