#include "src/cli/commands.h"
#include "src/cli/render_run.h"

namespace rt {

int run_render(std::vector<std::string> words) {
    const RenderRequest request = parse_render_request(std::move(words));
    RenderRun(request).run();
    return 0;
}

}  // namespace rt
