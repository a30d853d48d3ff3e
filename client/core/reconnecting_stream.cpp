#include "client/core/reconnecting_stream.hpp"

#include <grpcpp/client_context.h>

#include <random>

#include "shared/text/unicode.hpp"

namespace almanac::client {
namespace {

using Steady = std::chrono::steady_clock;

// The delay is random, so that clients do not all reconnect to a restarted server at once.
std::chrono::milliseconds retry_delay() {
  std::random_device random;
  return std::chrono::milliseconds(std::uniform_int_distribution(250, 750)(random));
}

}  // namespace

ReconnectingStream::ReconnectingStream(Read read, std::function<void(const wire::Failure&)> on_lost,
                                       std::chrono::milliseconds timeout)
    : read_(std::move(read)),
      on_lost_(std::move(on_lost)),
      timeout_(timeout),
      thread_([this] { run(); }) {}

ReconnectingStream::~ReconnectingStream() {
  {
    const std::scoped_lock lock(mutex_);
    interrupt(Interruption::kStop);
  }
  thread_.join();
}

void ReconnectingStream::reopen() {
  const std::scoped_lock lock(mutex_);
  interrupt(Interruption::kReopen);
}

void ReconnectingStream::check_silence() {
  const std::scoped_lock lock(mutex_);
  if (open_ != nullptr && Steady::now() - last_heard_ > timeout_) interrupt(Interruption::kSilence);
}

void ReconnectingStream::interrupt(Interruption why) {
  interruption_ = std::max(interruption_, why);
  if (open_ != nullptr) open_->TryCancel();
  wake_.notify_one();
}

void ReconnectingStream::run() {
  const auto heard = [this] {
    const std::scoped_lock lock(mutex_);
    last_heard_ = Steady::now();
  };
  std::unique_lock lock(mutex_);
  while (interruption_ != Interruption::kStop) {
    grpc::ClientContext context;
    open_ = &context;
    last_heard_ = Steady::now();
    interruption_ = Interruption::kNone;
    lock.unlock();
    const grpc::Status status = read_(context, heard);
    lock.lock();
    open_ = nullptr;
    if (interruption_ >= Interruption::kReopen) continue;

    auto failure = wire::to_failure(status, context);
    if (interruption_ == Interruption::kSilence) failure.code = "DEADLINE_EXCEEDED";
    lock.unlock();
    on_lost_(failure);
    lock.lock();
    wake_.wait_for(lock, retry_delay(), [this] { return interruption_ >= Interruption::kReopen; });
  }
}

std::string describe(const wire::Failure& failure) {
  if (failure.from_server) return failure.message;
  if (failure.code == "DEADLINE_EXCEEDED") return "it does not answer";
  if (failure.code == "UNIMPLEMENTED")
    return "that is not the right one of an Almanac server's ports";
  const auto details = text::ascii_lower(failure.message);
  const auto says = [&](std::string_view words) {
    return details.find(words) != std::string::npos;
  };
  if (says("connection refused")) return "nothing is listening there";
  if (says("dns")) return "no such host";
  if (says("fingerprint differs")) return "its certificate is not the one in the invitation";
  if (says("certificate_verify_failed") || says("certificate verify failed"))
    return "its certificate is not one that this machine trusts";
  if (says("ssl")) return "it does not speak TLS";
  if (says("socket closed") || says("reset by peer"))
    return "the connection was closed, as happens when the server is full, or has TLS and needs an "
           "invitation, which starts with almanac://";
  return failure.message;
}

}  // namespace almanac::client
