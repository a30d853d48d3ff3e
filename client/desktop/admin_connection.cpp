#include "client/desktop/admin_connection.hpp"

#include "shared/wire/sky/request.hpp"

namespace almanac::desktop {
namespace {

constexpr std::chrono::milliseconds kRefresh{500};

// A move of the clock that outlasts this timeout continues on the server, and the status shows it.
constexpr std::chrono::seconds kCallTimeout{3};

std::string words_for(const std::optional<wire::Failure>& failure) {
  return !failure               ? ""
         : failure->from_server ? failure->message
                                : "no answer from the admin port: " + describe(*failure);
}

}  // namespace

AdminConnection::AdminConnection(const std::string& address, const std::string& token)
    : caller_{rpc::connect(address), "AdminService", token, kCallTimeout},
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void AdminConnection::look_at(const Focus& focus) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(focus_, focus) != focus) wake_.notify_one();
}

std::shared_ptr<const AdminConnection::AdminSnapshot> AdminConnection::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return snapshot_;
}

void AdminConnection::run(const std::stop_token& stop) {
  AdminSnapshot snapshot;
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const Focus focus = focus_;
    const auto changes = std::exchange(changes_, {});
    lock.unlock();
    for (const auto& change : changes) snapshot.refusal = words_for(change());
    snapshot.refresh_error = words_for(gather(focus, snapshot));
    lock.lock();
    snapshot_ = std::make_shared<AdminSnapshot>(snapshot);
    wake_.wait_for(lock, stop, kRefresh, [&] { return !changes_.empty() || focus_ != focus; });
  }
}

std::optional<wire::Failure> AdminConnection::gather(const Focus& focus,
                                                     AdminSnapshot& snapshot) const {
  if (auto failure = caller_.call(v1::GetStatusRequest(), snapshot.status)) return failure;
  if (snapshot.biomes.revision() != snapshot.status.revision()) {
    if (auto failure = caller_.call(v1::ListBiomesRequest(), snapshot.biomes)) return failure;
  }
  snapshot.preview.reset();
  if (focus.explained == sky::Place()) return std::nullopt;
  v1::ExplainWeatherRequest request;
  if (focus.previewed) {
    wire::encode_place(focus.own, request);
    request.mutable_at()->set_game_ms(ms(*focus.previewed));
    if (auto failure = caller_.call(request, snapshot.explanation)) return failure;
    snapshot.preview = wire::sky_of(snapshot.explanation);
  }
  wire::encode_place(focus.explained, request);
  return caller_.call(request, snapshot.explanation);
}

}  // namespace almanac::desktop
