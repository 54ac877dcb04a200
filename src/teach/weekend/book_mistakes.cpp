#include "src/teach/weekend/book_mistakes.h"

#include <vector>

namespace rt::weekend {

std::span<const BookMistake> book_mistakes() {
    static const std::vector<BookMistake> listed = [] {
        std::vector<BookMistake> all;
        for (const auto some : {output_mistakes(), camera_mistakes(), sky_mistakes(), sphere_mistakes(),
                                diffuse_mistakes(), metal_mistakes(), glass_mistakes()}) {
            for (const BookMistake& mistake : some) all.push_back(mistake);
        }
        return all;
    }();
    return listed;
}

const Mistake& words_of(const BookMistake& mistake) {
    static const std::vector<Mistake> words = [] {
        std::vector<Mistake> all;
        for (const BookMistake& own : book_mistakes()) {
            all.push_back({.id = own.id, .stage = own.stage, .summary = own.summary, .advice = own.advice});
        }
        return all;
    }();
    return words.at(static_cast<std::size_t>(&mistake - book_mistakes().data()));
}

}  // namespace rt::weekend
