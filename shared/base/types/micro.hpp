// Fixed-point numbers with six decimals. Whatever picks a state is computed with these, so that
// every compiler and processor gives a world the same history. Division always rounds down.
#pragma once

#include <compare>
#include <cstdint>

namespace almanac::sky {

__extension__ using Wide = __int128;

// Rounds toward minus infinity. The divisor is positive. These are inlined so that a constant
// divisor becomes a multiplication.
template <class Integer>
[[gnu::always_inline]] constexpr std::int64_t floor_div(Integer dividend, std::int64_t divisor) {
  // Flipping the bits of a negative number before and after a division rounds it down.
  const auto narrow = static_cast<std::int64_t>(dividend);
  if (narrow != dividend) [[unlikely]]
    return static_cast<std::int64_t>(dividend < 0 ? ~(~dividend / divisor) : dividend / divisor);
  const std::int64_t sign = narrow >> 63;
  return sign ^ static_cast<std::int64_t>(static_cast<std::uint64_t>(sign ^ narrow) /
                                          static_cast<std::uint64_t>(divisor));
}

// From 0 up to the divisor, which is positive.
constexpr std::int64_t floor_mod(std::int64_t dividend, std::int64_t divisor) {
  return dividend - floor_div(dividend, divisor) * divisor;
}

class Micro {
 public:
  static constexpr std::int64_t kPerUnit = 1'000'000;

  constexpr Micro() = default;

  // The nearest millionth, halves away from zero. The value is finite and under 10^12.
  constexpr explicit Micro(double value)
      : millionths_(static_cast<std::int64_t>(value * kPerUnit + (value < 0 ? -0.5 : 0.5))) {}

  static constexpr Micro from_millionths(std::int64_t millionths) {
    Micro number;
    number.millionths_ = millionths;
    return number;
  }

  constexpr std::int64_t millionths() const { return millionths_; }
  constexpr double value() const { return static_cast<double>(millionths_) / kPerUnit; }

  [[gnu::always_inline]] constexpr Micro scaled(std::int64_t numerator,
                                                std::int64_t denominator) const {
    std::int64_t product = 0;
    if (__builtin_mul_overflow(millionths_, numerator, &product)) [[unlikely]]
      return from_millionths(floor_div(Wide{millionths_} * numerator, denominator));
    return from_millionths(floor_div(product, denominator));
  }

  constexpr Micro operator+(Micro other) const {
    return from_millionths(millionths_ + other.millionths_);
  }
  constexpr Micro operator-(Micro other) const {
    return from_millionths(millionths_ - other.millionths_);
  }
  [[gnu::always_inline]] constexpr Micro operator*(Micro other) const {
    return scaled(other.millionths_, kPerUnit);
  }
  constexpr Micro& operator+=(Micro other) { return *this = *this + other; }
  constexpr auto operator<=>(const Micro&) const = default;

 private:
  std::int64_t millionths_ = 0;
};

// Linear interpolation: the value `part` / `whole` of the way from `from` to `to`.
[[gnu::always_inline]] constexpr Micro between(Micro from, Micro to, std::int64_t part,
                                               std::int64_t whole) {
  return from + (to - from).scaled(part, whole);
}

}  // namespace almanac::sky
