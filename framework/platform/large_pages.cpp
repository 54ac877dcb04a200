#include "framework/platform/large_pages.h"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

#include <memory>
#endif

namespace rt {

#ifdef __linux__
namespace {

void advise_on_whole_pages(void* start, std::size_t bytes, int advice) {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (std::align(page, page, start, bytes)) madvise(start, bytes - bytes % page, advice);
}

}  // namespace
#endif

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    advise_on_whole_pages(start, bytes, MADV_HUGEPAGE);
#endif
}

void map_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    constexpr std::size_t worthwhile_bytes = std::size_t{1} << 16;
    if (bytes >= worthwhile_bytes) advise_on_whole_pages(start, bytes, MADV_POPULATE_WRITE);
#endif
}

}  // namespace rt
