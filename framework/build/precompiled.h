// Headers that most files need, compiled once by make. No source relies on this being included.
#include <fmt/format.h>

#include <algorithm>
#include <eigen3/Eigen/Geometry>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>
