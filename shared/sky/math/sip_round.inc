// SipHash's start and its round, for one word or for a vector of them. Each instruction set needs a
// copy that is compiled for it, so this is included in a namespace that has rotate_left<bits>().

// The state starts as these, each mixed with the first or the second word of the key in turn.
inline constexpr std::array<std::uint64_t, 4> kSipStart{0x736f6d6570736575U, 0x646f72616e646f6dU,
                                                        0x6c7967656e657261U, 0x7465646279746573U};

template <class State>
[[gnu::always_inline]] inline void sip_round(State& state) {
  auto& [v0, v1, v2, v3] = state;
  v0 += v1;
  v2 += v3;
  v1 = rotate_left<13>(v1) ^ v0;
  v3 = rotate_left<16>(v3) ^ v2;
  v0 = rotate_left<32>(v0) + v3;
  v2 += v1;
  v1 = rotate_left<17>(v1) ^ v2;
  v3 = rotate_left<21>(v3) ^ v0;
  v2 = rotate_left<32>(v2);
}
