#include <unistd.h>

#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::ctl {
namespace {

using Text = const std::string&;

template <sky::Named Enum>
wire::OnWire<Enum> on_wire(Text typed) {
  return wire::encode(or_fail(sky::parse<Enum>(typed)));
}

// Only the server knows a world's own kinds, so any other word is left for it to judge.
template <class Request>
void set_kind(Request& request, Text typed) {
  const auto look = sky::parse<sky::Look>(typed);
  if (!look) return request.set_kind_id(typed);
  request.set_state(wire::encode(state_of(*look)));
  request.set_heavy(sky::is_heavy(*look));
}

template <class Request>
void add_place(CLI::App& flags, const std::shared_ptr<Request>& request) {
  cli::add_place(flags,
                 [request](const sky::Place& place) { wire::encode_place(place, *request); });
}

// The flags that `force` and `send` share.
template <class Request>
void add_override_flags(CLI::App& flags, const std::shared_ptr<Request>& request) {
  add_text(
      flags, "--at", "MOMENT", [=](Text at) { request->mutable_at()->set_text(at); },
      "When it starts; a real instant is kept whatever the clock does (default: now)");
  flags.add_option_function<int>(
      "--priority", [=](int priority) { request->set_priority(priority); },
      "The highest wins, then the newest (default: 0)");
  flags.add_option_function<double>(
      "--intensity", [=](double intensity) { request->set_intensity(intensity); },
      "From 0 to 1 (default: 0.5)");
  add_text(
      flags, "--reason", "TEXT", [=](Text reason) { request->set_reason(reason); },
      "Why, for status and the audit log");
}

Action send(CLI::App& flags) {
  const auto request = std::make_shared<v1::SendWeatherRequest>();
  add_text(
      flags, "kind", "KIND", [=](Text typed) { request->set_kind_id(typed); },
      "As for `weather force`");
  cli::add_position(
      flags, [=](sky::Position at) { *request->mutable_position() = wire::encode(at); },
      "Its centre when it starts, in tiles")
      ->required();
  flags
      .add_option_function<double>(
          "--radius", [=](double tiles) { request->set_radius(tiles); }, "In tiles")
      ->required();
  add_text(
      flags, "--for", "DURATION", [=](Text length) { request->mutable_length()->set_text(length); },
      "How long")
      ->required();
  flags
      .add_option_function<double>(
          "--toward", [=](double degrees) { request->set_toward_deg(degrees); },
          "Clockwise from north (default: with the prevailing wind)")
      ->type_name("DEG");
  flags.add_option_function<double>(
      "--speed", [=](double speed) { request->set_speed_tiles_per_hour(speed); },
      "In tiles an hour (default: the fronts' speed, or 45)");
  add_override_flags(flags, request);
  return changes<v1::SendWeatherResponse>(request);
}

Action force(CLI::App& flags) {
  const auto request = std::make_shared<v1::ForceWeatherRequest>();
  add_text(
      flags, "zone", "ZONE", [=](Text zone) { request->set_zone_id(zone); }, "A zone, or all");
  add_text(
      flags, "kind", "KIND", [=](Text typed) { set_kind(*request, typed); },
      "clear, cloudy, rain, heavy-rain, storm, snow, blizzard, fog, drought, or one of the world's "
      "own");
  add_text(
      flags, "--for", "DURATION", [=](Text length) { request->mutable_length()->set_text(length); },
      "How long (default: until it is cleared or the server restarts)");
  add_override_flags(flags, request);
  flags.add_flag_callback(
      "--persist", [=] { request->set_persist(true); }, "Survive restarts even with no end");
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
                             count_of(preview.cleared_count(), "override"));
  } else {
    const auto last = std::ranges::max(scheduled, {},
                                       [](const auto& record) { return record.start().game_ms(); });
    std::cerr << fmt::format("This also cancels {}, the last from {}.\n",
                             count_of(std::ssize(scheduled), "scheduled override"),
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
  auto* id = flags.add_option_function<std::int64_t>(
      "id", [=](std::int64_t number) { request->set_id(number); }, "One override");
  auto* zone = add_text(
                   flags, "--zone", "ZONE", [=](Text typed) { request->set_zone_id(typed); },
                   "Those made for a zone")
                   ->excludes(id);
  flags
      .add_flag_callback(
          "--all", [=] { request->set_all(true); }, "All that are in force or scheduled")
      ->excludes(id)
      ->excludes(zone);
  flags
      .add_flag_callback(
          "--current", [=] { request->set_only_in_force(true); },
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
  flags.add_flag_callback(
      "--history", [=] { request->set_include_finished(true); }, "Finished ones too");
  return lists<v1::ListOverridesResponse>(request);
}

Action forecast(CLI::App& flags) {
  const auto request = std::make_shared<v1::ForecastWeatherRequest>();
  add_place(flags, request);
  add_text(
      flags, "--from", "MOMENT", [=](Text from) { request->mutable_from()->set_text(from); },
      "A past moment gives history (default: now)");
  add_text(
      flags, "--for", "DURATION", [=](Text length) { request->mutable_length()->set_text(length); },
      "How far (default: 3d)");
  flags.add_option_function<int>(
      "--samples", [=](int count) { request->set_sample_count(count); },
      "How many temperatures to take, for --json");
  add_text(
      flags, "--page-token", "TOKEN", [=](Text token) { request->set_page_token(token); },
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

Action find(CLI::App& flags) {
  const auto request = std::make_shared<v1::FindWeatherRequest>();
  add_place(flags, request);
  add_text(
      flags, "--state,--kind", "KIND", [=](Text typed) { set_kind(*request, typed); },
      "The kind of weather that begins; or heavy-rain or blizzard")
      ->required();
  add_text(
      flags, "--after", "KIND",
      [=](Text typed) {
        v1::FindWeatherRequest before;
        set_kind(before, typed);
        request->set_after(before.state());
        request->set_after_heavy(before.heavy());
        request->set_after_kind_id(before.kind_id());
      },
      "The kind just before it");
  add_text(
      flags, "--season", "SEASON",
      [=](Text typed) {
        if (sky::parse<sky::Season>(typed)) request->set_season(on_wire<sky::Season>(typed));
        request->set_season_id(typed);
      },
      "The zone's season as it begins");
  add_text(
      flags, "--moon", "[MOON:]PHASE",
      [=](Text typed) {
        const auto colon = typed.find(':');
        if (colon != std::string::npos) request->set_moon_id(typed.substr(0, colon));
        request->set_moon(on_wire<sky::MoonPhase>(typed.substr(colon + 1)));
      },
      "The moon as it begins: new, full, first-quarter, ember:full...");
  flags.add_option_function<int>(
      "--count", [=](int count) { request->set_count(count); }, "How many to find (default: 1)");
  add_text(
      flags, "--from", "MOMENT", [=](Text from) { request->mutable_from()->set_text(from); },
      "Where to start (default: now)");
  add_text(
      flags, "--within", "DURATION",
      [=](Text length) { request->mutable_within()->set_text(length); },
      "How far to look (default: 100y)");
  return [request](Session& session) {
    show(session, session.ask<v1::FindWeatherResponse>(*request));
  };
}

template <class Request, class Reply>
Action inspect(CLI::App& flags) {
  const auto request = std::make_shared<Request>();
  add_place(flags, request);
  add_text(
      flags, "--at", "MOMENT", [=](Text at) { request->mutable_at()->set_text(at); },
      "Any moment, past or future (default: now)");
  return asks<Reply>(request);
}

}  // namespace

void add_weather_commands(CLI::App& root, Commands& commands) {
  commands.add(root, "sky", "The sky at one place and moment",
               inspect<v1::InspectSkyRequest, v1::InspectSkyResponse>);
  auto& weather =
      Commands::group(root, "weather", "Force, send, clear, forecast, find and explain weather");
  commands.add(weather, "force", "Force weather in one zone or all", force);
  commands.add(weather, "send", "Send a round patch of weather across the map", send);
  commands.add(weather, "radar", "The weather over the map, as text or a picture", show_radar);
  commands.add(weather, "clear", "End overrides", clear);
  commands.add(weather, "list", "The overrides in force or scheduled", list_overrides);
  commands.add(weather, "forecast", "A place's weather over a past or future span", forecast);
  commands.add(weather, "find", "When a kind of weather next begins", find);
  commands.add(weather, "explain", "Why a place has the sky that it has",
               inspect<v1::ExplainWeatherRequest, v1::ExplainWeatherResponse>);
}

}  // namespace almanac::ctl
