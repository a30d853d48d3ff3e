#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "client/ctl/commands.hpp"

namespace almanac::ctl {
namespace {

// Shows how far a long move of the clock has come, on standard error, until it is stopped.
void show_progress(const std::stop_token& stop, const Options& options) {
  constexpr std::chrono::milliseconds kInterval{400};
  Session session;
  session.options = options;
  std::mutex mutex;
  std::condition_variable_any wake;
  std::unique_lock lock(mutex);
  std::size_t shown = 0;
  try {
    while (!wake.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
      const auto status = session.ask<v1::GetStatusResponse>(v1::GetStatusRequest());
      if (!status.has_moving_to()) continue;
      const auto line = "The clock is " + describe_move(status);
      shown = std::max(shown, line.size());
      std::cerr << fmt::format("\r{:{}}", line, shown) << std::flush;
    }
  } catch (const Failed&) {
    // Ignored: the call that moves the clock fails in the same way, and reports the error.
  }
  if (shown > 0) std::cerr << fmt::format("\r{:{}}\r", "", shown) << std::flush;
}

template <class Reply, class Request>
Action moves(const std::shared_ptr<Request>& request) {
  return [request](Session& session) {
    std::optional<std::jthread> progress;
    if (isatty(STDERR_FILENO) != 0) progress.emplace(show_progress, session.options);
    const auto reply = session.change<Reply>(*request);
    progress.reset();
    show(session, reply);
  };
}

Action scale(CLI::App& flags) {
  const auto request = std::make_shared<v1::SetScaleRequest>();
  add_field(flags, "scale", *request, &v1::SetScaleRequest::set_scale, "Above 0, and at most 10000")
      ->required();
  return changes<v1::SetScaleResponse>(request);
}

Action advance(CLI::App& flags) {
  const auto request = std::make_shared<v1::AdvanceTimeRequest>();
  add_time(flags, "duration", *request, &v1::AdvanceTimeRequest::mutable_length,
           "90m, 1d12h or real:5m; at most a game year");
  add_preview_flags(flags, request, "Only say what would be crossed, sent and ended");
  return moves<v1::AdvanceTimeResponse>(request);
}

Action set(CLI::App& flags) {
  const auto request = std::make_shared<v1::SetTimeRequest>();
  add_time(flags, "moment", *request, &v1::SetTimeRequest::mutable_to,
           "45d15h, +6h, -2d, the next 06:00, 7pm, dawn or winter:12, or a date");
  add_field(flags, "--rewind", *request, &v1::SetTimeRequest::set_rewind,
            "Allow going back, which discards the history since");
  add_preview_flags(flags, request, "Only say what would be crossed, sent and ended");
  return moves<v1::SetTimeResponse>(request);
}

}  // namespace

void add_time_commands(CLI::App& root, Commands& commands) {
  commands.add(root, "calendar", "A month or a year, with its seasons, moons and events",
               show_calendar);
  auto& time = Commands::group(root, "time", "Pause, resume, scale, advance and set the clock");
  commands.add(time, "pause", "Stop the clock",
               changes<v1::PauseClockResponse, v1::PauseClockRequest>());
  commands.add(time, "resume", "Start the clock",
               changes<v1::ResumeClockResponse, v1::ResumeClockRequest>());
  commands.add(time, "scale", "Multiply the clock's pace", scale);
  commands.add(time, "advance", "Simulate some time, firing every event", advance);
  commands.add(time, "set", "Skip or rewind to a moment", set);
  commands.add(time, "cancel", "Stop an advance, skip or rewind that is in progress",
               changes<v1::CancelMoveResponse, v1::CancelMoveRequest>());
}

}  // namespace almanac::ctl
