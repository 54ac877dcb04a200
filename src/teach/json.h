// The type in which the tools build their JSON. It is nlohmann-json's, with keys in the order in which they are added.
// That library is slow to compile, so only the files that write JSON include this.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "framework/math/algebra.h"

namespace rt {

/// Tells the library how to convert a `T`. A type without a specialisation is converted as usual.
template <class T, class = void>
struct JsonSerializer : nlohmann::adl_serializer<T> {};

using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t,
                                  double, std::allocator, JsonSerializer>;

/// A whole number has no fraction, so that any reader can take it as an integer. A number that is not finite is null.
template <>
struct JsonSerializer<double> {
    static void to_json(auto& json, double number) {
        if (std::abs(number) < 1e15 && number == std::trunc(number)) return void(json = std::llround(number));
        nlohmann::to_json(json, number);
    }
};

/// A float keeps its own shortest digits. Widened to a double, 0.1 would be written as 0.10000000149011612.
template <>
struct JsonSerializer<float> {
    static void to_json(auto& json, float number) { json = std::strtod(fmt::format("{}", number).c_str(), nullptr); }
};

template <class T>
struct JsonSerializer<std::optional<T>> {
    static void to_json(auto& json, const std::optional<T>& value) {
        if (value) json = *value;
    }
};

template <>
struct JsonSerializer<Vector3> {
    static void to_json(auto& json, const Vector3& vector) { json = {vector.x(), vector.y(), vector.z()}; }
};

template <>
struct JsonSerializer<Color> {
    static void to_json(auto& json, const Color& color) { json = {color.x(), color.y(), color.z()}; }
};

/// A matrix is four rows of four.
template <>
struct JsonSerializer<Affine> {
    static void to_json(auto& json, const Affine& matrix) {
        for (int i = 0; i < 3; ++i) json.push_back({matrix(i, 0), matrix(i, 1), matrix(i, 2), matrix(i, 3)});
        json.push_back({0, 0, 0, 1});
    }
};

/// Returns `json` as one line, without a line break. Bytes that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace rt
