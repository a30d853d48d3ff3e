// almanacctl's commands. Each is a function that declares its flags and returns the action to run.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "client/ctl/reports.hpp"
#include "client/ctl/session.hpp"
#include "shared/cli/flags.hpp"

namespace almanac::ctl {

using Action = std::function<void(Session&)>;
using Declare = Action (*)(CLI::App& flags);

class Commands {
 public:
  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help,
                Declare declare);
  static CLI::App& group(CLI::App& parent, const std::string& name, const std::string& help);

  // Runs the chosen command, or its subcommand if it has one. Call it after the command line has
  // been parsed.
  void run(Session& session) const;

 private:
  std::vector<std::pair<const CLI::App*, Action>> actions_;
};

void add_world_commands(CLI::App& root, Commands& commands);
void add_weather_commands(CLI::App& root, Commands& commands);
void add_time_commands(CLI::App& root, Commands& commands);
void add_player_commands(CLI::App& root, Commands& commands);
void add_hosting_commands(CLI::App& root, Commands& commands);
void add_file_commands(CLI::App& root, Commands& commands);
void add_climate_commands(CLI::App& root, Commands& commands);

// The commands `climate fit`, `calendar` and `weather radar`.
Action fit_climate(CLI::App& flags);
Action show_calendar(CLI::App& flags);
Action show_radar(CLI::App& flags);

// The server's rules as a whole world file.
v1::ExportConfigResponse fetch_rules(Session& session);

// Adds a flag whose text is passed to `set`. A name with no dashes makes a required positional
// argument.
CLI::Option* add_text(CLI::App& flags, const std::string& name, const std::string& type,
                      const std::function<void(const std::string&)>& set, const std::string& help);

// The flags --dry-run and --precondition.
template <class Request>
void add_preview_flags(CLI::App& flags, const std::shared_ptr<Request>& request,
                       const std::string& help) {
  auto* dry_run = flags.add_flag_callback(
      "--dry-run", [=] { request->set_dry_run(true); }, help);
  add_text(
      flags, "--precondition", "TEXT",
      [=](const std::string& typed) { request->set_precondition(typed); },
      "From a dry run: refuse unless the effect is still the one that it showed")
      ->check(CLI::Validator(
          [](const std::string& typed) { return typed.empty() ? "it is empty" : ""; }, ""))
      ->excludes(dry_run);
}

// What follows the report of a dry run; nothing if `precondition` is empty.
std::string how_to_confirm(const std::string& precondition);

template <class Reply>
void show(const Session& session, const Reply& reply) {
  session.show(reply, [](const Reply& shown) {
    if constexpr (requires { shown.precondition(); }) {
      return report(shown) + how_to_confirm(shown.precondition());
    } else {
      return report(shown);
    }
  });
}

template <class Reply, class Request>
Action asks(const std::shared_ptr<Request>& request) {
  return [request](Session& session) { show(session, session.ask<Reply>(*request)); };
}

template <class Reply, class Request>
Action lists(const std::shared_ptr<Request>& request) {
  return [request](Session& session) { show(session, session.ask_all<Reply>(*request)); };
}

template <class Reply, class Request>
Action changes(const std::shared_ptr<Request>& request) {
  return [request](Session& session) { show(session, session.change<Reply>(*request)); };
}

}  // namespace almanac::ctl
