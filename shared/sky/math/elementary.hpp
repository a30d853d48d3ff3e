// Sines, arc tangents and powers that give the same bits on every platform, as libm's do not. They
// use only the operations that IEEE 754 rounds exactly, and the build forbids fusing them. Each is
// within a few units of the last place.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace almanac::sky {

// The coefficients term(0), term(1) and so on.
template <std::size_t kTerms>
consteval std::array<double, kTerms> series_of(double (*term)(int)) {
  std::array<double, kTerms> series{};
  for (std::size_t n = 0; n < kTerms; ++n) series[n] = term(static_cast<int>(n));
  return series;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 == 0 ? 1 : -1; }

// A polynomial, by Estrin's scheme: its products wait for each other less than Horner's do.
template <std::size_t kTerms>
[[gnu::always_inline]] constexpr double polynomial(const std::array<double, kTerms>& series,
                                                   double x) {
  if constexpr (kTerms == 1) {
    return series[0];
  } else {
    std::array<double, (kTerms + 1) / 2> pairs{};
    pairs.back() = series.back();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kTerms / 2; ++i) pairs[i] = series[2 * i] + series[2 * i + 1] * x;
    return polynomial(pairs, x * x);
  }
}

// For a number under 2^51 in size: adding this one leaves no room for a fraction.
constexpr double nearest_whole(double number) { return number + 0x1.8p52 - 0x1.8p52; }

struct SineAndCosine {
  double sine = 0;
  double cosine = 0;
};

// For an angle under a million in size.
inline SineAndCosine sine_and_cosine(double radians) {
  static constexpr auto kSine =
      series_of<8>([](int n) { return alternating(n + 1) / factorial(2 * n + 3); });
  static constexpr auto kCosine =
      series_of<8>([](int n) { return alternating(n + 1) / factorial(2 * n + 2); });
  // A quarter turn is in three parts, so that what is left of the angle is precise even near 0.
  const double quarters = nearest_whole(radians * (2 / std::numbers::pi));
  const double rest = radians - quarters * 0x1.921fb544p0 - quarters * 0x1.0b4611a6p-34 -
                      quarters * 0x1.3198a2e037073p-69;
  const double square = rest * rest;
  const double sine = rest + rest * square * polynomial(kSine, square);
  const double cosine = 1 + square * polynomial(kCosine, square);
  const std::array turned{sine, cosine, -sine, -cosine, sine};
  const auto quadrant = static_cast<std::size_t>(static_cast<int>(quarters) & 3);
  return {turned[quadrant], turned[quadrant + 1]};
}

inline double cosine(double radians) { return sine_and_cosine(radians).cosine; }

// As atan2(), for finite numbers.
inline double arc_tangent(double y, double x) {
  static constexpr auto kSeries =
      series_of<6>([](int n) { return alternating(n + 1) / (2 * n + 3); });
  static constexpr std::array kOfEighths{0.0,
                                         0.12435499454676144,
                                         0.24497866312686414,
                                         0.35877067027057225,
                                         0.4636476090008061,
                                         0.5585993153435624,
                                         0.6435011087932844,
                                         0.7188299996216245,
                                         0.7853981633974483};
  const double rise = std::min(std::abs(x), std::abs(y));
  const double run = std::max(std::abs(x), std::abs(y));
  const double slope = run == 0 ? 0 : rise / run;
  const double eighths = nearest_whole(8 * slope);
  const double rest = (slope - eighths / 8) / (1 + slope * eighths / 8);
  const double square = rest * rest;
  double angle = kOfEighths[static_cast<std::size_t>(eighths)] +
                 (rest + rest * square * polynomial(kSeries, square));
  if (std::abs(y) > std::abs(x)) angle = std::numbers::pi / 2 - angle;
  return std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y);
}

// For a sine from -1 to 1.
inline double arc_sine(double sine) {
  return arc_tangent(sine, std::sqrt((1 - sine) * (1 + sine)));
}

inline constexpr std::int64_t kDoubling = std::int64_t{1} << 52U;  // of a double, in its bits

// A positive normal number as 2^twos times a number near 1.
struct Binade {
  explicit Binade(double number) {
    const auto bits = std::bit_cast<std::int64_t>(number);
    twos = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> 52U;
    near_one = std::bit_cast<double>(bits - twos * kDoubling);
  }

  double logarithm_near_one() const {
    static constexpr auto kSeries = series_of<10>([](int n) { return 2.0 / (2 * n + 1); });
    const double ratio = (near_one - 1) / (near_one + 1);
    return ratio * polynomial(kSeries, ratio * ratio);
  }

  std::int64_t twos;
  double near_one;
};

// The natural one, of a positive normal number.
inline double logarithm(double number) {
  const Binade parts(number);
  return static_cast<double>(parts.twos) * std::numbers::ln2 + parts.logarithm_near_one();
}

// For a base that is 0 or a positive normal number, and an exponent above 0 and under 1.
inline double power(double base, double exponent) {
  static constexpr auto kExponential = series_of<14>([](int n) { return 1 / factorial(n); });
  if (base == 0) return 0;
  const Binade parts(base);
  const double doublings = exponent * static_cast<double>(parts.twos);
  const double whole =
      nearest_whole(doublings + exponent * (parts.near_one - 1) * std::numbers::log2e);
  const double rest =
      (doublings - whole) * std::numbers::ln2 + exponent * parts.logarithm_near_one();
  return std::bit_cast<double>(std::bit_cast<std::int64_t>(polynomial(kExponential, rest)) +
                               static_cast<std::int64_t>(whole) * kDoubling);
}

}  // namespace almanac::sky
