// Why a sky is as it is, and what each biome is like, for the operator's panel.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "client/gfx/ui.hpp"

namespace almanac::desktop {

// "Storm in highpeak, by ann, until it is cleared"
std::string describe(const v1::Override& record);

void draw_explanation(const gfx::Ui& ui, const v1::ExplainWeatherResponse& why);
void draw_biomes(const gfx::Ui& ui, const v1::ListBiomesResponse& biomes);

}  // namespace almanac::desktop
