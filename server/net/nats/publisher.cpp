#include "server/net/nats/publisher.hpp"

#include <condition_variable>
#include <thread>

#include "server/net/fanout/stream_sink.hpp"
#include "server/net/nats/relay_calls.hpp"

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

// The interval between publications when nothing changes. It matches the fastest heartbeat, but
// grows with the number of zones to limit the cost.
std::chrono::milliseconds publish_interval(int zones) {
  return std::clamp<std::chrono::milliseconds>(zones * 1ms, kMinFrameGap, 1s);
}

}  // namespace

class Publisher::Impl {
 public:
  Impl(const api::Source& source, NatsBus& bus)
      : source_(source),
        bus_(bus),
        world_id_(or_throw(source.answer(v1::GetWorldRequest())).world_id()),
        sync_(bus.subscribe(bus.sync_subject(world_id_), std::bind_front(&Impl::reply, this))),
        queries_(bus.subscribe(bus.query_subject(world_id_), std::bind_front(&Impl::reply, this))),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void wake() {
    const std::scoped_lock lock(mutex_);
    has_change_ = true;
    woken_.notify_one();
  }

 private:
  void reply(const std::string& bytes, const std::string& reply_to) {
    v1::RelayCall call;
    if (!reply_to.empty() && call.ParseFromString(bytes))
      bus_.publish(reply_to, answer(source_, call).SerializeAsString());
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
      woken_.wait_until(lock, stop, start + publish_interval(zones_.zones_size()),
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
    const auto add = [&](const sky::ZoneId& zone) {
      api::Frame frame = frame_set->frame(zone);
      v1::RelayFrame& added = *message.add_frames();
      added.set_zone_id(zone.key());
      added.set_data(std::move(frame.bytes));
      added.set_mark(std::move(frame.mark));
    };
    for (const auto& zone : zones_.zones()) add(sky::ZoneId(zone.id()));
    add(sky::ZoneId::all());
    bus_.publish(bus_.frames_subject(), message.SerializeAsString());
  }

  const api::Source& source_;
  NatsBus& bus_;
  const std::string world_id_;
  v1::ListZonesResponse zones_;  // used only by thread_
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_change_ = false;
  const Subscription sync_;
  const Subscription queries_;
  std::jthread thread_;
};

Publisher::Publisher(const api::Source& source, NatsBus& bus)
    : impl_(std::make_unique<Impl>(source, bus)) {}

Publisher::~Publisher() = default;

void Publisher::wake() { impl_->wake(); }

}  // namespace almanac::net
