// Holds what the sky does for itself, to need no library, to the libraries that do the same.
#include <absl/time/time.h>
#include <gtest/gtest.h>
#include <sodium/crypto_shorthash_siphash24.h>

#include <cmath>
#include <numbers>
#include <random>

#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/math/elementary.hpp"
#include "shared/sky/math/keyed_hash.hpp"
#include "shared/sky/time/sun.hpp"

namespace almanac::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kDegree = kTurn / 360;

TEST(Elementary, FunctionsAreLibmsToFifteenDigits) {
  std::mt19937_64 random(1);
  const auto within = [&](double most) {
    return (static_cast<double>(random() >> 11U) * 0x1p-52 - 1) * most;
  };
  double worst = 0;
  const auto compare = [&](double ours, double libms) {
    if (ours != libms) worst = std::max(worst, std::abs(ours / libms - 1));
    ASSERT_EQ(std::signbit(ours), std::signbit(libms));
    ASSERT_FALSE(std::isnan(ours));
  };
  for (int i = 0; i < 200'000; ++i) {
    const double angle = i < 100 ? i * kTurn / 8 : within(2 * kTurn);
    compare(sky::sine_and_cosine(angle).sine, std::sin(angle));
    compare(sky::cosine(angle), std::cos(angle));
    const double y = i < 9 ? i % 3 - 1 : within(1);
    const double x = i < 9 ? (i - i % 3) / 3.0 - 1 : within(1);
    compare(sky::arc_tangent(y, x), std::atan2(y, x));
    compare(sky::arc_sine(y), std::asin(y));
    const double wind = i == 0 ? 0 : std::exp(within(15));
    compare(sky::power(wind, 0.16), std::pow(wind, 0.16));
  }
  EXPECT_LT(worst, 1e-15);
}

// The sun's height as releases up to 0.2.0 had it.
double elevation_by_libm(GameTime time, const sky::Calendar& calendar, double latitude_deg) {
  const double tilt = (calendar.is_southern() ? -23.44 : 23.44) * kDegree;
  const double declination = tilt * std::cos(kTurn * calendar.years_from_midsummer(time));
  const double hour_angle =
      kTurn * (Interval{{}, start_of_day(1)}.share_at(kFirstMoment + into(time, kDay)) - 0.5);
  const double latitude = latitude_deg * kDegree;
  const double up = std::sin(latitude) * std::sin(declination) +
                    std::cos(latitude) * (std::cos(declination) * std::cos(hour_angle));
  return std::asin(std::clamp(up, -1.0, 1.0)) / kDegree;
}

// On the equator and at the poles the sun is exactly on the horizon at some whole minutes.
TEST(Elementary, FunctionsKeepEachPhaseOfTheDayAtItsMinute) {
  for (const char* preset : {"built-in", "southern"}) {
    const auto calendar = or_throw(config::WorldReader().read_preset(preset)).clock.calendar;
    for (const double latitude : {0.0, 45.0, -66.56, 90.0}) {
      for (GameTime time; time < calendar.start_of_year(1); time += kMinute) {
        ASSERT_EQ(day_phase(sky::sun_at(time, calendar, latitude)),
                  day_phase(sky::Sun{elevation_by_libm(time, calendar, latitude)}))
            << preset << " at " << latitude << ", " << ms(time);
      }
    }
  }
}

TEST(SipHash, IsLibsodiumsForANameOfAnyLength) {
  const auto sodium = [](const std::array<std::uint64_t, 2>& key, const void* bytes,
                         std::size_t size) {
    std::uint64_t hash = 0;
    crypto_shorthash_siphash24(reinterpret_cast<unsigned char*>(&hash),
                               static_cast<const unsigned char*>(bytes), size,
                               reinterpret_cast<const unsigned char*>(key.data()));
    return hash;
  };
  std::mt19937_64 random(1);
  for (std::string name; name.size() < 300; name += static_cast<char>(random())) {
    const std::uint64_t seed = random();
    const sky::KeyedHash hash(Seed{seed}, name);
    ASSERT_EQ(hash.name_hash(), sodium({seed, 0}, name.data(), name.size()));
    const std::uint64_t word = random() << 8U | raw(sky::Purpose::kJitter);
    ASSERT_EQ(hash.draw(sky::Purpose::kJitter, static_cast<std::int64_t>(word >> 8U)),
              sodium(hash.key(), &word, sizeof(word)));
  }
}

std::optional<UtcTime> instant_by_abseil(std::string typed) {
  if (!sky::is_real_instant(typed)) return std::nullopt;
  if (const auto space = typed.find(' '); space <= 10) typed[space] = 'T';
  for (const auto* format : {"%Y-%m-%d%ET%H:%M:%E*S%Ez", "%Y-%m-%d%ET%H:%M%Ez"}) {
    if (absl::Time time; absl::ParseTime(format, typed, &time, nullptr))
      return utc_time(absl::ToUnixMillis(time));
  }
  return std::nullopt;
}

TEST(RealInstants, AreReadAsAbseilReadsThem) {
  constexpr std::array kGood{"2028-02-29T20:00+01:00", "1969-12-31t23:59:60.5z",
                             "2027-01-03T00:30:09.0126-0530", "0001-1-2T3:4:5+23:59:59"};
  constexpr std::string_view kLetters = "0123456789012-+:.TZ";
  std::mt19937_64 random(1);
  int accepted = 0;
  for (int i = 0; i < 100'000; ++i) {
    std::string typed = kGood.at(random() % kGood.size());
    for (auto edits = random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % typed.size();
      const std::size_t removed = random() % 2;
      const std::size_t added = random() % 2;
      typed.replace(at, removed, added, kLetters[random() % kLetters.size()]);
    }
    const auto ours = sky::parse_instant(typed);
    ASSERT_EQ(ours ? std::optional(*ours) : std::nullopt, instant_by_abseil(typed)) << typed;
    accepted += ours ? 1 : 0;
  }
  EXPECT_GT(accepted, 30'000);
}

TEST(RealInstants, AreWrittenAsAbseilWritesThem) {
  std::mt19937_64 random(1);
  for (unsigned i = 0; i < 20'000; ++i) {
    const std::int64_t time = (static_cast<std::int64_t>(random()) >> (1 + i % 60)) / 10 * (i % 11);
    ASSERT_EQ(sky::format_instant(utc_time(time)),
              absl::FormatTime("%E4Y-%m-%d%ET%H:%M:%E*SZ", absl::FromUnixMillis(time),
                               absl::UTCTimeZone()));
  }
}

}  // namespace
}  // namespace almanac::test
