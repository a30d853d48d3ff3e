// Reads the server's world file, and parses it only if its text has changed, or its pictures
// may have. Any thread may call it.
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
    if (text_ != *text || !settings_ || settings_->sky.map_rules.pictures() != sky::Pictures())
      settings_ = config::read_world_at(*text, *source_.file);
    text_ = std::move(*text);
    return settings_;
  }

 private:
  const config::Source source_;
  std::mutex mutex_;
  std::optional<std::string> text_;
  Result<config::Settings> settings_;
};

}  // namespace almanac::app
