#include "shared/climate/report/sample.hpp"

#include <ranges>

#include "shared/climate/report/csv.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::climate {
namespace {

constexpr std::string_view kHeader =
    "game_ms,day,time,season,local_season,state,intensity,heat,temperature_c,feels_like_c,band,"
    "wind_mps,wind_from_deg,wetness,moon_phase,sun_elevation_deg,light,kind,season_id,local_season_"
    "id,date,precip_mm_per_hour,snow_depth_cm,cloud_cover,eased_visibility_m,eased_light,eased_"
    "particles,eased_cloud_cover,next_kind,next_ms";

// Each moon after the first adds a column.
std::string header(const sky::Calendar& calendar) {
  std::string columns(kHeader);
  for (const sky::Moon& moon : calendar.moons() | std::views::drop(1))
    columns += "," + moon.id + "_phase";
  return columns + "\n";
}

std::string row(const sky::Sky& sky) {
  std::string moons;
  for (const sky::Moon& moon : sky.calendar().moons() | std::views::drop(1))
    moons += fmt::format(",{}", name(moon.phase_at(sky.date.time)));
  return fmt::format(
      "{},{},{},{},{},{},{:.3f},{:.4f},{:.3f},{:.3f},{},{:.2f},{:.1f},{:.3f},{},{:.3f},{:.4f},{},{}"
      ",{},{},{:.3f},{:.2f},{:.3f},{:.1f},{:.4f},{:.3f},{:.3f},{},{}{}\n",
      ms(sky.date.time), sky.date.day, sky::format_time_of_day(into(sky.date.time, kDay)),
      name(sky.date.season().like), name(sky.local_season().like), name(sky.weather.state()),
      sky.weather.intensity.value(), sky.heat, sky.temperature_c, sky.feels_like_c, name(sky.band),
      sky.wind.speed_mps, sky.wind.from_deg, sky.wetness, name(sky.moon_phase),
      sky.sun.elevation_deg, sky.light, sky.weather.kind.id(), sky.date.season().id,
      sky.local_season().id,
      csv_cell(fmt::format("{} {}", format_month_day(sky.date), sky.date.shown_year())),
      sky.precip_mm_per_hour, sky.snow_depth_cm, sky.cloud_cover, sky.eased.visibility_m.value,
      sky.eased_light().value, sky.eased.particles.value, sky.eased.cloud_cover.value,
      sky.next ? sky.next->kind.id() : "", sky.next ? std::to_string(ms(sky.next->start)) : "",
      moons);
}

}  // namespace

Result<void> write_samples(const config::Settings& settings, Seed seed,
                           const SampleRequest& request, std::ostream& out) {
  const auto& clock = settings.clock;
  sky::TimeContext context = config::offline_context(settings);
  const auto from = sky::parse_moment(request.from, context);
  if (!from) return pass_on(from);
  context.now = *from;
  const auto length = sky::parse_duration(request.length, context);
  if (!length) return pass_on(length);
  const auto step = sky::parse_duration(request.step, context);
  if (!step) return pass_on(step);
  if (*step == GameDuration(0)) return refuse(Reason::kBadTime, "the step must be longer than 0");
  const auto end = sky::check_moment(*from + *length, clock.calendar);
  if (!end) return pass_on(end);
  if (*length / *step > kMaxRows) {
    return refuse(Reason::kOverLimit, "that is {} rows, and the limit is {}; take a longer step",
                  *length / *step, kMaxRows);
  }
  const auto timeline = sky::Timeline::natural(seed, clock.calendar, settings.sky);
  const auto zone = timeline.locate(request.place, *from);
  if (!zone) return pass_on(zone);

  out << header(clock.calendar);
  for (GameTime time = *from; time < *end && out; time += *step) {
    out << row(sky::sky_at(timeline, *zone, time));
  }
  return {};
}

}  // namespace almanac::climate
