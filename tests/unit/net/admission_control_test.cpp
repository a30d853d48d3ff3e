#include "server/net/listener/admission_control.hpp"

#include <gmock/gmock.h>

#include "server/net/nats/message_parts.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using net::ClientAddress;
using testing::HasSubstr;

// These addresses are only text here: admission control does no I/O.
class Admission : public testing::Test {
 protected:
  int calls_admitted(const ClientAddress& client, std::string_view secret = "") {
    int admitted = 0;
    for (int i = 0; i < 1'000; ++i) admitted += admission.admit_call(client, secret, now) ? 1 : 0;
    return admitted;
  }

  net::AdmissionControl admission{{.per_address = {2, 2, 10}, .in_all = {5, 5, 100}}};
  net::AdmissionControl::Time now{1h};
  const ClientAddress greedy{"192.0.2.1"};
  const ClientAddress modest{"192.0.2.2"};
  const ClientAddress local{"ipv4:127.0.0.1:5"};
};

TEST(ClientAddress, IsAnAddressOrASixtyFourBitNetworkHoweverItIsWritten) {
  for (const auto* same : {"ipv4:192.0.2.1:80", "::ffff:192.0.2.1", "ipv6:[::ffff:192.0.2.1]:80",
                           "ipv6:%5B::ffff:192.0.2.1%5D:80"})
    EXPECT_EQ(ClientAddress(same), ClientAddress("192.0.2.1")) << same;
  EXPECT_EQ(ClientAddress("2001:db8::1"), ClientAddress("ipv6:[2001:db8::ffff:2]:80"));
  EXPECT_NE(ClientAddress("2001:db8::1"), ClientAddress("2001:db8:0:1::1"));
  for (const auto* own : {"127.8.0.1", "ipv6:[::1]:80", "::ffff:127.0.0.1"})
    EXPECT_TRUE(ClientAddress(own).is_loopback()) << own;
  for (const auto* other : {"", "unknown", "ipv4:", "::2", "128.0.0.1"})
    EXPECT_FALSE(ClientAddress(other).is_loopback()) << other;
}

TEST_F(Admission, HoldsEachAddressToItsShareOfConnectionsAndLoopbackOnlyToTheWhole) {
  std::vector held{must(admission.admit_connection(greedy)),
                   must(admission.admit_connection(greedy))};
  EXPECT_THAT(message_of(admission.admit_connection(greedy)),
              HasSubstr("2 connections from one address"));
  EXPECT_TRUE(admission.admit_connection(modest));
  while (held.size() < 5) held.push_back(must(admission.admit_connection(local)));
  EXPECT_THAT(message_of(admission.admit_connection(local)),
              HasSubstr("its limit is 5 connections"));
  held.clear();
  EXPECT_EQ(admission.in_use().connections, 0);
  held = {must(admission.admit_stream(greedy, "", now)),
          must(admission.admit_stream(greedy, "", now))};
  EXPECT_THAT(message_of(admission.admit_stream(greedy, "", now)),
              HasSubstr("2 streams from one address"));
}

TEST_F(Admission, AGreedyCallerSpendsOnlyItsOwnCallsAndGetsMoreWithTime) {
  EXPECT_EQ(calls_admitted(greedy), 20);
  EXPECT_EQ(reason_of(admission.admit_input(greedy, now)), "too_fast");
  EXPECT_EQ(calls_admitted(modest), 20);
  EXPECT_EQ(calls_admitted(local), 160);
  now += 1s;
  EXPECT_EQ(calls_admitted(greedy), 10);
}

TEST_F(Admission, AnAddressHasAShareOfTheProcessor) {
  admission.charge_for_work(greedy, 150ms, now);  // a minute's worth, at ten calls a second
  EXPECT_TRUE(admission.admit_call(greedy, "", now));
  admission.charge_for_work(greedy, 5ms, now);
  EXPECT_EQ(calls_admitted(greedy), 0);
  EXPECT_EQ(reason_of(admission.check_work(greedy, now)), "too_fast");
  EXPECT_EQ(calls_admitted(modest), 20);
  now += 2s;
  EXPECT_EQ(calls_admitted(greedy), 20);
}

TEST_F(Admission, NewNamesAreLimitedForAnInvitationOrElseAnAddress) {
  const auto names_admitted = [&](const ClientAddress& client, const std::string& invitation) {
    int admitted = 0;
    for (int i = 0; i < 20; ++i)
      admitted += admission.admit_new_name(client, invitation, now) ? 1 : 0;
    return admitted;
  };
  EXPECT_EQ(names_admitted(greedy, ""), 8);
  EXPECT_EQ(names_admitted(greedy, "wren"), 8);
  EXPECT_EQ(names_admitted(local, "wren"), 0);
  EXPECT_EQ(names_admitted(local, ""), 20);
  now += 30min;
  EXPECT_EQ(names_admitted(greedy, ""), 4);
}

TEST(AdmissionByDefault, LetsAClassOpenTheSkyPageAtOnce) {
  net::AdmissionControl admission({});
  const ClientAddress school("192.0.2.1");
  std::vector<net::Permit> held;
  for (int browser = 0; browser < 30; ++browser) {
    for (int i = 0; i < 9; ++i) held.push_back(must(admission.admit_connection(school)));
    for (int i = 0; i < 3; ++i) held.push_back(must(admission.admit_stream(school, "", {})));
    for (int i = 0; i < 50; ++i) must(admission.admit_file(school, {}));
    for (int i = 0; i < 12; ++i) must(admission.admit_call(school, "", {}));
  }
  EXPECT_EQ(admission.in_use().connections, 270);
}

TEST_F(Admission, StrangersSpendNothingOfWhatEveryoneShares) {
  admission.set_invitations("sesame");
  EXPECT_EQ(calls_admitted(local, "sesam") + calls_admitted(greedy), 0);
  EXPECT_EQ(calls_admitted(local, "sesame"), 200);
}

TEST(Parts, AMessageOfAnySizeArrivesWholeOrNotAtAll) {
  Chance chance(1);
  net::Reassembler reassembler;
  for (std::uint64_t id = 0; id < 500; ++id) {
    std::string message(chance.below(400), '\0');
    for (char& byte : message) byte = static_cast<char>(chance.below(256));
    auto parts = net::cut_into_parts(message, ~id, 100);
    const bool loses_one = chance.one_in(3);
    if (loses_one) parts.erase(parts.begin() + chance.below(std::ssize(parts)));
    std::optional<std::string> arrived;
    for (const auto& part : parts) {
      EXPECT_LE(part.size(), 100);
      arrived = reassembler.add(part);
    }
    EXPECT_EQ(arrived, loses_one ? std::nullopt : std::optional(message)) << id;
  }
}

}  // namespace
}  // namespace almanac::test
