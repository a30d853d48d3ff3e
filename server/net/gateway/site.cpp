#include "server/net/gateway/site.hpp"

#include <filesystem>
#include <map>

#include "server/net/embedded/files.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::net::gateway {
namespace {

constexpr std::string_view kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

struct SiteFile {
  std::string_view content;
  std::string type;
  std::string tag;
};

const std::map<std::string, SiteFile>& site_files() {
  static const auto files = [] {
    std::map<std::string, SiteFile> by_path;
    for (const auto& [name, content] : embedded::web_files()) {
      by_path[fmt::format("/{}", name)] = {content, content_type_of_file(name),
                                           fmt::format("\"{:.16}\"", secrets::hash_of(content))};
    }
    return by_path;
  }();
  return files;
}

}  // namespace

std::string content_type_of_file(std::string_view name) {
  static const std::map<std::string, std::string> kTypes{
      {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"}, {".wasm", "application/wasm"}};
  const auto found = kTypes.find(std::filesystem::path(name).extension());
  return found == kTypes.end() ? "application/octet-stream" : found->second;
}

std::optional<http::Response> site_file(Side side, const http::Request& request) {
  const bool is_admin = side == Side::kAdmin;
  const std::string own = is_admin ? "/console/" : "/sky/";
  if (request.path.starts_with(is_admin ? "/sky/" : "/console/") || request.path.ends_with(".html"))
    return std::nullopt;
  const auto found = site_files().find(request.path == "/" ? own + "index.html" : request.path);
  if (found == site_files().end()) return std::nullopt;
  const SiteFile& file = found->second;
  const bool is_cached = request.header("if-none-match").find(file.tag) != std::string_view::npos;
  // A community may show the sky page in a frame on its own site.
  return http::Response{
      is_cached ? 304 : 200,
      {{"Content-Type", file.type},
       {"ETag", file.tag},
       {"Cache-Control", "no-cache"},
       {"Referrer-Policy", "same-origin"},
       {"Content-Security-Policy",
        fmt::format("{}{}", kPolicy, is_admin ? "; frame-ancestors 'none'" : "")}},
      is_cached ? "" : std::string(file.content)};
}

}  // namespace almanac::net::gateway
