#include "shared/maps/png/soft_edges.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <vector>

namespace almanac::maps {
namespace {

// Marks a pixel of a zone's colour that may have it by chance, as a mix of two other zones.
constexpr std::uint16_t kThinBit = 0x4000;

// These are distances in pixels.
constexpr int kWidestEdge = 48;
constexpr int kWidestShade = 12;  // of one colour in a gradient

// A filter that rings leaves at least this many other soft pixels within two of any one.
constexpr int kSoftPixelsOfBand = 4;

// Specks are excused only in a picture with at least this many pixels of plain soft edge.
constexpr std::size_t kLeastSoftEdge = 32;

// With more colours than this, too many strays would pass as a mix with some two of them.
constexpr std::size_t kFewColours = 16;

struct Step {
  int east = 0;
  int south = 0;
};

constexpr auto kRays =
    std::to_array<Step>({{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}});

struct Neighbour {
  std::uint16_t zone = kBare;
  int distance = 0;
};

// The zones that have been found around one pixel.
class Surroundings {
 public:
  Surroundings(Rgba paint, Filter filter, std::span<const sky::Rgb> colours,
               std::size_t most_ingredients = kMostIngredients)
      : paint_(paint), filter_(filter), colours_(colours), most_ingredients_(most_ingredients) {}

  // Returns the zone that the pixel belongs to, if the new one completes a mix.
  std::optional<std::uint16_t> add(Neighbour next) {
    if (count_ == found_.size() || has(next.zone)) return std::nullopt;
    if (next.zone != kBare && (!nearest_ || next.distance < nearest_->distance)) nearest_ = next;
    const auto owner = owner_with(next, most_ingredients_, count_);
    found_[count_++] = next;
    return owner;
  }

  void forget() { count_ = 0; }

  // An island or a wedge too fine to keep its own colour anywhere leaves a speck, which is a mix of
  // the zones around it with some other. It goes to one of those around it.
  std::optional<std::uint16_t> owner_as_speck() const {
    const std::size_t most = filter_ == Filter::kRinging ? 3 : 2;
    for (std::size_t zone = 0; zone <= colours_.size(); ++zone) {
      const Neighbour unseen{static_cast<std::uint16_t>(zone), INT_MAX};
      if (const auto owner = owner_with(unseen, most, std::min(count_, most))) return owner;
    }
    if (filter_ != Filter::kRinging || count_ == 0 || colours_.size() > kFewColours)
      return std::nullopt;
    // A narrow cape may have lost both its own colour and that of its hills.
    const auto last = static_cast<std::uint16_t>(colours_.size());
    for (std::uint16_t one = last; one > 1; --one) {
      for (std::uint16_t other = 1; other < one; ++other) {
        if (const auto owner = owner_among(
                std::array{found_[0], Neighbour{one, INT_MAX}, Neighbour{other, INT_MAX}}))
          return owner;
      }
    }
    return std::nullopt;
  }

 private:
  bool has(std::uint16_t zone) const {
    return std::ranges::count(std::span(found_).first(count_), zone, &Neighbour::zone) > 0;
  }

  // Tries that zone with each set of the first few that were found, the smallest sets first.
  std::optional<std::uint16_t> owner_with(Neighbour last, std::size_t most_ingredients,
                                          std::size_t few) const {
    // Only what is partly transparent can differ from its zone with no other zone in it.
    const int fewest_others = paint_.alpha < UINT8_MAX ? 0 : 1;
    const auto most_others = static_cast<int>(std::min(few, most_ingredients - 1));
    for (int others = fewest_others; others <= most_others; ++others) {
      for (unsigned set = 0; set < 1U << few; ++set) {
        if (std::popcount(set) != others) continue;
        std::array<Neighbour, kMostIngredients> chosen{};
        std::size_t size = 0;
        for (std::size_t i = 0; i < few; ++i) {
          if ((set >> i & 1U) != 0) chosen[size++] = found_[i];
        }
        chosen[size++] = last;
        if (const auto owner = owner_among(std::span(chosen).first(size))) return owner;
      }
    }
    return std::nullopt;
  }

  std::optional<std::uint16_t> owner_among(std::span<const Neighbour> chosen) const {
    // Editors keep transparent pixels as black or as white, and some let that bleed.
    for (const sky::Rgb bare : {sky::Rgb{0, 0, 0}, sky::Rgb{255, 255, 255}}) {
      std::array<sky::Rgb, kMostIngredients> ingredients{};
      for (std::size_t i = 0; i < chosen.size(); ++i)
        ingredients[i] = chosen[i].zone == kBare ? bare : colours_[chosen[i].zone - 1];
      if (const auto shares = unmix(paint_, std::span(ingredients).first(chosen.size()), filter_))
        return largest_nearby(chosen, *shares);
      if (std::ranges::count(chosen, kBare, &Neighbour::zone) == 0) break;
    }
    return std::nullopt;
  }

  // A mix can fit by chance, so a zone that is much further off than the nearest never wins.
  std::uint16_t largest_nearby(std::span<const Neighbour> chosen, const Shares& shares) const {
    if (!nearest_) return kBare;
    const int furthest = nearest_->distance + nearest_->distance / 4 + 1;
    const auto largest =
        std::ranges::max_element(shares.begin(), shares.begin() + std::ssize(chosen));
    const auto [zone, distance] = chosen[static_cast<std::size_t>(largest - shares.begin())];
    return zone != kBare && distance <= furthest ? zone : nearest_->zone;
  }

  Rgba paint_;
  Filter filter_;
  std::span<const sky::Rgb> colours_;
  std::size_t most_ingredients_;
  std::array<Neighbour, 8> found_{};
  std::size_t count_ = 0;
  std::optional<Neighbour> nearest_;  // that is not bare
};

class SoftEdges {
 public:
  SoftEdges(sky::Raster& raster, std::span<const sky::Rgb> colours)
      : raster_(raster), colours_(colours) {}

  // Whether the pixel is inside an area of one colour that is not a shade in a gradient.
  bool is_in_region(const SoftPixel& pixel) const {
    const std::uint16_t own = at(pixel);
    return !any_within(pixel, 1, [&](std::uint16_t value, int) { return value != own; }) &&
           !any_within(pixel, kWidestShade,
                       [&](std::uint16_t value, int) { return is_soft(value) && value != own; });
  }

  // A mix can be exactly a third zone's colour. This gives such pixels to a zone beside them.
  void remove_slivers() {
    const SoftPixels thin = thin_pixels();
    for (const SoftPixel& pixel : thin) at(pixel) |= kThinBit;
    std::vector<std::uint16_t> owners;
    owners.reserve(thin.size());
    for (const SoftPixel& pixel : thin) owners.push_back(owner_of_thin(pixel));
    for (std::size_t i = 0; i < thin.size(); ++i) at(thin[i]) = owners[i];
  }

  std::optional<SoftPixel> resolve(const SoftPixels& soft) {
    std::vector<std::uint16_t> owners;
    owners.reserve(soft.size());
    std::optional<SoftPixel> first_speck;
    std::size_t specks = 0;
    for (const SoftPixel& pixel : soft) {
      const auto [filter, reach] = softness_at(pixel);
      Surroundings around(pixel.paint, filter, colours_);
      auto owner = search(pixel, reach, around);
      if (!owner) {
        owner = around.owner_as_speck();
        if (!owner) return pixel;
        if (specks++ == 0) first_speck = pixel;
      }
      owners.push_back(*owner);
    }
    if (specks > 0 && soft.size() - specks < std::max(specks, kLeastSoftEdge)) return first_speck;
    for (std::size_t i = 0; i < soft.size(); ++i) at(soft[i]) = owners[i];
    return std::nullopt;
  }

 private:
  struct Softness {
    Filter filter;
    int reach;
  };

  std::uint16_t& at(const SoftPixel& pixel) const {
    return raster_
        .values[std::size_t{pixel.row} * static_cast<std::size_t>(raster_.width) + pixel.column];
  }

  // Off the picture, it is a value that no pixel has and that is neither soft nor a zone.
  std::uint16_t beside(const SoftPixel& pixel, int east, int south) const {
    const int column = pixel.column + east;
    const int row = pixel.row + south;
    const bool is_inside =
        column >= 0 && column < raster_.width && row >= 0 && row < raster_.height;
    return is_inside ? raster_.at(column, row) : kThinBit;
  }

  // Calls test(value, distance), going outward one square at a time.
  template <class Test>
  bool any_within(const SoftPixel& pixel, int reach, Test test) const {
    for (int far = 1; far <= reach; ++far) {
      for (int along = -far; along < far; ++along) {
        for (const auto [east, south] :
             {Step{along, -far}, Step{far, along}, Step{-along, far}, Step{-far, -along}}) {
          const std::uint16_t value = beside(pixel, east, south);
          if (value != kThinBit && test(value, far)) return true;
        }
      }
    }
    return false;
  }

  // A pixel with few soft ones around it can only be a plain mix of what it touches.
  Softness softness_at(const SoftPixel& pixel) const {
    int soft = 0;
    const bool is_in_band = any_within(pixel, 2, [&](std::uint16_t value, int) {
      return is_soft(value) && ++soft == kSoftPixelsOfBand;
    });
    return is_in_band ? Softness{Filter::kRinging, kWidestEdge}
                      : Softness{Filter::kAveraging, 1 + soft};
  }

  // Eight rays find both sides of most edges. Only near a corner is every pixel looked at.
  std::optional<std::uint16_t> search(const SoftPixel& pixel, int reach,
                                      Surroundings& around) const {
    std::optional<std::uint16_t> owner;
    std::uint16_t last = kThinBit;
    const auto completes = [&](std::uint16_t value, int far) {
      if (value >= kThinBit || value == std::exchange(last, value)) return false;
      owner = around.add({value, far});
      return owner.has_value();
    };
    for (int far = 1; far <= reach; ++far) {
      for (const auto [east, south] : kRays) {
        if (completes(beside(pixel, east * far, south * far), far)) return owner;
      }
    }
    around.forget();
    last = kThinBit;
    any_within(pixel, reach, completes);
    return owner;
  }

  // Those of a zone's colour that are in no square of 2 by 2 of that colour.
  SoftPixels thin_pixels() const {
    SoftPixels thin;
    for (int row = 0; row < raster_.height; ++row) {
      for (int column = 0; column < raster_.width; ++column) {
        const std::uint16_t own = raster_.at(column, row);
        if (own == kBare || is_soft(own)) continue;
        const auto fills = [&](int east, int south) {
          const int next_column = column + east;
          const int next_row = row + south;
          return next_column >= 0 && next_column < raster_.width && next_row >= 0 &&
                 next_row < raster_.height && raster_.at(next_column, row) == own &&
                 raster_.at(column, next_row) == own && raster_.at(next_column, next_row) == own;
        };
        if (!fills(-1, -1) && !fills(1, 1) && !fills(-1, 1) && !fills(1, -1))
          thin.push_back({static_cast<std::uint16_t>(column),
                          static_cast<std::uint16_t>(row),
                          {colours_[own - 1], UINT8_MAX}});
      }
    }
    return thin;
  }

  // It keeps its zone unless it is a mix of others.
  std::uint16_t owner_of_thin(const SoftPixel& pixel) const {
    const auto own = static_cast<std::uint16_t>(at(pixel) & kMostColours);
    if (any_within(pixel, 1, [&](std::uint16_t value, int) { return value == own; })) return own;
    const auto [filter, reach] = softness_at(pixel);
    int alike = 0;
    // A line may well have been painted, so it must be a plain mix of its two sides.
    if (any_within(pixel, 2,
                   [&](std::uint16_t value, int) { return value == at(pixel) && ++alike == 4; }))
      return owner_between_sides(pixel, std::max(reach, kWidestShade)).value_or(own);
    // A few together may be all that a blur has left of a small zone, and nearly any colour is a
    // mix of some four others.
    Surroundings around(pixel.paint, filter, colours_, alike > 0 ? 3 : kMostIngredients);
    return search(pixel, reach, around).value_or(own);
  }

  std::optional<std::uint16_t> owner_between_sides(const SoftPixel& pixel, int reach) const {
    const auto first_along = [&](int east, int south) -> std::optional<Neighbour> {
      for (int far = 1; far <= reach; ++far) {
        const std::uint16_t value = beside(pixel, east * far, south * far);
        if (value < kThinBit) return Neighbour{value, far};
      }
      return std::nullopt;
    };
    for (const auto [east, south] : {Step{1, 0}, Step{0, 1}, Step{1, 1}, Step{1, -1}}) {
      const auto one = first_along(east, south);
      const auto other = first_along(-east, -south);
      if (!one || !other) continue;
      Surroundings around(pixel.paint, Filter::kAveraging, colours_);
      around.add(*one);
      if (const auto owner = around.add(*other)) return owner;
    }
    return std::nullopt;
  }

  sky::Raster& raster_;
  std::span<const sky::Rgb> colours_;
};

// A colour that is one or two off a zone's passes as a rounded mix. But a picture whose edges were
// softened would have other mixes too.
bool is_one_near_miss(const SoftPixels& soft, std::span<const sky::Rgb> colours) {
  const sky::Rgb first = soft.front().paint.colour;
  return std::ranges::all_of(soft,
                             [&](const SoftPixel& pixel) { return pixel.paint.colour == first; }) &&
         std::ranges::any_of(colours,
                             [&](sky::Rgb colour) { return levels_between(colour, first) <= 2; });
}

}  // namespace

std::optional<SoftPixel> harden_edges(sky::Raster& raster, const SoftPixels& soft,
                                      std::span<const sky::Rgb> colours) {
  if (soft.empty()) return std::nullopt;
  if (is_one_near_miss(soft, colours)) return soft.front();
  SoftEdges edges(raster, colours);
  // A region comes first, so that a refusal names its colour and not that of its own soft edge.
  for (const SoftPixel& pixel : soft) {
    if (edges.is_in_region(pixel)) return pixel;
  }
  edges.remove_slivers();
  return edges.resolve(soft);
}

}  // namespace almanac::maps
