#include "tests/support/plain_player.hpp"

#include <sys/stat.h>

namespace almanac::test {

google::protobuf::Value Json::at(const std::string& path) const {
  const auto dot = path.find('.');
  const auto found = object.fields().find(path.substr(0, dot));
  if (found == object.fields().end()) return {};
  return dot == std::string::npos ? found->second
                                  : Json{found->second.struct_value()}.at(path.substr(dot + 1));
}

Arguments player_command(const TestServer& server, const std::string& name,
                         const Arguments& flags) {
  return Arguments{"XDG_CONFIG_HOME=" + server.files.path("config"),
                   program("almanac"),
                   "--server",
                   server.endpoints.listen,
                   "--name",
                   name} +
         flags;
}

PlainPlayer::PlainPlayer(const TestServer& server, const std::string& name) {
  const auto pipe = files.path("pipe");
  mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR);
  input_.open(pipe, std::ios::in | std::ios::out);
  process.emplace(Arguments{"sh", "-c", R"(exec env "$@" <"$0")", pipe} +
                  player_command(server, name, {"--plain", "--json"}));
}

Json PlainPlayer::ask(const std::string& command) {
  input_ << command << std::endl;
  eventually(
      [&] { return process->poll() || process->out().find('\n', read_) != std::string::npos; });
  const auto line = process->out().substr(read_);
  read_ += line.size();
  if (std::ranges::count(line, '\n') != 1)
    throw std::runtime_error(command + " was not answered with one line: " + line + process->err());
  return {from_json<google::protobuf::Struct>(line), line};
}

Json PlainPlayer::act(const std::string& command) {
  Json reply = ask(command);
  if (reply.object.fields().contains("error"))
    throw std::runtime_error(command + ": " + reply.text("error.message"));
  return reply;
}

}  // namespace almanac::test
