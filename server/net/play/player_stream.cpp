#include "server/net/play/player_stream.hpp"

#include "server/api/world/join.hpp"
#include "shared/wire/play.hpp"

namespace almanac::net {

void PlayerStream::charge(std::chrono::nanoseconds cpu_time) {
  admission_.charge_for_work(client_, cpu_time, std::chrono::steady_clock::now());
}

Result<void> PlayerStream::admit_player(std::string_view secret) {
  return admission_
      .admit_stream(client_, secret, std::chrono::steady_clock::now(),
                    [this] { close(invitation_revoked()); })
      .map([&](Permit permit) { permit_ = std::move(permit); });
}

Result<void> PlayerStream::admit_message() {
  return admission_.admit_input(client_, std::chrono::steady_clock::now());
}

void PlayerStream::take(const v1::PlayRequest& request, std::function<void()> taken) {
  const bool is_first = !std::exchange(has_joined_, true);
  if (is_first != request.has_join())
    return close(Refusal{Reason::kBadArgument, "a stream is one join, and then inputs"});
  if (is_first) {
    const auto token_hash = api::token_hash_of(request.join());
    if (!token_hash) return close(token_hash.error());
    engine_.join(as_connection(), {request.join().name(), *token_hash, permit_->invitation},
                 std::move(taken));
  } else {
    engine_.receive(as_connection(), play::InputNumber{request.input().number()},
                    admit_message().and_then([&] { return wire::decode(request.input()); }),
                    std::move(taken));
  }
}

void PlayerStream::end_of_requests() {
  has_joined_ ? engine_.end_of_inputs(as_connection()) : close(std::nullopt);
}

}  // namespace almanac::net
