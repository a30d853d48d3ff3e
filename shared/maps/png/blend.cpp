#include "shared/maps/png/blend.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::maps {
namespace {

// These are shares of the difference between the ingredients.
constexpr float kMostOvershoot = 0.7F;  // of Lanczos, on detail as fine as a pixel
constexpr float kMostClipping = 0.15F;  // what is lost if a filter's first pass clips its overshoot
constexpr float kMostCurveError = 0.02F;  // as from mixing at a gamma of 2.2

constexpr int kRoundingLevels = 2;

using Channels = std::array<float, 3>;

// What each 8-bit level stands for, from 0 to 1, in the space in which colours were mixed.
using Levels = std::array<float, 256 + kRoundingLevels>;

Levels levels_by(float (*curve)(float)) {
  Levels levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = curve(static_cast<float>(i) / 255);
  return levels;
}

float to_linear_light(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

Channels channels_of(sky::Rgb colour, const Levels& levels, std::size_t raised = 0) {
  return {levels[colour.red + raised], levels[colour.green + raised], levels[colour.blue + raised]};
}

// How far each channel of the pixel may be from the exact mix.
Channels slack_of(Rgba pixel, std::span<const Channels> ingredients, Filter filter,
                  const Levels& levels) {
  const Channels value = channels_of(pixel.colour, levels);
  const Channels rounded_up = channels_of(pixel.colour, levels, kRoundingLevels);
  // An editor may mix in the unseen colour of transparent pixels, which could be any.
  const float unseen = static_cast<float>(255 - pixel.alpha) / 255;
  Channels slack{};
  for (std::size_t c = 0; c < slack.size(); ++c) {
    float least = 1;
    float most = 0;
    for (const Channels& ingredient : ingredients) {
      least = std::min(least, ingredient[c]);
      most = std::max(most, ingredient[c]);
    }
    const float range = most - least;
    const bool may_clip =
        filter == Filter::kRinging && std::min(least, 1 - most) < kMostClipping * range;
    const float rounding = (rounded_up[c] - value[c]) * (range > 0 || unseen > 0 ? 1 : 0.1F);
    slack[c] = rounding + unseen + range * (may_clip ? kMostClipping : kMostCurveError);
  }
  return slack;
}

// The shares that come closest to the colour, by least squares with each channel in units of its
// slack. Unset if one ingredient is itself a mix of the others.
std::optional<Shares> closest_shares(const Channels& colour, std::span<const Channels> ingredients,
                                     const Channels& slack) {
  // The first ingredient takes what the others leave. The last column is the right-hand side.
  const std::size_t unknowns = ingredients.size() - 1;
  std::array<Channels, kMostIngredients> columns{};
  for (std::size_t i = 0; i <= unknowns; ++i) {
    const Channels& to = i < unknowns ? ingredients[i + 1] : colour;
    for (std::size_t c = 0; c < to.size(); ++c)
      columns[i][c] = (to[c] - ingredients[0][c]) / slack[c];
  }
  std::array<std::array<double, kMostIngredients>, kMostIngredients> rows{};
  for (std::size_t i = 0; i < unknowns; ++i) {
    for (std::size_t j = 0; j <= unknowns; ++j) {
      for (std::size_t c = 0; c < colour.size(); ++c)
        rows[i][j] += double{columns[i][c]} * columns[j][c];
    }
  }
  for (std::size_t i = 0; i < unknowns; ++i) {
    if (rows[i][i] < 0.01) return std::nullopt;
    for (std::size_t other = 0; other < unknowns; ++other) {
      if (other == i) continue;
      const double factor = rows[other][i] / rows[i][i];
      for (std::size_t j = i; j <= unknowns; ++j) rows[other][j] -= factor * rows[i][j];
    }
  }
  Shares shares{1};
  for (std::size_t i = 0; i < unknowns; ++i) {
    shares[i + 1] = static_cast<float>(rows[i][unknowns] / rows[i][i]);
    shares[0] -= shares[i + 1];
  }
  return shares;
}

std::optional<Shares> unmix_in(const Levels& levels, Rgba pixel, std::span<const sky::Rgb> colours,
                               Filter filter) {
  std::array<Channels, kMostIngredients> all{};
  for (std::size_t i = 0; i < colours.size(); ++i) all[i] = channels_of(colours[i], levels);
  const auto ingredients = std::span(all).first(colours.size());
  const Channels colour = channels_of(pixel.colour, levels);
  const Channels slack = slack_of(pixel, ingredients, filter, levels);
  const auto shares = closest_shares(colour, ingredients, slack);
  if (!shares ||
      std::ranges::min(*shares) < -(filter == Filter::kRinging ? kMostOvershoot : kMostCurveError))
    return std::nullopt;
  for (std::size_t c = 0; c < colour.size(); ++c) {
    float mixed = 0;
    for (std::size_t i = 0; i < ingredients.size(); ++i) mixed += (*shares)[i] * ingredients[i][c];
    if (std::abs(std::clamp(mixed, 0.F, 1.F) - colour[c]) > slack[c]) return std::nullopt;
  }
  return shares;
}

}  // namespace

std::optional<Shares> unmix(Rgba pixel, std::span<const sky::Rgb> ingredients, Filter filter) {
  static const Levels srgb = levels_by([](float level) { return level; });
  static const Levels linear_light = levels_by(to_linear_light);
  const auto shares = unmix_in(srgb, pixel, ingredients, filter);
  return shares ? shares : unmix_in(linear_light, pixel, ingredients, filter);
}

}  // namespace almanac::maps
