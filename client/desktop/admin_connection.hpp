// The operator panel's calls to the admin port. They run on a background thread, so drawing never
// waits for the network. Call its members from the UI thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "almanac/v1/admin_service.pb.h"
#include "client/net/identity.hpp"
#include "shared/rpc/call.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::desktop {

class AdminConnection {
 public:
  struct Focus {
    sky::Place explained;
    sky::Position own;  // to preview
    std::optional<GameTime> previewed;

    bool operator==(const Focus&) const = default;
  };

  struct AdminSnapshot {
    v1::GetStatusResponse status;
    v1::ExplainWeatherResponse explanation;
    v1::ListBiomesResponse biomes;
    std::optional<sky::Sky> preview;
    std::string refresh_error;  // why the last refresh failed, if it did
    std::string refusal;        // why the last change failed, if it did
  };

  AdminConnection(const std::string& address, const std::string& token);

  void look_at(const Focus& focus);
  std::shared_ptr<const AdminSnapshot> snapshot() const;

  template <class Reply, class Request>
  void change(Request request) {
    request.set_request_id(client::new_request_id());
    request.set_author(client::login_name());
    const std::scoped_lock lock(mutex_);
    changes_.emplace_back([this, request] {
      Reply reply;
      return caller_.call(request, reply);
    });
    wake_.notify_one();
  }

 private:
  void run(const std::stop_token& stop);
  std::optional<wire::Failure> gather(const Focus& focus, AdminSnapshot& snapshot) const;

  const rpc::Caller caller_;
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Focus focus_;
  std::deque<std::function<std::optional<wire::Failure>()>> changes_;
  std::shared_ptr<const AdminSnapshot> snapshot_ = std::make_shared<AdminSnapshot>();
  std::jthread thread_;
};

}  // namespace almanac::desktop
