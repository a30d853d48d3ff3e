#include "shared/climate/sample.hpp"

#include "shared/sky/sky.hpp"
#include "shared/time/time_text.hpp"

namespace almanac::climate {
namespace {

constexpr std::string_view kHeader =
    "game_ms,day,time,season,local_season,state,intensity,heat,temperature_c,feels_like_c,band,"
    "wind_mps,wind_from_deg,wetness,moon_phase,sun_elevation_deg,light\n";

std::string row(const sky::Sky& sky) {
  return fmt::format(
      "{},{},{},{},{},{},{:.3f},{:.4f},{:.3f},{:.3f},{},{:.2f},{:.1f},{:.3f},{},{:.3f},{:.4f}\n",
      ms(sky.date.time), sky.date.day, sky::format_time_of_day(into(sky.date.time, kDay)),
      name(sky.date.season), name(sky.local_season), name(sky.weather.state()),
      sky.weather.intensity.value(), sky.heat, sky.temperature_c, sky.feels_like_c, name(sky.band),
      sky.wind.speed_mps, sky.wind.from_deg, sky.wetness, name(sky.moon_phase),
      sky.sun.elevation_deg, sky.light);
}

}  // namespace

Result<void> write_samples(const config::Settings& settings, Seed seed,
                           const SampleRequest& request, std::ostream& out) {
  const auto& clock = settings.clock;
  const sky::TimeContext context{clock.calendar, clock.start, config::game_ms_per_second(clock)};
  const auto from = sky::parse_moment(request.from, context);
  if (!from) return pass_on(from);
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
  const auto zone = timeline.locate(request.zone, *from);
  if (!zone) return pass_on(zone);

  out << kHeader;
  for (GameTime time = *from; time < *end && out; time += *step) {
    out << row(sky::sky_at(timeline, *zone, time));
  }
  return {};
}

}  // namespace almanac::climate
