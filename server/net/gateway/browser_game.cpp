#include "server/net/gateway/browser_game.hpp"

#include <fstream>

#include "server/net/gateway/site.hpp"

namespace almanac::net::gateway {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIndex = "index.html";

constexpr std::string_view kNotBuilt =
    "This server does not have the browser game.\n\n"
    "To add it, its operator runs `scripts/build almanac-web` in Almanac's folder, or installs the "
    "Debian package, which has it. The server needs no restart.\n";

// Another site must not be able to frame the page, and trick a player into showing their token.
constexpr std::string_view kGamePolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

http::Response not_found(std::string_view why) {
  auto response = http::response_of("text/plain; charset=utf-8", std::string(why), 404);
  response.headers.emplace_back("Cache-Control", "no-store");
  return response;
}

}  // namespace

bool has_browser_game(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / kIndex, ignored);
}

bool BrowserGame::serves(const http::Request& request) {
  return (request.path + "/").starts_with(fmt::format("/{}", kBrowserGamePath));
}

http::Response BrowserGame::respond(const http::Request& request) {
  if (request.path.size() <= kBrowserGamePath.size())
    return {308, {{"Location", std::string(kBrowserGamePath)}}};
  const std::string asked = request.path.substr(1 + kBrowserGamePath.size());
  const std::string name = asked.empty() ? kIndex : asked;
  if (name == kIndex || !files_.contains(name)) list_files();
  if (files_.empty()) return not_found(kNotBuilt);

  http::Response response{
      200,
      {{"Content-Type", content_type_of_file(name)},
       {"Cache-Control", name == kIndex ? "no-cache" : "public, max-age=31536000, immutable"},
       {"Vary", "Accept-Encoding"},
       {"Referrer-Policy", "same-origin"},
       {"Content-Security-Policy", std::string(kGamePolicy)}}};
  for (const auto& [coding, suffix] : {std::pair{"br", ".br"}, {"gzip", ".gz"}}) {
    if (!request.lists("accept-encoding", coding)) continue;
    response.shared_body = read(name + suffix);
    if (!response.shared_body) continue;
    response.headers.emplace_back("Content-Encoding", coding);
    return response;
  }
  response.shared_body = read(name);
  return response.shared_body
             ? response
             : not_found(
                   "The game has no such file. It may have been upgraded: reload its page.\n");
}

void BrowserGame::list_files() {
  std::error_code error;
  const auto written = fs::last_write_time(folder_ / kIndex, error);
  if (std::exchange(listed_, written) == written) return;
  files_.clear();
  if (error) return;
  for (fs::recursive_directory_iterator each(folder_, error), end; each != end;
       each.increment(error)) {
    if (each->is_regular_file(error)) files_[each->path().lexically_relative(folder_)] = nullptr;
  }
}

http::SharedBytes BrowserGame::read(const std::string& name) {
  const auto found = files_.find(name);
  if (found == files_.end()) return nullptr;
  if (found->second) return found->second;
  std::error_code error;
  const auto size = fs::file_size(folder_ / name, error);
  if (error) return nullptr;
  std::string bytes(size, '\0');
  if (std::ifstream(folder_ / name, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    found->second = http::share(std::move(bytes));
  return found->second;
}

}  // namespace almanac::net::gateway
