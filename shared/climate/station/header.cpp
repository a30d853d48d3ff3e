#include "shared/climate/station/header.hpp"

#include <algorithm>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/station/dates.hpp"

namespace almanac::station {
namespace {

constexpr int kMaxLinesAbove = 200;
constexpr std::size_t kMaxHeaderBytes = 1 << 16;

using Named = std::map<Column, std::string>;

constexpr std::array kSeparators{',', ';', '\t', '|'};
constexpr auto kRequired =
    std::to_array<std::pair<Column, std::string_view>>({{Column::kDate, "the date"},
                                                        {Column::kPrecipitation, "precipitation"},
                                                        {Column::kHigh, "the day's high"},
                                                        {Column::kLow, "the day's low"}});

struct Kind {
  Column column;
  std::string_view flag;
  std::string_view titles;  // space-separated, without punctuation, likeliest first
};

constexpr std::array kKinds{
    Kind{Column::kDate, "--date-column",
         "date datetime localdate observationdate obsdate datum fecha yyyymmdd yyyyddd yyddd "
         "doy yday dayofyear dayoftheyear yearday julianday julian jday time timestamp day"},
    Kind{Column::kPrecipitation, "--precip-column",
         "prcp precipitation precip totalprecip totalprecipitation precipitationsum "
         "dailyprecipitation ppt rr rsk rainfall rainfallamount rain rainsum totalrain "
         "prectotcorr prectot prcpmmday"},
    Kind{Column::kHigh, "--tmax-column",
         "tmax tempmax maxtemp temperaturemax maxtemperature maximumtemperature temperature2mmax "
         "tx txk hightemp temphigh high max maxt t2mmax tmaxdegc"},
    Kind{Column::kLow, "--tmin-column",
         "tmin tempmin mintemp temperaturemin mintemperature minimumtemperature temperature2mmin "
         "tn tnk lowtemp templow low min mint t2mmin tmindegc"},
    Kind{Column::kSnow, "--snow-column", "snow snowfall totalsnow snowfallsum"},
    // KNMI's RH is rainfall, so read_fields() drops a column that is taken twice.
    Kind{Column::kHumidity, "--humidity-column",
         "humidity meanhumidity humiditymean avghumidity humidityavg relativehumidity "
         "relativehumidity2mmean ug upm rhav rh2m rhum rh"},
    Kind{Column::kDewPoint, "--dew-point-column",
         "dewpoint dewp meandewpoint meandewpointc meandewpointf dewpointavg dewpointavgf "
         "dewpoint2mmean "
         "t2mdew adpt dwpt dew"},
    Kind{Column::kStation, "--station-column",
         "station stationid stationsid stn climateid location city site"},
    Kind{Column::kName, "", "name stationname"}, Kind{Column::kLatitude, "", "latitude lat"},
    Kind{Column::kWeatherSeen, "", "frshtt"}, Kind{Column::kYear, "", "year yyyy yr"},
    Kind{Column::kMonth, "", "month mo mon mm"}, Kind{Column::kDay, "", "day dy dd"}};

constexpr auto kUnitWords = sky::words("c", "degc", "celsius", "f", "degf", "fahrenheit", "k",
                                       "kelvin", "mm", "cm", "in", "inch", "inches", "tenths");

std::string squeeze(std::string_view title) {
  std::string letters = text::ascii_lower(title);
  std::erase_if(letters, [](unsigned char byte) { return std::isalnum(byte) == 0; });
  return letters;
}

// "Max Temp (°F)" and "max_temp_f" both give "maxtemp" and "f".
std::pair<std::string, std::string> split_title(std::string_view title) {
  if (const auto bracket = title.find_first_of("(["); bracket != std::string_view::npos) {
    const auto note = title.substr(bracket);
    const bool is_tenths =
        note.find("0.1") != std::string_view::npos || note.find("1/10") != std::string_view::npos;
    return {squeeze(title.substr(0, bracket)), is_tenths ? "tenths" : squeeze(note)};
  }
  const auto gap = title.find_last_of(" _-/");
  const auto last = gap == std::string_view::npos ? "" : squeeze(title.substr(gap));
  if (std::ranges::find(kUnitWords, last) != kUnitWords.end())
    return {squeeze(title.substr(0, gap)), last};
  return {squeeze(title), ""};
}

// A row that may be the header.
class Titles {
 public:
  explicit Titles(const Row& row) : row_(row) {
    for (const std::string& title : row) {
      squeezed_.push_back(squeeze(title));
      without_units_.push_back(split_title(title).first);
    }
  }

  const Format* format() const {
    const auto* found = std::ranges::find_if(kFormats, [&](const Format& format) {
      return std::ranges::all_of(
          std::array{format.marker, format.date, format.precipitation, format.high, format.low},
          [&](std::string_view title) { return title.empty() || index_in(squeezed_, title); });
    });
    return found == kFormats.end() ? nullptr : found;
  }

  std::optional<Field> squeezing_to(std::string_view title) const {
    return field_at(index_in(squeezed_, title));
  }

  std::optional<Field> named(std::string_view typed) const {
    const auto wanted = text::fold(text::trim(typed));
    const auto exact = std::ranges::find(row_, wanted, text::fold);
    if (exact != row_.end()) return field_at(static_cast<std::size_t>(exact - row_.begin()));
    return field_at(index_in(without_units_, squeeze(wanted)));
  }

  std::optional<Field> likeliest(const Kind& kind) const {
    std::optional<std::size_t> best;
    std::size_t best_rank = SIZE_MAX;
    for (std::size_t i = 0; i < row_.size(); ++i) {
      const auto known = ranks().find({kind.column, without_units_[i]});
      if (known == ranks().end() || known->second >= best_rank) continue;
      best = i;
      best_rank = known->second;
    }
    return field_at(best);
  }

 private:
  using Ranks = std::map<std::pair<Column, std::string_view>, std::size_t>;

  static const Ranks& ranks() {
    static const Ranks kRanks = [] {
      Ranks all;
      for (const Kind& kind : kKinds) {
        for (std::string_view rest = kind.titles; !rest.empty();) {
          const auto title = rest.substr(0, rest.find(' '));
          all.try_emplace({kind.column, title}, all.size());
          rest.remove_prefix(std::min(title.size() + 1, rest.size()));
        }
      }
      return all;
    }();
    return kRanks;
  }

  static std::optional<std::size_t> index_in(const Row& titles, std::string_view title) {
    const auto found = title.empty() ? titles.end() : std::ranges::find(titles, title);
    return found == titles.end() ? std::nullopt
                                 : std::optional(static_cast<std::size_t>(found - titles.begin()));
  }

  std::optional<Field> field_at(std::optional<std::size_t> index) const {
    if (!index) return std::nullopt;
    return Field{*index, row_[*index], split_title(row_[*index]).second,
                 index_in(squeezed_, squeezed_[*index] + "attributes")};
  }

  const Row& row_;
  Row squeezed_;
  Row without_units_;
};

std::map<Column, Field> read_fields(const Titles& titles, const Format* format,
                                    const Named& named) {
  std::map<Column, std::optional<Field>> found;
  for (const Kind& kind : kKinds) found[kind.column] = titles.likeliest(kind);
  if (format != nullptr) {
    if (!format->date.empty()) found[Column::kDate] = titles.squeezing_to(format->date);
    found[Column::kPrecipitation] = titles.squeezing_to(format->precipitation);
    found[Column::kHigh] = titles.squeezing_to(format->high);
    found[Column::kLow] = titles.squeezing_to(format->low);
    if (format->snow_is_depth) found.erase(Column::kSnow);
  }
  for (const auto& [column, title] : named) found[column] = titles.named(title);
  if (const auto &humidity = found[Column::kHumidity], &rain = found[Column::kPrecipitation];
      humidity && rain && humidity->index == rain->index)
    found.erase(Column::kHumidity);
  const bool has_parts = found[Column::kYear] && found[Column::kMonth] && found[Column::kDay] &&
                         !named.contains(Column::kDate);
  std::map<Column, Field> fields;
  for (auto& [column, field] : found) {
    // Without a month, the year is kept in case the date's column holds days of the year.
    if (field && (has_parts ? column != Column::kDate : column <= Column::kYear))
      fields[column] = std::move(*field);
  }
  return fields;
}

bool has_figures(const Row& row) {
  return std::ranges::count_if(row, [](const std::string& cell) {
           return !cell.empty() && cell.find_first_not_of("0123456789+-.,/: ") == std::string::npos;
         }) >= 2;
}

struct Candidate {
  Header header;
  Row row;
  bool is_above_figures = false;

  auto rank() const { return std::tuple(is_above_figures, header.fields.size(), row.size()); }
  bool has(Column column) const {
    return header.fields.contains(column) ||
           (column == Column::kDate && header.fields.contains(Column::kMonth));
  }
  bool is_complete() const {
    return std::ranges::all_of(kRequired, [&](const auto& each) { return has(each.first); });
  }

  // A first column that holds dates is the date, whatever its title.
  void take_first_figures(const Row& figures, const Named& named) {
    is_above_figures = true;
    if (!has(Column::kDate) && !named.contains(Column::kDate) &&
        figures[0].find_first_of("-/") != std::string::npos && read_date(figures[0]))
      header.fields[Column::kDate] = {0, row[0]};
  }
};

// Names all that is wrong at once, so that one more run is enough.
Result<Header> check(Candidate found, const Named& named) {
  constexpr std::size_t kMostListed = 100;
  std::vector<std::string> missing;
  for (const auto& [column, title] : named) {
    if (!found.has(column))
      missing.push_back(fmt::format("{} ({})", text::quote(title), flag_for(column)));
  }
  for (const auto& [column, what] : kRequired) {
    if (!found.has(column) && !named.contains(column))
      missing.push_back(fmt::format("{} ({})", what, flag_for(column)));
  }
  if (missing.empty()) return std::move(found.header);
  found.row.resize(std::min(found.row.size(), kMostListed));
  for (std::string& title : found.row) title = text::quote(title);
  return refuse(Reason::kBadArgument,
                "no column was found for {}. Name each with its flag, and add --units imperial or "
                "tenths unless the "
                "figures are in °C and mm. The columns are {}",
                text::list(missing), text::list(found.row));
}

std::optional<Row> split_line(std::string_view line, char separator) {
  std::optional<Row> cells;
  if (std::ranges::count(line, separator) < 2) return cells;
  for_each_row(line, separator, [&](const Row& row, int) {
    if (row.size() > 2) cells = row;
    return false;
  });
  return cells;
}

}  // namespace

std::string_view flag_for(Column column) {
  return std::ranges::find(kKinds, column, &Kind::column)->flag;
}

Result<Header> find_header(std::string_view csv, const std::map<Column, std::string>& named) {
  if (csv.starts_with("PK\3\4") || csv.starts_with("\x1F") ||
      csv.substr(0, 4'096).find('\0') != std::string_view::npos)
    return refuse(Reason::kBadArgument, "it is not text; unpack it, or save it as CSV");
  std::optional<Candidate> best;
  std::map<char, Candidate> above;  // the last row of titles, by separator
  std::string_view rest = csv;
  for (int line = 1; line <= kMaxLinesAbove && !rest.empty() && !(best && best->is_complete());
       ++line) {
    const auto preamble = csv.substr(0, csv.size() - rest.size());
    const auto bytes = take_line(rest).substr(0, kMaxHeaderBytes);
    for (const char separator : kSeparators) {
      auto row = split_line(bytes, separator);
      if (!row) continue;
      if (has_figures(*row)) {
        if (!above.contains(separator) || above[separator].is_above_figures) continue;
        above[separator].take_first_figures(*row, named);
      } else {
        const Titles titles(*row);
        const Format* format = titles.format();
        Header header{separator, row->size(), read_fields(titles, format, named), rest, line + 1,
                      preamble,  format};
        above[separator] = {std::move(header), std::move(*row)};
      }
      const Candidate& latest = above[separator];
      if (!best || (!best->is_complete() && (latest.is_complete() || latest.rank() > best->rank())))
        best = latest;
    }
  }
  if (!best)
    return refuse(Reason::kBadArgument,
                  "it has no row of column names, such as DATE,PRCP,TMAX,TMIN");
  return check(std::move(*best), named);
}

}  // namespace almanac::station
