#include "server/net/nats/publisher.hpp"

#include <condition_variable>
#include <thread>

#include <atomic>
#include <map>
#include "server/net/fanout/stream_sink.hpp"
#include "server/net/nats/relay_calls.hpp"

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

constexpr int kMostZonesSentWhole = 100;
constexpr std::size_t kMostWanted = 100'000;

// The interval between publications when nothing changes. It matches the fastest heartbeat, but
// grows with their size to limit the cost.
std::chrono::milliseconds publish_interval(std::size_t bytes) {
  constexpr std::size_t kBytesPerMs = 400;
  return std::clamp<std::chrono::milliseconds>(static_cast<int>(bytes / kBytesPerMs) * 1ms,
                                               kMinFrameGap, 1s);
}

}  // namespace

class Publisher::Impl {
 public:
  Impl(const api::Source& source, NatsBus& bus, CallScheduler& calls)
      : source_(source),
        bus_(bus),
        calls_(calls),
        world_id_(or_throw(source.answer(v1::GetWorldRequest())).world_id()),
        sync_(bus.subscribe(bus.sync_subject(world_id_), std::bind_front(&Impl::reply, this))),
        queries_(bus.subscribe(bus.query_subject(world_id_), std::bind_front(&Impl::reply, this))),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  ~Impl() { calls_.close(); }

  void wake() {
    const std::scoped_lock lock(mutex_);
    has_change_ = true;
    woken_.notify_one();
  }

 private:
  void reply(const std::string& bytes, const std::string& reply_to) {
    v1::RelayCall call;
    if (!call.ParseFromString(bytes)) return;
    if (call.level() < kRelayLevel && !has_old_relay_.exchange(true)) wake();
    if (call.has_interest()) return note_interest(call.interest());
    if (reply_to.empty()) return;
    const auto send = [this, call, reply_to] {
      bus_.publish(reply_to, answer(source_, call).SerializeAsString());
    };
    if (!may_be_slow(call)) return send();
    const auto refuse = [this, id = call.id(), reply_to](const Refusal& why) {
      bus_.publish(reply_to, refusal_of(id, why).SerializeAsString());
    };
    calls_.submit_bulk(usage::Flow{std::hash<std::string>()(reply_to)}, {send, refuse});
  }

  void note_interest(const v1::RelayInterest& interest) {
    const auto frame_set = source_.frame_set();
    const auto until = Steady::now() + kInterestLifetime;
    const std::scoped_lock lock(mutex_);
    const auto want = [&](const api::Topic& topic) {
      const bool is_all = topic == sky::ZoneId::all();
      if ((is_all || frame_set->try_locate(topic.zone.key()) == topic.zone) &&
          (wanted_until_.size() < kMostWanted || wanted_until_.contains(topic)))
        has_change_ = wanted_until_.insert_or_assign(topic, until).second || has_change_;
    };
    for (const std::string& id : interest.zone_ids()) want(sky::ZoneId(id));
    for (const v1::RelayCell& cell : interest.cells()) want(decode(cell));
    woken_.notify_one();
  }

  std::vector<api::Topic> topics_to_send(bool is_partial, int cell_tiles) {
    std::vector<api::Topic> topics;
    const std::scoped_lock lock(mutex_);
    std::erase_if(wanted_until_,
                  [now = Steady::now()](const auto& each) { return each.second < now; });
    for (const auto& [topic, until] : wanted_until_) {
      if (topic.cell ? cell_tiles > 0 && topic.cell->tiles == cell_tiles : is_partial)
        topics.push_back(topic);
    }
    if (is_partial) return topics;
    for (const auto& zone : zones_.zones()) topics.emplace_back(sky::ZoneId(zone.id()));
    topics.emplace_back(sky::ZoneId::all());
    return topics;
  }

  void run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
      const auto start = Steady::now();
      const bool had_change = std::exchange(has_change_, false);
      lock.unlock();
      if (bus_.is_connected()) publish();
      lock.lock();
      // A change is published at once. Then pause, so that publishing takes at most a quarter of a
      // core.
      if (had_change)
        woken_.wait_until(lock, stop,
                          start + std::max<Steady::duration>(20ms, 4 * (Steady::now() - start)),
                          [] { return false; });
      woken_.wait_until(lock, stop, start + publish_interval(last_bytes_),
                        [this] { return has_change_; });
    }
  }

  void publish() {
    const auto frame_set = source_.frame_set();
    if (zones_.zones().empty() || zones_.revision() != raw(frame_set->revision())) {
      auto listed = all_zones([this](const auto& request) { return source_.answer(request); });
      if (!listed || listed->revision() != raw(frame_set->revision())) return wake();
      zones_ = std::move(*listed);
    }
    v1::RelayScene message;
    message.set_world_id(world_id_);
    message.set_epoch(raw(frame_set->stamp().epoch));
    message.set_sequence(raw(frame_set->stamp().sequence));
    message.set_revision(raw(frame_set->revision()));
    message.set_version(frame_set->version());
    message.set_first_cursor(raw(source_.first_cursor()));
    message.set_last_cursor(raw(source_.latest_event()));
    message.set_is_partial(zones_.zones_size() > kMostZonesSentWhole + 1 && !has_old_relay_);
    message.set_cell_tiles(frame_set->cell_tiles());
    for (const api::Topic& topic : topics_to_send(message.is_partial(), message.cell_tiles())) {
      auto frame = frame_set->frame(topic);
      if (!frame) continue;
      v1::RelayFrame& added = topic.cell ? *message.add_cell_frames() : *message.add_frames();
      if (topic.cell) {
        *added.mutable_cell() = encode(topic.zone, *topic.cell);
      } else {
        added.set_zone_id(topic.zone.key());
      }
      added.set_data(std::move(frame->bytes));
      added.set_mark(std::move(frame->mark));
    }
    const auto bytes = message.SerializeAsString();
    last_bytes_ = bytes.size();
    bus_.publish(bus_.frames_subject(), bytes);
  }

  const api::Source& source_;
  NatsBus& bus_;
  CallScheduler& calls_;
  const std::string world_id_;
  v1::ListZonesResponse zones_;  // these two are used only by thread_
  std::size_t last_bytes_ = 0;
  std::atomic<bool> has_old_relay_ = false;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_change_ = false;
  std::map<api::Topic, Steady::time_point> wanted_until_;
  const Subscription sync_;
  const Subscription queries_;
  std::jthread thread_;
};

Publisher::Publisher(const api::Source& source, NatsBus& bus, CallScheduler& calls)
    : impl_(std::make_unique<Impl>(source, bus, calls)) {}

Publisher::~Publisher() = default;

void Publisher::wake() { impl_->wake(); }

}  // namespace almanac::net
