// Runs the real `almanac --plain --json`, and sends it commands one line at a time.
#pragma once

#include <google/protobuf/struct.pb.h>

#include <fstream>

#include "tests/support/test_server.hpp"

namespace almanac::test {

// A JSON object, read by paths such as "sky.time.hour".
struct Json {
  google::protobuf::Value at(const std::string& path) const;
  double number(const std::string& path) const { return at(path).number_value(); }
  std::string text(const std::string& path) const { return at(path).string_value(); }

  google::protobuf::Struct object;
  std::string line;
};

// Clients of one server share a config folder, as one user's would.
Arguments player_command(const TestServer& server, const std::string& name,
                         const Arguments& flags = {});

class PlainPlayer {
 public:
  PlainPlayer(const TestServer& server, const std::string& name);

  Json ask(const std::string& command);

  // Throws if it is refused.
  Json act(const std::string& command);

  Scratch files;
  std::optional<Process> process;

 private:
  std::fstream input_;
  std::size_t read_ = 0;
};

}  // namespace almanac::test
