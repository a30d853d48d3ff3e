#include "client/net/connection.hpp"

#include <grpcpp/generic/generic_stub.h>

#include <grpcpp/channel.h>
#include <deque>
#include <mutex>
#include <thread>

#include "shared/rpc/channel.hpp"
#include "shared/rpc/target.hpp"

namespace almanac::client {

// Every kind of call is made as a two-way stream, which is the same on the wire.
class Connection::Channel {
 public:
  Channel(const std::string& address, std::function<void()> wake)
      : stub_(rpc::connect(address)), wake_(std::move(wake)), thread_([this] { run(); }) {}

  ~Channel() {
    std::unique_lock lock(mutex_);
    is_closing_ = true;
    for (const auto& [id, call] : calls_) call->context.TryCancel();
    read_on();
    if (calls_.empty()) queue_.Shutdown();
    lock.unlock();
    thread_.join();
  }

  std::vector<Incoming> take() {
    const std::scoped_lock lock(mutex_);
    unread_bytes_ = 0;
    read_on();
    return std::exchange(arrived_, {});
  }

  void send(const std::vector<Outgoing>& messages) {
    const std::scoped_lock lock(mutex_);
    for (const Outgoing& message : messages)
      std::visit([this](const auto& each) { apply(each); }, message);
  }

 private:
  // Past this, the server is made to wait until the owner has caught up.
  static constexpr std::size_t kMostUnreadBytes = 4 << 20;

  struct Call {
    CallId id{};
    bool is_two_way = false;
    grpc::ClientContext context;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
    std::deque<std::string> unsent;
    bool may_write = false;
    bool is_over = false;
    grpc::ByteBuffer reply;
    grpc::Status status;
  };
  using Shared = std::shared_ptr<Call>;
  using Completion = std::function<void(bool)>;

  static void* tag(Completion completion) { return new Completion(std::move(completion)); }

  void run() {
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) {
      const std::unique_ptr<Completion> completion(static_cast<Completion*>(tag));
      std::unique_lock lock(mutex_);
      const auto had = arrived_.size();
      (*completion)(ok);
      const bool has_news = arrived_.size() > had;
      lock.unlock();
      if (has_news) wake_();
    }
  }

  void apply(const OpenCall& open) {
    const Shared call = calls_[open.call] = std::make_shared<Call>();
    call->id = open.call;
    call->is_two_way = open.kind == CallKind::kTwoWay;
    call->unsent.push_back(open.request);
    call->stream = stub_.PrepareCall(&call->context, open.method, &queue_);
    call->stream->StartCall(tag([this, call](bool ok) {
      if (!ok) return finish(call);
      call->may_write = true;
      write(call);
      read(call);
    }));
  }

  void apply(const SendRequest& send) {
    const auto found = calls_.find(send.call);
    if (found == calls_.end()) return;
    found->second->unsent.push_back(send.request);
    write(found->second);
  }

  void apply(const CancelCall& cancel) {
    if (const auto found = calls_.find(cancel.call); found != calls_.end())
      found->second->context.TryCancel();
  }

  static void write(const Shared& call) {
    if (call->is_over || call->unsent.empty() || !std::exchange(call->may_write, false)) return;
    const grpc::Slice bytes(call->unsent.front());
    call->unsent.pop_front();
    grpc::WriteOptions options;
    if (!call->is_two_way) options.set_last_message();
    call->stream->Write(grpc::ByteBuffer(&bytes, 1), options, tag([call](bool ok) {
                          call->may_write = ok;
                          write(call);
                        }));
  }

  void read(const Shared& call) {
    if (unread_bytes_ > kMostUnreadBytes && !is_closing_) return paused_.push_back(call);
    call->stream->Read(&call->reply, tag([this, call](bool ok) {
      grpc::Slice bytes;
      if (!ok || !call->reply.DumpToSingleSlice(&bytes).ok()) return finish(call);
      unread_bytes_ += bytes.size();
      arrived_.push_back({call->id, Steady::now(), std::string(bytes.begin(), bytes.end())});
      read(call);
    }));
  }

  void read_on() {
    for (const Shared& call : std::exchange(paused_, {})) read(call);
  }

  void finish(const Shared& call) {
    call->is_over = true;
    call->stream->Finish(&call->status, tag([this, call](bool /*ok*/) {
      arrived_.push_back({call->id, Steady::now(), rpc::to_failure(call->status, call->context)});
      calls_.erase(call->id);
      if (is_closing_ && calls_.empty()) queue_.Shutdown();
    }));
  }

  grpc::GenericStub stub_;
  grpc::CompletionQueue queue_;
  const std::function<void()> wake_;

  std::mutex mutex_;
  std::map<CallId, Shared> calls_;
  std::vector<Shared> paused_;
  std::vector<Incoming> arrived_;
  std::size_t unread_bytes_ = 0;
  bool is_closing_ = false;
  std::thread thread_;
};

Connection::Connection(const std::string& address, std::function<void()> wake)
    : Transport(rpc::host_and_port_of(address)) {
  rpc::route_grpc_log(nullptr);
  channel_ = std::make_unique<Channel>(address, std::move(wake));
}

Connection::~Connection() = default;

std::vector<Incoming> Connection::take_arrived() { return channel_->take(); }

void Connection::send(const std::vector<Outgoing>& messages) { channel_->send(messages); }

}  // namespace almanac::client
