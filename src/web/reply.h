// How a function answers the page: with JSON, which is {"value": ...}, or {"error": "..."} if it failed.
#pragma once

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include "framework/image/image.h"
#include "src/teach/json.h"

#define RT_EXPORT extern "C" [[gnu::used, gnu::visibility("default")]] const char*

namespace rt::web {

/// Answers with what `work` returns. The text holds until the same function is called again.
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

/// Tells the page where to find `pixels`, which must stay there until it has copied them.
template <class Channel>
Json address_of(const Pixels<Channel>& pixels) {
    return Json::object({{"address", reinterpret_cast<std::uintptr_t>(pixels.channels.data())},
                         {"width", pixels.width},
                         {"height", pixels.height}});
}

template <class Items, class Describe>
Json array_by(const Items& items, Describe describe) {
    std::vector<Json> described;
    described.reserve(items.size());
    for (const auto& item : items) described.push_back(describe(item));
    return described;
}

}  // namespace rt::web
