#include "server/watch/gate.hpp"

#include <gmock/gmock.h>

#include "server/bus/parts.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using watch::Origin;

// These addresses are only text here: the gate does no I/O.
class Gate : public testing::Test {
 protected:
  int calls_admitted(const Origin& origin, std::string_view secret = "") {
    int admitted = 0;
    for (int i = 0; i < 1'000; ++i) admitted += gate.admit_call(origin, secret, now) ? 1 : 0;
    return admitted;
  }

  watch::Gate gate{{.per_address = {2, 2, 10}, .in_all = {5, 5, 100}}};
  watch::Gate::Time now{1h};
  const Origin greedy{"192.0.2.1"};
  const Origin modest{"192.0.2.2"};
  const Origin local{"ipv4:127.0.0.1:5"};
};

TEST(Origin, IsAnAddressOrASixtyFourBitNetworkHoweverItIsWritten) {
  for (const auto* same : {"ipv4:192.0.2.1:80", "::ffff:192.0.2.1", "ipv6:[::ffff:192.0.2.1]:80",
                           "ipv6:%5B::ffff:192.0.2.1%5D:80"})
    EXPECT_EQ(Origin(same), Origin("192.0.2.1")) << same;
  EXPECT_EQ(Origin("2001:db8::1"), Origin("ipv6:[2001:db8::ffff:2]:80"));
  EXPECT_NE(Origin("2001:db8::1"), Origin("2001:db8:0:1::1"));
  for (const auto* own : {"127.8.0.1", "ipv6:[::1]:80", "::ffff:127.0.0.1"})
    EXPECT_TRUE(Origin(own).is_loopback()) << own;
  for (const auto* other : {"", "unknown", "ipv4:", "::2", "128.0.0.1"})
    EXPECT_FALSE(Origin(other).is_loopback()) << other;
}

TEST_F(Gate, HoldsEachAddressToItsShareOfConnectionsAndLoopbackOnlyToTheWhole) {
  std::vector held{must(gate.admit_connection(greedy)), must(gate.admit_connection(greedy))};
  EXPECT_THAT(message_of(gate.admit_connection(greedy)),
              HasSubstr("2 connections from one address"));
  EXPECT_TRUE(gate.admit_connection(modest));
  while (held.size() < 5) held.push_back(must(gate.admit_connection(local)));
  EXPECT_THAT(message_of(gate.admit_connection(local)), HasSubstr("its limit is 5 connections"));
  held.clear();
  EXPECT_EQ(gate.in_use().connections, 0);
  held = {must(gate.admit_stream(greedy, "", now)), must(gate.admit_stream(greedy, "", now))};
  EXPECT_THAT(message_of(gate.admit_stream(greedy, "", now)),
              HasSubstr("2 streams from one address"));
}

TEST_F(Gate, AGreedyCallerSpendsOnlyItsOwnCallsAndGetsMoreWithTime) {
  EXPECT_EQ(calls_admitted(greedy), 20);
  EXPECT_EQ(reason_of(gate.admit_input(greedy, now)), "too_fast");
  EXPECT_EQ(calls_admitted(modest), 20);
  EXPECT_EQ(calls_admitted(local), 160);
  now += 1s;
  EXPECT_EQ(calls_admitted(greedy), 10);
}

TEST_F(Gate, ACallThatTakesLongCountsAsMany) {
  gate.charge_for_work(greedy, 4ms, now);
  EXPECT_EQ(calls_admitted(greedy), 4);
}

TEST_F(Gate, StrangersSpendNothingOfWhatEveryoneShares) {
  gate.set_secret("sesame");
  EXPECT_EQ(calls_admitted(local, "sesam") + calls_admitted(greedy), 0);
  EXPECT_EQ(calls_admitted(local, "sesame"), 200);
}

TEST(Parts, AMessageOfAnySizeArrivesWholeOrNotAtAll) {
  Chance chance(1);
  bus::Assembly assembly;
  for (std::uint64_t id = 0; id < 500; ++id) {
    std::string message(chance.below(400), '\0');
    for (char& byte : message) byte = static_cast<char>(chance.below(256));
    auto parts = bus::cut_into_parts(message, ~id, 100);
    const bool loses_one = chance.one_in(3);
    if (loses_one) parts.erase(parts.begin() + chance.below(std::ssize(parts)));
    std::optional<std::string> arrived;
    for (const auto& part : parts) {
      EXPECT_LE(part.size(), 100);
      arrived = assembly.add(part);
    }
    EXPECT_EQ(arrived, loses_one ? std::nullopt : std::optional(message)) << id;
  }
}

}  // namespace
}  // namespace almanac::test
