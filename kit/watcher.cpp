#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "almanac/client.hpp"
#include "client/core/watch.hpp"
#include "kit/translate.hpp"
#include "shared/wire/target.hpp"

namespace almanac::kit {

using client::Steady;

Server Server::local(const std::string& data_folder) {
  const auto folder =
      data_folder.empty() ? wire::default_data_folder() : std::filesystem::path(data_folder);
  const auto endpoints = wire::read_endpoints(folder);
  if (!endpoints)
    throw Error("unavailable", "no server seems to be running there: " + endpoints.error().message);
  return {wire::local_server(folder), wire::local_target(*endpoints, endpoints->admin),
          wire::read_token(folder / wire::kTokenFile).value_or("")};
}

struct Watcher::Parts {
  Parts(const std::string& address, const Place& place)
      : watch(address, inner(place), [this] { changed.notify_all(); }) {}

  client::Picture picture() const { return watch.picture(Steady::now()); }

  std::mutex mutex;
  std::condition_variable changed;
  std::optional<sky::Event> last_taken;
  client::Watch watch;
};

Watcher::Watcher(const Server& server, const Place& place)
    : parts_(std::make_unique<Parts>(take(wire::parse_target(server.address)).text(), place)) {}

Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;
Watcher::~Watcher() = default;

std::optional<Sky> Watcher::sky() const {
  const auto picture = parts_->picture();
  return picture.sky ? std::optional(outer(*picture.sky)) : std::nullopt;
}

std::string Watcher::problem() const { return describe(parts_->picture().link, Steady::now()); }

std::vector<Spell> Watcher::forecast() const {
  const auto ahead = parts_->picture().forecast;
  std::vector<Spell> spells;
  for (const sky::Span& span : ahead->spans) {
    for (const sky::Spell& spell : span.spells) spells.push_back(outer(spell.span, spell.weather));
  }
  return spells;
}

std::vector<News> Watcher::take_news() {
  const std::scoped_lock lock(parts_->mutex);
  const auto kept = parts_->picture().news;
  std::vector<News> news;
  for (auto each = std::find(kept.rbegin(), kept.rend(), parts_->last_taken).base();
       each != kept.end(); ++each) {
    news.push_back({outer(each->time), std::string(sky::name(each->kind)), each->name, each->text});
    parts_->last_taken = *each;
  }
  return news;
}

void Watcher::look_at(const Place& place) { parts_->watch.look_at(inner(place)); }

Sky Watcher::wait_for(const std::function<bool(const Sky&)>& suits,
                      std::chrono::milliseconds patience) const {
  constexpr std::chrono::milliseconds kGlance{20};  // the clock moves on between messages too
  for (const auto start = Steady::now();;) {
    const auto picture = parts_->picture();
    const bool is_live = picture.link.state == client::Link::State::kLive;
    if (is_live && suits(outer(*picture.sky))) return outer(*picture.sky);
    if (picture.link.state == client::Link::State::kRefused) throw Error("refused", problem());
    if (std::chrono::floor<std::chrono::milliseconds>(Steady::now() - start) >= patience)
      throw Error("timeout", is_live ? "no sky that suits has come" : problem());
    std::unique_lock lock(parts_->mutex);
    parts_->changed.wait_for(lock, kGlance);
  }
}

}  // namespace almanac::kit
