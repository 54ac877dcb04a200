#include "tests/unit/teach/student.h"

#include <fmt/format.h>

#include <sstream>

#include "tests/grade/student/drawing.h"
#include "tests/grade/student/paths.h"

namespace rt::test {
namespace {

Bitmap bitmap_of_student(const ::Image& image) {
    Bitmap picture(image.width(), image.height());
    picture.channels.clear();
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const auto [red, green, blue] = image.at(x, y);
            picture.channels.insert(picture.channels.end(), {red, green, blue});
        }
    }
    return picture;
}

}  // namespace

std::string student_scene() {
    std::string text;
    for (const char* look : {"a (color .9 .4 .2)", "b (color .4 .8 .6)", "c (color .2 .3 .9)", "d (color .9 .9 .2)",
                             "e (color .5 .5 .5)"}) {
        text += fmt::format("(Material {} (ksm 0) (ka .2) (kd .7) (ks .6) (ksp 10))", look);
        text += fmt::format("(Sphere {0} (radius 1) (material {0}))\n", *look);
    }
    return text + R"(
(Light fill (type 3) (color .5 .5 .5))
(Light near (type 1) (color 2.5 2.5 2.5) (deaddistance .1) (falloff 1))
(Light far (type 1) (color 2 2 2) (deaddistance .1) (falloff 1))
(Camera cam (l -.5) (r .5) (b -.5) (t .5) (n 1))
(G world (I eye cam (T .3 .2 .5)) (I fill fill) (I near near (T -1 1 -3)) (I far far (T 2 3 -1))
  (I egg a (S 1.2 .7 .8) (T -.5 -.3 -4.5)) (I floor b (S 6 .1 4) (T 0 -1.3 -5))
  (I coin c (S .5 .03 .5) (T 1.3 -1.13 -3.5)) (I moth d (S .15 .1 .15) (T -.6 .5 -3.2))
  (I beyond e (S .4 .4 .4) (T -1.9 2.2 -2)) (I behind e (S .4 .4 .4) (T -.5 -.8 4)))
(Render world))";
}

Bitmap student_picture(int width, int height, const std::set<std::string>& habits, const std::string& scene) {
    std::string listed;
    for (const std::string& id : habits) listed += id + ' ';
    std::istringstream file(scene);
    return bitmap_of_student(student::draw_scd(file, {listed}, width, height));
}

/// The lamp hangs free and leans back, so its back faces the ceiling.
std::string student_room(const std::string& settings) {
    return R"(size 48 48
integrator pathtracer
spp 32
maxdepth 3
nexteventestimation on
camera 0 1 3.2  0 1 0  0 1 0  40
quadLight -.5 1.6 -.4  0 .15 .8  .9 0 0  4 3.6 3
vertex -1 0 -1
vertex 1 0 -1
vertex 1 2 -1
vertex -1 2 -1
vertex -1 0 1
vertex 1 0 1
vertex 1 2 1
vertex -1 2 1
diffuse .7 .7 .7
tri 0 4 5
tri 0 5 1
tri 3 2 6
tri 3 6 7
diffuse .7 .7 .6
tri 0 1 2
tri 0 2 3
diffuse .7 .2 .1
tri 0 3 7
tri 0 7 4
diffuse .1 .4 .7
tri 1 5 6
tri 1 6 2
diffuse .6 .6 .3
sphere .3 .4 .1 .4
)" + settings;
}

Bitmap student_paths(const std::string& room, const std::string& habits, unsigned seed) {
    std::istringstream file(room);
    student::PathTracer tracer(file, {habits}, seed);
    Bitmap picture(tracer.width, tracer.height);
    picture.channels = tracer.draw();
    return picture;
}

Bitmap student_mirrors(const std::string& scene, const std::string& habits) {
    std::istringstream file(scene);
    return bitmap_of_student(student::draw_test(file, {habits}));
}

}  // namespace rt::test
