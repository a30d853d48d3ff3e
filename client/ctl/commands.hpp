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

using Text = const std::string&;
using Action = std::function<void(Session&)>;
using Declare = Action (*)(CLI::App& flags);

class Commands {
 public:
  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help,
                Declare declare);

  // For a command that has no flags.
  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help, Action action);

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
void add_webhook_commands(CLI::App& root, Commands& commands);
void add_file_commands(CLI::App& root, Commands& commands);
void add_climate_commands(CLI::App& root, Commands& commands);
void add_map_commands(CLI::App& root, Commands& commands);

// The commands `backup`, `timeline export`, `climate fit`, `calendar`, `weather radar` and
// `sample`.
Action back_up(CLI::App& flags);
Action export_timeline(CLI::App& flags);
Action fit_climate(CLI::App& flags);
Action show_calendar(CLI::App& flags);
Action show_radar(CLI::App& flags);
Action show_samples(CLI::App& flags);

// The server's rules as a whole world file.
v1::ExportConfigResponse fetch_rules(Session& session);

// The server's whole timeline, as docs/timeline.md specifies it.
std::string fetch_timeline(Session& session);

// Adds a flag whose text is passed to `set`. A name with no dashes makes a required positional
// argument.
CLI::Option* add_text(CLI::App& flags, const std::string& name, const std::string& type,
                      const std::function<void(const std::string&)>& set, const std::string& help);

// Flags that fill a field of a request, which must outlive the parsing. The field of a oneof needs
// the form above, since asking for its string would choose it.
inline CLI::Option* add_text(CLI::App& flags, const std::string& name, const std::string& type,
                             std::string* field, const std::string& help) {
  return add_text(
      flags, name, type, [field](Text typed) { *field = typed; }, help);
}

// A moment or a duration, which the server parses. It stays unset if the flag is not given.
template <class Request, class Time>
CLI::Option* add_time(CLI::App& flags, const std::string& name, Request& request,
                      Time* (Request::*field)(), const std::string& help) {
  const auto set = [&request, field](Text typed) { (request.*field)()->set_text(typed); };
  return add_text(flags, name, std::is_same_v<Time, v1::Moment> ? "MOMENT" : "DURATION", set, help);
}

// A number, or for a bool a flag with no value.
template <class Request, class Value>
CLI::Option* add_field(CLI::App& flags, const std::string& name, Request& request,
                       void (Request::*setter)(Value), const std::string& help) {
  const auto set = [&request, setter](Value value) { (request.*setter)(value); };
  if constexpr (std::is_same_v<Value, bool>) {
    return flags.add_flag_callback(
        name, [set] { set(true); }, help);
  } else {
    return flags.add_option_function<Value>(name, set, help);
  }
}

// The flags --dry-run and --precondition.
template <class Request>
void add_preview_flags(CLI::App& flags, const std::shared_ptr<Request>& request,
                       const std::string& help) {
  auto* dry_run = add_field(flags, "--dry-run", *request, &Request::set_dry_run, help);
  add_text(flags, "--precondition", "TEXT", request->mutable_precondition(),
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
Action asks(const std::shared_ptr<Request>& request = std::make_shared<Request>()) {
  return [request](Session& session) { show(session, session.ask<Reply>(*request)); };
}

template <class Reply, class Request>
Action lists(const std::shared_ptr<Request>& request = std::make_shared<Request>()) {
  return [request](Session& session) { show(session, session.ask_all<Reply>(*request)); };
}

template <class Reply, class Request>
Action changes(const std::shared_ptr<Request>& request = std::make_shared<Request>()) {
  return [request](Session& session) { show(session, session.change<Reply>(*request)); };
}

}  // namespace almanac::ctl
