#include "server/net/nats/publisher.hpp"

#include <condition_variable>
#include <thread>

#include "almanac/v1/relay.pb.h"
#include "server/api/world/event_batch.hpp"
#include "server/net/fanout/stream_sink.hpp"
#include "server/net/nats/message_parts.hpp"
#include "shared/sky/config/compile_stored.hpp"

namespace almanac::net {
namespace {

constexpr std::chrono::milliseconds kLeastGap{20};

class Publisher final : public Transport {
 public:
  Publisher(const world::SnapshotSource& world, NatsBus& bus)
      : world_(world),
        bus_(bus),
        published_(world.snapshot()),
        writer_(published_->timeline_writer().without_pictures()),
        world_id_(published_->view.identity->world_id),
        calls_(
            bus.subscribe(bus.sync_subject(world_id_), std::bind_front(&Publisher::reply, this))),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void wake() override {
    const std::scoped_lock lock(mutex_);
    has_change_ = true;
    woken_.notify_one();
  }

 private:
  // A change is published at once, and otherwise the clock as often as the fastest heartbeat.
  void run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
      const auto start = Steady::now();
      const bool had_change = std::exchange(has_change_, false);
      lock.unlock();
      if (bus_.is_connected()) bus_.publish(bus_.updates_subject(), next_update());
      lock.lock();
      if (had_change) woken_.wait_until(lock, stop, start + kLeastGap, [] { return false; });
      woken_.wait_until(lock, stop, start + kMinFrameGap, [this] { return has_change_; });
    }
  }

  std::string next_update() {
    const std::scoped_lock lock(writer_mutex_);
    published_ = world_.snapshot();
    return update_of(*published_,
                     writer_.change_to(published_->view.timeline, published_->server_clock()));
  }

  // It is of what was last published, so that the next change follows it.
  Result<std::string> whole_update() {
    std::unique_lock lock(writer_mutex_);
    const auto snapshot = published_;
    const sky::TimelineWriter writer = writer_;
    lock.unlock();
    std::string update = update_of(*snapshot, writer.whole());
    if (update.size() < kMaxMessageBytes) return update;
    return refuse(Reason::kOverLimit, "the world's timeline is over the {} MiB that a relay takes",
                  kMaxMessageBytes >> 20);
  }

  Result<std::string> part_of_picture(const v1::RelayPictureRequest& request) const {
    constexpr std::size_t kPartBytes = 4 << 20;
    const auto picture = config::find_picture(world_.snapshot()->view.timeline->revisions,
                                              sky::PictureHash{request.hash()});
    if (!picture) return refuse(Reason::kStale, "the world no longer has that picture");
    const std::string& packed = picture->packed();
    const std::size_t offset = std::min<std::size_t>(request.offset(), packed.size());
    v1::RelayPicture part;
    part.set_data(packed.substr(offset, kPartBytes));
    part.set_more(offset + kPartBytes < packed.size());
    return part.SerializeAsString();
  }

  std::string update_of(const world::Snapshot& snapshot, std::string timeline) const {
    v1::RelayUpdate update;
    api::set_stamp(snapshot, update);
    update.set_first_cursor(raw(world_.events().before_latest(SIZE_MAX)));
    update.set_last_cursor(raw(world_.events().latest()));
    update.set_timeline(std::move(timeline));
    update.set_sky_version(raw(snapshot.sky_version));
    update.set_last_jump(raw(snapshot.last_jump));
    update.set_players(snapshot.view.players);
    return update.SerializeAsString();
  }

  void reply(const std::string& bytes, const std::string& reply_to) {
    v1::RelayCall call;
    if (reply_to.empty() || !call.ParseFromString(bytes)) return;
    auto response = call.has_events()
                        ? api::next_batch(world_.events(), world_id_, call.events(), {})
                              .map([](const auto& batch) { return batch.SerializeAsString(); })
                    : call.has_picture() ? part_of_picture(call.picture())
                                         : whole_update();
    v1::RelayReply reply;
    reply.set_id(call.id());
    if (response) {
      reply.set_response(std::move(*response));
    } else {
      reply.set_refusal_reason(std::string(name(response.error().reason)));
      reply.set_refusal_message(response.error().message);
    }
    bus_.publish(reply_to, reply.SerializeAsString());
  }

  const world::SnapshotSource& world_;
  NatsBus& bus_;
  std::mutex writer_mutex_;
  std::shared_ptr<const world::Snapshot> published_;
  sky::TimelineWriter writer_;
  const std::string world_id_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_change_ = false;
  const Subscription calls_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Transport> make_publisher(const world::SnapshotSource& world, NatsBus& bus) {
  return std::make_unique<Publisher>(world, bus);
}

}  // namespace almanac::net
