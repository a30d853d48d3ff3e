// Debian's gRPC and Abseil are built without ThreadSanitizer. It cannot see how they synchronise
// threads, and would report a race on everything that they hand from one to another. In a server
// that has the sanitizer, these wrappers are interposed to annotate what the libraries guarantee:
// - An operation starts before its tag leaves a completion queue.
// - A reactor's OnDone and OnCancel follow whatever counted down to them.
// - A mutex is unlocked before it is next locked.
#pragma GCC visibility push(default)
#include <absl/synchronization/mutex.h>
#include <dlfcn.h>
#include <grpc/grpc.h>
#include <grpcpp/support/server_callback.h>
#pragma GCC visibility pop

// <sanitizer/tsan_interface.h> comes only with the sanitizer's runtime, which linting does without.
void tsan_acquire(void* address) asm("__tsan_acquire");
void tsan_release(void* address) asm("__tsan_release");

namespace {

// The library's function that has the same symbol as the caller.
template <class Function>
[[gnu::noinline]] Function* wrapped() {
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, caller.dli_sname));
}

}  // namespace

grpc_call_error grpc_call_start_batch(grpc_call* call, const grpc_op* ops, size_t nops, void* tag,
                                      void* reserved) {
  static const auto start = wrapped<decltype(grpc_call_start_batch)>();
  tsan_release(tag);
  return start(call, ops, nops, tag, reserved);
}

grpc_event grpc_completion_queue_next(grpc_completion_queue* cq, gpr_timespec deadline,
                                      void* reserved) {
  static const auto next = wrapped<decltype(grpc_completion_queue_next)>();
  const grpc_event event = next(cq, deadline, reserved);
  if (event.type == GRPC_OP_COMPLETE) tsan_acquire(event.tag);
  return event;
}

void grpc::internal::ServerCallbackCall::ScheduleOnDone(bool inline_ondone) {
  static const auto schedule = wrapped<void(ServerCallbackCall*, bool)>();
  tsan_acquire(&callbacks_outstanding_);
  schedule(this, inline_ondone);
}

void grpc::internal::ServerCallbackCall::CallOnCancel(ServerReactor* reactor) {
  static const auto call = wrapped<void(ServerCallbackCall*, ServerReactor*)>();
  tsan_acquire(&on_cancel_conditions_remaining_);
  call(this, reactor);
}

void absl::Mutex::Lock() {
  static const auto lock = wrapped<void(Mutex*)>();
  lock(this);
  tsan_acquire(this);
}

bool absl::Mutex::TryLock() {
  static const auto try_lock = wrapped<bool(Mutex*)>();
  const bool is_locked = try_lock(this);
  if (is_locked) tsan_acquire(this);
  return is_locked;
}

void absl::Mutex::Unlock() {
  static const auto unlock = wrapped<void(Mutex*)>();
  tsan_release(this);
  unlock(this);
}

void absl::CondVar::Wait(Mutex* mu) {
  static const auto wait = wrapped<void(CondVar*, Mutex*)>();
  tsan_release(mu);
  wait(this, mu);
  tsan_acquire(mu);
}

bool absl::CondVar::WaitWithDeadline(Mutex* mu, Time deadline) {
  static const auto wait = wrapped<bool(CondVar*, Mutex*, Time)>();
  tsan_release(mu);
  const bool has_timed_out = wait(this, mu, deadline);
  tsan_acquire(mu);
  return has_timed_out;
}
