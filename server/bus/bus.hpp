// Messages of any size through NATS, which may come and go. One that cannot be sent now is dropped
// rather than sent late. Any thread may call it.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace almanac::bus {

// Ends the subscription when it goes, and waits for a handler that is running.
using Subscription = std::shared_ptr<void>;

class Bus {
 public:
  using Handler = std::function<void(const std::string& bytes, const std::string& reply_to)>;

  // Throws if the URLs are wrong. It keeps trying to connect, and logs how that goes.
  Bus(const std::string& urls, std::string prefix);
  ~Bus();

  bool is_connected() const;

  std::string scene_subject() const { return prefix_ + ".scene"; }
  std::string sync_subject(const std::string& world_id) const {
    return prefix_ + "." + world_id + ".sync";
  }
  std::string query_subject(const std::string& world_id) const {
    return prefix_ + "." + world_id + ".query";
  }

  bool publish(const std::string& subject, std::string_view bytes,
               const std::string& reply_to = "");

  // Each handler has a thread of its own. The subscription must go before the bus does.
  [[nodiscard]] Subscription subscribe(const std::string& subject, Handler handler);

 private:
  struct Parts;
  const std::string prefix_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::bus
