// Points and colours for drawing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace almanac::art {

// x runs east or right, and y south or down.
struct Vec {
  double x = 0;
  double y = 0;

  constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  constexpr Vec operator*(double factor) const { return {x * factor, y * factor}; }
  double length() const { return std::sqrt(x * x + y * y); }
};

inline Vec heading(double radians) { return {std::cos(radians), std::sin(radians)}; }

// Each channel is from 0 to 1, though a colour used as light can exceed 1.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 1;

  constexpr Colour operator+(Colour other) const {
    return {red + other.red, green + other.green, blue + other.blue, alpha + other.alpha};
  }
  constexpr Colour operator*(double factor) const {
    return {red * factor, green * factor, blue * factor, alpha * factor};
  }
  constexpr Colour operator*(Colour other) const {
    return {red * other.red, green * other.green, blue * other.blue, alpha * other.alpha};
  }
  constexpr Colour shade(double factor) const {
    return {red * factor, green * factor, blue * factor, alpha};
  }
  constexpr Colour fade(double factor) const { return {red, green, blue, alpha * factor}; }
};

constexpr Colour rgb(std::uint32_t hex, double alpha = 1) {
  return {(hex >> 16U & 255U) / 255.0, (hex >> 8U & 255U) / 255.0, (hex & 255U) / 255.0, alpha};
}

inline constexpr Colour kWhite{1, 1, 1};
inline constexpr Colour kBlack{0, 0, 0};

template <class Value>
constexpr Value mix(const Value& from, const Value& to, double share) {
  return from * (1 - share) + to * share;
}

// Smoothstep: 0 at `low` and 1 at `high`, with zero slope at both.
constexpr double ease(double low, double high, double value) {
  const double share = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

constexpr std::uint8_t to_byte(double share) {
  return static_cast<std::uint8_t>(std::clamp(share * 255.999, 0.0, 255.0));
}

}  // namespace almanac::art
