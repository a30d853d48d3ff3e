// The transport over gRPC. A thread of its own only moves bytes.
#pragma once

#include <functional>
#include <memory>

#include "client/core/transport.hpp"

namespace almanac::client {

class Connection final : public Transport {
 public:
  // wake() is called from the other thread when there is something for poll(), and must be quick.
  // Throws if the address cannot be read.
  Connection(const std::string& address, std::function<void()> wake);
  ~Connection() override;

 private:
  class Channel;

  std::vector<Incoming> take_arrived() override;
  void send(const std::vector<Outgoing>& messages) override;

  std::unique_ptr<Channel> channel_;
};

}  // namespace almanac::client
