// A server's events tell of each zone's fixed point. Where weather moves, someone who stands
// elsewhere needs the same news of their own sky, which this works out from the frames.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/sky/queries/event.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/sky.hpp"

namespace almanac::client {

class LocalNews {
 public:
  // Whether this class takes the place of that event.
  static bool replaces(const sky::Event& event) {
    return event.kind == sky::EventKind::kWeather || event.kind == sky::EventKind::kBand ||
           event.kind == sky::EventKind::kStormWarning;
  }

  // The world's sentence for each kind's beginning, by its id. Frames do not carry them.
  using Sentences = std::map<std::string, std::string>;

  static std::vector<sky::Event> between(const sky::Sky& before, const sky::Sky& after,
                                         const Sentences& sentences);

  // Set once for each storm, when it is under an hour away.
  std::optional<sky::Event> storm_warning(const sky::Sky& sky, const sky::Forecast& forecast);

 private:
  std::optional<GameTime> warned_of_;
};

}  // namespace almanac::client
