// Touching fresh memory a small page at a time can cost more than the work that fills it. These are advice to Linux,
// and do nothing elsewhere.
#pragma once

#include <cstddef>

namespace rt {

void prefer_large_pages(void* start, std::size_t bytes);

/// For fresh memory that is about to be filled. One call maps all of its pages in half the time that it takes to touch
/// each in turn.
void map_pages(void* start, std::size_t bytes);

/// Reserves room in a vector or string that may take many megabytes.
template <class Container>
void reserve_large(Container& container, std::size_t count) {
    constexpr std::size_t worthwhile_bytes = std::size_t{8} << 20;
    container.reserve(count);
    const std::size_t bytes = count * sizeof(typename Container::value_type);
    if (bytes >= worthwhile_bytes) prefer_large_pages(container.data(), bytes);
}

}  // namespace rt
