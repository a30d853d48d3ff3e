#include "server/net/play/player_stream.hpp"

#include "shared/base/secrets/secrets.hpp"

namespace almanac::net {
namespace {

constexpr int kMostOnTheirWay = 4;

// A player's token proves that a name is theirs. The world keeps only its hash.
Result<std::string> token_hash_of(const v1::Join& join) {
  constexpr std::size_t kMinBytes = 16;
  constexpr std::size_t kMaxBytes = 256;
  if (join.token().size() < kMinBytes || join.token().size() > kMaxBytes)
    return refuse(Reason::kBadArgument, "a token has from {} to {} bytes", kMinBytes, kMaxBytes);
  return secrets::digest(join.token());
}

}  // namespace

void PlayerStream::charge(std::chrono::nanoseconds cpu_time) {
  admission_.charge_for_work(client_, cpu_time, std::chrono::steady_clock::now());
}

Result<void> PlayerStream::admit_player(const ClientAddress& client, std::string_view secret) {
  client_ = client;
  return admission_
      .admit_stream(client_, secret, std::chrono::steady_clock::now(),
                    [this] { close(invitation_revoked()); })
      .map([&](Permit permit) { permit_ = std::move(permit); });
}

Result<void> PlayerStream::admit_message() {
  return admission_.admit_input(client_, std::chrono::steady_clock::now());
}

bool PlayerStream::take(const v1::PlayRequest& request) {
  const bool is_first = !std::exchange(has_joined_, true);
  const v1::Join& join = request.join();
  Result<std::string> token_hash;
  if (is_first != request.has_join()) {
    token_hash = refuse(Reason::kBadArgument, "a stream is one join, and then inputs");
  } else if (is_first) {
    token_hash = token_hash_of(join);
  }
  if (!token_hash) {
    close(token_hash.error());
    return false;
  }
  const bool reads_on = ++on_their_way_ < kMostOnTheirWay;
  // The world's thread holds the connection until it has called this.
  const auto taken = [this] {
    if (on_their_way_-- == kMostOnTheirWay) resume_reading();
  };
  if (is_first) {
    if (join.packed_tiles()) tile_form_ = wire::TileForm::kPacked;
    admission_.keep_through_renewals(permit_);
    if (permit_->is_revoked) return false;
    game::Invitation invitation{permit_->invitation};
    if (!invitation.name.empty()) invitation.id = secrets::id_of(permit_->secret_hash);
    const auto admit_new_name = [this, id = invitation.id] {
      return admission_.admit_new_name(client_, id, std::chrono::steady_clock::now());
    };
    game_.join(as_connection(),
               {join.name(), *token_hash, invitation, join.beside(), admit_new_name}, taken);
  } else {
    game_.receive(as_connection(), play::InputNumber{request.input().number()},
                  admit_message().and_then([&] { return wire::decode(request.input()); }), taken);
  }
  return reads_on;
}

void PlayerStream::close_unless_joined() {
  if (has_joined_) return;
  close(Refusal{Reason::kOverLimit, fmt::format("a stream must send its join within {} seconds",
                                                kJoinDeadline.count())});
}

void PlayerStream::end_of_requests() {
  has_joined_ ? game_.end_of_inputs(as_connection()) : close(std::nullopt);
}

}  // namespace almanac::net
