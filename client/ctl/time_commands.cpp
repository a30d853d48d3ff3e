#include "client/ctl/commands.hpp"
#include "client/ctl/progress.hpp"

namespace almanac::ctl {
namespace {

using Text = const std::string&;

template <class Reply, class Request>
Action moves(const std::shared_ptr<Request>& request) {
  return [request](Session& session) {
    std::optional<Progress> progress(std::in_place, session.options);
    const auto reply = session.change<Reply>(*request);
    progress.reset();
    show(session, reply);
  };
}

Action pause(CLI::App& /*flags*/) {
  return changes<v1::PauseClockResponse>(std::make_shared<v1::PauseClockRequest>());
}

Action resume(CLI::App& /*flags*/) {
  return changes<v1::ResumeClockResponse>(std::make_shared<v1::ResumeClockRequest>());
}

Action scale(CLI::App& flags) {
  const auto request = std::make_shared<v1::SetScaleRequest>();
  flags
      .add_option_function<double>(
          "scale", [=](double factor) { request->set_scale(factor); }, "Above 0, and at most 10000")
      ->required();
  return changes<v1::SetScaleResponse>(request);
}

Action advance(CLI::App& flags) {
  const auto request = std::make_shared<v1::AdvanceTimeRequest>();
  add_text(
      flags, "duration", "DURATION",
      [=](Text length) { request->mutable_length()->set_text(length); },
      "90m, 1d12h or real:5m; at most a game year");
  add_preview_flags(flags, request, "Only say what would be crossed, sent and ended");
  return moves<v1::AdvanceTimeResponse>(request);
}

Action set(CLI::App& flags) {
  const auto request = std::make_shared<v1::SetTimeRequest>();
  add_text(
      flags, "moment", "MOMENT", [=](Text to) { request->mutable_to()->set_text(to); },
      "45d15h, +6h, -2d, the next 06:00, 7pm, dawn or winter:12, or a date");
  flags.add_flag_callback(
      "--rewind", [=] { request->set_rewind(true); },
      "Allow going back, which discards the history since");
  add_preview_flags(flags, request, "Only say what would be crossed, sent and ended");
  return moves<v1::SetTimeResponse>(request);
}

Action cancel_move(CLI::App& /*flags*/) {
  return changes<v1::CancelMoveResponse>(std::make_shared<v1::CancelMoveRequest>());
}

}  // namespace

void add_time_commands(CLI::App& root, Commands& commands) {
  commands.add(root, "calendar", "A month or a year, with its seasons, moons and events",
               show_calendar);
  auto& time = Commands::group(root, "time", "Pause, resume, scale, advance and set the clock");
  commands.add(time, "pause", "Stop the clock", pause);
  commands.add(time, "resume", "Start the clock", resume);
  commands.add(time, "scale", "Multiply the clock's pace", scale);
  commands.add(time, "advance", "Simulate some time, firing every event", advance);
  commands.add(time, "set", "Skip or rewind to a moment", set);
  commands.add(time, "cancel", "Stop an advance, skip or rewind that is in progress", cancel_move);
}

}  // namespace almanac::ctl
