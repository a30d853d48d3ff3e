// Serves the browser game at /play/, from the folder that `scripts/build almanac-web` makes. That
// has index.html, and all other files in a folder named by their hash, each with a copy for every
// encoding. The folder may be made or replaced while the server runs. Used on one thread.
#pragma once

#include <filesystem>
#include <map>

#include "server/net/http/message.hpp"

namespace almanac::net::gateway {

inline constexpr std::string_view kBrowserGamePath = "play/";

bool has_browser_game(const std::filesystem::path& folder);

class BrowserGame {
 public:
  explicit BrowserGame(std::filesystem::path folder) : folder_(std::move(folder)) {}

  static bool serves(const http::Request& request);
  http::Response respond(const http::Request& request);

 private:
  void list_files();

  // Null if there is no such file.
  http::SharedBytes read(const std::string& name);

  const std::filesystem::path folder_;
  std::filesystem::file_time_type listed_;  // when the index.html of files_ was written
  // By path in the folder, and null until read. No other path is ever opened.
  std::map<std::string, http::SharedBytes> files_;
};

}  // namespace almanac::net::gateway
