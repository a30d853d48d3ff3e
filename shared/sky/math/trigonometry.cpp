#include "shared/sky/math/trigonometry.hpp"

#include <array>
#include <numbers>

namespace almanac::sky {
namespace {

constexpr std::int64_t kStepsPerTurn = 1440;

// Made by the compiler from the power series, and rounded to six decimals.
constexpr auto kCosines = [] {
  std::array<Micro, kStepsPerTurn> table{};
  for (std::size_t step = 0; step < table.size(); ++step) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(step) / kStepsPerTurn;
    double term = 1;
    double sum = 1;
    for (int n = 2; n <= 44; n += 2) {
      term *= -angle * angle / (n * (n - 1));
      sum += term;
    }
    table[step] = Micro(sum);
  }
  return table;
}();

}  // namespace

Micro day_cosine(std::int64_t minute) {
  return kCosines[static_cast<std::size_t>(minute % kStepsPerTurn)];
}

Heading heading_toward(Micro degrees) {
  const std::int64_t step = degrees.millionths() * 4 / Micro::kPerUnit;
  return {.east = day_cosine(step + kStepsPerTurn * 3 / 4),
          .south = day_cosine(step + kStepsPerTurn / 2)};
}

}  // namespace almanac::sky
