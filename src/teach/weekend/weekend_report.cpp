// Writes a reader's diagnosis as text, as JSON and as a picture.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "src/teach/diagnose/diagnosis_json.h"
#include "src/teach/report_text.h"
#include "src/teach/weekend/book_mistakes.h"
#include "src/teach/weekend/weekend.h"

namespace rt::weekend {
namespace {

/// A fault of the file is not among the book's mistakes, and belongs to its first chapter.
std::string_view section_for(const Mistake& mistake) {
    for (const BookMistake& known : book_mistakes()) {
        if (known.id == mistake.id) return known.section;
    }
    return "Output an Image";
}

std::string sentence_for(const Difference& difference) {
    if (difference.fitted.empty()) return difference.what;
    const auto written = [](const std::vector<double>& numbers) {
        if (numbers.size() == 1) return fmt::format("{:g}", numbers[0]);
        return fmt::format("({:g}, {:g}, {:g})", numbers.at(0), numbers.at(1), numbers.at(2));
    };
    return fmt::format("Your picture has {} at about {}, and the book has {}.", difference.what,
                       written(difference.fitted), written(difference.book));
}

std::string sentence_for_image(const BookDiagnosis& result) {
    if (result.image.empty()) return "";
    std::string sentence =
        fmt::format("This is image {}{}: {}, from the section \"{}\".", result.image,
                    result.edition.empty() ? "" : " of edition " + result.edition, result.title, result.section);
    if (!result.same_images.empty()) {
        sentence += fmt::format(" It could also be {}.", fmt::join(result.same_images, ", or "));
    }
    return sentence;
}

std::string headline(const BookDiagnosis& result) {
    const std::string_view verdict = result.verdict();
    const std::size_t count = result.diagnosis.findings.size();
    if (verdict == "correct") return "a right program could have drawn this picture";
    if (verdict == "varied") return "a right program could have drawn this, from a scene that is not quite the book's";
    if (verdict == "unjudged") return "there is no right picture to compare this one with";
    if (verdict == "unexplained") return "this picture differs from the book's";
    return fmt::format("{} classic mistake{} would give this picture", count, count == 1 ? "" : "s");
}

}  // namespace

std::string_view BookDiagnosis::verdict() const {
    if (!is_judged) return "unjudged";
    return diagnosis.verdict == Verdict::correct && !differences.empty() ? "varied" : name_of(diagnosis.verdict);
}

std::string to_text(const BookDiagnosis& result) {
    std::string text = fmt::format("{}: {}\n{}{}", result.verdict(), headline(result),
                                   paragraph(sentence_for_image(result)), paragraph(result.diagnosis.account));
    for (const Finding& finding : result.diagnosis.findings) {
        const auto advice = [](const Mistake& mistake) {
            return paragraph(fmt::format("{} Reread \"{}\".", mistake.advice, section_for(mistake)));
        };
        text += fmt::format("\n{}\n{}{}", finding.mistake->id, paragraph(finding.mistake->summary),
                            advice(*finding.mistake));
        for (const Mistake* other : finding.alternatives) {
            text += fmt::format("  or {}, which gives the same picture:\n{}", other->id, advice(*other));
        }
    }
    if (!result.differences.empty()) text += "\nThese differ from the book, which is fine if you meant them to:\n";
    for (const Difference& difference : result.differences) text += paragraph(sentence_for(difference));
    return text;
}

std::string to_json(const BookDiagnosis& result) {
    // The account stands alone here, for a reader who is shown nothing else.
    Diagnosis whole = result.diagnosis;
    whole.account = sentence_for_image(result);
    for (const Finding& finding : whole.findings) whole.add_words(finding.mistake->summary);
    for (const Difference& difference : result.differences) whole.add_words(sentence_for(difference));
    whole.add_words(result.diagnosis.account);

    const auto text_or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json json = json_of(whole);
    json["verdict"] = result.verdict();
    for (std::size_t i = 0; i < whole.findings.size(); ++i) {
        json["findings"][i]["section"] = section_for(*whole.findings[i].mistake);
    }
    json["image"] = text_or_null(result.image);
    json["edition"] = text_or_null(result.edition);
    json["title"] = text_or_null(result.title);
    json["section"] = text_or_null(result.section);
    json["same_images"] = result.same_images;
    json["differences"] = Json::array();
    for (const auto& [what, book, fitted] : result.differences) {
        json["differences"].push_back(Json::object({{"what", what}, {"book", book}, {"fitted", fitted}}));
    }
    return json_text(json) + '\n';
}

Bitmap draw_side_by_side(const BookDiagnosis& result, const Bitmap& picture) {
    Diagnosis drawn = result.diagnosis;
    drawn.ours = result.draw_right_picture();
    return rt::draw_side_by_side(drawn, picture);
}

}  // namespace rt::weekend
