// `weather radar`: the weather over the map, as text or as a picture.
#include <png.h>

#include <cmath>

#include <fmt/ranges.h>

#include "client/core/radar_look.hpp"
#include "client/ctl/commands.hpp"
#include "client/ctl/terminal.hpp"
#include "shared/wire/sky/radar.hpp"

namespace almanac::ctl {
namespace {

constexpr int kPictureSide = 1'024;
constexpr int kBoxesInPicture = 256;
constexpr int kUsualColumns = 72;
constexpr sky::Rgb kLandOnRadar{104, 140, 84};

sky::Rgb over_land(const client::RadarMark& mark) {
  const auto part = [&](std::uint8_t land, std::uint8_t weather) {
    return static_cast<std::uint8_t>(std::lerp(land, weather, mark.opacity));
  };
  return {part(kLandOnRadar.red, mark.colour.red), part(kLandOnRadar.green, mark.colour.green),
          part(kLandOnRadar.blue, mark.colour.blue)};
}

// A character is about twice as tall as it is wide, so this leaves out every other row.
std::string as_text(const sky::Radar& radar, StripStyle style) {
  std::string lines;
  for (int row = 0; row < radar.grid.rows; row += 2) {
    for (int column = 0; column < radar.grid.columns; ++column) {
      const auto mark = client::radar_mark(radar, radar.frames.front(),
                                           radar.grid.index_at(radar.grid.point(column, row)));
      lines += painted(mark.glyph, over_land(mark), style);
    }
    lines += "\n";
  }
  std::vector<std::string> key;
  for (const sky::Kind& kind : client::radar_key(radar)) {
    const auto mark = client::radar_mark(kind, sky::Micro(0.5));
    key.push_back(painted(mark.glyph, over_land(mark), style) + " " + kind.in_sentence());
  }
  return lines + (key.empty() ? "The sky is clear all over.\n"
                              : fmt::format("{}\n", fmt::join(key, "   ")));
}

Result<void> write_picture(const sky::Radar& radar, const std::string& path) {
  const auto [x, y, width, height] = radar.grid.area;
  const double per_tile = kPictureSide / std::max(width, height);
  const auto side = [&](double tiles) {
    return std::max(1, static_cast<int>(std::lround(tiles * per_tile)));
  };
  const sky::RadarGrid pixels{radar.grid.area, side(width), side(height)};
  std::vector<std::uint8_t> bytes;
  for (int row = 0; row < pixels.rows; ++row) {
    for (int column = 0; column < pixels.columns; ++column) {
      const auto index = radar.grid.index_at(pixels.point(column, row));
      const auto [red, green, blue] =
          over_land(client::radar_mark(radar, radar.frames.front(), index));
      bytes.insert(bytes.end(), {red, green, blue});
    }
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(pixels.columns),
                  .height = static_cast<png_uint_32>(pixels.rows),
                  .format = PNG_FORMAT_RGB};
  if (png_image_write_to_file(&image, path.c_str(), 0, bytes.data(), 0, nullptr) != 0) return {};
  return refuse(Reason::kBadArgument, "cannot write {}: {}", text::printable(path), image.message);
}

}  // namespace

Action show_radar(CLI::App& flags) {
  struct Arguments {
    v1::InspectRadarRequest request;
    std::vector<double> area;
    std::optional<int> columns;
    std::optional<std::string> png;
  };
  const auto arguments = std::make_shared<Arguments>();
  add_time(flags, "--at", arguments->request, &v1::InspectRadarRequest::mutable_at,
           "Any moment, past or future (default: now)");
  flags.add_option("--area", arguments->area, "In tiles (default: the whole map)")
      ->type_name("X,Y,WIDTH,HEIGHT")
      ->delimiter(',')
      ->expected(4);
  flags.add_option("--columns", arguments->columns, "How many boxes across");
  flags.add_option("--png", arguments->png, "Write a picture in place of the text")
      ->type_name("FILE");
  return [arguments](Session& session) {
    auto& [request, area, columns, png] = *arguments;
    if (!area.empty())
      *request.mutable_area() = wire::encode(sky::Rect{area[0], area[1], area[2], area[3]});
    const int fitted = png ? kBoxesInPicture : strip_width() > 0 ? strip_width() : kUsualColumns;
    request.set_columns(columns.value_or(session.options.json && !png ? 0 : fitted));
    const auto reply = session.ask<v1::InspectRadarResponse>(request);
    const auto radar = wire::decode(reply.radar());
    if (!radar)
      throw Failed(wire::to_failure({Reason::kBadArgument, "the server's radar cannot be read"}));
    if (png) or_fail(write_picture(*radar, *png));
    const auto [x, y, width, height] = radar->grid.area;
    const auto heading =
        fmt::format("{}, from {},{} to {},{}, with north at the top\n",
                    date_of(ms(radar->frames.front().time), wire::calendar_of(reply)), x, y,
                    x + width, y + height);
    const auto body =
        png ? fmt::format("Wrote {}.\n", text::printable(*png)) : as_text(*radar, strip_style());
    session.show(reply, [&](const auto& /*shown*/) { return heading + body; });
  };
}

}  // namespace almanac::ctl
