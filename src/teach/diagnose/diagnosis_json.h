// A diagnosis as a JSON value, for the reports that add keys of their own to it.
#pragma once

#include "src/teach/diagnose/diagnosis.h"
#include "src/teach/json.h"

namespace rt {

std::string_view name_of(Verdict verdict);

/// `explain` is the command for the diagnosis's pixel.
Json json_of(const Diagnosis& diagnosis, const std::string& explain = {});

}  // namespace rt
