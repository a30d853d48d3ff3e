#include "server/sim/sky/courses.hpp"

#include "shared/base/text/unicode.hpp"
#include "shared/sky/weather/tracks.hpp"

namespace almanac::world {
namespace {

// An operator wants to see it soon, so it grows faster than one that is born.
constexpr sky::Micro kSentGrowth{0.1};
constexpr sky::Micro kSentTurnDeg{90};

Result<sky::Path> plan_path(const View& view, const Course& course, Interval span) {
  const sky::WeatherRules& rules = view.rules().weather();
  const auto [x, y] = course.start;
  const double toward = course.toward_deg.value_or(rules.wind_from_deg + 180);
  const sky::Micro usual = course.is_cyclone
                               ? usual_cyclone_speed(rules)
                               : rules.fronts.value_or(sky::FrontRules()).speed_tiles_per_hour;
  const double speed = course.speed_tiles_per_hour.value_or(usual.value());
  for (const auto& [what, value, least, most] :
       {std::tuple{"x", x, -sky::kMaxCoordinate, sky::kMaxCoordinate},
        {"y", y, -sky::kMaxCoordinate, sky::kMaxCoordinate},
        {"the direction", toward, -360.0, 720.0},
        {"the speed", speed, 0.0, sky::kMaxSpeed},
        {"the radius", course.radius, course.is_cyclone ? sky::kLeastCycloneRadius : 0.0,
         sky::kMaxRadius}}) {
    if (const auto checked = check_range(what, value, least, most); !checked)
      return pass_on(checked);
  }
  if (const int cell = view.rules().cell_tiles(); course.radius < cell && !course.is_cyclone) {
    return refuse(Reason::kBadArgument,
                  "a radius of {} could pass between the cells; give at least their size, {} tiles",
                  course.radius, cell);
  }
  if (span.end == kNever || span.length() > sky::kMaxTravelTime) {
    return refuse(Reason::kBadTime, "weather that travels needs a length, of at most {}",
                  sky::format_duration(sky::kMaxTravelTime));
  }
  const auto travels = [](const sky::Override& record) { return record.path.has_value(); };
  if (std::ranges::count_if(view.timeline->overrides.live(view.now()), travels) >=
      kMaxLiveTravellers) {
    return refuse(Reason::kOverLimit,
                  "the limit of {} live overrides that travel is reached; clear some first",
                  kMaxLiveTravellers);
  }
  const auto bearing =
      sky::floor_mod(sky::Micro(toward).millionths(), sky::Micro(360).millionths());
  return sky::Path{sky::Micro(x), sky::Micro(y), sky::Micro(course.radius),
                   sky::Micro::from_millionths(bearing), sky::Micro(speed)};
}

Result<sky::Cyclone> plan_cyclone(const View& view, const Course& course, const sky::Path& path,
                                  const sky::Override& record) {
  if (record.given.temperature_c)
    return refuse(Reason::kBadArgument, "a cyclone takes no temperature");
  if (record.given.wind_from_deg)
    return refuse(Reason::kBadArgument,
                  "a cyclone's wind turns about its centre, so it takes no direction");
  const sky::Micro peak = record.given.wind_mps.value_or(sky::CycloneRules().wind_mps);
  for (const auto& checked :
       {check_range("a cyclone's wind", peak.value(), 1, sky::kMaxGivenWindMps),
        check_range("the eye", course.eye_tiles, sky::kLeastEye, sky::kMaxRadius)}) {
    if (!checked) return pass_on(checked);
  }
  const auto eye = course.eye_tiles ? std::optional(sky::Micro(*course.eye_tiles)) : std::nullopt;
  if (const auto fits = check_eye(eye.value_or(sky::Micro()), path.radius); !fits)
    return pass_on(fits);
  if (record.span.length() < std::chrono::seconds(1))
    return refuse(Reason::kBadTime, "a cyclone must live for at least a second");
  const auto name = text::clean_line("a name", course.name.empty() ? "Cyclone" : course.name,
                                     text::kMaxNameLength);
  if (!name) return pass_on(name);
  // Its sea is where it starts, and wherever the world's own cyclones are born.
  const sky::CompiledSky& rules = view.rules();
  std::vector sea{rules.zone_list().find_at(course.start)};
  for (const sky::CycloneSource& source : rules.cyclones()) {
    if (!source.born_under) sea.insert(sea.end(), source.born_in.begin(), source.born_in.end());
  }
  return plot(rules, {.name = sky::SharedValue(*name),
                      .start = course.start,
                      .radius = path.radius,
                      .eye = eye,
                      .peak_mps = peak,
                      .life = record.span.length(),
                      .toward_deg = path.toward_deg,
                      .turn_deg = course.toward_deg ? sky::Micro() : kSentTurnDeg,
                      .speed_tiles_per_hour = path.speed_tiles_per_hour,
                      .growth = kSentGrowth,
                      .sea = sea});
}

}  // namespace

Result<void> check_range(std::string_view what, std::optional<double> value, double least,
                         double most) {
  if (!value || (*value >= least && *value <= most)) return {};
  return refuse(Reason::kBadArgument, "{} must be from {} to {:.0f}, not {}", what, least, most,
                *value);
}

Result<void> set_course(const View& view, const Course& course, sky::Override& record) {
  if (!course.is_cyclone && (course.eye_tiles || !course.name.empty()))
    return refuse(Reason::kBadArgument, "only a cyclone has an eye or a name");
  const auto path = plan_path(view, course, record.span);
  if (!path) return pass_on(path);
  record.path = *path;
  if (course.is_cyclone) {
    return plan_cyclone(view, course, *path, record).map([&](sky::Cyclone cyclone) {
      record.cyclone = sky::SharedValue(std::move(cyclone));
      record.given = {};
    });
  }
  // It may graze a cell for only a minute.
  if (path->speed_tiles_per_hour > sky::Micro())
    record.given.wind_rise = sky::wind_rise_within(std::min(kMinute, record.span.length()));
  return {};
}

}  // namespace almanac::world
