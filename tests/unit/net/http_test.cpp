#include <gmock/gmock.h>
#include <poll.h>
#include <rapidcheck/gtest.h>

#include "server/net/http/request_reader.hpp"
#include "server/net/http/server.hpp"
#include "server/net/http/websocket.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::net::http {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// Gives `bytes` to `take` in pieces of random sizes.
void in_pieces(std::string_view bytes, const std::function<void(std::string_view)>& take) {
  const auto longest = *rc::gen::element<std::size_t>(2, 30, 5'000);
  while (!bytes.empty()) {
    const auto piece = bytes.substr(0, *rc::gen::inRange<std::size_t>(1, longest));
    take(piece);
    bytes.remove_prefix(piece.size());
  }
}

RC_GTEST_PROP(RequestReader, ReadsTheSameHoweverTheBytesArrive,
              (const std::string& body, bool is_chunked)) {
  RC_PRE(!body.empty());
  const auto bytes =
      "POST /a%20b?x=1+2&&y=%26%2B HTTP/1.1\r\nX-Name: Value\r\n" +
      (is_chunked ? fmt::format("Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n0\r\n\r\n",
                                body.size(), body)
                  : fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
  RequestReader reader;
  std::string inbox;
  std::optional<Request> read;
  in_pieces(bytes + "NEXT", [&](std::string_view piece) {
    inbox += piece;
    if (!read) read = reader.read(inbox).value();
  });
  RC_ASSERT(read->path == "/a b");
  RC_ASSERT((read->query == Fields{{"x", "1 2"}, {"y", "&+"}}));
  RC_ASSERT(read->header("x-name") == "Value");
  RC_ASSERT(read->body == body);
  RC_ASSERT(inbox == "NEXT");
}

TEST(RequestReader, LimitsHeadersThatComeALittleAtATime) {
  RequestReader reader;
  std::string inbox = "GET / HTTP/1.1\r\n";
  std::size_t sent = inbox.size();
  for (; reader.read(inbox) && sent < 2 * kMaxHeaderBytes; sent += 6) inbox += "X: y\r\n";
  EXPECT_NEAR(sent, kMaxHeaderBytes, 10);
}

RC_GTEST_PROP(WebSocketReader, JoinsFragmentsAroundPings, (std::vector<std::string> parts)) {
  parts.emplace_back(*rc::gen::element(0, 125, 126, 300), 'x');
  std::string bytes;
  std::string whole;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    bytes += test::masked_frame("ping", 0x89);
    bytes +=
        test::masked_frame(parts[i], (i == 0 ? 2U : 0U) | (i + 1 == parts.size() ? 0x80U : 0U));
    whole += parts[i];
  }
  WebSocketReader reader;
  std::string inbox;
  std::map<Opcode, std::vector<std::string>> heard;
  in_pieces(bytes, [&](std::string_view piece) {
    inbox += piece;
    for (auto frame = reader.read(inbox).value(); frame.size > 0;
         frame = reader.read(inbox).value()) {
      inbox.erase(0, frame.size);
      heard[frame.opcode].push_back(frame.payload);
    }
  });
  RC_ASSERT(heard[Opcode::kText] == std::vector{whole});
  RC_ASSERT(heard[Opcode::kPing] == std::vector<std::string>(parts.size(), "ping"));
}

TEST(WebSocket, FramesAreThoseOfTheStandardsExamples) {
  EXPECT_EQ(websocket_frame(Opcode::kText, "Hello"), "\x81\x05Hello");
  EXPECT_EQ(websocket_frame(Opcode::kBinary, std::string(256, 'x')).substr(0, 4),
            std::string("\x82\x7e\x01\x00", 4));
  EXPECT_EQ(websocket_frame(Opcode::kBinary, std::string(65'536, 'x')).substr(0, 10),
            std::string("\x82\x7f\0\0\0\0\0\x01\0\0", 10));
  EXPECT_EQ(WebSocketReader().read("\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58")->payload,
            "Hello");
  std::string accents;
  for (int i = 0; i < 100; ++i) accents += "é";
  EXPECT_EQ(close_frame(CloseCode::kRefused, accents), "\x88\x7c\x03\xf0" + accents.substr(0, 122));
}

// The one timeout under test is short, and the others are too long to matter.
class HttpTimeouts : public testing::Test {
 protected:
  test::Socket connect(std::chrono::milliseconds Timeouts::*under_test) {
    Timeouts timeouts{1h, 1h, 1h, 1h, 1h};
    timeouts.*under_test = 30ms;
    const auto handle = [](Connection& connection, const Request& request) {
      connection.respond(
          response_of("text/plain", std::string(request.path == "/large" ? 64 << 20 : 1, 'x')));
    };
    server_.emplace(listener_, ServerOptions{.handle = handle, .timeouts = timeouts}).start();
    return test::Socket(listener_.address().text());
  }

  bool comes_to_close() const {
    return test::eventually([&] { return admission_.in_use().connections == 0; });
  }

 private:
  AdmissionControl admission_{{}};
  Listener listener_{{"127.0.0.1", 0}, "", admission_};
  std::optional<Server> server_;
};

TEST_F(HttpTimeouts, ARequestThatTricklesIsRefused) {
  const auto socket = connect(&Timeouts::request);
  socket.send("GET /");
  for (pollfd answer{socket.descriptor(), POLLIN}; poll(&answer, 1, 5) == 0;) socket.send("a");
  const auto reply = test::parse_reply(socket.read_to_end());
  EXPECT_EQ(reply.outcome(), "408 over_limit");
  EXPECT_THAT(reply.body, HasSubstr("within 0.03 seconds of its first byte"));
}

TEST_F(HttpTimeouts, AConnectionThatSaysNothingIsClosed) {
  EXPECT_EQ(connect(&Timeouts::first_byte).read_to_end(), "");
}

TEST_F(HttpTimeouts, AnIdleConnectionIsClosed) {
  const auto socket = connect(&Timeouts::idle);
  socket.send("GET / HTTP/1.1\r\n\r\n");
  EXPECT_EQ(test::parse_reply(socket.read_to_end()).body, "x");
}

TEST_F(HttpTimeouts, AReaderThatStopsIsCutOff) {
  const auto socket = connect(&Timeouts::stalled);
  socket.send("GET /large HTTP/1.1\r\n\r\n");
  socket.read_through("200 OK");
  EXPECT_TRUE(comes_to_close());
}

TEST_F(HttpTimeouts, AClientThatNeverClosesIsLetGo) {
  const auto socket = connect(&Timeouts::linger);
  socket.send("GET / HTTP/1.0\r\n\r\n");
  EXPECT_EQ(test::parse_reply(socket.read_to_end()).body, "x");
  EXPECT_TRUE(comes_to_close());
}

}  // namespace
}  // namespace almanac::net::http
