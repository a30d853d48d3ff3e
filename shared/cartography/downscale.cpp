#include "shared/cartography/downscale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace almanac::cartography {
namespace {

// A sample this much higher or lower than a pixel has a quarter of the weight.
constexpr double kLikeHeightM = 60;

using Weights = std::array<double, 4>;

// Each weighs the four boxes around a point that is `t` of the way from the second to the third.
Weights linear(double t) { return {0, 1 - t, t, 0}; }
Weights b_spline(double t) {
  const double u = 1 - t;
  return {u * u * u, (3 * t - 6) * t * t + 4, (3 * u - 6) * u * u + 4, t * t * t};
}

struct Neighbour {
  std::size_t box;
  double weight;
};

// For each pixel along one side.
std::vector<std::array<Neighbour, 4>> neighbours(int pixels, int boxes, Weights (*kernel)(double)) {
  std::vector<std::array<Neighbour, 4>> all;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const double at = (pixel + 0.5) * boxes / pixels - 0.5;
    double box = std::floor(at) - 1;
    std::ranges::transform(
        kernel(at - std::floor(at)), all.emplace_back().begin(), [&](double weight) {
          return Neighbour{static_cast<std::size_t>(std::clamp(box++, 0.0, boxes - 1.0)), weight};
        });
  }
  return all;
}

template <class Likeness>
std::vector<float> weighted_means(const Samples& samples, const Land& land,
                                  Weights (*kernel)(double), Likeness likeness) {
  const auto columns = neighbours(land.grid.columns, samples.grid.columns, kernel);
  std::vector<float> means;
  means.reserve(land.grid.size());
  for (const auto& down : neighbours(land.grid.rows, samples.grid.rows, kernel)) {
    for (const auto& across : columns) {
      double sum = 0;
      double total = 0;
      for (const Neighbour& row : down) {
        for (const Neighbour& column : across) {
          const auto sample = row.box * static_cast<std::size_t>(samples.grid.columns) + column.box;
          const double weight = row.weight * column.weight * likeness(sample, means.size());
          sum += weight * samples.values[sample];
          total += weight;
        }
      }
      means.push_back(static_cast<float>(sum / total));
    }
  }
  return means;
}

// By least squares, over samples that lie side by side.
float lapse_of(const Samples& samples) {
  double products = 0;
  double squares = 0;
  for (std::size_t i = 1; i < samples.values.size(); ++i) {
    if (i % static_cast<std::size_t>(samples.grid.columns) == 0) continue;
    const double rise = samples.altitudes_m[i] - samples.altitudes_m[i - 1];
    products += rise * (samples.values[i] - samples.values[i - 1]);
    squares += rise * rise;
  }
  return squares > 0 ? static_cast<float>(products / squares) : 0;
}

}  // namespace

std::vector<float> interpolate(const Samples& samples, const Land& land) {
  return weighted_means(samples, land, linear, [](std::size_t, std::size_t) { return 1.0; });
}

std::vector<float> downscale_by_lapse(Samples samples, const Land& land) {
  const float lapse = lapse_of(samples);
  for (std::size_t i = 0; i < samples.values.size(); ++i)
    samples.values[i] -= lapse * samples.altitudes_m[i];
  std::vector<float> values = interpolate(samples, land);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] += lapse * std::max(0.0F, land.height_m(i));
  return values;
}

std::vector<float> downscale_by_height(const Samples& samples, const Land& land) {
  return weighted_means(samples, land, b_spline, [&](std::size_t sample, std::size_t pixel) {
    const double apart =
        (samples.altitudes_m[sample] - std::max(0.0F, land.height_m(pixel))) / kLikeHeightM;
    const double unlike = 1 + apart * apart;
    return 1 / (unlike * unlike);
  });
}

}  // namespace almanac::cartography
