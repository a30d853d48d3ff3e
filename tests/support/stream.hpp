// A gRPC stream that a test reads one message at a time. It stalls while the test is not reading.
#pragma once

#include <google/protobuf/message.h>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "shared/rpc/channel.hpp"

namespace almanac::test {

void parse_json(const std::string& json, google::protobuf::Message& message);

template <class Message>
Message from_json(const std::string& json) {
  Message message;
  parse_json(json, message);
  return message;
}

// "GetSky" for a GetSkyResponse, and its GetSkyRequest as read from JSON.
std::string method_answered_by(const google::protobuf::Message& reply);
std::unique_ptr<google::protobuf::Message> request_answered_by(
    const google::protobuf::Message& reply, const std::string& json);

class RawStream {
 public:
  // `method` is as in "/almanac.v1.WorldService/WatchSky".
  RawStream(const std::string& address, const std::string& method, const std::string& token = "");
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

class PlayStream : public RawStream {
 public:
  explicit PlayStream(const std::string& address)
      : RawStream(address, "/almanac.v1.PlayService/Play") {}

  // Every name gets the same token. Neither of these waits for the answer.
  void join(const std::string& name);
  void send(const std::string& json);
};

// The call of WorldService that answers with these messages. Its request is JSON.
template <class Message>
class Stream : public RawStream {
 public:
  explicit Stream(const std::string& address, const std::string& request = "{}")
      : RawStream(address, "/almanac.v1.WorldService/" + method_answered_by(Message())) {
    write(request_answered_by(Message(), request)->SerializeAsString());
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
