// Writes a world's timeline for one audience of replicas: whole, and then as changes. It writes no
// reason, author or player. One thread may use it at a time.
#pragma once

#include <memory>
#include <string>

#include "shared/sky/replica/document.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

class TimelineWriter {
 public:
  // Every revision of the timeline must have its stored rules.
  TimelineWriter(std::string world_id, Seed seed, std::shared_ptr<const Timeline> timeline,
                 const ServerClock& clock);

  // For replicas that fetch the pictures of a map by themselves.
  TimelineWriter without_pictures() && {
    has_pictures_ = false;
    return std::move(*this);
  }

  // All of the timeline that was last given.
  std::string whole() const;

  // What brings a replica from the timeline that was last given to this one.
  std::string change_to(std::shared_ptr<const Timeline> timeline, const ServerClock& clock);

 private:
  TimelineDocument since(const Timeline& before) const;

  std::string world_id_;
  Seed seed_;
  std::shared_ptr<const Timeline> timeline_;
  ServerClock clock_;
  Edition edition_;
  bool has_pictures_ = true;
};

}  // namespace almanac::sky
