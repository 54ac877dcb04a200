// Two scenes, and their pictures by the stand-in student of tests/grade/student, which shares no code with the
// renderers.
#pragma once

#include <set>
#include <string>

#include "framework/image/image.h"

namespace rt::test {

/// A scene of spheres, as SCD.
std::string student_scene();

/// `habits` holds ids from tests/grade/student/habits.h.
Bitmap student_picture(int width, int height, const std::set<std::string>& habits,
                       const std::string& scene = student_scene());

/// A room under a lamp, as a CSE 168 scene. `settings` are commands that replace its own.
std::string student_room(const std::string& settings = "");

/// `habits` holds such ids, with spaces between them.
Bitmap student_paths(const std::string& room, const std::string& habits, unsigned seed = 1);

/// The same for a CSE 167 scene.
Bitmap student_mirrors(const std::string& scene, const std::string& habits);

}  // namespace rt::test
