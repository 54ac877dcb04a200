#include "src/cli/outputs.h"

#include <fmt/format.h>

#include <filesystem>

#include "framework/image/image_file.h"
#include "framework/io/error.h"
#include "framework/io/output_file.h"
#include "framework/io/path.h"
#include "src/cli/arguments.h"

namespace rt {

void refuse_to_replace_input(const std::string& output, const std::string& input) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(to_path(input), to_path(output), ignored)) return;
    throw Error(fmt::format("cannot write '{}': it is one of the inputs", output));
}

void refuse_to_replace_input(const std::string& output, const Graph& graph) {
    refuse_to_replace_input(output, graph.source->path);
    for (const std::string& asset : graph.asset_files) refuse_to_replace_input(output, asset);
}

void check_out_picture(const std::string& path, std::initializer_list<std::string> inputs) {
    if (output_format(path) == ImageFormat::exr) throw UsageError("--out: this has 8-bit colours; try .png");
    for (const std::string& input : inputs) refuse_to_replace_input(path, input);
    check_writable(path);
}

}  // namespace rt
