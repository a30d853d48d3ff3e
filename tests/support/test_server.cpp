#include "tests/support/test_server.hpp"

#include <iterator>
#include <sstream>
#include "shared/rpc/target.hpp"

namespace almanac::test {

Arguments words(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

rpc::Endpoints await_ready(Process& process, const std::string& data) {
  process.await_start([&] { return process.out().ends_with('\n'); });
  return must(rpc::read_endpoints(data));
}

std::string many_zones(int count) {
  std::string toml;
  for (int i = 0; i < count; ++i)
    toml += fmt::format(
        "[[zones]]\nid = 'a_long_name_for_zone_{0}'\nbiome = 'forest'\nrect = [{0}, 0, 1, 1]\n", i);
  return toml;
}

std::string position_json(int x, int y) {
  return fmt::format(R"({{"position": {{"x": {}, "y": {}}}}})", x, y);
}

int setting(const char* variable, int usual) {
  const char* value = std::getenv(variable);
  return value == nullptr ? usual : std::stoi(value);
}

TestServer::TestServer(const std::string& world_file, const Arguments& extra_flags)
    : flags(Arguments{"--paused", "--seed", "7"} + extra_flags) {
  if (!world_file.empty())
    flags = flags + Arguments{"--config", files.write("world.toml", world_file)};
  start();
}

Arguments TestServer::command() const {
  return Arguments{program("almanac-server"), "--data",     files.path("data"), "--listen", listen_,
                   "--admin-listen",          "127.0.0.1:0"} +
         flags;
}

void TestServer::start() {
  process.emplace(command());
  endpoints = await_ready(*process, files.path("data"));
}

int TestServer::stop(int signal) {
  process->signal(signal);
  return process->wait();
}

void TestServer::restart(int signal) {
  if (stop(signal) != 0 && signal == SIGTERM)
    throw std::runtime_error("it did not stop cleanly: " + process->err());
  start();
}

Outcome TestServer::restore(const std::string& file) const {
  return run(command() + Arguments{"--restore", file});
}

Arguments TestServer::ctl_command(const Arguments& arguments) const {
  return Arguments{program("almanacctl"), "--data", files.path("data")} + arguments;
}

std::string TestServer::ctl_text(const std::string& line) const {
  const Outcome outcome = try_ctl(words(line));
  if (outcome.status != 0) throw std::runtime_error(line + ": " + outcome.err + process->err());
  return outcome.out;
}

rpc::Caller TestServer::admin() const {
  return {.channel = rpc::connect(rpc::local_target(endpoints, endpoints.admin)),
          .service = "AdminService",
          .token = must(rpc::read_token(files.path("data/admin.token"))),
          .timeout = kTimeout};
}

rpc::Caller TestServer::world() const {
  return {.channel = rpc::connect(endpoints.listen), .service = "WorldService"};
}

}  // namespace almanac::test
