// Looking up images.
#pragma once

#include "src/render/accel/scene_accel.h"
#include "src/render/shapes/shape.h"

namespace rt::RT_ISA {

/// `from_srgb` of tone_mapping.h, on lanes.
RT_OUT_OF_LINE Colors from_srgb(const Colors& stored) {
    const auto light_of = [](const Floats& value) {
        return select(value > 0.04045F, power((value + 0.055F) * (1 / 1.055F), 2.4F), value * (1 / 12.92F));
    };
    return {light_of(stored.x), light_of(stored.y), light_of(stored.z)};
}

/// The four texels around a point of each lane. `uv` counts whole images, which repeat.
class TexelCell {
public:
    RT_INLINE TexelCell(const Raster& raster, bool is_srgb, const TextureCoordinates& uv, TexelOrigin origin)
        : bytes_(std::get_if<Bitmap>(&raster)), floats_(std::get_if<Image>(&raster)), is_srgb_(is_srgb) {
        const int width = bytes_ ? bytes_->width : floats_->width;
        const int height = bytes_ ? bytes_->height : floats_->height;
        const bool is_centered = origin == TexelOrigin::center;
        const auto locate = [&](const Floats& coordinate, int size, Floats& progress) {
            const auto texels = static_cast<float>(size);
            const Floats position = fraction(is_centered ? coordinate - 0.5F / texels : coordinate) * texels;
            const Ints first = min(to_ints(position), size - 1);
            progress = position - to_floats(first);
            return std::array{first, select(first < size - 1, first + 1, is_centered ? 0 : size - 1)};
        };
        columns_ = locate(uv.u, width, across_);
        const std::array<Ints, 2> rows = locate(uv.v, height, down_);
        row_starts_ = {rows[0] * width, rows[1] * width};
    }

    /// The texel that holds the point, or its neighbour one step `right` and `below`.
    RT_INLINE Colors texel(int right = 0, int below = 0) const {
        const Ints index = row_starts_[below] + columns_[right];
        return is_srgb_ ? decoded_texel(index) : stored_texel(index);
    }

    RT_INLINE Colors interpolated() const {
        const auto mix = [](const Colors& from, const Colors& to, const Floats& share) {
            return fma(to - from, share, from);
        };
        return mix(mix(texel(0, 0), texel(1, 0), across_), mix(texel(0, 1), texel(1, 1), across_), down_);
    }

private:
    RT_INLINE Colors stored_texel(const Ints& index) const {
        if (floats_) {
            const auto channel = [&](std::size_t c) {
                return Floats::gather([&](int lane) { return floats_->channels[3 * std::size_t(index[lane]) + c]; });
            };
            return {channel(0), channel(1), channel(2)};
        }
        const Ints packed = Ints::gather([&](int lane) {
            const std::uint8_t* rgb = &bytes_->channels[3 * std::size_t(index[lane])];
            return rgb[0] | rgb[1] << 8 | rgb[2] << 16;
        });
        return Colors{to_floats(packed & 255), to_floats(packed >> 8 & 255), to_floats(packed >> 16)} * (1.0F / 255);
    }

    RT_OUT_OF_LINE Colors decoded_texel(const Ints& index) const {
        if (floats_) return from_srgb(stored_texel(index));
        const auto channel = [&](std::size_t c) {
            return Floats::gather(
                [&](int lane) { return light_of_srgb_level[bytes_->channels[3 * std::size_t(index[lane]) + c]]; });
        };
        return {channel(0), channel(1), channel(2)};
    }

    const Bitmap* bytes_;
    const Image* floats_;
    bool is_srgb_;
    std::array<Ints, 2> columns_, row_starts_;
    Floats across_, down_;
};

RT_INLINE TextureCoordinates tiled(const Texture& texture, const TextureCoordinates& uv) {
    return {uv.u * texture.tiles_u, uv.v * texture.tiles_v};
}

/// Where the point `uv` of a surface lies in the image.
RT_INLINE TextureCoordinates in_image(const Texture& texture, const TextureCoordinates& uv) {
    const TextureCoordinates scaled = tiled(texture, uv);
    return {scaled.u + texture.shift_u, scaled.v + texture.shift_v};
}

/// The image's colour at a point, before the texture's gain.
RT_OUT_OF_LINE Colors look_up(const Texture& texture, const TextureCoordinates& uv) {
    const bool is_nearest = texture.filter == Filter::nearest;
    const TexelOrigin origin = texture.filter == Filter::trilinear ? TexelOrigin::center : texture.origin;
    const TexelCell cell(*texture.raster, texture.is_srgb, in_image(texture, uv),
                         is_nearest ? TexelOrigin::corner : origin);
    return is_nearest ? cell.texel() : cell.interpolated();
}

/// The nearest point to `uv` whose lookup blends in no texel from the image's opposite edge. It is for images that do
/// not repeat, and `uv` runs from 0 to 1.
RT_INLINE TextureCoordinates clamp_to_edges(const Texture& texture, const TextureCoordinates& uv) {
    if (texture.origin == TexelOrigin::corner && texture.filter != Filter::trilinear) return uv;
    const auto within = [](const Floats& coordinate, int size, float tiles) {
        const float texels = static_cast<float>(size) * (tiles < 0 ? -tiles : tiles);
        const float half_texel = texels > 1 ? 0.5F / texels : 0.5F;
        return clamp(coordinate, half_texel, 1 - half_texel);
    };
    return visit_kind(*texture.raster, [&](const auto& image) {
        return TextureCoordinates{within(uv.u, image.width, texture.tiles_u),
                                  within(uv.v, image.height, texture.tiles_v)};
    });
}

/// The two axes of the ellipse that a sample covers, in texture coordinates.
struct Footprint {
    TextureCoordinates first, second;
};

/// The image's mean colour over a footprint: a few trilinear lookups along its longer axis, in the mipmap's levels
/// whose texels are as wide as the steps between them. See Williams, "Pyramidal Parametrics" (1983).
RT_OUT_OF_LINE Colors look_up(const Texture& texture, const Mipmap& mipmap, const TextureCoordinates& uv,
                              const Footprint& footprint, LaneMask lanes) {
    constexpr int steps = 4;
    const TextureCoordinates first = tiled(texture, footprint.first);
    const TextureCoordinates second = tiled(texture, footprint.second);
    const auto texels_along = [&](const TextureCoordinates& axis) {
        return length(
            FloatVec{axis.u * static_cast<float>(mipmap.width), axis.v * static_cast<float>(mipmap.height), 0});
    };
    const Floats first_length = texels_along(first);
    const Floats second_length = texels_along(second);
    const Floats longer = max(first_length, second_length);
    const Floats shorter = min(first_length, second_length);
    const Floats width = clamp(max(shorter, longer * (1.0F / steps)), 1, 1e9F);
    const Floats level = min(log2(width), static_cast<float>(mipmap.levels.size()));
    const Floats finer = floor(level);
    const Floats coarser_share = level - finer;

    // Each lookup covers `width` itself, so the line on which they lie is shorter by that.
    const LaneMask is_stretched = lanes & (longer > width * 1.25F) & (longer < 1e18F);
    const Floats span = select(is_stretched, 1 - width / longer, 0);
    const auto along_line = [&](const Floats& of_first, const Floats& of_second) {
        return select(is_stretched, select(first_length > second_length, of_first, of_second) * span, 0);
    };
    const TextureCoordinates line{along_line(first.u, second.u), along_line(first.v, second.v)};
    const TextureCoordinates middle = in_image(texture, uv);

    const auto mean_in = [&](std::uint32_t index, LaneMask wanted) {
        const Raster& raster = index == 0 ? *texture.raster : mipmap.levels[index - 1];
        Colors sum = gray(0);
        for (int step = 0; step < steps; ++step) {
            const float place = static_cast<float>(step) / (steps - 1) - 0.5F;
            const TextureCoordinates point{fma(line.u, place, middle.u), fma(line.v, place, middle.v)};
            Colors color = TexelCell(raster, texture.is_srgb, point, TexelOrigin::center).interpolated();
            if ((wanted & is_stretched) == 0) return color;
            sum = select(is_stretched, fma(color, 1.0F / steps, sum), color);
        }
        return sum;
    };
    Colors mean = gray(0);
    for (int coarser = 0; coarser < 2; ++coarser) {
        const Floats share = coarser ? coarser_share : 1 - coarser_share;
        for_each_distinct(to_ints(finer) + coarser, lanes & (share > 0), [&](std::uint32_t index, LaneMask same) {
            mean = select(same, fma(mean_in(index, same), share, mean), mean);
        });
    }
    return mean;
}

/// The step in height to the next texel along u and along v.
RT_OUT_OF_LINE TextureCoordinates height_steps(const Texture& texture, const TextureCoordinates& uv) {
    const TexelCell cell(*texture.raster, texture.is_srgb, in_image(texture, uv), texture.origin);
    const auto height = [&](const Colors& texel) { return (texel.x + texel.y + texel.z) * (texture.bump / 3); };
    const Floats here = height(cell.texel());
    return {height(cell.texel(1, 0)) - here, height(cell.texel(0, 1)) - here};
}

}  // namespace rt::RT_ISA
