#include "server/process/process.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <systemd/sd-daemon.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <cstdlib>
#include <future>
#include <thread>

namespace almanac::process {

namespace asio = boost::asio;

struct Signals::Impl {
  asio::io_context context;
  asio::signal_set signals{context, SIGTERM, SIGINT, SIGHUP};
  bool is_waiting = false;
  std::optional<int> caught;
};

Signals::Signals() : impl_(std::make_unique<Impl>()) {
  // Let a closed pipe or the file size limit fail the write, instead of killing the process.
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

Signals::~Signals() = default;

std::optional<int> Signals::next(std::chrono::milliseconds timeout) {
  Impl& impl = *impl_;
  if (!std::exchange(impl.is_waiting, true))
    impl.signals.async_wait(
        [&impl](const boost::system::error_code&, int number) { impl.caught = number; });
  impl.context.restart();
  impl.context.run_for(timeout);
  impl.is_waiting = !impl.caught;
  return std::exchange(impl.caught, {});
}

bool is_loopback(const rpc::HostAndPort& address) {
  boost::system::error_code error;
  const auto parsed = asio::ip::make_address(address.host, error);
  return error ? address.host == "localhost" : parsed.is_loopback();
}

std::int64_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return static_cast<std::int64_t>(std::min<rlim_t>(
      setrlimit(RLIMIT_NOFILE, &raised) == 0 ? limit.rlim_max : limit.rlim_cur, INT32_MAX));
}

void limit_reservations() {
  constexpr int kArenas = 6;                     // of 64 MiB each; the default is 8 a processor
  constexpr std::size_t kStackBytes = 2U << 20;  // the default is 8 MiB
  if (std::getenv("MALLOC_ARENA_MAX") == nullptr) mallopt(M_ARENA_MAX, kArenas);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

bool close_with_deadline(std::function<void()> close) {
  constexpr std::chrono::milliseconds kDeadline{1'500};
  std::packaged_task<void()> task(std::move(close));
  const auto closed = task.get_future();
  std::thread closer;
  try {
    closer = std::thread(std::move(task));
  } catch (const std::system_error&) {
    return false;  // no thread can be started, and the world must still be saved
  }
  const bool in_time = closed.wait_for(kDeadline) == std::future_status::ready;
  in_time ? closer.join() : closer.detach();
  return in_time;
}

void notify_supervisor(const char* state) { sd_notify(0, state); }

}  // namespace almanac::process
