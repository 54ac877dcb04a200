#include "src/cli/commands.h"
#include "src/cli/render_run.h"
#include "src/cli/watch.h"

namespace rt {

int run_render(std::vector<std::string> words) {
    const RenderRequest request = parse_render_request(std::move(words));
    const std::unique_ptr<Preview> preview = request.show ? Preview::open(request) : nullptr;
    if (request.watch) return watch_and_render(request, preview.get());
    RenderRun(request, {preview.get()}).run();
    if (preview) preview->wait_until_closed();
    return 0;
}

}  // namespace rt
