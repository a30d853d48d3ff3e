// One picture of a world's map: a number for each pixel. It is immutable, so revisions share it
// and any thread may read it. Its packed form is the message TimelinePicture of
// proto/almanac/v1/timeline.proto, which the database and timelines store.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/types/lazy.hpp"
#include "shared/base/types/rgb.hpp"

namespace almanac::sky {

inline constexpr int kMaxPictureSide = 8'193;

struct Raster {
  int width = 0;
  int height = 0;

  // A grey picture's values run from 0, which is black, to `white`. In a painted one, 0 is bare,
  // and any other value is a place in the palette, counted from 1. `white` is then its size.
  std::uint16_t white = 0;
  std::vector<Rgb> palette;

  std::vector<std::uint16_t> values;  // row by row from the north-west

  std::size_t index_of(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(column);
  }
  std::uint16_t at(int column, int row) const { return values[index_of(column, row)]; }
  std::uint16_t& at(int column, int row) { return values[index_of(column, row)]; }

  bool operator==(const Raster&) const = default;
};

// Of a picture's packed form.
enum class PictureHash : std::uint64_t {};

class Picture {
 public:
  // Each side is from 1 to kMaxPictureSide, and no value is above `white`.
  static std::shared_ptr<const Picture> of(Raster raster);

  // This checks the size and the palette. It leaves the pixels packed until they are needed, since
  // most of a world's old pictures never are.
  static Result<std::shared_ptr<const Picture>> unpack(std::string packed);

  const Raster& raster() const;
  std::uint16_t white() const { return header_.white; }
  const std::vector<Rgb>& palette() const { return header_.palette; }
  const std::string& packed() const { return packed_; }
  PictureHash hash() const { return hash_; }

  // The edges of the pixels that have one colour.
  struct Extent {
    int north = 0;
    int first_column = 0;  // in its first row
    int west = 0;
    int east = 0;
    int south = 0;
  };
  // Null if there are none.
  const Extent* extent_of(Rgb colour) const;

  // For each square of pixels, the value that they all have, or else kMixed. A large picture misses
  // the processor's caches at every read, and this does not.
  static constexpr int kBlockSide = 16;
  static constexpr std::uint16_t kMixed = UINT16_MAX;
  const Raster& blocks() const {
    return blocks_.get([this] { return find_blocks(); });
  }

 private:
  Raster find_blocks() const;

  Picture(std::string packed, Raster header);

  const std::string packed_;
  const PictureHash hash_;
  const Raster header_;  // with no values
  Lazy<Raster> raster_;
  Lazy<Raster> blocks_;
  Lazy<std::map<Rgb, Extent>> extents_;
};

}  // namespace almanac::sky
