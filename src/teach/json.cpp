#include "src/teach/json.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace rt {

// Adding 0 turns -0 into 0.
Json::Json(float number) : text_(std::isfinite(number) ? fmt::format("{}", number + 0) : "null") {}
Json::Json(double number) : text_(std::isfinite(number) ? fmt::format("{}", number + 0) : "null") {}

Json::Json(std::string_view text)
    : text_(nlohmann::json(std::string(text)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json::Json(const Vector3& vector) : Json(array({vector.x(), vector.y(), vector.z()})) {}

Json::Json(const Color& color) : Json(array({color.x(), color.y(), color.z()})) {}

Json::Json(const Affine& matrix) {
    const auto row = [&](int i) { return array({matrix(i, 0), matrix(i, 1), matrix(i, 2), matrix(i, 3)}); };
    *this = array({row(0), row(1), row(2), array({0, 0, 0, 1})});
}

Json Json::array(const std::vector<Json>& items) {
    Json json;
    json.text_ = "[";
    for (const Json& item : items) json.text_ += (json.text_.size() > 1 ? ", " : "") + item.text_;
    json.text_ += ']';
    return json;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json json;
    json.text_ = "{";
    for (const auto& [key, value] : members) {
        json.text_ += fmt::format(R"({}"{}": {})", json.text_.size() > 1 ? ", " : "", key, value.text_);
    }
    json.text_ += '}';
    return json;
}

}  // namespace rt
