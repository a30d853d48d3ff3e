// Reads the server's world file, and parses it only if its text has changed or it has pictures. Any
// thread may call it.
#pragma once

#include <mutex>

#include "shared/base/files/text_file.hpp"
#include "shared/game/config/source.hpp"

namespace almanac::app {

class WorldFileReader {
 public:
  explicit WorldFileReader(config::Source source) : source_(std::move(source)) {}

  Result<config::Settings> read() {
    if (!source_.file) return source_.read();
    auto text = text::read_file(*source_.file, config::kMaxFileBytes);
    if (!text) return source_.read();  // which explains the failure
    const std::scoped_lock lock(mutex_);
    if (text_ == *text) return settings_;
    auto settings = config::read_world_at(*text, *source_.file);
    // Pictures can change, or be mended, while the text stays the same.
    if (settings && settings->sky.map_rules.pictures() == sky::Pictures()) {
      settings_ = *settings;
      text_ = std::move(*text);
    }
    return settings;
  }

 private:
  const config::Source source_;
  std::mutex mutex_;
  std::optional<std::string> text_;
  config::Settings settings_;
};

}  // namespace almanac::app
