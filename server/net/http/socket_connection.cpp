#include "server/net/http/socket_connection.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <boost/asio/post.hpp>

#include "server/net/http/errors.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net::http {
namespace {

using Status = Transport::Status;

// The kernel would queue megabytes for a slow reader, who would then get old frames for minutes.
constexpr int kMostUnsentBytes = 8 << 10;

// Finds a player who has vanished while nothing is being sent.
constexpr int kKeepAliveSeconds = 120;

// What waits in the kernel is outside the budget for unread replies.
constexpr int kMostUnsentBytesOfReply = 128 << 10;

void set_option(int descriptor, int level, int option, int value) {
  setsockopt(descriptor, level, option, &value, sizeof value);
}

void tune_for_streaming(int descriptor) {
  set_option(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, kMostUnsentBytes);
  set_option(descriptor, SOL_SOCKET, SO_KEEPALIVE, 1);
  set_option(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, kKeepAliveSeconds);
  set_option(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, kKeepAliveSeconds / 20);
}

}  // namespace

const TlsContext& Port::tls() {
  const auto current = options.certificate != nullptr ? options.certificate->get() : nullptr;
  if (current != certificate) context = make_tls_context(*current);
  certificate = current;
  return context;
}

void SocketConnection::serve(Port& port, int descriptor, const ClientAddress& client,
                             Result<Permit> permit) {
  const auto connection =
      std::make_shared<SocketConnection>(port, descriptor, client, std::move(permit));
  connection->entry_ = port.connections.insert(port.connections.end(), connection);
  const Timeouts& timeouts = port.options.timeouts;
  connection->after(connection->permit_ ? timeouts.first_byte : timeouts.linger,
                    &SocketConnection::abort);
  boost::system::error_code error;
  connection->socket_.assign(descriptor, error);
  if (error) close(descriptor);
  error ? connection->abort() : connection->await_readable();
}

SocketConnection::SocketConnection(Port& port, int descriptor, ClientAddress client,
                                   Result<Permit> permit)
    : transport_(descriptor, port.tls()),
      port_(port),
      socket_(port.loop),
      peer_(std::move(client)),
      client_(peer_),
      permit_(std::move(permit)) {}

std::shared_ptr<SocketConnection> SocketConnection::self() {
  return std::static_pointer_cast<SocketConnection>(shared_from_this());
}

void SocketConnection::soon(Step step) {
  boost::asio::post(port_.loop, [self = self(), step] { std::invoke(step, *self); });
}

// There is one timer, which replaces any other. One that is replaced after it has expired still
// completes without an error, so it is recognised by having been destroyed.
void SocketConnection::after(std::chrono::milliseconds wait, Step step) {
  timer_ = std::make_shared<boost::asio::steady_timer>(port_.loop, wait);
  timer_->async_wait([this, timer = std::weak_ptr(timer_), step](const auto& /*error*/) {
    if (timer.expired()) return;
    timer_.reset();
    std::invoke(step, *this);
  });
}

bool SocketConnection::wants_input() const {
  return state_ == State::kReading || state_ == State::kLingering ||
         (state_ == State::kStreaming && !is_paused_);
}

void SocketConnection::await_readable() {
  if (!wants_input() || std::exchange(awaits_readable_, true)) return;
  socket_.async_wait(Socket::wait_read, [self = self()](const auto& /*error*/) {
    self->awaits_readable_ = false;
    try {
      self->read();
    } catch (const std::bad_alloc&) {
      self->abort();
    }
  });
}

// One read for each turn, so that a client that floods gets no more than its share of the thread.
void SocketConnection::read() {
  if (!wants_input()) return;
  static thread_local std::array<char, Transport::kReadBytes> buffer;
  const auto [status, count] = transport_.read(buffer);
  if (status == Status::kClosed) return abort();
  if (status == Status::kNeedsWritable) return await_writable();
  if (status == Status::kNotTls)
    return respond_and_close(refusal_response(
        {Reason::kBadArgument, "this port uses TLS, so its address begins with https://"}));
  if (state_ != State::kLingering) inbox_.append(buffer.data(), count);
  take_input();
}

void SocketConnection::take_input() {
  if (state_ == State::kReading && !inbox_.empty()) take_request();
  std::size_t used = 0;
  while (state_ == State::kStreaming && !is_paused_ && used < inbox_.size()) {
    const auto count = stream_->on_bytes(std::string_view(inbox_).substr(used));
    if (count == 0) break;
    used += count;
  }
  inbox_.erase(0, used);
  if (inbox_.empty()) inbox_.shrink_to_fit();
  // Requests that were sent ahead are answered before more is read.
  if (state_ != State::kReading || reader_ || inbox_.empty()) await_readable();
}

void SocketConnection::take_request() {
  const bool is_new = !reader_;
  if (is_new)
    reader_ = std::make_unique<RequestReader>(std::bind_front(&SocketConnection::admit_body, this));
  auto read = reader_->read(inbox_);
  if (!read) return respond_and_close(std::move(read.error()));
  std::optional<Request> request = std::move(*read);
  if (!request) {
    if (is_new) after(port_.options.timeouts.request, &SocketConnection::refuse_slow_request);
    if (reader_->take_continue()) send(share(head_of({100})));
    return;
  }
  reader_.reset();
  if (const auto admitted = admit(*request); !admitted)
    return respond_and_close(request->is_from_event_source()
                                 ? event_source_refusal(admitted.error())
                                 : refusal_response(admitted.error()));
  if (!is_congested()) timer_.reset();
  state_ = State::kAnswering;
  keeps_alive_ = request->keeps_alive && port_.options.keeps_alive;
  omits_body_ = request->method == "HEAD";
  port_.options.handle(*this, std::move(*request));
}

ClientAddress SocketConnection::client_of(const Request& request) const {
  std::string forwarded_for;
  for (const auto& [name, value] : request.headers) {
    if (name == "x-forwarded-for") forwarded_for += (forwarded_for.empty() ? "" : ",") + value;
  }
  return port_.admission->client_behind(peer_, forwarded_for);
}

Result<std::size_t> SocketConnection::admit_body(const Request& head,
                                                 std::optional<std::size_t> length) {
  const auto& limit_of = port_.options.max_body_bytes;
  const std::size_t most = limit_of ? limit_of(head.path) : rpc::kMaxRequestBytes;
  if (length > most) return most;
  return port_.admission->admit_request_bytes(client_of(head), length.value_or(most))
      .map([&](Permit permit) {
        body_permit_ = std::move(permit);
        return most;
      });
}

Result<void> SocketConnection::admit(const Request& request) {
  if (!permit_) return pass_on(permit_);
  client_ = client_of(request);
  if (client_.is_exactly(peer_)) return {};
  return port_.admission->admit_forwarded(client_).map(
      [&](Permit permit) { forwarded_permit_ = std::move(permit); });
}

void SocketConnection::refuse_slow_request() {
  const std::chrono::duration<double> limit = port_.options.timeouts.request;
  respond_and_close(refusal_response(
      {Reason::kOverLimit,
       fmt::format("a request must arrive within {:g} seconds of its first byte", limit.count())},
      408));
}

void SocketConnection::respond_and_close(Response response) {
  keeps_alive_ = omits_body_ = false;
  reader_.reset();
  respond(std::move(response));
}

void SocketConnection::respond(Response response) {
  body_permit_.reset();
  if (state_ >= State::kFinishing) return;
  const bool goes_on = keeps_alive_ && !stream_ && !port_.is_stopping;
  const std::size_t size = (response.shared_body ? *response.shared_body : response.body).size();
  if (response.status != 204 && response.status != 304)
    response.headers.emplace_back("Content-Length", std::to_string(size));
  if (!goes_on) response.headers.emplace_back("Connection", "close");
  const Fields& common = port_.options.headers;
  response.headers.insert(response.headers.end(), common.begin(), common.end());
  if (size > kMostUnsentBytesOfReply)
    set_option(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, kMostUnsentBytesOfReply);
  send(share(head_of(response).append(omits_body_ ? std::string_view() : response.body)));
  if (response.shared_body && !omits_body_) send(response.shared_body);
  if (!goes_on) return finish();
  if (state_ == State::kClosed) return;
  state_ = State::kResponding;
  if (!is_congested()) on_flushed();
}

void SocketConnection::attach(std::shared_ptr<Stream> stream) {
  stream_ = std::move(stream);
  state_ = State::kStreaming;
  tune_for_streaming(socket_.native_handle());
}

void SocketConnection::hand_over(std::shared_ptr<Stream> next) {
  if (state_ != State::kStreaming) return;
  boost::asio::post(port_.loop, [self = self(), old = std::exchange(stream_, std::move(next))] {
    old->on_detached();
  });
  is_paused_ = false;
  soon(&SocketConnection::take_input);
}

void SocketConnection::send_head(Response head) {
  const Fields& common = port_.options.headers;
  head.headers.insert(head.headers.end(), common.begin(), common.end());
  send(share(head_of(head)));
}

void SocketConnection::set_reading(bool is_reading) {
  if (std::exchange(is_paused_, !is_reading) && is_reading) soon(&SocketConnection::take_input);
}

void SocketConnection::set_timer(std::chrono::milliseconds wait) {
  if (state_ == State::kStreaming && !is_congested()) after(wait, &SocketConnection::ring_stream);
}

void SocketConnection::ring_stream() {
  if (state_ == State::kStreaming) stream_->on_timer();
}

void SocketConnection::send(const SharedBytes& owner, std::string_view bytes) {
  if (state_ >= State::kFinishing) return;
  if (is_congested()) return queue(owner, bytes);
  if (write_some(bytes) || state_ == State::kClosed) return;
  queue(owner, bytes);
  after(port_.options.timeouts.stalled, &SocketConnection::abort);
  await_writable();
}

void SocketConnection::queue(const SharedBytes& owner, std::string_view bytes) {
  Unsent& unsent = outbox_.emplace_back(Unsent{owner, bytes});
  if (port_.options.replies == nullptr) return;
  unsent.claim = port_.options.replies->claim(owner.get(), owner->size(),
                                              [&loop = port_.loop, weak = std::weak_ptr(self())] {
                                                boost::asio::post(loop, [weak] {
                                                  if (const auto reader = weak.lock())
                                                    reader->abort();
                                                });
                                              });
}

// Removes what the socket takes. True if that is all of it.
bool SocketConnection::write_some(std::string_view& bytes) {
  while (!bytes.empty()) {
    const auto [status, count] = transport_.write(bytes);
    if (status != Status::kMoved && status != Status::kNeedsWritable) abort();
    if (status != Status::kMoved) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

void SocketConnection::await_writable() {
  if (std::exchange(awaits_writable_, true)) return;
  socket_.async_wait(Socket::wait_write, [self = self()](const auto& /*error*/) {
    self->awaits_writable_ = false;
    if (self->is_congested() && self->state_ != State::kClosed) self->flush();
    self->read();  // TLS may have been waiting to write before it could read
  });
}

void SocketConnection::flush() {
  const char* const before = outbox_.front().bytes.data();
  while (is_congested() && write_some(outbox_.front().bytes)) outbox_.pop_front();
  if (state_ == State::kClosed) return;
  if (!is_congested()) return on_flushed();
  if (outbox_.front().bytes.data() != before)
    after(port_.options.timeouts.stalled, &SocketConnection::abort);
  await_writable();
}

void SocketConnection::on_flushed() {
  const Timeouts& timeouts = port_.options.timeouts;
  timer_.reset();
  if (state_ == State::kStreaming) return stream_->on_writable();
  if (state_ == State::kReading)
    return after(timeouts.request, &SocketConnection::refuse_slow_request);
  if (state_ == State::kAnswering) return;
  forwarded_permit_.reset();
  const bool is_last = state_ == State::kFinishing;
  if (is_last) transport_.end_writing();
  if (port_.is_stopping) return abort();
  state_ = is_last ? State::kLingering : State::kReading;
  after(is_last ? timeouts.linger : timeouts.idle, &SocketConnection::abort);
  soon(&SocketConnection::take_input);
}

void SocketConnection::finish() {
  if (state_ >= State::kFinishing) return;
  state_ = State::kFinishing;
  if (stream_) soon(&SocketConnection::detach_stream);
  if (!is_congested()) on_flushed();
}

void SocketConnection::shut_down() {
  if (state_ == State::kStreaming) {
    stream_->on_shutdown();
  } else if (wants_input()) {
    abort();
  }
}

void SocketConnection::abort() {
  if (std::exchange(state_, State::kClosed) == State::kClosed) return;
  timer_.reset();
  soon(&SocketConnection::release);
}

void SocketConnection::detach_stream() {
  if (const auto stream = std::exchange(stream_, nullptr)) stream->on_detached();
}

void SocketConnection::release() {
  detach_stream();
  outbox_.clear();
  body_permit_.reset();
  forwarded_permit_.reset();
  if (!std::exchange(permit_, Permit())) --port_.being_refused;
  boost::system::error_code ignored;
  socket_.close(ignored);
  port_.connections.erase(entry_);
  port_.stop_if_drained();
}

}  // namespace almanac::net::http
