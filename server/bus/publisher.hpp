// A world's side of its relays: it publishes scenes, and answers what relays ask. What that costs
// depends on the zones and the relays, and not on the watchers behind them. Any thread may call it.
#pragma once

#include "server/bus/bus.hpp"

namespace almanac::watch {
class Source;
}

namespace almanac::bus {

class Publisher {
 public:
  Publisher(const watch::Source& source, Bus& bus);
  ~Publisher();

  // Says that the source has something new.
  void wake();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::bus
