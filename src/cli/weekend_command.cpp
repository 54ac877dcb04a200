// `diagnose --course weekend`, which takes a picture with no scene.
#include <array>

#include "framework/image/image_file.h"
#include "src/cli/commands.h"
#include "src/cli/outputs.h"
#include "src/cli/scene_options.h"
#include "src/teach/weekend/weekend.h"

namespace rt {

int run_diagnose_weekend(std::vector<std::string> words) {
    Arguments arguments(
        std::move(words),
        "raytracer diagnose --course weekend IMAGE [options]\n\n"
        "Says which image of Ray Tracing in One Weekend IMAGE is, and why it differs from the book's.\n"
        "Exits with 0 if a right program could have drawn it, 1 if that is not shown, and 2 on an error.");
    std::string image_path;
    std::optional<std::string> sheet_path;
    weekend::Claim claim;
    bool as_json = false;
    arguments.required("IMAGE", image_path);
    arguments.option("--course", "weekend", "the book; other courses give a SCENE instead",
                     [](const std::string& text) { to_choice(text, std::array<std::string_view, 1>{"weekend"}); });
    arguments.option("--image", "NUMBER", "which image it is, as edition 4 numbers them, such as 1.14",
                     [&](const std::string& text) { claim.image = text; });
    arguments.option("--edition", "NAME", "the edition that you follow: 4, 3 or 2016",
                     [&](const std::string& text) { claim.edition = text; });
    arguments.flag("--json", as_json, "print JSON");
    arguments.option("--out", "PICTURE", "write IMAGE, the right picture and the wrong regions side by side",
                     [&](const std::string& text) { sheet_path = text; });
    arguments.parse();
    if (sheet_path) check_out_picture(*sheet_path, {image_path});

    const PictureFile file = read_picture(image_path);
    const weekend::BookDiagnosis result = weekend::diagnose(file, claim);
    if (sheet_path && result.is_judged) {
        write_image(*sheet_path, weekend::draw_side_by_side(result, file.bitmap));
    } else if (sheet_path) {
        print_message(Severity::warning, "--out: nothing is written, since there is no right picture");
    }
    print_result(as_json ? weekend::to_json(result) : weekend::to_text(result));
    return result.diagnosis.verdict == Verdict::correct ? 0 : 1;
}

}  // namespace rt
