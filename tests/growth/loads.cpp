#include "tests/growth/loads.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

// The others come from 127.0.0.1.
constexpr int kGreedySource = 2;

// In a cell that nobody has asked about.
std::pair<int, int> new_place() {
  static std::atomic<int> count = 0;
  const int number = ++count;
  return {number % 20'000 * 10, 1'000 + number / 20'000 * 10};
}

std::string place_query() {
  const auto [x, y] = new_place();
  return fmt::format("position.x={}&position.y={}", x, y);
}

std::string place_json(std::string_view more = "") {
  const auto [x, y] = new_place();
  return fmt::format(R"({{"position": {{"x": {}, "y": {}}}{}}})", x, y, more);
}

std::string forecast_query() {
  return "GetForecast?from.text=0d&length.text=4000d&sample_count=10000&" + place_query();
}

std::string forecast_json() {
  return place_json(
      R"(, "from": {"text": "0d"}, "length": {"text": "4000d"}, "sample_count": 10000)");
}

template <std::string (*kCall)()>
void repeat_get(const Greedy& client) {
  while (true) {
    const Socket socket(client.address, kGreedySource);
    while (http_get(socket, kCall()) == 200) ++client.answers;
  }
}

template <class Request, std::string (*kJson)()>
void repeat_call(const Greedy& client) {
  const rpc::Caller caller{rpc::connect(client.address), "WorldService", "", 60s};
  while (true) client.answers += outcome_of<Request>(caller, kJson()) == "OK" ? 1 : 0;
}

// Opens a stream, reads its first message and leaves.
template <std::string (*kRequest)()>
void repeat_open(const Greedy& client) {
  for (;; ++client.answers) {
    const Socket socket(client.address, kGreedySource);
    socket.send(kRequest());
    socket.read_through("world_id");
  }
}

template <class Reply, std::string (*kJson)()>
void repeat_stream(const Greedy& client) {
  for (;; ++client.answers) Stream<Reply>(client.address, kJson()).read();
}

void hop_over_http(const Greedy& client) {
  const Socket socket(client.address, kGreedySource);
  socket.send(upgrade_request("FollowSky"));
  socket.read_through("\r\n\r\n");
  for (;; ++client.answers) {
    socket.send(masked_frame(place_json()));
    socket.read_through("world_id");
  }
}

void hop_over_grpc(const Greedy& client) {
  RawStream stream(client.address, "/almanac.v1.WorldService/FollowSky");
  while (stream.write(from_json<v1::FollowSkyRequest>(place_json()).SerializeAsString()) &&
         stream.read())
    ++client.answers;
}

void stall_over_http(const Greedy& client) {
  const Socket socket(client.address, kGreedySource);
  const int little = 4'096;
  setsockopt(socket.descriptor(), SOL_SOCKET, SO_RCVBUF, &little, sizeof little);
  socket.send(get_request("GetForecast?from.text=0d&length.text=4000d"));
  pollfd reply{socket.descriptor(), POLLIN};
  client.answers += poll(&reply, 1, -1);
  pause();
}

void stall_over_grpc(const Greedy& client) {
  const Stream<v1::GetForecastResponse> unread(
      client.address, R"({"from": {"text": "0d"}, "length": {"text": "4000d"}})");
  ++client.answers;
  pause();
}

void rejoin_over_http(const Greedy& client) {
  for (;; ++client.answers) {
    const Socket socket(client.address, kGreedySource);
    socket.send(play_upgrade());
    socket.read_through("\r\n\r\n");
    socket.send(masked_frame(join_json(fmt::format("Greedy {}", client.number))));
    socket.read_through("applied");
  }
}

void rejoin_over_grpc(const Greedy& client) {
  const auto join = join_json(fmt::format("Greedy {}", client.number));
  for (;; ++client.answers) {
    PlayStream stream(client.address);
    stream.send(join);
    stream.read();
  }
}

std::string radar_query() { return "GetRadar?columns=512&rows=512"; }
std::string radar_json() { return R"({"columns": 512, "rows": 512})"; }
std::string lightning_query() { return "ListLightning?from.text=30d&length.text=100d"; }
std::string lightning_json() { return R"({"from": {"text": "30d"}, "length": {"text": "100d"}})"; }
std::string sky_query() { return "GetSky?" + place_query(); }
std::string sky_json() { return place_json(); }
std::string watch_request() { return get_request("WatchSky?" + place_query()); }

// Each from a cursor of its own, so that none can share another's batch.
int old_cursor() { return new_place().first / 10 % 2'000; }
std::string replay_request() {
  return get_request(fmt::format("WatchEvents?after_sequence={}", old_cursor()));
}
std::string replay_json() { return fmt::format(R"({{"after_sequence": {}}})", old_cursor()); }

}  // namespace

std::span<const Load> loads() {
  static constexpr auto kLoads = std::to_array<Load>({
      {"forecasts", 150, repeat_get<forecast_query>,
       repeat_call<v1::GetForecastRequest, forecast_json>},
      {"radars", 150, repeat_get<radar_query>, repeat_call<v1::GetRadarRequest, radar_json>},
      {"lightning", 150, repeat_get<lightning_query>,
       repeat_call<v1::ListLightningRequest, lightning_json>},
      {"new-skies", 150, repeat_get<sky_query>, repeat_call<v1::GetSkyRequest, sky_json>},
      {"new-watchers", 150, repeat_open<watch_request>,
       repeat_stream<v1::WatchSkyResponse, sky_json>},
      {"hops", 256, hop_over_http, hop_over_grpc},
      {"replays", 150, repeat_open<replay_request>,
       repeat_stream<v1::WatchEventsResponse, replay_json>},
      {"joins", 150, rejoin_over_http, rejoin_over_grpc},
      {"unread", 200, stall_over_http, stall_over_grpc},
  });
  return kLoads;
}

int http_get(const Socket& socket, const std::string& call) {
  socket.send(get_request(call));
  std::string bytes;
  std::size_t left = 1;
  int status = 0;
  for (std::array<char, 65'536> buffer{}; left > 0;) {
    const auto count = recv(socket.descriptor(), buffer.data(), buffer.size(), 0);
    if (count < 0 && errno == EAGAIN) continue;
    if (count <= 0) return 0;
    if (status != 0) {
      left -= count;
    } else if (bytes.append(buffer.data(), count).find("\r\n\r\n") != std::string::npos) {
      const HttpReply reply = parse_reply(bytes);
      status = reply.status;
      left = std::stoul(reply.headers.at("content-length")) - reply.body.size();
    }
  }
  return status;
}

std::string join_json(const std::string& name) {
  return fmt::format(R"({{"join": {{"name": "{}", "token": "a token that is long enough",
                          "packed_tiles": true}}}})",
                     name);
}

}  // namespace almanac::test
