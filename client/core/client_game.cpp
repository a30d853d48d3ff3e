#include "client/core/client_game.hpp"

#include "client/core/hud.hpp"

namespace almanac::client {
namespace {

using namespace std::chrono_literals;
using Kind = Message::Kind;
using play::Verb;

constexpr std::size_t kMaxStepsAhead = 3;
constexpr int kLongestWalk = 100'000;

// If a slow frame delays a step, the next step may come up to this much sooner to catch up.
constexpr auto kLateness = 80ms;

// Re-entering a zone within this time is not announced, so that walking along a border does not
// flood the messages.
constexpr auto kZoneQuiet = 60s;

// How often to ask where a friend is, while walking to them.
constexpr auto kFollowGap = 1s;

}  // namespace

ClientGame::ClientGame(Calls& calls, const Identity& identity, Profile& profile)
    : calls_(calls),
      profile_(profile),
      watch_(calls, std::nullopt),
      stream_(calls, identity, profile, watch_,
              {std::bind_front(&ClientGame::apply, this),
               std::bind_front(&ClientGame::on_lost, this)}) {}

Steady::time_point ClientGame::poll(Steady::time_point now) {
  const auto next_call = std::min(stream_.poll(now), watch_.poll(now));
  watched_ = watch_.watched(now);
  for (const auto& event : watched_.take_news(news_told_)) {
    if (event.kind == sky::EventKind::kRewind) log_.begin_anew();
    log_.add(to_message(event));
  }
  if (chore_ && !walk_ && pending_.empty() && now >= next_step_at_) carry_on(now);
  if (walk_ && now >= next_step_at_ && pending_.size() < kMaxStepsAhead && knows_the_way(now))
    walk_on(now);
  return (walk_ || chore_) && next_step_at_ > now ? std::min(next_step_at_, next_call) : next_call;
}

void ClientGame::act(play::Input input) {
  // Orders, talk and looking take no hands.
  const bool is_aside = is_order(input.verb) || input.verb == Verb::kSay ||
                        input.verb == Verb::kShout || input.verb == Verb::kLook;
  if (!chore_ || !is_aside) {
    walk_.reset();
    chore_.reset();
  }
  // A held key repeats faster than the server acts, so a repeat of the last pending verb is
  // dropped.
  if (pending_.size() + 1 < play::kMaxQueuedInputs &&
      (pending_.empty() || pending_.back().verb != input.verb || !input.text.empty() ||
       is_order(input.verb))) {
    send(std::move(input));
  }
}

void ClientGame::walk(terrain::Direction direction, int steps) { begin({direction, steps}); }
void ClientGame::walk_to(Destination destination) { begin({destination, kLongestWalk}); }
void ClientGame::walk_to(TilePos position) { begin({position, kLongestWalk}); }

void ClientGame::walk_to(Friend other) {
  asked_at_ = {};
  around_.online = {};
  begin({std::move(other), kLongestWalk, {}, 1});
}

void ClientGame::refresh_online(Steady::duration oldest, Steady::time_point now) {
  if (now - asked_at_ >= oldest) ask_who("", now);
}

void ClientGame::ask_who(std::string name, Steady::time_point now) {
  if (asking_ || !has_joined_) return;
  last_number_ = successor(last_number_);
  play::Input input{.verb = Verb::kWho, .number = last_number_, .text = std::move(name)};
  asked_at_ = now;
  stream_.send(input);
  asking_ = std::move(input);
}

// False while the server has yet to say where a friend is.
bool ClientGame::knows_the_way(Steady::time_point now) {
  const auto* other = std::get_if<Friend>(&walk_->toward);
  if (other == nullptr) return true;
  const bool is_known = around_.position_of_player(other->name).has_value();
  if (!is_known || now - asked_at_ >= kFollowGap) ask_who(other->name, now);
  return is_known;
}

void ClientGame::mute(std::string_view name, bool is_muted) {
  const auto done = muted_.set(name, is_muted);
  if (!done) return fail(done.error().reason, done.error().message);
  last_outcome_ = {.text = *done};
  tell(Kind::kOutcome, *done);
}

void ClientGame::act_at(TilePos position, play::Input input) {
  input.target = position;
  begin({position, kLongestWalk, std::move(input), 1});
}

void ClientGame::begin_chore(ChoreOrder order) {
  walk_.reset();
  last_outcome_ = {};
  chore_.emplace(std::move(order), around_);
  if (!has_joined_) fail(Reason::kShuttingDown, "You are not connected.");
}

void ClientGame::carry_on(Steady::time_point now) {
  constexpr auto kBreath = 500ms;
  if (!chore_) return;
  const Chore::Next next = chore_->next(around_);
  if (const auto* step = std::get_if<Chore::Step>(&next)) {
    walk_ = {step->place, kLongestWalk, step->input, step->reach};
  } else if (const auto* end = std::get_if<Chore::End>(&next)) {
    if (!end->is_done) return fail(Reason::kNothingThere, end->text);
    chore_.reset();
    last_outcome_ = {.text = end->text};
    tell(Kind::kOutcome, end->text);
    hear_warnings();
  } else {
    next_step_at_ = now + kBreath;
  }
}

void ClientGame::use() {
  // If no action is obvious, send one anyway, so that the server's refusal explains why.
  const bool has_plant = around_.can_reach([](const Tile& tile) { return is_plant(tile.feature); });
  act({obvious_verb(around_).value_or(has_plant ? Verb::kHarvest : Verb::kGather)});
}

void ClientGame::set_away(bool is_away) {
  if (std::exchange(is_away_, is_away) != is_away && has_joined_)
    act({is_away ? Verb::kIdle : Verb::kLook});
}

void ClientGame::tell(Kind kind, std::string text) {
  log_.add({around_.frame.sky.date.time, kind, std::move(text)});
}

void ClientGame::apply(const play::Update& update) {
  if (!has_joined_) {
    around_.settlers.clear();
    around_.neighbours.clear();
    around_.prospects = {};
  }
  const GameTime before = around_.frame.sky.date.time;
  const bool has_jumped = has_joined_ && update.sky && update.sky->epoch != around_.frame.epoch;
  const bool has_crossed =
      has_joined_ && update.sky && update.sky->sky.zone_id != around_.frame.sky.zone_id;
  const bool is_first = update.terms && around_.terms.name.empty();
  around_.learn(update);
  const bool is_joining = !std::exchange(has_joined_, true);
  if (is_joining) muted_ = MuteList(profile_, around_.frame.world_id, around_.terms.name);
  if (around_.frame.sky.date.time < before) log_.begin_anew();
  if (has_crossed) note_zone(around_.frame.sky, calls_.now());
  if (is_first) {
    tell(Kind::kOutcome,
         fmt::format("Welcome{}, {}.", update.self.deeds == play::Deeds() ? "" : " back",
                     update.terms->name) +
             (update.self.deeds == play::Deeds()
                  ? " You are in the middle of the view. The line below it says what to try."
                  : ""));
    if (update.self.deeds == play::Deeds() && !update.terms->aim.empty())
      tell(Kind::kAlert, update.terms->aim);
  }
  confirmed_ = around_.self.position;
  // "You sleep until 06:00" comes with the morning's sky, but belongs to the evening.
  for (const auto& outcome : update.outcomes)
    conclude(outcome, has_jumped ? before : around_.frame.sky.date.time);
  for (const auto& tidings : update.tidings) hear(tidings);
  for (const auto& remark : update.remarks) hear(remark);
  hear_warnings();
  watch_.limit_forecast(around_.prospects.forecast_hours * kHour);
  if (is_joining && is_away_) act({Verb::kIdle});
  predict();
}

void ClientGame::hear(const play::Remark& remark) {
  if (remark.speaker.empty()) return tell(Kind::kAlert, remark.text);
  if (muted_.has(remark.speaker)) return;
  tell(Kind::kSpeech,
       fmt::format("{}<{}> {}", remark.is_shouted ? "(shout) " : "", remark.speaker, remark.text));
}

// A warning is told once, however its count and its words change afterwards. So it waits for a
// whole bed to be planted.
void ClientGame::hear_warnings() {
  if (chore_ && chore_->verb() == Verb::kPlant) return;
  const auto known = std::exchange(warned_of_, around_.prospects.warnings);
  for (const play::Threat& warning : around_.prospects.warnings) {
    const bool is_known = std::ranges::any_of(known, [&](const play::Threat& other) {
      return other.harm == warning.harm &&
             (!is_to_crops(other.harm) ||
              (other.subject == warning.subject &&
               std::chrono::abs(other.time - warning.time) <= play::kOneSpellOfHarm));
    });
    if (!is_known)
      log_.add({.time = around_.frame.sky.date.time,
                .kind = Kind::kAlert,
                .text = warning.text,
                .has_hours = true});
  }
}

void ClientGame::hear(const play::Tidings& tidings) {
  if (tidings.while_away || !tidings.letter.empty()) return homecoming_.push_back(tidings);
  const auto add = [&](GameTime time, std::string_view news) {
    log_.add(
        {.time = time, .text = fmt::format("{}: {}.", tidings.settlement, news), .is_dated = true});
  };
  if (tidings.left_out > 0 && !tidings.entries.empty())
    add(tidings.entries.front().time,
        fmt::format("the chronicle has {} earlier entries", tidings.left_out));
  for (const auto& entry : tidings.entries) add(entry.time, entry.text);
}

void ClientGame::on_lost(const std::optional<Refusal>& for_good) {
  if (is_busy())
    fail(Reason::kOutcomeUnknown, "The connection was lost, so that may not have been done.");
  has_joined_ = false;
  ending_ = for_good;
  pending_.clear();
  asking_.reset();
  predict();
}

void ClientGame::conclude(const play::Outcome& outcome, GameTime time) {
  if (asking_ && asking_->number == outcome.number) {
    const auto* other = walk_ ? std::get_if<Friend>(&walk_->toward) : nullptr;
    if (outcome.refused && other != nullptr && other->name == asking_->text)
      fail(*outcome.refused, outcome.text);
    return asking_.reset();
  }
  const auto answered = std::ranges::find(pending_, outcome.number, &play::Input::number);
  const bool braces = answered != pending_.end() && answered->verb == Verb::kBrace;
  std::erase_if(pending_, [&](const play::Input& input) { return input.number == outcome.number; });
  if (outcome.refused) return fail(*outcome.refused, outcome.text);
  // A walk can fail before its last steps are confirmed, and they must not overwrite the failure.
  if (!last_outcome_.refused) last_outcome_ = outcome;
  if (outcome.unfinished && !is_busy()) return send({braces ? Verb::kBrace : Verb::kBuild});
  // A chore's many rounds of work would push everything else out of the messages.
  if (outcome.text.empty() || (chore_ && outcome.unfinished)) return;
  log_.add({.time = time, .kind = Kind::kOutcome, .text = outcome.text, .has_hours = true});
}

void ClientGame::fail(Reason reason, std::string text) {
  chore_.reset();
  walk_.reset();
  last_outcome_ = {.refused = reason, .text = text};
  tell(Kind::kRefusal, std::move(text));
  hear_warnings();
}

void ClientGame::note_zone(const sky::Sky& sky, Steady::time_point now) {
  const auto [entered, is_first] = zones_entered_.try_emplace(sky.zone_id, now);
  if (!is_first && now - std::exchange(entered->second, now) < kZoneQuiet) return;
  tell(Kind::kNews,
       fmt::format("You enter {} ({}): {}, {}.", zone_label(sky), sky::spaced(sky.biome_id),
                   sky.weather.kind.in_sentence(), name(sky.band)));
}

void ClientGame::begin(Walk walk) {
  chore_.reset();
  last_outcome_ = {};
  walk_ = std::move(walk);
  if (!has_joined_) fail(Reason::kShuttingDown, "You are not connected.");
}

void ClientGame::walk_on(Steady::time_point now) {
  const auto direction = next_direction();
  if (!direction) return arrive();
  const TilePos to = toward(around_.self.position, *direction);
  const auto takes = step_time(around_.land.at(to).value_or(Tile()), around_.self.gait);
  if (--walk_->steps_left == 0 || !takes) walk_.reset();
  // A step that looks blocked is sent all the same: the server decides, and says why.
  send({.verb = Verb::kStep, .direction = direction});
  next_step_at_ = std::max(next_step_at_, now - kLateness) + takes.value_or(around_.self.gait.step);
}

void ClientGame::arrive() {
  const auto walk = std::exchange(walk_, {});
  if (walk && walk->action_on_arrival) send(*walk->action_on_arrival);
}

std::optional<terrain::Direction> ClientGame::next_direction() {
  const auto& toward = walk_->toward;
  if (const auto* direction = std::get_if<terrain::Direction>(&toward)) return *direction;
  const auto* destination = std::get_if<Destination>(&toward);
  const auto* other = std::get_if<Friend>(&toward);
  const auto route_toward = [&](TilePos position) {
    return around_.land.route(around_.self.position, position, walk_->reach, around_.terms.map,
                              around_.self.gait.swims);
  };
  const auto route =
      destination != nullptr ? around_.route_to(*destination)
      : other != nullptr
          ? route_toward(around_.position_of_player(other->name).value_or(around_.self.position))
          : route_toward(std::get<TilePos>(toward));
  if (route) return route->first_step;
  fail(Reason::kNothingThere,
       destination != nullptr
           ? fmt::format("You know of no {} that you can get to.", sky::spoken(*destination))
           : "You know no way there.");
  return std::nullopt;
}

void ClientGame::send(play::Input input) {
  last_outcome_ = {};
  input.number = last_number_ = successor(last_number_);
  if (!has_joined_) return fail(Reason::kShuttingDown, "You are not connected.");
  stream_.send(input);
  pending_.push_back(std::move(input));
  predict();
}

void ClientGame::predict() {
  TilePos position = confirmed_;
  for (const auto& input : pending_) {
    if (input.verb != Verb::kStep || !input.direction) continue;
    const auto onto = around_.land.at(toward(position, *input.direction));
    if (onto && step_time(*onto, around_.self.gait)) position = toward(position, *input.direction);
  }
  around_.self.position = position;
}

}  // namespace almanac::client
