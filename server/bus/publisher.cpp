#include "server/bus/publisher.hpp"

#include <condition_variable>
#include <thread>

#include "server/bus/calls.hpp"
#include "server/watch/outlet.hpp"

namespace almanac::bus {
namespace {

using namespace std::chrono_literals;
using watch::Steady;

// Often enough for the fastest heartbeat, unless there are so many zones that it would be costly.
std::chrono::milliseconds beat_for(int zones) {
  return std::clamp<std::chrono::milliseconds>(zones * 1ms, watch::kMinFrameGap, 1s);
}

}  // namespace

class Publisher::Parts {
 public:
  Parts(const watch::Source& source, Bus& bus)
      : source_(source),
        bus_(bus),
        world_id_(or_throw(source.answer(v1::GetWorldRequest())).world_id()),
        sync_(bus.subscribe(bus.sync_subject(world_id_), std::bind_front(&Parts::reply, this))),
        queries_(bus.subscribe(bus.query_subject(world_id_), std::bind_front(&Parts::reply, this))),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void wake() {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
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
      const bool was_news = std::exchange(has_news_, false);
      lock.unlock();
      if (bus_.is_connected()) publish();
      lock.lock();
      // News goes out at once, but never takes more than a quarter of a core.
      if (was_news)
        woken_.wait_until(lock, stop,
                          start + std::max<Steady::duration>(20ms, 4 * (Steady::now() - start)),
                          [] { return false; });
      woken_.wait_until(lock, stop, start + beat_for(zones_.zones_size()),
                        [this] { return has_news_; });
    }
  }

  void publish() {
    const auto scene = source_.scene();
    if (zones_.zones().empty() || zones_.revision() != raw(scene->revision())) {
      auto listed = all_zones([this](const auto& request) { return source_.answer(request); });
      if (!listed || listed->revision() != raw(scene->revision())) return wake();
      zones_ = std::move(*listed);
    }
    v1::RelayScene message;
    message.set_world_id(world_id_);
    message.set_epoch(raw(scene->stamp().epoch));
    message.set_sequence(raw(scene->stamp().sequence));
    message.set_revision(raw(scene->revision()));
    message.set_version(scene->version());
    message.set_first_cursor(raw(source_.first_cursor()));
    message.set_last_cursor(raw(source_.latest_event()));
    const auto add = [&](const sky::ZoneId& zone) {
      watch::Frame frame = scene->frame(zone);
      v1::RelayFrame& added = *message.add_frames();
      added.set_zone_id(zone.key());
      added.set_data(std::move(frame.bytes));
      added.set_mark(std::move(frame.mark));
    };
    for (const auto& zone : zones_.zones()) add(sky::ZoneId(zone.id()));
    add(sky::ZoneId::all());
    bus_.publish(bus_.scene_subject(), message.SerializeAsString());
  }

  const watch::Source& source_;
  Bus& bus_;
  const std::string world_id_;
  v1::ListZonesResponse zones_;  // the thread's own
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = false;
  const Subscription sync_;
  const Subscription queries_;
  std::jthread thread_;
};

Publisher::Publisher(const watch::Source& source, Bus& bus)
    : parts_(std::make_unique<Parts>(source, bus)) {}

Publisher::~Publisher() = default;

void Publisher::wake() { parts_->wake(); }

}  // namespace almanac::bus
