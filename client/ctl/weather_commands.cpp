#include <unistd.h>

#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::ctl {
namespace {

template <class Request>
void add_place(CLI::App& flags, const std::shared_ptr<Request>& request) {
  cli::add_place(flags,
                 [request](const sky::Place& place) { wire::encode_place(place, *request); });
}

// The server would take an empty name, as an unset shell variable gives, for one that is left out.
CLI::Option* add_name(CLI::App& flags, const std::string& name, const std::string& type,
                      std::string* field, const std::string& help) {
  return add_text(flags, name, type, field, help)->check([](const std::string& typed) {
    return std::string(typed.empty() ? "it cannot be empty" : "");
  });
}

// The flags that `force` and `send` share.
template <class Request>
void add_override_flags(CLI::App& flags, const std::shared_ptr<Request>& request) {
  add_time(flags, "--at", *request, &Request::mutable_at,
           "When it starts; a real instant is kept whatever the clock does (default: now)");
  add_field(flags, "--priority", *request, &Request::set_priority,
            "The highest wins, then the newest (default: 0)");
  add_field(flags, "--intensity", *request, &Request::set_intensity, "From 0 to 1 (default: 0.5)");
  add_field(flags, "--temperature", *request, &Request::set_temperature_c,
            "In °C (default: the natural one)")
      ->type_name("C");
  add_field(flags, "--wind", *request, &Request::set_wind_mps,
            "In m/s (default: that of the kind, or 55 at a cyclone's peak)")
      ->type_name("MPS");
  add_field(flags, "--wind-from", *request, &Request::set_wind_from_deg,
            "Clockwise from north (default: the natural direction)")
      ->type_name("DEG");
  add_text(flags, "--reason", "TEXT", request->mutable_reason(),
           "Why, for status and the audit log");
}

Action send(CLI::App& flags) {
  using Request = v1::SendWeatherRequest;
  const auto request = std::make_shared<Request>();
  add_name(flags, "kind", "KIND", request->mutable_kind_id(), "As for `weather force`");
  cli::add_position(
      flags, [=](sky::Position at) { *request->mutable_position() = wire::encode(at); },
      "Its centre when it starts, in tiles")
      ->required();
  add_field(flags, "--radius", *request, &Request::set_radius, "In tiles")->required();
  add_time(flags, "--for", *request, &Request::mutable_length, "How long")->required();
  add_field(flags, "--toward", *request, &Request::set_toward_deg,
            "Clockwise from north (default: with the prevailing wind)")
      ->type_name("DEG");
  add_field(flags, "--speed", *request, &Request::set_speed_tiles_per_hour,
            "In tiles an hour (default: the fronts' speed, or 45; a third of that for a cyclone)");
  auto* cyclone = add_field(
      flags, "--cyclone", *request, &Request::set_cyclone,
      "With an eye, bands of rain and a turning wind. It curves unless --toward is given");
  add_field(
      flags, "--eye", *request, &Request::set_eye_tiles,
      "Tiles from a cyclone's centre to its strongest wind (default: a twelfth of the radius)")
      ->needs(cyclone);
  add_name(flags, "--name", "NAME", request->mutable_name(), "A cyclone's (default: Cyclone)")
      ->needs(cyclone);
  add_override_flags(flags, request);
  return changes<v1::SendWeatherResponse>(request);
}

Action force(CLI::App& flags) {
  const auto request = std::make_shared<v1::ForceWeatherRequest>();
  add_text(flags, "zone", "ZONE", request->mutable_zone_id(), "A zone, or all");
  add_name(
      flags, "kind", "KIND", request->mutable_kind_id(),
      "clear, cloudy, rain, heavy-rain, storm, snow, blizzard, fog, drought, or one of the world's "
      "own");
  add_time(flags, "--for", *request, &v1::ForceWeatherRequest::mutable_length,
           "How long (default: until it is cleared or the server restarts)");
  add_override_flags(flags, request);
  add_field(flags, "--persist", *request, &v1::ForceWeatherRequest::set_persist,
            "Survive restarts even with no end");
  return changes<v1::ForceWeatherResponse>(request);
}

// Cancelling what is scheduled cannot be undone, so a person at a terminal is asked first. Returns
// the precondition of what they have agreed to.
std::string confirm_clearing(Session& session, v1::ClearWeatherRequest request) {
  request.set_dry_run(true);
  const auto preview = session.change<v1::ClearWeatherResponse>(request);
  std::vector<v1::Override> scheduled;
  std::ranges::copy_if(preview.overrides(), std::back_inserter(scheduled), [](const auto& record) {
    return record.status() == v1::OVERRIDE_STATUS_SCHEDULED;
  });
  const int unlisted = preview.cleared_count() - preview.overrides_size();
  if (scheduled.empty() && unlisted == 0) return preview.precondition();
  if (unlisted > 0) {
    std::cerr << fmt::format("This ends or cancels {}.\n",
                             text::count_of(preview.cleared_count(), "override"));
  } else {
    const auto last = std::ranges::max(scheduled, {},
                                       [](const auto& record) { return record.start().game_ms(); });
    std::cerr << fmt::format("This also cancels {}, the last from {}.\n",
                             text::count_of(std::ssize(scheduled), "scheduled override"),
                             both_times(last.start(), last.real_start()));
  }
  std::cerr << "To end only those in force, use --current. Go on? [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  if (const auto word = text::ascii_lower(text::trim(answer)); word != "y" && word != "yes")
    or_fail<void>(refuse(Reason::kNotNeeded, "nothing was cleared"));
  return preview.precondition();
}

v1::ClearWeatherResponse clear_once_confirmed(Session& session, v1::ClearWeatherRequest request) {
  for (;;) {
    request.set_precondition(confirm_clearing(session, request));
    try {
      return session.change<v1::ClearWeatherResponse>(request);
    } catch (const Failed& failed) {
      if (failed.failure.reason != name(Reason::kPreviewOutdated)) throw;
      std::cerr << "The overrides have changed meanwhile, so nothing was cleared yet.\n";
    }
  }
}

Action clear(CLI::App& flags) {
  const auto request = std::make_shared<v1::ClearWeatherRequest>();
  const auto is_sure = std::make_shared<bool>();
  auto* id = add_field(flags, "id", *request, &v1::ClearWeatherRequest::set_id, "One override");
  auto* zone = add_text(
                   flags, "--zone", "ZONE", [=](Text typed) { request->set_zone_id(typed); },
                   "Those made for a zone")
                   ->excludes(id);
  add_field(flags, "--all", *request, &v1::ClearWeatherRequest::set_all,
            "All that are in force or scheduled")
      ->excludes(id)
      ->excludes(zone);
  add_field(flags, "--current", *request, &v1::ClearWeatherRequest::set_only_in_force,
            "Only those in force, in every zone or with --zone in one")
      ->excludes(id);
  add_preview_flags(flags, request, "Only say what would be cleared");
  flags.add_flag("--yes", *is_sure, "Cancel scheduled ones without asking");
  flags.callback([=] {
    if (request->target_case() != v1::ClearWeatherRequest::TARGET_NOT_SET) return;
    if (!request->only_in_force())
      throw CLI::ValidationError(
          "say what to clear: an override's id, --zone ZONE, --current or --all");
    request->set_all(true);
  });
  return [=](Session& session) {
    const bool asks = !*is_sure && !request->has_id() && !request->only_in_force() &&
                      !request->dry_run() && request->precondition().empty() &&
                      isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
    show(session, asks ? clear_once_confirmed(session, *request)
                       : session.change<v1::ClearWeatherResponse>(*request));
  };
}

Action list_overrides(CLI::App& flags) {
  const auto request = std::make_shared<v1::ListOverridesRequest>();
  add_field(flags, "--history", *request, &v1::ListOverridesRequest::set_include_finished,
            "Finished ones too");
  return lists<v1::ListOverridesResponse>(request);
}

Action forecast(CLI::App& flags) {
  const auto request = std::make_shared<v1::ForecastWeatherRequest>();
  add_place(flags, request);
  add_time(flags, "--from", *request, &v1::ForecastWeatherRequest::mutable_from,
           "A past moment gives history (default: now)");
  add_time(flags, "--for", *request, &v1::ForecastWeatherRequest::mutable_length,
           "How far (default: 3d)");
  add_field(flags, "--samples", *request, &v1::ForecastWeatherRequest::set_sample_count,
            "How many temperatures to take, for --json");
  add_text(flags, "--page-token", "TOKEN", request->mutable_page_token(),
           "An earlier reply's next_page_token");
  return [request](Session& session) {
    if (!session.options.json) request->set_sample_count(strip_width());
    session.show(session.ask<v1::ForecastWeatherResponse>(*request), [&](const auto& reply) {
      const auto& at = request->position();
      return fmt::format("{}{}, up to {}\n\n{}{}",
                         request->has_position() ? fmt::format("{},{} in ", at.x(), at.y()) : "",
                         text::printable(reply.zone_id()),
                         date_of(reply.to_ms(), wire::calendar_of(reply)),
                         draw_strip(reply, strip_style()), report(reply));
    });
  };
}

Action storms(CLI::App& flags) {
  const auto request = std::make_shared<v1::InspectStormsRequest>();
  add_time(flags, "--from", *request, &v1::InspectStormsRequest::mutable_from,
           "A past moment gives history (default: now)");
  add_time(flags, "--for", *request, &v1::InspectStormsRequest::mutable_length,
           "How far (default: 30d)");
  return asks<v1::InspectStormsResponse>(request);
}

Action find(CLI::App& flags) {
  const auto request = std::make_shared<v1::FindWeatherRequest>();
  add_place(flags, request);
  add_name(flags, "--state,--kind", "KIND", request->mutable_kind_id(),
           "The kind of weather that begins; or heavy-rain or blizzard")
      ->required();
  add_name(flags, "--after", "KIND", request->mutable_after_kind_id(), "The kind just before it");
  add_name(flags, "--season", "SEASON", request->mutable_season_id(),
           "The zone's season as it begins");
  add_text(
      flags, "--moon", "[MOON:]PHASE",
      [=](Text typed) {
        const auto colon = typed.find(':');
        if (colon != std::string::npos) request->set_moon_id(typed.substr(0, colon));
        request->set_moon(
            wire::encode(or_fail(sky::parse<sky::MoonPhase>(typed.substr(colon + 1)))));
      },
      "The moon as it begins: new, full, first-quarter, ember:full...");
  add_field(flags, "--count", *request, &v1::FindWeatherRequest::set_count,
            "How many to find (default: 1)");
  add_time(flags, "--from", *request, &v1::FindWeatherRequest::mutable_from,
           "Where to start (default: now)");
  add_time(flags, "--within", *request, &v1::FindWeatherRequest::mutable_within,
           "How far to look (default: 100y)");
  return asks<v1::FindWeatherResponse>(request);
}

template <class Request, class Reply>
Action inspect(CLI::App& flags) {
  const auto request = std::make_shared<Request>();
  add_place(flags, request);
  add_time(flags, "--at", *request, &Request::mutable_at,
           "Any moment, past or future (default: now)");
  return asks<Reply>(request);
}

}  // namespace

void add_weather_commands(CLI::App& root, Commands& commands) {
  commands.add(root, "sky", "The sky at one place and moment",
               inspect<v1::InspectSkyRequest, v1::InspectSkyResponse>);
  commands.add(root, "sample", "Chosen fields of the sky at many points", show_samples);
  auto& weather =
      Commands::group(root, "weather", "Force, send, clear, forecast, find and explain weather");
  commands.add(weather, "force", "Force weather in one zone or all", force);
  commands.add(weather, "send", "Send a round patch of weather, or a cyclone, across the map",
               send);
  commands.add(weather, "radar", "The weather over the map, as text or a picture", show_radar);
  commands.add(weather, "storms", "The cyclones of a span, and their tracks", storms);
  commands.add(weather, "clear", "End overrides", clear);
  commands.add(weather, "list", "The overrides in force or scheduled", list_overrides);
  commands.add(weather, "forecast", "A place's weather over a past or future span", forecast);
  commands.add(weather, "find", "When a kind of weather next begins", find);
  commands.add(weather, "explain", "Why a place has the sky that it has",
               inspect<v1::ExplainWeatherRequest, v1::ExplainWeatherResponse>);
}

}  // namespace almanac::ctl
