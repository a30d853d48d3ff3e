#include "server/process/flags.hpp"
#include "server/process/logging.hpp"
#include "server/relay/relay.hpp"

int main(int argc, char** argv) {
  using namespace almanac;
  return process::guard("almanac-relay", [&] {
    process::NetworkOptions network;
    std::optional<std::string> data;
    CLI::App flags("Serves an Almanac world's sky to watchers, from NATS.", "almanac-relay");
    flags
        .add_option("--data", data,
                    "For endpoints.json, the certificate and the join secret (default: keep none)")
        ->type_name("DIR");
    std::size_t cache_mib = 0;
    process::add_cache_flag(flags, cache_mib);
    process::add_log_flag(flags);
    process::add_network_flags(flags, network, "127.0.0.1:7710");
    flags.get_option("--nats")->required();
    flags.option_defaults()->group("Options");
    if (const auto status = cli::parse(flags, ALMANAC_VERSION, argc, argv)) return *status;
    return relay::serve(network, data, cache_mib << 20U);
  });
}
