#include "drawing.h"

#include <utility>

#include "gaps.h"
#include "src/grade/kit/starter/cs184/loader.h"
#include "src/grade/kit/starter/cs184/tracer.h"
#include "src/grade/kit/starter/cse167/loader.h"

namespace student {
namespace {

/// Switches habits on for as long as it lives.
class HabitsInForce {
public:
    explicit HabitsInForce(const Habits& own) : before_(std::exchange(current_habits, &own)) {}
    HabitsInForce(const HabitsInForce&) = delete;
    ~HabitsInForce() { current_habits = before_; }

private:
    const Habits* before_;
};

}  // namespace

Image draw_scd(std::istream& file, const Habits& own, int width, int height) {
    const HabitsInForce in_force(own);
    cs184::World world;
    cs184::place(cs184::load_scene(file, "scene"), {}, world);
    return cs184::render(world, width, height);
}

Image draw_test(std::istream& file, const Habits& own) {
    const HabitsInForce in_force(own);
    cse167::Loader loader;
    for (const std::vector<Word>& line : split_lines(file, "scene")) {
        if (!own.lacks(line.front().text)) loader.read({line});
    }
    return cse167::render(loader.scene);
}

}  // namespace student
