#include "shared/rpc/target.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>

#include <algorithm>
#include <array>
#include <memory>

#include "shared/base/text/unicode.hpp"

namespace almanac::rpc {
namespace {

constexpr std::string_view kPinned = "almanac://";
constexpr std::string_view kTrusted = "tls://";
constexpr std::size_t kFingerprintBytes = 32;

std::string_view take_part(std::string_view& rest) {
  const auto part = rest.substr(0, rest.find('/'));
  rest.remove_prefix(std::min(part.size() + 1, rest.size()));
  return part;
}

}  // namespace

std::string Target::text() const {
  if (!is_tls) return address.text();
  return fmt::format("{}{}{}{}", fingerprint.empty() ? kTrusted : kPinned, address.text(),
                     fingerprint.empty() ? "" : "/" + fingerprint,
                     secret.empty() ? "" : "/" + secret);
}

Result<Target> parse_target(std::string_view typed) {
  typed = text::trim(typed);
  const auto lower = text::ascii_lower(typed);
  const bool is_pinned = lower.starts_with(kPinned);
  Target target{.is_tls = is_pinned || lower.starts_with(kTrusted)};
  if (!target.is_tls && typed.find('/') != std::string_view::npos)
    return refuse(Reason::kBadArgument,
                  "that is not HOST:PORT, or an invitation that starts with {} or {}", kPinned,
                  kTrusted);
  if (target.is_tls) typed.remove_prefix((is_pinned ? kPinned : kTrusted).size());
  const auto address = parse_address(take_part(typed));
  if (!address) return pass_on(address);
  target.address = *address;
  if (is_pinned) target.fingerprint = text::ascii_lower(take_part(typed));
  target.secret = typed;
  const bool has_fingerprint =
      target.fingerprint.size() == 2 * kFingerprintBytes &&
      target.fingerprint.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (is_pinned != has_fingerprint ||
      !std::ranges::all_of(typed, [](char byte) { return byte > ' ' && byte <= '~'; }))
    return refuse(Reason::kBadArgument,
                  "the invitation is cut short or mistyped; copy all of it, on one line");
  return target;
}

std::string host_and_port_of(std::string_view target) {
  const auto parsed = parse_target(target);
  return parsed ? parsed->address.text() : "an unreadable address";
}

std::string local_target(const Endpoints& endpoints, const std::string& port,
                         const std::string& secret) {
  auto address = parse_address(port);
  if (!address) return port;
  if (address->host == "0.0.0.0" || address->host == "::") address->host = "127.0.0.1";
  return Target{*address, !endpoints.fingerprint.empty(), endpoints.fingerprint, secret}.text();
}

std::string local_server(const std::filesystem::path& folder) {
  const auto endpoints = read_endpoints(folder);
  return endpoints ? local_target(*endpoints, endpoints->listen,
                                  read_token(folder / kJoinSecretFile).value_or(""))
                   : std::string(kDefaultAddress);
}

std::string fingerprint_of(std::string_view pem) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const std::unique_ptr<X509, decltype(&X509_free)> certificate(
      source ? PEM_read_bio_X509(source.get(), nullptr, nullptr, nullptr) : nullptr, X509_free);
  std::array<unsigned char, kFingerprintBytes> hash{};
  if (!certificate || X509_digest(certificate.get(), EVP_sha256(), hash.data(), nullptr) != 1)
    return "";
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace almanac::rpc
