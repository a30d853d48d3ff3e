#include "shared/wire/game/prospects.hpp"
#include <cmath>

namespace almanac::wire {

v1::CropKind encode(const terrain::CropKind& crop) {
  v1::CropKind out;
  out.set_id(crop.id);
  out.set_look(encode(crop.look));
  out.set_hours(static_cast<int>(std::ceil(crop.hours.value())));
  out.set_food(crop.food);
  out.set_seeds(crop.seeds);
  out.set_grows_above_c(crop.grows_above_c.value());
  out.set_grows_below_c(crop.grows_below_c.value());
  out.set_dies_below_c(crop.dies_below_c.value());
  out.set_storm_hours(crop.storm_hours);
  out.set_dry_hours(crop.dry_hours);
  out.set_wilt_hours(crop.wilt_hours);
  out.set_keeps_hours(crop.keeps_hours);
  return out;
}

terrain::CropKind decode(const v1::CropKind& crop) {
  const auto celsius = [](double figure) {
    return sky::Micro(std::abs(figure) <= 100 ? figure : 0);
  };
  return {crop.id(),
          decode_or_default<terrain::CropLook>(crop.look()),
          sky::Micro(crop.hours()),
          crop.food(),
          crop.seeds(),
          celsius(crop.grows_above_c()),
          celsius(crop.grows_below_c()),
          celsius(crop.dies_below_c()),
          crop.storm_hours(),
          crop.dry_hours(),
          crop.wilt_hours(),
          crop.keeps_hours()};
}

void encode_prospects(const play::Update& update, v1::PlayResponse& out) {
  for (const auto& sowing : update.sowings) {
    auto& added = *out.add_sowings();
    added.set_crop(sowing.crop);
    if (sowing.ripens) added.set_ripens_ms(ms(*sowing.ripens));
    if (sowing.harm) added.set_harm(encode(*sowing.harm));
    added.set_harmed_ms(ms(sowing.harmed));
    added.set_growth(sowing.growth);
    added.set_text(sowing.text);
    added.set_food(sowing.food);
  }
  if (!update.prospects) return;
  out.mutable_prospects()->set_forecast_hours(update.prospects->forecast_hours);
  for (const auto& warning : update.prospects->warnings) {
    auto& added = *out.mutable_prospects()->add_warnings();
    added.set_harm(encode(warning.harm));
    added.set_game_ms(ms(warning.time));
    added.set_subject(warning.subject);
    added.set_count(warning.count);
    *added.mutable_position() = encode(warning.position);
    added.set_text(warning.text);
  }
}

void decode_prospects(const v1::PlayResponse& update, play::Update& out) {
  for (const auto& each : update.sowings()) {
    out.sowings.push_back(
        {each.crop(),
         each.has_ripens_ms() ? std::optional(game_time(each.ripens_ms())) : std::nullopt,
         decode<terrain::Harm>(each.harm()), game_time(each.harmed_ms()), each.growth(),
         each.text(), each.food()});
  }
  if (!update.has_prospects()) return;
  auto& prospects = out.prospects.emplace(play::Prospects{update.prospects().forecast_hours()});
  for (const auto& each : update.prospects().warnings()) {
    prospects.warnings.push_back({decode_or_default<terrain::Harm>(each.harm()),
                                  game_time(each.game_ms()), each.subject(), each.count(),
                                  decode(each.position()), each.text()});
  }
}

}  // namespace almanac::wire
