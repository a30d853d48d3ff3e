// How to reach NATS.
#pragma once

#include <string>

namespace almanac::net {

struct NatsOptions {
  std::string urls;  // separated by commas; they may hold a password, and are never shown
  std::string subject = "almanac";
  std::string ca_file;  // empty to trust the system's authorities
  std::string user;
  std::string password;
};

}  // namespace almanac::net
