#include "server/process/flags.hpp"

#include <boost/url/parse.hpp>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::process {
namespace {

std::string check_subject(const std::string& typed) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
  };
  const bool is_sound = typed.size() <= 100 && std::ranges::all_of(typed, is_plain) &&
                        ('.' + typed + '.').find("..") == std::string::npos;
  return is_sound ? "" : "it must be words of letters, digits, - and _, joined by dots";
}

struct Url {
  std::string origin;  // as a browser sends it
  std::string whole;   // ending in a slash
};

Url read_url(const std::string& flag, const std::string& typed) {
  const auto url = boost::urls::parse_uri(typed);
  const bool is_web = url && (url->scheme_id() == boost::urls::scheme::http ||
                              url->scheme_id() == boost::urls::scheme::https);
  if (!is_web || url->host().empty() || url->has_userinfo() || url->has_query() ||
      url->has_fragment())
    throw CLI::ValidationError(
        flag, text::quote(typed) + " is not an address such as https://sky.example.org");
  std::string origin = text::ascii_lower(url->encoded_origin());
  const std::string_view usual = url->scheme_id() == boost::urls::scheme::http ? ":80" : ":443";
  if (origin.ends_with(usual)) origin.resize(origin.size() - usual.size());
  return {origin, typed.ends_with('/') ? typed : typed + "/"};
}

// A flag that may be given many times. take() gets each value.
CLI::Option* add_each(CLI::App& flags, const std::string& name,
                      const std::function<void(const std::string&)>& take,
                      const std::string& help) {
  return flags
      .add_option_function<std::vector<std::string>>(
          name, [take](const std::vector<std::string>& all) { std::ranges::for_each(all, take); },
          help)
      ->delimiter(',');
}

// `Address` is a HostAndPort, or an optional one. An empty `default_value` means no default.
template <class Address>
void add_port(CLI::App& flags, const std::string& name, Address& address, const std::string& help,
              std::string_view default_value = "") {
  if (!default_value.empty()) address = *rpc::parse_address(default_value);
  const auto read = [&address, name](const std::string& typed) {
    const auto parsed = rpc::parse_address(typed);
    if (!parsed) throw CLI::ValidationError(name, parsed.error().message);
    address = *parsed;
  };
  flags.add_option_function<std::string>(name, read, help)
      ->type_name("HOST:PORT")
      ->default_str(std::string(default_value));
}

void add_limit(CLI::App& flags, const std::string& name, int& limit, const std::string& help) {
  flags.add_option(name, limit, help)->check(CLI::Range(1, 10'000'000))->capture_default_str();
}

}  // namespace

void add_hosting_flags(CLI::App& flags, NetworkOptions& options) {
  flags.option_defaults()->group("Network");
  add_port(flags, "--admin-listen", options.admin_listen, "For operators",
           rpc::kDefaultAdminAddress);
  add_port(flags, "--admin-http-listen", options.admin_http_listen,
           "The same over HTTP, with the console (default: off)");
  const auto set_public_url = [&](const std::string& typed) {
    const Url url = read_url("--public-url", typed);
    options.public_url = url.whole;
    options.play_origins.push_back(url.origin);
  };
  flags
      .add_option_function<std::string>(
          "--public-url", set_public_url,
          "Where a proxy serves the game and the sky page, for invitations")
      ->type_name("URL");
  const auto set_admin_url = [&](const std::string& typed) {
    options.admin_public_url = read_url("--admin-public-url", typed).whole;
  };
  flags
      .add_option_function<std::string>("--admin-public-url", set_admin_url,
                                        "Where a proxy serves the console, for its links")
      ->type_name("URL");
  const auto allow = [&](const std::string& typed) {
    options.play_origins.push_back(read_url("--play-origin", typed).origin);
  };
  add_each(flags, "--play-origin", allow, "Let this site's pages play with no invitation")
      ->type_name("URL");
  std::error_code ignored;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  options.browser_game = program.parent_path().parent_path() / "share/almanac/play";
  flags
      .add_option("--browser-game", options.browser_game,
                  "The files that /play/ serves (default: ../share/almanac/play from this program)")
      ->type_name("DIR");
  add_limit(flags, "--max-new-names", options.limits.new_names_per_hour,
            "An hour, for one named invitation or one address but loopback");
}

void add_network_flags(CLI::App& flags, NetworkOptions& options, std::string_view default_address) {
  flags.option_defaults()->group("Network");
  add_port(flags, "--listen", options.listen, "For players and watchers; port 0 picks a free one",
           default_address);
  add_port(flags, "--http-listen", options.http_listen,
           "The same over HTTP, with the sky page (default: off)");
  add_port(flags, "--metrics-listen", options.metrics_listen,
           "Serve Prometheus metrics, in plain HTTP");
  auto* tls = flags.add_flag("--tls", options.tls, "Use TLS, and let players in by invitation");
  auto* chain = flags
                    .add_option("--tls-cert", options.tls_chain,
                                "The same, with this certificate (default: make one)")
                    ->type_name("FILE");
  chain->each([&](const std::string&) { options.tls = true; });
  chain->needs(
      flags.add_option("--tls-key", options.tls_key, "Its key")->type_name("FILE")->needs(chain));
  flags.add_flag("--open", options.is_open, "With TLS, let anyone join");
  flags
      .add_flag("--insecure", options.insecure,
                "Let the players' ports listen beyond loopback with no TLS")
      ->excludes(tls, chain);

  const auto trust = [&](const std::string& typed) {
    if (!options.limits.trusted_proxies.emplace_back(typed).is_known())
      throw CLI::ValidationError("--trusted-proxy", text::quote(typed) + " is not an IP address");
  };
  add_each(flags, "--trusted-proxy", trust, "Take clients' addresses from its X-Forwarded-For")
      ->type_name("ADDRESS");

  flags
      .add_option("--nats", options.nats.urls,
                  "The NATS servers between a world and its relays, separated by commas")
      ->type_name("URL")
      ->envname("ALMANAC_NATS");
  flags.add_option("--nats-subject", options.nats.subject, "Tells apart the worlds on one NATS")
      ->type_name("PREFIX")
      ->check(check_subject)
      ->capture_default_str();

  flags
      .add_option("--nats-ca", options.nats.ca_file,
                  "Use TLS, and trust this authority's certificate")
      ->type_name("FILE");
  flags.add_option("--nats-user", options.nats.user, "In place of one in the URL")
      ->type_name("NAME")
      ->envname("ALMANAC_NATS_USER");
  flags
      .add_option("--nats-password", options.nats.password,
                  "Any characters. Prefer the variable, which `ps` does not show")
      ->type_name("TEXT")
      ->envname("ALMANAC_NATS_PASSWORD");

  flags.option_defaults()->group("Limits of the players' ports, gRPC and HTTP together");
  for (const auto& [name, kind] : {std::pair{"connections", &net::Quota::connections},
                                   {"streams", &net::Quota::streams},
                                   {"calls", &net::Quota::calls_per_second}}) {
    const auto* unit =
        kind == &net::Quota::calls_per_second ? "A second, with players' inputs: " : "At once: ";
    add_limit(flags, fmt::format("--max-{}", name), options.limits.in_all.*kind,
              fmt::format("{}in all", unit));
    add_limit(flags, fmt::format("--max-{}-per-address", name), options.limits.per_address.*kind,
              fmt::format("{}from one address but loopback", unit));
  }
}

void add_cache_flag(CLI::App& flags, std::size_t& cache_mib) {
  cache_mib = sky::kDefaultCacheBytes >> 20U;
  flags
      .add_option("--cache-mb", cache_mib,
                  "The most memory for weather that has been worked out, in MiB")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
}

}  // namespace almanac::process
