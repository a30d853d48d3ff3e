// `weather radar`: the weather over the map, as text or as a picture.
#include <fmt/ranges.h>

#include "client/core/radar_look.hpp"
#include "client/ctl/commands.hpp"
#include "client/ctl/output_file.hpp"
#include "client/ctl/radar_picture.hpp"
#include "client/ctl/terminal.hpp"
#include "shared/wire/sky/map.hpp"
#include "shared/wire/sky/radar.hpp"
#include "shared/wire/sky/sample.hpp"

namespace almanac::ctl {
namespace {

constexpr int kPictureSide = 1'024;
constexpr int kUsualColumns = 72;

// The first of a layer's fields gives its colours.
struct RadarLayer {
  std::string_view name;
  int boxes;  // in a picture, along its longer side
  std::vector<std::string> fields;
};

// The first time that a cell's snow is asked for, the server works through its whole winter, so
// snow has few boxes.
const std::vector<RadarLayer>& radar_layers() {
  static const std::vector<RadarLayer> kLayers{{"weather", 256, {}},
                                               {"temperature", 192, {"temperature_c"}},
                                               {"snow", 96, {"snow_depth_cm"}},
                                               {"wind", 192, {"wind_mps", "wind_from_deg"}}};
  return kLayers;
}

template <class Value>
Value readable(std::optional<Value> value) {
  if (!value)
    throw Failed(wire::to_failure({Reason::kBadArgument, "the server's radar cannot be read"}));
  return std::move(*value);
}

sky::Rgb over_land(const client::RadarMark& mark) {
  return cartography::mix(kLandOnRadar, mark.colour, mark.opacity);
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

// It has more pixels than one call may ask for, so it comes in bands. A band must be at least a
// tile high, so a tiny area gets a picture that needs only one.
cartography::Land fetch_land(Session& session, const sky::Rect& area, GameTime time) {
  const bool is_tiny = std::max(area.width, area.height) < 16;
  cartography::Land land{cartography::pixels_over(area, kPictureSide / (is_tiny ? 2 : 1))};
  const auto [ignored, columns, rows] = land.grid;
  const int most_rows = static_cast<int>(sky::kMaxRadarPoints) / columns;
  const int bands = (rows + most_rows - 1) / most_rows;
  for (int band = 0; band < bands; ++band) {
    const int first = rows * band / bands;
    const int count = rows * (band + 1) / bands - first;
    const sky::RadarGrid grid{
        {area.x, area.y + area.height * first / rows, area.width, area.height * count / rows},
        columns,
        count};
    v1::InspectMapRequest request;
    *request.mutable_grid() = wire::encode(grid);
    request.mutable_at()->set_game_ms(ms(time));
    const auto scan =
        readable(wire::decode_map(session.ask<v1::InspectMapResponse>(request), grid));
    std::ranges::copy(scan.heights_m, std::back_inserter(land.scan.heights_m));
    std::ranges::copy(scan.zones, std::back_inserter(land.scan.zones));
  }
  return land;
}

void draw_samples(Session& session, const RadarLayer& layer, const sky::RadarGrid& grid,
                  GameTime time, RadarPicture& picture) {
  v1::InspectSamplesRequest request;
  *request.mutable_grid() = wire::encode(grid);
  request.mutable_at()->set_game_ms(ms(time));
  request.add_fields("altitude_m");
  for (const auto& field : layer.fields) request.add_fields(field);
  const auto reply = session.ask<v1::InspectSamplesResponse>(request);
  const auto column = [&](int index) {
    const bool fits = index < reply.columns_size() &&
                      std::cmp_equal(reply.columns(index).values_size(), grid.size());
    const auto& values =
        *readable(fits ? std::optional(&reply.columns(index).values()) : std::nullopt);
    return std::vector<float>(values.begin(), values.end());
  };
  const cartography::Samples samples{grid, column(1), column(0)};
  if (layer.name == "temperature") picture.draw_temperature(samples);
  if (layer.name == "snow") picture.draw_snow(samples);
  if (layer.name == "wind") picture.draw_wind(samples, column(2));
}

// Every layer has the radar's grid and moment.
std::string as_png(Session& session, const RadarLayer& layer, const sky::Radar& radar,
                   const std::string& date) {
  const GameTime time = radar.frames.front().time;
  auto picture = or_fail(RadarPicture::of(fetch_land(session, radar.grid.area, time), date));
  if (layer.fields.empty()) {
    picture.draw_weather(radar);
  } else {
    draw_samples(session, layer, radar.grid, time, picture);
  }
  return picture.png();
}

}  // namespace

Action show_radar(CLI::App& flags) {
  struct Arguments {
    v1::InspectRadarRequest request;
    std::vector<double> area;
    std::optional<int> columns;
    std::optional<std::string> png;
    std::string layer = "weather";
  };
  const auto arguments = std::make_shared<Arguments>();
  add_time(flags, "--at", arguments->request, &v1::InspectRadarRequest::mutable_at,
           "Any moment, past or future (default: now)");
  flags.add_option("--area", arguments->area, "In tiles (default: the whole map)")
      ->type_name("X,Y,WIDTH,HEIGHT")
      ->delimiter(',')
      ->expected(4);
  flags.add_option("--columns", arguments->columns, "How many boxes across");
  auto* png_flag =
      flags.add_option("--png", arguments->png, "Write a picture in place of the text")
          ->type_name("FILE");
  std::vector<std::string> names;
  for (const RadarLayer& layer : radar_layers()) names.emplace_back(layer.name);
  flags.add_option("--layer", arguments->layer, "What the picture shows (default: weather)")
      ->check(CLI::IsMember(names))
      ->needs(png_flag);
  return [arguments](Session& session) {
    auto& [request, area, columns, png, layer_name] = *arguments;
    const RadarLayer& layer = *std::ranges::find(radar_layers(), layer_name, &RadarLayer::name);
    if (!area.empty())
      *request.mutable_area() = wire::encode(sky::Rect{area[0], area[1], area[2], area[3]});
    const int fitted = strip_width() > 0 ? strip_width() : kUsualColumns;
    request.set_columns(columns.value_or(png ? 1 : session.options.json ? 0 : fitted));
    if (png && !columns) {
      // Only the server knows the whole map's shape.
      request.set_rows(1);
      const auto probe =
          readable(wire::decode(session.ask<v1::InspectRadarResponse>(request).radar()));
      const sky::RadarGrid grid = cartography::pixels_over(probe.grid.area, layer.boxes);
      request.set_columns(grid.columns);
      request.set_rows(grid.rows);
    }
    const auto reply = session.ask<v1::InspectRadarResponse>(request);
    const sky::Radar radar = readable(wire::decode(reply.radar()));
    const auto date = date_of(ms(radar.frames.front().time), wire::calendar_of(reply));
    if (png) or_fail(write_output(*png, as_png(session, layer, radar, date)));
    const auto [x, y, width, height] = radar.grid.area;
    const auto heading = fmt::format("{}, from {},{} to {},{}, with north at the top\n", date, x, y,
                                     x + width, y + height);
    const auto body =
        png ? fmt::format("Wrote {}.\n", text::printable(*png)) : as_text(radar, strip_style());
    session.show(reply, [&](const auto& /*shown*/) { return heading + body; });
  };
}

}  // namespace almanac::ctl
