#include "shared/sky/zones/picture.hpp"

#include <algorithm>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "shared/sky/math/keyed_hash.hpp"

namespace almanac::sky {
namespace {

enum PictureField : protozero::pbf_tag_type { kWidth = 1, kHeight, kWhite, kPalette, kSteps };

// Calls visit(value, prediction) for each pixel in order. A prediction is the pixel to the west,
// plus the one to the north, less the one to the north-west, modulo 2^16. It is exact on a plane,
// so most pixels of real ground differ from it by little, and most of a painted picture by nothing.
template <class Visit>
void predict_each(Raster& raster, Visit visit) {
  const int width = raster.width;
  const std::vector<std::uint16_t> blank_row(static_cast<std::size_t>(width));
  const std::uint16_t* above = blank_row.data();
  std::uint16_t* values = raster.values.data();
  for (int row = 0; row < raster.height; ++row) {
    std::uint16_t rise = 0;
    for (int column = 0; column < width; ++column) {
      const std::uint16_t value =
          visit(values[column], static_cast<std::uint16_t>(above[column] + rise));
      rise = static_cast<std::uint16_t>(value - above[column]);
    }
    above = std::exchange(values, values + width);
  }
}

std::string steps_of(Raster& raster) {
  std::string steps;
  steps.reserve(raster.values.size());
  std::uint64_t zeros = 0;
  const auto add = [&](std::uint64_t number) { protozero::add_varint_to_buffer(&steps, number); };
  const auto end_run = [&] {
    add(0);
    add(std::exchange(zeros, 0) - 1);
  };
  predict_each(raster, [&](std::uint16_t value, std::uint16_t predicted) {
    if (value == predicted) {
      ++zeros;
    } else {
      if (zeros > 0) end_run();
      add(protozero::encode_zigzag32(static_cast<std::int16_t>(value - predicted)));
    }
    return value;
  });
  if (zeros > 0) end_run();
  return steps;
}

// The steps have passed check_steps(). Any that are missing count as 0.
Raster with_values(Raster raster, protozero::data_view steps) {
  const char* next = steps.data();
  const char* const end = next + steps.size();
  const auto take = [&] { return next == end ? 0 : protozero::decode_varint(&next, end); };
  std::uint64_t zeros = 0;
  const std::uint16_t white = raster.white;
  raster.values.resize(static_cast<std::size_t>(raster.width) *
                       static_cast<std::size_t>(raster.height));
  predict_each(raster, [&](std::uint16_t& value, std::uint16_t predicted) {
    std::int32_t step = 0;
    if (zeros > 0) {
      --zeros;
    } else {
      step = protozero::decode_zigzag32(static_cast<std::uint16_t>(take()));
      if (step == 0) zeros = take();
    }
    return value = std::min(white, static_cast<std::uint16_t>(predicted + step));
  });
  return raster;
}

// Throws unless each number is whole and short enough, so that unpacking them later cannot.
void check_steps(protozero::data_view steps) {
  constexpr int kMostBytes = 5;
  int unfinished = 0;
  for (const char byte : std::string_view(steps.data(), steps.size())) {
    unfinished = (unfinished + 1) * (static_cast<unsigned char>(byte) >> 7U);
    if (unfinished == kMostBytes) throw protozero::varint_too_long_exception();
  }
  if (unfinished > 0) throw protozero::end_of_buffer_exception();
}

// Fills in all but the values, and returns their steps. Throws one of protozero's exceptions.
protozero::data_view read_packed(const std::string& packed, Raster& header) {
  using protozero::tag_and_type;
  constexpr auto kVarint = protozero::pbf_wire_type::varint;
  constexpr auto kBytes = protozero::pbf_wire_type::length_delimited;
  protozero::data_view steps;
  for (protozero::pbf_reader in(packed); in.next();) {
    switch (in.tag_and_type()) {
      case tag_and_type(kWidth, kVarint):
        header.width = in.get_int32();
        break;
      case tag_and_type(kHeight, kVarint):
        header.height = in.get_int32();
        break;
      case tag_and_type(kWhite, kVarint):
        header.white = static_cast<std::uint16_t>(in.get_uint32());
        break;
      case tag_and_type(kPalette, kBytes): {
        const std::string bytes = in.get_bytes();
        const auto at = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
        for (std::size_t i = 0; i + 2 < bytes.size(); i += 3)
          header.palette.push_back({at(i), at(i + 1), at(i + 2)});
        break;
      }
      case tag_and_type(kSteps, kBytes):
        steps = in.get_view();
        break;
      default:
        in.skip();
    }
  }
  return steps;
}

std::map<Rgb, Picture::Extent> extents_in(const Raster& raster) {
  std::vector<Picture::Extent> by_value(raster.white + 1U);
  for (int row = 0; row < raster.height; ++row) {
    const std::uint16_t* const values = &raster.values[raster.index_of(0, row)];
    for (int start = 0, end = 0; start < raster.width; start = end) {
      while (end < raster.width && values[end] == values[start]) ++end;
      Picture::Extent& own = by_value[values[start]];
      if (own.south == 0) own = {.north = row, .first_column = start, .west = start};
      own = {own.north, own.first_column, std::min(own.west, start), std::max(own.east, end),
             row + 1};
    }
  }
  std::map<Rgb, Picture::Extent> extents;
  for (std::size_t value = 1; value < by_value.size() && value <= raster.palette.size(); ++value) {
    if (by_value[value].south > 0) extents.emplace(raster.palette[value - 1], by_value[value]);
  }
  return extents;
}

}  // namespace

Picture::Picture(std::string packed, Raster header)
    : packed_(std::move(packed)),
      hash_(PictureHash{KeyedHash(Seed{0}, packed_).name_hash()}),
      header_(std::move(header)) {}

std::shared_ptr<const Picture> Picture::of(Raster raster) {
  std::string palette;
  for (const auto [red, green, blue] : raster.palette)
    palette += {static_cast<char>(red), static_cast<char>(green), static_cast<char>(blue)};
  std::string packed;
  protozero::pbf_writer out(packed);
  out.add_int32(kWidth, raster.width);
  out.add_int32(kHeight, raster.height);
  out.add_uint32(kWhite, raster.white);
  out.add_bytes(kPalette, palette);
  out.add_bytes(kSteps, steps_of(raster));
  std::shared_ptr<const Picture> picture(
      new Picture(std::move(packed), {raster.width, raster.height, raster.white, raster.palette}));
  picture->raster_.get([&] { return std::move(raster); });
  return picture;
}

Result<std::shared_ptr<const Picture>> Picture::unpack(std::string packed) {
  Raster header;
  try {
    check_steps(read_packed(packed, header));
  } catch (const protozero::exception&) {
    return refuse(Reason::kBadTimeline, "a picture is not protobuf");
  }
  const auto [least, most] = std::minmax(header.width, header.height);
  if (least < 1 || most > kMaxPictureSide)
    return refuse(Reason::kBadTimeline, "a picture is {} by {}", header.width, header.height);
  return std::shared_ptr<const Picture>(new Picture(std::move(packed), std::move(header)));
}

const Raster& Picture::raster() const {
  return raster_.get([this] {
    Raster header;
    const protozero::data_view steps = read_packed(packed_, header);
    return with_values(std::move(header), steps);
  });
}

Raster Picture::find_blocks() const {
  const Raster& pixels = raster();
  Raster blocks{(pixels.width - 1) / kBlockSide + 1, (pixels.height - 1) / kBlockSide + 1, kMixed};
  blocks.values.resize(blocks.index_of(0, blocks.height));
  for (int row = 0; row < pixels.height; ++row) {
    for (int west = 0; west < pixels.width; west += kBlockSide) {
      std::uint16_t& shared = blocks.at(west / kBlockSide, row / kBlockSide);
      const std::uint16_t* const first = &pixels.values[pixels.index_of(west, row)];
      const int count = std::min(kBlockSide, pixels.width - west);
      if (row % kBlockSide == 0) shared = *first;
      if (std::count(first, first + count, shared) != count) shared = kMixed;
    }
  }
  return blocks;
}

const Picture::Extent* Picture::extent_of(Rgb colour) const {
  const auto& all = extents_.get([this] { return extents_in(raster()); });
  const auto found = all.find(colour);
  return found == all.end() ? nullptr : &found->second;
}

}  // namespace almanac::sky
