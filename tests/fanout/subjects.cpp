#include "tests/fanout/subjects.hpp"

#include <sched.h>
#include <unistd.h>

#include "server/net/listener/certificate.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::test {
namespace {

const std::vector<int> cores = [] {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> all;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) all.push_back(core);
  }
  return all;
}();

void pin(int pid, const std::vector<int>& allowed) {
  cpu_set_t only{};
  for (const int core : allowed) CPU_SET(core, &only);
  for (const auto& task : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", pid)))
    sched_setaffinity(std::stoi(task.path().filename()), sizeof only, &only);
}

std::shared_ptr<Process> start(const Arguments& command, const std::string& says_when_ready) {
  auto process = std::make_shared<Process>(command);
  process->await_start([&] { return process->out().find(says_when_ready) != std::string::npos; });
  return process;
}

// Zone ids of one length give frames of one size.
std::string zone_id(int number) { return fmt::format("zone{:04}", number); }

std::string world_of(int zones) {
  std::string toml;
  for (int i = 0; i < zones; ++i)
    toml += fmt::format("[[zones]]\nid = '{}'\nbiome = 'forest'\nrect = [{}, 0, 1, 1]\n",
                        zone_id(i), i);
  return toml;
}

std::string request_for(int zone) {
  v1::WatchSkyRequest request;
  request.set_zone_id(zone_id(zone));
  return request.SerializeAsString();
}

}  // namespace

Subject almanac_subject(int zones, const Arguments& flags) {
  const auto server =
      std::make_shared<TestServer>(world_of(zones), words("--metrics-listen 127.0.0.1:0") + flags);
  const auto change = [admin = server->admin(), turn = 0]() mutable {
    call<v1::ForceWeatherResponse>(
        admin, fmt::format(R"({{"zone_id": "all", "state": "WEATHER_STATE_{}"}})",
                           ++turn % 2 == 0 ? "SNOW" : "RAIN"));
  };
  return {server->process->pid(),
          server->endpoints.listen,
          grpc_dialect([=](int number) { return request_for(number % zones); }),
          change,
          server,
          server->endpoints};
}

Subject almanac_http_subject(Over over, int zones, bool uses_tls) {
  Subject subject =
      almanac_subject(zones, words(uses_tls ? "--ephemeral --http-listen 127.0.0.1:0 --tls --open"
                                            : "--ephemeral --http-listen 127.0.0.1:0"));
  subject.address = subject.endpoints.http;
  subject.dialect = http_dialect(
      over,
      [=](int number) {
        return "/almanac.v1.WorldService/WatchSky?zone_id=" + zone_id(number % zones);
      },
      uses_tls);
  return subject;
}

Subject idle_almanac_subject() {
  const auto server = std::make_shared<TestServer>();
  server->ctl_text("time resume");
  return {server->process->pid(),
          server->endpoints.listen,
          grpc_dialect([](int) { return ""; }),
          {},
          server};
}

Subject yardstick_subject(const std::string& kind, const std::string& frame) {
  const Scratch files;
  const auto port = free_port();
  const auto process =
      start({program("almanac-yardstick"), kind, port, files.write("frame", frame)}, "ready");
  return {process->pid(), "127.0.0.1:" + port,
          kind == "bare" ? bare_dialect(frame.size())
                         : grpc_dialect([](int) { return request_for(0); }),
          [process] { process->signal(SIGUSR1); }, process};
}

Subject redis_subject(const std::string& frame) {
  const auto port = free_port();
  const auto process =
      start(words("redis-server --bind 127.0.0.1 --maxclients 19000 --port " + port) +
                Arguments{"--save", ""},
            "Ready to accept");
  const auto publisher = std::make_shared<Socket>("127.0.0.1:" + port);
  const auto command =
      fmt::format("*3\r\n$7\r\nPUBLISH\r\n$3\r\nsky\r\n${}\r\n{}\r\n", frame.size(), frame);
  return {process->pid(), "127.0.0.1:" + port, redis_dialect(frame.size()),
          [=] { publisher->send(command); }, process};
}

Subject nats_subject(const std::string& frame) {
  const auto nats = std::make_shared<TestNats>();
  const auto publisher = std::make_shared<Socket>(nats->address);
  publisher->send("CONNECT {\"verbose\":false}\r\n");
  const auto command = fmt::format("PUB sky {}\r\n{}\r\n", frame.size(), frame);
  return {nats->process->pid(), nats->address, nats_dialect(), [=] { publisher->send(command); },
          nats};
}

Subject nchan_subject(const std::string& frame, Over over, bool uses_tls) {
  const Scratch files;
  const net::Certificate certificate = net::own_certificate(files.path(""));
  const auto address = "127.0.0.1:" + free_port();
  const auto publishing = "127.0.0.1:" + free_port();
  const auto config = fmt::format(R"(
load_module /usr/lib/nginx/modules/ngx_nchan_module.so;
daemon off;
master_process off;
pid {0}nginx.pid;
events {{ worker_connections 19000; }}
http {{
  access_log off;
  client_body_temp_path {0};
  proxy_temp_path {0}; fastcgi_temp_path {0}; uwsgi_temp_path {0}; scgi_temp_path {0};
  ssl_certificate {1};
  ssl_certificate_key {2};
  ssl_protocols TLSv1.3;
  nchan_message_buffer_length 1;
  server {{
    listen {3} {4} backlog=4096;
    location /sky {{ nchan_subscriber; nchan_channel_id sky; nchan_subscriber_first_message newest; }}
  }}
  server {{
    listen {5};
    location /sky {{ nchan_publisher; nchan_channel_id sky; }}
  }}
}})",
                                  files.path(""), files.write("chain.pem", certificate.chain),
                                  files.write("key.pem", certificate.key), address,
                                  uses_tls ? "ssl" : "", publishing);
  const auto process = std::make_shared<Process>(
      Arguments{"/usr/sbin/nginx", "-e", "stderr", "-c", files.write("nginx.conf", config)});
  process->await_start([&] { return std::filesystem::exists(files.path("nginx.pid")); });
  const auto command =
      fmt::format("POST /sky HTTP/1.0\r\nContent-Length: {}\r\n\r\n{}", frame.size(), frame);
  const auto change = [=] {
    const Socket publisher(publishing);
    publisher.send(command);
    publisher.read_to_end();
  };
  return {process->pid(), address,
          http_dialect(
              over, [](int) { return "/sky"; }, uses_tls),
          change, process};
}

std::string usual_json_frame() {
  v1::WatchSkyResponse frame;
  frame.ParseFromString(usual_frame());
  return wire::to_json(frame);
}

std::string usual_frame() {
  const Subject subject = almanac_subject(1);
  subject.change();
  RawStream stream(subject.address, "/almanac.v1.WorldService/WatchSky");
  stream.write(request_for(0));
  return stream.read().value();
}

void pin_server(int pid) { pin(pid, {cores.front()}); }
void unpin(int pid) { pin(pid, cores); }
void pin_crowd() { pin(getpid(), {cores.back()}); }

}  // namespace almanac::test
