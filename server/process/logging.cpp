#include "server/process/logging.hpp"

#include <spdlog/cfg/env.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "server/process/process.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/channel.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::process {
namespace {

bool is_json = false;

class QuotedMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& line, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    out.append(wire::json_line(text::printable_lines({line.payload.data(), line.payload.size()})));
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<QuotedMessage>();
  }
};

void log_as_json() {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<QuotedMessage>('*').set_pattern(
      R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})");
  spdlog::set_formatter(std::move(formatter));
  is_json = true;
}

}  // namespace

void add_log_flag(CLI::App& flags) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("almanac"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::cfg::load_env_levels();
  rpc::route_grpc_log([](const char* line) { spdlog::debug("gRPC: {}", text::printable(line)); });
  flags.add_flag_callback("--log-json", log_as_json, "Log a JSON object a line");
}

int guard(std::string_view program, const std::function<int()>& body) noexcept {
  limit_reservations();
  return cli::guard(program, [&] {
    try {
      return body();
    } catch (const std::exception& error) {
      if (!is_json) throw;
      spdlog::critical("{}", error.what());
      return EXIT_FAILURE;
    }
  });
}

}  // namespace almanac::process
