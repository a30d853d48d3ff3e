// A gRPC stream that a test reads one message at a time. It stalls while the test is not reading.
#pragma once

#include <google/protobuf/message_lite.h>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "shared/rpc/channel.hpp"

namespace almanac::test {

class RawStream {
 public:
  // `method` is as in "/almanac.v1.WorldService/WatchSky".
  RawStream(const std::string& address, const std::string& method);
  ~RawStream();

  // False once the stream has ended.
  bool write(const std::string& bytes);
  void finish_writing();

  // Returns nothing once the stream has ended. Throws on a timeout.
  std::optional<std::string> read();

  // Reads to the end, and says how it ended.
  wire::Failure end();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

template <class Message>
class Stream : public RawStream {
 public:
  Stream(const std::string& address, const std::string& method,
         const google::protobuf::MessageLite& request)
      : RawStream(address, "/almanac.v1.WorldService/" + method) {
    write(request.SerializeAsString());
    finish_writing();
  }

  Message next() {
    const auto bytes = read();
    Message message;
    if (!bytes || !message.ParseFromString(*bytes))
      throw std::runtime_error("ended: " + end().message);
    return message;
  }

  Message until(const std::function<bool(const Message&)>& is_wanted) {
    for (;;) {
      if (auto message = next(); is_wanted(message)) return message;
    }
  }

  // The first frame that shows the change which an admin reply reports.
  template <class Reply>
  Message after(const Reply& reply) {
    return until([&](const Message& frame) {
      return std::pair(frame.epoch(), frame.sequence()) >=
             std::pair(reply.epoch(), reply.sequence());
    });
  }
};

}  // namespace almanac::test
