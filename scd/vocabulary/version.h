#pragma once

namespace rt {

/// The version of SCD that this program reads and writes. scd/read/migration.h brings older files up to it.
inline constexpr int scd_version = 3;

}  // namespace rt
