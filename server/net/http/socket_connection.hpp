// A connection's life: reading requests, sending what the socket will take, deadlines and closing.
// Only for this folder.
//
// It waits for the socket to become readable instead of starting a read, and writes at once instead
// of queueing. So a connection that is idle, or keeps up with its stream, holds no buffer or timer.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <list>

#include "server/net/http/request_reader.hpp"
#include "server/net/http/server.hpp"
#include "server/net/http/transport.hpp"

namespace almanac::net::http {

class SocketConnection;

// What the connections of one server share.
struct Port {
  // Null without TLS. It follows the current certificate.
  const TlsContext& tls();

  void stop_if_drained() {
    if (is_stopping && connections.empty()) loop.stop();
  }

  ServerOptions options;
  AdmissionControl* admission = nullptr;
  std::shared_ptr<const Certificate> certificate;
  TlsContext context;  // of that certificate
  std::atomic<int> being_refused = 0;
  bool is_stopping = false;
  boost::asio::io_context loop{1};
  std::list<std::shared_ptr<SocketConnection>> connections;
};

class SocketConnection final : public Connection {
 public:
  // With a refusal in place of a permit, that is the answer to the first request.
  static void serve(Port& port, int descriptor, const ClientAddress& client, Result<Permit> permit);
  SocketConnection(Port& port, int descriptor, ClientAddress client, Result<Permit> permit);

  const ClientAddress& client() const override { return client_; }
  void respond(Response response) override;
  void attach(std::shared_ptr<Stream> stream) override;
  void hand_over(std::shared_ptr<Stream> next) override;
  void send_head(Response head) override;
  using Connection::send;
  void send(const SharedBytes& owner, std::string_view bytes) override;
  bool is_congested() const override { return !outbox_.empty(); }
  void set_reading(bool is_reading) override;
  void set_timer(std::chrono::milliseconds wait) override;
  void finish() override;

  void shut_down();
  void abort();

 private:
  enum class State : std::uint8_t {
    kReading,     // a request
    kAnswering,   // the handler has it
    kResponding,  // the response is being sent, and another request may follow
    kStreaming,
    kFinishing,  // the last bytes are being sent
    kLingering,  // closing with unread input would reset the connection, and lose those bytes
    kClosed,
  };

  struct Unsent {
    SharedBytes owner;
    std::string_view bytes;
    ReplyBudget::Claim claim;
  };

  using Step = void (SocketConnection::*)();
  using Socket =
      boost::asio::posix::basic_stream_descriptor<boost::asio::io_context::executor_type>;

  std::shared_ptr<SocketConnection> self();
  void soon(Step step);
  void after(std::chrono::milliseconds wait, Step step);

  bool wants_input() const;
  void await_readable();
  void read();
  void take_input();
  void take_request();
  ClientAddress client_of(const Request& request) const;
  Result<std::size_t> admit_body(const Request& head, std::optional<std::size_t> length);
  Result<void> admit(const Request& request);
  void refuse_slow_request();
  void respond_and_close(Response response);

  void queue(const SharedBytes& owner, std::string_view bytes);
  bool write_some(std::string_view& bytes);
  void await_writable();
  void flush();
  void on_flushed();

  void ring_stream();
  void detach_stream();
  void release();

  // What a frame's write touches comes first, to share a cache line.
  State state_ = State::kReading;
  bool keeps_alive_ = false;
  bool omits_body_ = false;
  bool is_paused_ = false;
  bool awaits_readable_ = false;
  bool awaits_writable_ = false;
  Transport transport_;
  std::list<Unsent> outbox_;

  Port& port_;
  Socket socket_;
  const ClientAddress peer_;
  ClientAddress client_;
  Result<Permit> permit_;
  Permit forwarded_permit_;
  Permit body_permit_;
  std::list<std::shared_ptr<SocketConnection>>::iterator entry_;
  std::string inbox_;
  std::unique_ptr<RequestReader> reader_;
  std::shared_ptr<boost::asio::steady_timer> timer_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace almanac::net::http
