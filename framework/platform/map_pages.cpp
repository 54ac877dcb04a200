#include "framework/platform/map_pages.h"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

#include <memory>

#include "framework/platform/platform.h"
#endif

namespace rt {

void map_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    constexpr std::size_t worthwhile_bytes = std::size_t{1} << 20;
    if (bytes < worthwhile_bytes) return;
    prefer_large_pages(start, bytes);
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (std::align(page, page, start, bytes)) madvise(start, bytes - bytes % page, MADV_POPULATE_WRITE);
#endif
}

}  // namespace rt
