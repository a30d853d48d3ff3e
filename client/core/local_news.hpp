// A server's events tell of each zone's fixed point. Where weather moves, someone who stands
// elsewhere needs the same news of their own sky, which this works out from the frames.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/sky/event.hpp"
#include "shared/sky/forecast.hpp"
#include "shared/sky/sky.hpp"

namespace almanac::client {

class LocalNews {
 public:
  // Whether this class takes the place of that event.
  static bool replaces(const sky::Event& event) {
    return event.kind == sky::EventKind::kWeather || event.kind == sky::EventKind::kBand ||
           event.kind == sky::EventKind::kStormWarning;
  }

  // The world's sentence for each kind's beginning, by its id. Frames do not carry them.
  void set_sentences(std::map<std::string, std::string> sentences) {
    sentences_ = std::move(sentences);
  }

  std::vector<sky::Event> between(const sky::Sky& before, const sky::Sky& after) const;

  // Set once for each storm, when it is under an hour away.
  std::optional<sky::Event> storm_warning(const sky::Sky& sky, const sky::Forecast& forecast);

 private:
  std::map<std::string, std::string> sentences_;
  std::optional<GameTime> warned_of_;
};

}  // namespace almanac::client
