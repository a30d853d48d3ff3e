// The files through which a server and the programs on its machine find each other.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::rpc {

inline constexpr std::string_view kDefaultAddress = "127.0.0.1:7700";
inline constexpr std::string_view kDefaultAdminAddress = "127.0.0.1:7701";
inline constexpr std::string_view kEndpointsFile = "endpoints.json";
inline constexpr std::string_view kTokenFile = "admin.token";
inline constexpr std::string_view kJoinSecretFile = "join.secret";

// $XDG_DATA_HOME/almanac, or ~/.local/share/almanac.
std::filesystem::path default_data_folder();

// $XDG_CONFIG_HOME/almanac, or ~/.config/almanac.
std::filesystem::path config_folder();

struct Endpoints {
  std::string listen;
  std::string admin;
  std::string metrics;  // empty if there is no metrics port
  std::int64_t pid = 0;
  std::string data;
  std::string fingerprint;  // empty with no TLS
  std::string http;         // empty if there is no such port, as is the next
  std::string admin_http;
};

// Returns one line of JSON.
std::string to_json(const Endpoints& endpoints);

Result<Endpoints> read_endpoints(const std::filesystem::path& folder);

// The token without the white space or byte order mark that an editor may have added.
Result<std::string> read_token(const std::filesystem::path& file);

struct HostAndPort {
  std::string host;  // an IPv6 address is without its brackets
  std::uint16_t port = 0;

  std::string text() const;
};

Result<HostAndPort> parse_address(std::string_view address);

}  // namespace almanac::rpc
