#include "shared/rpc/data_folder.hpp"

#include <algorithm>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "shared/base/files/text_file.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::rpc {
namespace {

constexpr std::size_t kMaxFileBytes = 16 << 10;

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
  const char* given = secure_getenv(variable);
  if (given != nullptr && *given == '/') return std::filesystem::path(given) / "almanac";
  const char* home = secure_getenv("HOME");
  return std::filesystem::path(home == nullptr ? "." : home) / under_home / "almanac";
}

}  // namespace

std::filesystem::path default_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

std::filesystem::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

std::string to_json(const Endpoints& endpoints) {
  return wire::json_line({{"listen", endpoints.listen},
                          {"admin", endpoints.admin},
                          {"metrics", endpoints.metrics},
                          {"pid", endpoints.pid},
                          {"data", endpoints.data},
                          {"fingerprint", endpoints.fingerprint},
                          {"http", endpoints.http},
                          {"admin_http", endpoints.admin_http}});
}

Result<Endpoints> read_endpoints(const std::filesystem::path& folder) {
  const auto path = (folder / kEndpointsFile).string();
  const auto json = text::read_file(path, kMaxFileBytes);
  if (!json) return pass_on(json);
  try {
    const wire::Json fields = wire::Json::parse(*json);
    const double pid = fields.value("pid", 0.0);
    return Endpoints{.listen = fields.value("listen", ""),
                     .admin = fields.value("admin", ""),
                     .metrics = fields.value("metrics", ""),
                     .pid = pid > 0 && pid < 0x1p31 ? static_cast<std::int64_t>(pid) : 0,
                     .data = fields.value("data", ""),
                     .fingerprint = fields.value("fingerprint", ""),
                     .http = fields.value("http", ""),
                     .admin_http = fields.value("admin_http", "")};
  } catch (const wire::Json::exception&) {
    return refuse(Reason::kBadArgument, "{} is not valid JSON", text::printable(path));
  }
}

Result<std::string> read_token(const std::filesystem::path& file) {
  const auto content = text::read_file(file.string(), kMaxFileBytes);
  if (!content) return pass_on(content);
  const auto token = text::trim(*content);
  const auto fits_a_header = [](char byte) { return byte > ' ' && byte <= '~'; };
  if (token.empty() || !std::ranges::all_of(token, fits_a_header)) {
    return refuse(Reason::kBadArgument, "{} should hold one word of plain ASCII: a token",
                  text::printable(file.string()));
  }
  return std::string(token);
}

std::string HostAndPort::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

Result<HostAndPort> parse_address(std::string_view address) {
  const auto colon = address.rfind(':');
  if (colon != std::string_view::npos) {
    auto host = address.substr(0, colon);
    const bool in_brackets = host.starts_with('[') && host.ends_with(']');
    if (in_brackets) host = host.substr(1, host.size() - 2);
    const auto port = text::parse_integer<std::uint16_t>(address.substr(colon + 1));
    const bool is_plain =
        host.find_first_of(in_brackets ? "/ " : ":/ ") == std::string_view::npos &&
        text::printable(host) == host && std::ranges::count(host, ':') != 1;  // IPv6 has more
    if (!host.empty() && is_plain && port) return HostAndPort{std::string(host), *port};
  }
  return refuse(Reason::kBadArgument, "{} is not HOST:PORT, such as {}", text::quote(address),
                kDefaultAddress);
}

}  // namespace almanac::rpc
