// `sample`: chosen fields of the sky at many points, as a table or as CSV.
#include <fmt/ranges.h>

#include "client/ctl/commands.hpp"
#include "client/ctl/points_file.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/files/text_file.hpp"
#include "shared/climate/report/csv.hpp"
#include "shared/wire/sky/sample.hpp"

namespace almanac::ctl {
namespace {

constexpr int kMaxGridSide = 2'048;

using Positions = std::vector<sky::Location>;
using SampleReply = v1::InspectSamplesResponse;

struct SampleArguments {
  v1::InspectSamplesRequest request;  // its fields and its moment
  Positions points;
  std::optional<std::string> file;
  std::vector<int> grid;
  std::vector<double> area;
  std::string biome_id;
  bool is_csv = false;
};

Positions points_in(const std::string& file) {
  const bool is_input = file == "-";
  const auto csv = or_fail(text::read_file(is_input ? "/dev/stdin" : file, kMaxPointsFileBytes));
  return or_fail(read_points(csv).map_error([&](const Refusal& why) {
    return Refusal{why.reason,
                   (is_input ? "standard input" : text::printable(file)) + ": " + why.message};
  }));
}

// A grid of one box has the server check the area, or give the map's.
sky::RadarGrid grid_of(Session& session, const SampleArguments& arguments) {
  v1::InspectSamplesRequest request = arguments.request;
  v1::SampleGrid& one_box = *request.mutable_grid();
  one_box.set_columns(1);
  one_box.set_rows(1);
  if (const auto& area = arguments.area; !area.empty())
    *one_box.mutable_area() = wire::encode(sky::Rect{area[0], area[1], area[2], area[3]});
  return {wire::decode(session.ask<SampleReply>(request).grid().area()), arguments.grid[0],
          arguments.grid[1]};
}

Positions points_of(const sky::RadarGrid& grid) {
  Positions points;
  points.reserve(grid.size());
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column)
      points.emplace_back(grid.point(column, row));
  }
  return points;
}

bool has_altitude(const sky::Location& point) { return point.altitude_m.has_value(); }
bool has_biome(const sky::Location& point) { return !point.biome_id.empty(); }

// Every call after the first asks for the moment that the first one got, since the clock runs on.
SampleReply ask_in_parts(Session& session, v1::InspectSamplesRequest request,
                         std::span<const sky::Location> points) {
  const std::size_t most = wire::max_sample_points(static_cast<std::size_t>(request.fields_size()));
  const bool has_biomes = std::ranges::any_of(points, has_biome);
  const auto ask_next = [&] {
    request.clear_x();
    request.clear_y();
    request.clear_altitude_m();
    request.clear_biome_id();
    for (const sky::Location& point : points.first(std::min(most, points.size()))) {
      request.add_x(point.x);
      request.add_y(point.y);
      if (point.altitude_m) request.add_altitude_m(*point.altitude_m);
      if (has_biomes) request.add_biome_id(point.biome_id);
    }
    points = points.subspan(static_cast<std::size_t>(request.x_size()));
    auto part = session.ask<SampleReply>(request);
    const bool is_whole = part.columns_size() == request.fields_size() &&
                          std::ranges::all_of(part.columns(), [&](const auto& column) {
                            return column.values_size() == request.x_size();
                          });
    if (!is_whole)
      throw Failed(wire::to_failure({Reason::kBadArgument, "the server's samples cannot be read"}));
    return part;
  };
  SampleReply all = ask_next();
  request.mutable_at()->set_game_ms(all.time().game_ms());
  while (!points.empty()) {
    const SampleReply part = ask_next();
    if (!std::ranges::equal(part.kind_ids(), all.kind_ids()))
      throw Failed(wire::to_failure({Reason::kStale, "the rules have just changed; ask again"}));
    for (int i = 0; i < part.columns_size(); ++i)
      all.mutable_columns(i)->mutable_values()->MergeFrom(part.columns(i).values());
  }
  return all;
}

// A call has an altitude for each of its points or for none. So if only some have one, this first
// asks for the height of the others' ground.
SampleReply ask_for_all(Session& session, v1::InspectSamplesRequest request,
                        const Positions& points) {
  const auto aloft = std::ranges::count_if(points, has_altitude);
  if (aloft == 0 || aloft == std::ssize(points)) return ask_in_parts(session, request, points);
  Positions grounded;
  std::ranges::remove_copy_if(points, std::back_inserter(grounded), has_altitude);
  v1::InspectSamplesRequest for_ground = request;
  for_ground.clear_fields();
  for_ground.add_fields(std::string(name(sky::Field::kAltitudeM)));
  const SampleReply ground = ask_in_parts(session, for_ground, grounded);
  Positions completed = points;
  for (int i = 0; sky::Location & point : completed) {
    if (!point.altitude_m) point.altitude_m = ground.columns(0).values(i++);
  }
  request.mutable_at()->set_game_ms(ground.time().game_ms());
  return ask_in_parts(session, request, completed);
}

std::string id_cell(const std::string& id, bool is_csv) {
  return is_csv ? climate::csv_cell(text::printable(id)) : text::printable(id);
}

// CSV has every digit, and a table two decimals.
std::string value_cell(const SampleReply& samples, const v1::SampleColumn& column, int point,
                       bool is_csv) {
  const float value = column.values(point);
  const bool is_kind = column.field() == name(sky::Field::kKind) && value >= 0 &&
                       value < static_cast<float>(samples.kind_ids_size());
  if (is_kind) return id_cell(samples.kind_ids(static_cast<int>(value)), is_csv);
  return is_csv ? fmt::to_string(value) : fmt::format("{:.2f}", value);
}

// The titles, and then a row for each point.
void for_each_sample(const SampleReply& samples, const Positions& points, bool is_csv,
                     const std::function<void(const Row&)>& visit) {
  const bool shows_altitudes =
      std::ranges::any_of(points, has_altitude) &&
      std::ranges::count(samples.columns(), "altitude_m", &v1::SampleColumn::field) == 0;
  const bool shows_biomes = std::ranges::any_of(points, has_biome);
  const auto number = [&](double value) {
    return is_csv ? fmt::to_string(value) : fmt::format("{:.9g}", value);
  };
  Row row{"x", "y"};
  if (shows_altitudes) row.emplace_back("altitude_m");
  if (shows_biomes) row.emplace_back("biome_id");
  for (const auto& column : samples.columns()) row.push_back(text::printable(column.field()));
  visit(row);
  for (int i = 0; const sky::Location& point : points) {
    row = {number(point.x), number(point.y)};
    if (shows_altitudes) row.push_back(point.altitude_m ? number(*point.altitude_m) : "");
    if (shows_biomes) row.push_back(id_cell(point.biome_id, is_csv));
    for (const auto& column : samples.columns())
      row.push_back(value_cell(samples, column, i, is_csv));
    visit(row);
    ++i;
  }
}

std::string samples_as_csv(const SampleReply& samples, const Positions& points) {
  std::string lines;
  for_each_sample(samples, points, true,
                  [&](const Row& row) { lines += fmt::format("{}\n", fmt::join(row, ",")); });
  return lines;
}

std::string samples_as_table(const SampleReply& samples, const Positions& points) {
  std::vector<Row> rows;
  for_each_sample(samples, points, false, [&](const Row& row) { rows.push_back(row); });
  return date_of(samples.time()) + "\n" + table(rows);
}

void add_point_flags(CLI::App& flags, SampleArguments& arguments) {
  auto* one = cli::add_location(
                  flags, [&](const sky::Location& point) { arguments.points.push_back(point); },
                  "A position in tiles, perhaps with an altitude in metres; repeat it for more")
                  ->trigger_on_parse();
  auto* file = flags
                   .add_option("--points", arguments.file,
                               "A CSV file with the columns x and y, and perhaps altitude_m and "
                               "biome_id, or - for standard input")
                   ->type_name("FILE")
                   ->excludes(one);
  auto* grid =
      flags.add_option("--grid", arguments.grid, "The middles of equal boxes, row by row")
          ->excludes(one, file)
          ->type_name("COLUMNS,ROWS")
          ->delimiter(',')
          ->expected(2)
          ->allow_extra_args(false)
          ->check(CLI::Validator(
              [](Text side) {
                return CLI::Range(1, kMaxGridSide)(side).empty()
                           ? ""
                           : fmt::format("give COLUMNS,ROWS, each from 1 to {}", kMaxGridSide);
              },
              ""));
  flags.add_option("--area", arguments.area, "Of the grid, in tiles (default: the whole map)")
      ->type_name("X,Y,WIDTH,HEIGHT")
      ->delimiter(',')
      ->expected(4)
      ->allow_extra_args(false)
      ->needs(grid);
  flags
      .add_option("--biome", arguments.biome_id,
                  "For each point that has none, in place of its zone's")
      ->type_name("BIOME");
  flags.callback([&] {
    if (arguments.request.fields().empty()) throw CLI::ValidationError("give at least one field");
    if (arguments.points.empty() && !arguments.file && arguments.grid.empty())
      throw CLI::ValidationError("give the points with --pos, --points or --grid");
  });
}

}  // namespace

Action show_samples(CLI::App& flags) {
  const auto arguments = std::make_shared<SampleArguments>();
  flags
      .add_option_function<std::vector<std::string>>(
          "fields",
          [&request = arguments->request](const auto& names) {
            request.mutable_fields()->Assign(names.begin(), names.end());
          },
          "Such as kind,temperature_c")
      ->type_name("FIELD")
      ->delimiter(',')
      ->required();
  add_point_flags(flags, *arguments);
  add_time(flags, "--at", arguments->request, &v1::InspectSamplesRequest::mutable_at,
           "Any moment, past or future (default: now)");
  flags.add_flag("--csv", arguments->is_csv, "Print CSV, with every digit");
  flags.footer(fmt::format("The fields: {}.", fmt::join(sky::kNames<sky::Field>, ", ")));
  return [arguments](Session& session) {
    std::optional<sky::RadarGrid> grid;
    if (!arguments->grid.empty()) grid = grid_of(session, *arguments);
    Positions points = grid              ? points_of(*grid)
                       : arguments->file ? points_in(*arguments->file)
                                         : arguments->points;
    for (sky::Location& point : points) {
      if (!has_biome(point)) point.biome_id = arguments->biome_id;
    }
    SampleReply samples = ask_for_all(session, arguments->request, points);
    if (grid) *samples.mutable_grid() = wire::encode(*grid);
    session.show(samples, [&](const SampleReply& shown) {
      return arguments->is_csv ? samples_as_csv(shown, points) : samples_as_table(shown, points);
    });
  };
}

}  // namespace almanac::ctl
