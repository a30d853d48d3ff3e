#include "server/net/embedded/files.hpp"

namespace almanac::net::embedded {

Files web_files() {
  return {
#include "web.inc"
  };
}

Files proto_files() {
  return {
#include "protos.inc"
  };
}

}  // namespace almanac::net::embedded
