// Gives a world other settings for the length of one scope.
#pragma once

#include "scd/world.h"

namespace rt {

/// Gives the settings of `world` to change, and puts them back at its end. A `SceneAccel` of the world stays valid.
class TrialSettings {
public:
    explicit TrialSettings(World& world) : settings_(world.settings), original_(world.settings) {}
    ~TrialSettings() { settings_ = original_; }
    TrialSettings(const TrialSettings&) = delete;
    TrialSettings& operator=(const TrialSettings&) = delete;

    RenderSettings* operator->() { return &settings_; }
    const RenderSettings& original() const { return original_; }

private:
    RenderSettings& settings_;
    RenderSettings original_;
};

}  // namespace rt
