#include "server/net/nats/publisher.hpp"

#include <condition_variable>
#include <map>
#include <thread>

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

class Publisher final : public Transport {
 public:
  Publisher(const api::Source& source, NatsBus& bus, CallScheduler& calls)
      : source_(source),
        bus_(bus),
        calls_(calls),
        world_id_(or_throw(source.answer(v1::GetWorldRequest())).world_id()),
        sync_(bus.subscribe(bus.sync_subject(world_id_), std::bind_front(&Publisher::reply, this))),
        queries_(
            bus.subscribe(bus.query_subject(world_id_), std::bind_front(&Publisher::reply, this))),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  ~Publisher() override { calls_.close(); }

  void wake() override {
    const std::scoped_lock lock(mutex_);
    has_change_ = true;
    woken_.notify_one();
  }

 private:
  void reply(const std::string& bytes, const std::string& reply_to) {
    v1::RelayCall call;
    if (!call.ParseFromString(bytes)) return;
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
    const auto want = [&](const api::FrameKey& frame_key) {
      const bool is_all = frame_key == sky::ZoneId::all();
      if ((is_all || frame_set->try_locate(frame_key.zone.key()) == frame_key.zone) &&
          (wanted_until_.size() < kMostWanted || wanted_until_.contains(frame_key)))
        has_change_ = wanted_until_.insert_or_assign(frame_key, until).second || has_change_;
    };
    for (const std::string& id : interest.zone_ids()) want(sky::ZoneId(id));
    for (const v1::RelayCell& cell : interest.cells()) want(decode(cell));
    woken_.notify_one();
  }

  std::vector<api::FrameKey> frame_keys_to_send(bool is_partial, int cell_tiles) {
    std::vector<api::FrameKey> frame_keys;
    const std::scoped_lock lock(mutex_);
    std::erase_if(wanted_until_,
                  [now = Steady::now()](const auto& each) { return each.second < now; });
    for (const auto& [frame_key, until] : wanted_until_) {
      if (frame_key.cell ? cell_tiles > 0 && frame_key.cell->tiles == cell_tiles : is_partial)
        frame_keys.push_back(frame_key);
    }
    if (is_partial) return frame_keys;
    for (const auto& zone : zones_.zones()) frame_keys.emplace_back(sky::ZoneId(zone.id()));
    frame_keys.emplace_back(sky::ZoneId::all());
    return frame_keys;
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
    message.set_is_partial(zones_.zones_size() > kMostZonesSentWhole + 1);
    message.set_cell_tiles(frame_set->cell_tiles());
    for (const api::FrameKey& frame_key :
         frame_keys_to_send(message.is_partial(), message.cell_tiles())) {
      const auto frame = frame_set->frame(frame_key);
      if (!frame) continue;
      v1::RelayFrame& added = frame_key.cell ? *message.add_cell_frames() : *message.add_frames();
      if (frame_key.cell) {
        *added.mutable_cell() = encode(frame_key.zone, *frame_key.cell);
      } else {
        added.set_zone_id(frame_key.zone.key());
      }
      added.set_data(frame->bytes);
      added.set_mark(frame->mark);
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
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_change_ = false;
  std::map<api::FrameKey, Steady::time_point> wanted_until_;
  const Subscription sync_;
  const Subscription queries_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Transport> make_publisher(const api::Source& source, NatsBus& bus,
                                          CallScheduler& calls) {
  return std::make_unique<Publisher>(source, bus, calls);
}

}  // namespace almanac::net
