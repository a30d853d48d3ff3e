#include "server/process/listeners.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/net/http/transport.hpp"
#include "server/process/process.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::process {
namespace {

net::Limits admin_limits(const NetworkOptions& network) {
  return {.per_address = {32}, .in_all = {128}, .trusted_proxies = network.limits.trusted_proxies};
}

net::Certificate certificate_of(const NetworkOptions& network, const DataFolder& folder) {
  return network.tls_chain.empty() ? net::own_certificate(folder.path())
                                   : net::read_certificate(network.tls_chain, network.tls_key);
}

// Descriptors reserved for the admin and metrics ports, the database and backups, so that players
// cannot use them all.
constexpr std::int64_t kSpareDescriptors = 256;

net::Limits within_descriptors(const NetworkOptions& network) {
  net::Limits limits = network.limits;
  const bool has_http = network.http_listen || network.admin_http_listen;
  const std::int64_t spare = has_http ? 2 * kSpareDescriptors : kSpareDescriptors;
  const std::int64_t descriptors = raise_descriptor_limit();
  const std::int64_t room = std::max(descriptors - spare, descriptors / 4);
  if (room < limits.in_all.connections) {
    limits.in_all.connections = static_cast<int>(room);
    spdlog::info("With {} descriptors, the players' port takes {} connections", descriptors, room);
  }
  return limits;
}

void check(const std::optional<rpc::HostAndPort>& address, bool is_allowed,
           std::string_view why_not) {
  if (address && !is_allowed && !is_loopback(*address))
    throw std::runtime_error(
        fmt::format("{} is beyond loopback, and {}", address->text(), why_not));
}

}  // namespace

Listeners::Listeners(const NetworkOptions& network, DataFolder& folder)
    : player_admission(within_descriptors(network)),
      admin_admission(admin_limits(network)),
      admin_http_admission(admin_limits(network)),
      metrics_admission({.per_address = {8}, .in_all = {32}}),
      calls(player_admission) {
  for (const auto& address : {network.admin_listen, network.admin_http_listen})
    check(address, network.tls, "the admin port never listens there without TLS; add --tls");
  for (const auto& address : {std::optional(network.listen), network.http_listen})
    check(address, network.tls || network.insecure,
          "everything would travel in the clear; add --tls, or --insecure on a network that you "
          "trust");
  players.emplace(network.listen, "--listen", player_admission);
  if (network.admin_listen) admin.emplace(*network.admin_listen, "--admin-listen", admin_admission);
  if (network.http_listen) http.emplace(*network.http_listen, "--http-listen", player_admission);
  if (network.admin_http_listen)
    admin_http.emplace(*network.admin_http_listen, "--admin-http-listen", admin_http_admission);
  if (network.metrics_listen)
    metrics.emplace(*network.metrics_listen, "--metrics-listen", metrics_admission);
  if (network.tls)
    certificate = std::make_unique<net::CurrentCertificate>(certificate_of(network, folder));
  if (network.is_by_invitation()) player_admission.set_invitations(folder.join_secret());
  if (!network.tls && network.is_open)
    spdlog::warn(
        "--open does nothing without --tls: anyone who can reach the port may join, and nothing is "
        "encrypted");
  if (!network.tls && folder.has_join_secret())
    spdlog::warn("Without --tls this folder's invitations do not work, and nobody needs one");
}

std::string Listeners::fingerprint() const {
  return certificate ? rpc::fingerprint_of(certificate->get()->chain) : "";
}

void Listeners::reload_certificate(const NetworkOptions& network, const DataFolder& folder) {
  if (!certificate) return;
  try {
    net::Certificate next =
        network.tls_chain.empty()
            ? net::read_certificate(folder.path() / "tls.crt", folder.path() / "tls.key")
            : certificate_of(network, folder);
    if (next.chain == certificate->get()->chain) return;
    net::http::make_tls_context(next);  // which may find a fault, such as a weak key
    certificate->replace(std::move(next));
    spdlog::info("SIGHUP: new connections get the certificate {}", fingerprint());
    folder.write_endpoints(endpoints(folder));
  } catch (const std::exception& error) {
    spdlog::error("SIGHUP: the certificate cannot be renewed: {}", text::printable(error.what()));
  }
}

rpc::Endpoints Listeners::endpoints(const DataFolder& folder) const {
  const auto address_of = [](const auto& listener) {
    return listener ? listener->address().text() : "";
  };
  return {.listen = address_of(players),
          .admin = address_of(admin),
          .metrics = address_of(metrics),
          .pid = getpid(),
          .data = folder.path().string(),
          .fingerprint = fingerprint(),
          .http = address_of(http),
          .admin_http = address_of(admin_http)};
}

}  // namespace almanac::process
