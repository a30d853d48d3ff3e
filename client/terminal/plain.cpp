#include "client/terminal/plain.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <iostream>

#include "client/core/settlement_text.hpp"
#include "client/net/connection.hpp"
#include "client/terminal/plain_text.hpp"

namespace almanac::terminal {
namespace {

using namespace std::chrono_literals;
using client::ConnectionStatus;
using client::Message;
using client::Steady;

constexpr auto kReconnectTimeout = 10s;
constexpr auto kForecastTimeout = 3s;
constexpr std::size_t kMaxKeptBytes = 8'192;  // the rest is dropped; such a line is refused anyway

// Standard input as lines, without ever blocking.
class LineReader {
 public:
  bool is_open() const { return is_open_; }

  void fill() {
    std::array<char, 4'096> bytes{};
    const auto count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return;
    is_open_ = count > 0;
    if (!is_open_ && !partial_.empty()) lines_.push_back(std::exchange(partial_, {}));
    for (const char byte :
         std::string_view(bytes.data(), is_open_ ? static_cast<std::size_t>(count) : 0)) {
      if (byte == '\n') lines_.push_back(std::exchange(partial_, {}));
      if (byte != '\n' && partial_.size() < kMaxKeptBytes) partial_ += byte;
    }
  }

  std::optional<std::string> next() {
    if (lines_.empty()) return std::nullopt;
    auto line = std::move(lines_.front());
    lines_.pop_front();
    return line;
  }

 private:
  std::deque<std::string> lines_;
  std::string partial_;
  bool is_open_ = true;
};

class Plain {
 public:
  Plain(const std::string& address, const client::Identity& identity, PlainOptions options)
      : options_(options),
        connection_(address, [bell = bell_] { eventfd_write(bell, 1); }),
        game_(connection_.calls(), identity, client::profile_on_disk()) {}

  void run() {
    run_until([&] { return game_.has_joined() || !game_.watched().connection.problem.empty(); });
    if (!game_.has_joined() &&
        game_.watched().connection.state == ConnectionStatus::State::kConnecting) {
      throw std::runtime_error(client::unreachable(game_.watched().connection.address,
                                                   game_.watched().connection.problem));
    }
    run_until([&] { return game_.has_joined(); });
    check_ending();
    if (!options_.json)
      say(fmt::format("Welcome, {}. `help` lists the commands.\n{}", game_.around().terms.name,
                      ask(Question::kLook)));
    if (!options_.json) {
      for (const auto& message : take_messages()) say(message);
    }
    for (;;) {
      const auto line = input_.next();
      if (line ? !obey(*line) : !input_.is_open()) return;
      if (!line) wait(true);
      check_ending();
    }
  }

 private:
  void check_ending() const {
    if (!game_.ending()) return;
    // A script that was turned away still gets the reason as JSON.
    if (options_.json && game_.around().terms.name.empty()) {
      std::cout << wire::json_line(
                       {{"ok", false}, {"error", json_value(wire::to_failure(*game_.ending()))}})
                << std::endl;
    }
    throw std::runtime_error(game_.ending()->message);
  }

  void wait(bool for_input) {
    const auto longest = std::chrono::ceil<std::chrono::milliseconds>(
        std::max<Steady::duration>(next_poll_ - Steady::now(), 0s));
    std::array<pollfd, 2> sources{{{bell_, POLLIN, 0}, {for_input ? STDIN_FILENO : -1, POLLIN, 0}}};
    poll(sources.data(), sources.size(), static_cast<int>(longest.count()));
    eventfd_t count = 0;
    eventfd_read(bell_, &count);
    if (sources[1].revents != 0) input_.fill();
    next_poll_ = connection_.poll(game_, Steady::now());
    if (options_.json || !for_input) return;
    for (const auto& message : take_messages()) say(message);
    const bool is_live = game_.watched().connection.state == ConnectionStatus::State::kLive;
    if (std::exchange(was_live_, is_live) != is_live && !game_.ending()) {
      say(is_live ? "Connected again." : describe(game_.watched().connection, Steady::now()));
    }
  }

  void run_until(const std::function<bool()>& is_done, Steady::duration timeout = 24h) {
    const auto deadline = Steady::now() + timeout;
    next_poll_ = connection_.poll(game_, Steady::now());
    while (!is_done() && !game_.ending() && Steady::now() < deadline) wait(false);
  }

  // Outcomes and refusals are left out, because they are printed as the answers to commands.
  std::vector<std::string> take_messages() {
    std::vector<std::string> fresh;
    const sky::Date& today = game_.around().frame.sky.date;
    for (const auto& tidings : game_.take_homecoming()) {
      std::ranges::move(client::describe(tidings, today.calendar), std::back_inserter(fresh));
    }
    const auto seen = last_message_;
    for (const Message& message : game_.messages()) {
      last_message_ = std::max(last_message_, message.number);
      if (message.number <= seen || message.kind <= Message::Kind::kRefusal) continue;
      const bool is_past = message.is_dated && today.time - message.time >= kHour;
      fresh.push_back(
          (is_past ? fmt::format("({}) ", stamp_of(message, today, options_.units)) : "") +
          message.shown_text(options_.units));
    }
    return fresh;
  }

  std::string ask(Question question) {
    const client::WatchedWorld& watched = game_.watched();
    if (question == Question::kForecast || question == Question::kZones) {
      const auto seen = game_.refresh_forecast();
      run_until([&] { return watched.forecast_number > seen && !watched.zones->empty(); },
                kForecastTimeout);
    }
    return answer(question, game_, options_.units);
  }

  Result<std::string> carry_out(const PlainCommand& command) {
    const auto* question = std::get_if<Question>(&command);
    if (question != nullptr && (*question == Question::kHelp || *question == Question::kQuit))
      return ask(*question);
    run_until([&] { return game_.has_joined(); }, kReconnectTimeout);
    const auto from = game_.around().self.position;
    const auto* input = std::get_if<play::Input>(&command);
    if (input != nullptr) game_.act(*input);
    if (const auto* stride = std::get_if<Stride>(&command))
      game_.walk(stride->direction, stride->steps);
    if (const auto* destination = std::get_if<client::Destination>(&command))
      game_.walk_to(*destination);
    if (const auto* position = std::get_if<terrain::TilePos>(&command)) game_.walk_to(*position);
    const auto* other = std::get_if<client::Friend>(&command);
    if (other != nullptr) game_.walk_to(*other);
    const auto* muting = std::get_if<client::Action::Mute>(&command);
    if (muting != nullptr) game_.mute(muting->name, muting->is_muted);
    const auto* chore = std::get_if<client::ChoreOrder>(&command);
    if (chore != nullptr) game_.begin_chore(*chore);
    if (question != nullptr)
      game_.act({*question == Question::kWho ? play::Verb::kWho : play::Verb::kLook});
    run_until([&] { return !game_.is_busy(); });

    const play::Outcome outcome = game_.last_outcome();
    const auto to = game_.around().self.position;
    const auto walked = to == from || chore != nullptr
                            ? ""
                            : fmt::format("You walk {}. ", client::bearing(from, to));
    if (game_.ending()) return tl::unexpected(*game_.ending());
    if (other != nullptr && to == from && outcome.refused == Reason::kUnknownPlayer)
      return tl::unexpected(no_such_place(other->name));
    if (outcome.refused) return refuse(*outcome.refused, "{}{}", walked, outcome.text);
    if (question != nullptr) return ask(*question);
    if (muting != nullptr || chore != nullptr) return outcome.text;
    if (input != nullptr) return with_hours_in(options_.units, outcome.text);
    return fmt::format("{}Here: {}.", walked,
                       client::describe(game_.around().here(), game_.around().terms));
  }

  // False after `quit`.
  bool obey(const std::string& line) {
    const auto command = parse_command(line, game_.around().self.position);
    const auto result = command.and_then([&](const PlainCommand& each) { return carry_out(each); });
    const auto text = text::printable_lines(result ? *result : result.error().message);
    const auto* question = command ? std::get_if<Question>(&*command) : nullptr;
    if (options_.json) {
      std::vector<std::string> messages = take_messages();
      std::erase(messages, "");
      for (auto& message : messages) message = text::printable(message);
      wire::Json reply{{"ok", result.has_value()}, {"text", text}, {"messages", messages}};
      reply.update(
          state_fields(game_.around(), question != nullptr && is_about_settlement(*question)));
      if (result && question != nullptr && *question == Question::kWho)
        reply.update(online_fields(game_.around()));
      if (result && question != nullptr && *question == Question::kCrops)
        reply.update(crop_fields(game_.around()));
      if (!result) reply["error"] = json_value(wire::to_failure({result.error().reason, text}));
      std::cout << wire::json_line(reply) << std::endl;
    } else {
      if (!text.empty()) say(text);
      for (const auto& message : take_messages()) say(message);
    }
    return std::cout && (question == nullptr || *question != Question::kQuit);
  }

  void say(const std::string& lines) const {
    const auto safe = text::printable_lines(lines);
    std::cout << (options_.unicode ? safe : client::to_ascii(safe)) << std::endl;
  }

  const PlainOptions options_;
  const int bell_ = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);  // lasts as long as the program
  client::Connection connection_;
  client::ClientGame game_;
  LineReader input_;
  Steady::time_point next_poll_;
  std::int64_t last_message_ = 0;
  bool was_live_ = true;
};

}  // namespace

void play_plain(const std::string& address, const client::Identity& identity,
                PlainOptions options) {
  Plain(address, identity, options).run();
}

}  // namespace almanac::terminal
