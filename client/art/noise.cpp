#include "client/art/noise.hpp"

#include <array>

#include "client/core/hud.hpp"

namespace almanac::art {
namespace {

constexpr int kNoiseSide = 256;

int wrapped(int value, int period) { return (value % period + period) % period; }

double clouds(Vec at, int salt) {
  double sum = 0;
  for (int period = 6; period <= 48; period *= 2)
    sum += (value_noise(at * period, salt + period, period) - 0.5) * 4.2 / period;
  return 0.5 + sum;
}

double cracks(Vec at) {
  constexpr int kCells = 9;
  const Vec scaled = at * kCells;
  std::array<double, 9> distances{};
  for (int i = 0; i < 9; ++i) {
    const int x = static_cast<int>(scaled.x) + i % 3 - 1;
    const int y = static_cast<int>(scaled.y) + i / 3 - 1;
    const auto offset = [&](int salt) {
      return white_noise(wrapped(x, kCells), wrapped(y, kCells), salt);
    };
    distances.at(static_cast<std::size_t>(i)) =
        (Vec{x + offset(1), y + offset(2)} - scaled).length();
  }
  std::ranges::sort(distances);
  return 1.5 * (distances[1] - distances[0]);
}

}  // namespace

double white_noise(int x, int y, int salt) {
  return client::scatter(x + (std::int64_t{salt} << 32U), y) / 4294967296.0;
}

double value_noise(Vec at, int salt, int period) {
  const Vec corner{std::floor(at.x), std::floor(at.y)};
  const auto value = [&](int east, int south) {
    return white_noise(wrapped(static_cast<int>(corner.x) + east, period),
                       wrapped(static_cast<int>(corner.y) + south, period), salt);
  };
  const double across = ease(0, 1, at.x - corner.x);
  return mix(mix(value(0, 0), value(1, 0), across), mix(value(0, 1), value(1, 1), across),
             ease(0, 1, at.y - corner.y));
}

Image ground_noise() {
  Image image(kNoiseSide, kNoiseSide);
  for (int y = 0; y < kNoiseSide; ++y) {
    for (int x = 0; x < kNoiseSide; ++x) {
      const Vec at = Vec{x + 0.5, y + 0.5} * (1.0 / kNoiseSide);
      const double blades = 0.65 * value_noise({at.x * 128, at.y * 48}, 7, 16 * 8) +
                            0.35 * value_noise(at * 96, 8, 96);
      image.at(x, y) = to_pixel({clouds(at, 100), clouds(at, 200), blades, cracks(at)});
    }
  }
  return image;
}

}  // namespace almanac::art
