#include "shared/station/header.hpp"

#include <algorithm>

#include "shared/text/suggest.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::station {
namespace {

constexpr int kMaxLinesAbove = 200;
constexpr std::size_t kMaxHeaderBytes = 1 << 16;

struct Kind {
  Column column;
  std::string_view flag;
  std::string_view titles;  // space-separated, without punctuation, likeliest first
};

constexpr std::array kKinds{
    Kind{Column::kDate, "--date-column",
         "date datetime localdate observationdate obsdate datum fecha yyyymmdd time timestamp day"},
    Kind{Column::kPrecipitation, "--precip-column",
         "prcp precipitation precip totalprecip totalprecipitation precipitationsum "
         "dailyprecipitation ppt rr rsk rainfall rainfallamount rain rainsum totalrain"},
    Kind{Column::kHigh, "--tmax-column",
         "tmax tempmax maxtemp temperaturemax maxtemperature maximumtemperature temperature2mmax "
         "tx txk hightemp temphigh high max maxt"},
    Kind{Column::kLow, "--tmin-column",
         "tmin tempmin mintemp temperaturemin mintemperature minimumtemperature temperature2mmin "
         "tn tnk lowtemp templow low min mint"},
    Kind{Column::kSnow, "--snow-column", "snow snowfall totalsnow snowfallsum"},
    Kind{Column::kStation, "--station-column",
         "station stationid stn climateid location city site"},
    Kind{Column::kName, "", "name stationname"},
    Kind{Column::kLatitude, "", "latitude lat"},
    Kind{Column::kYear, "", "year yyyy"},
    Kind{Column::kMonth, "", "month mo mm"},
    Kind{Column::kDay, "", "day dy dd"}};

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

std::optional<Field> find_field(const Row& row,
                                const std::function<bool(const std::string&)>& is_it) {
  const auto found = std::ranges::find_if(row, is_it);
  if (found == row.end()) return std::nullopt;
  Field field{static_cast<std::size_t>(found - row.begin()), *found, split_title(*found).second};
  const auto flags = std::ranges::find(row, squeeze(*found) + "attributes", squeeze);
  if (flags != row.end()) field.quality = static_cast<std::size_t>(flags - row.begin());
  return field;
}

std::optional<Field> find_field(const Row& row, const Kind& kind,
                                const std::map<Column, std::string>& named) {
  if (const auto given = named.find(kind.column); given != named.end()) {
    const auto wanted = text::fold(text::trim(given->second));
    auto exact =
        find_field(row, [&](const std::string& title) { return text::fold(title) == wanted; });
    if (exact || squeeze(wanted).empty()) return exact;
    return find_field(
        row, [&](const std::string& title) { return split_title(title).first == squeeze(wanted); });
  }
  std::optional<Field> best;
  std::size_t best_rank = std::string::npos;
  const auto titles = fmt::format(" {} ", kind.titles);
  for (const auto& title : row) {
    const auto rank = titles.find(" " + split_title(title).first + " ");
    if (rank < best_rank)
      best = find_field(row, [&](const std::string& each) { return each == title; });
    best_rank = std::min(rank, best_rank);
  }
  return best;
}

Header read_header(const Row& row, const std::map<Column, std::string>& named) {
  Header header{.width = row.size()};
  for (const Kind& kind : kKinds) {
    if (auto field = find_field(row, kind, named)) header.fields[kind.column] = std::move(*field);
  }
  const bool has_parts =
      std::ranges::all_of(std::array{Column::kYear, Column::kMonth, Column::kDay},
                          [&](Column part) { return header.fields.contains(part); });
  if (has_parts && !named.contains(Column::kDate)) {
    header.fields.erase(Column::kDate);
  } else {
    std::erase_if(header.fields, [](const auto& each) { return each.first >= Column::kYear; });
  }
  return header;
}

Result<Header> check(Header header, const Row& row, const std::map<Column, std::string>& named) {
  for (const auto& [column, title] : named) {
    if (!header.fields.contains(column))
      return refuse(Reason::kBadArgument, "{}: no column is called {}; {}", flag_for(column),
                    text::quote(title), text::suggest(title, row));
  }
  for (const auto& [column, what] : {std::pair{Column::kDate, "the date"},
                                     {Column::kPrecipitation, "precipitation"},
                                     {Column::kHigh, "the day's highest temperature"},
                                     {Column::kLow, "the day's lowest temperature"}}) {
    if (header.fields.contains(column) ||
        (column == Column::kDate && header.fields.contains(Column::kYear)))
      continue;
    return refuse(Reason::kBadArgument, "no column seems to hold {}; name it with {}, and {}", what,
                  flag_for(column), text::suggest("", row));
  }
  return header;
}

}  // namespace

std::string_view flag_for(Column column) {
  return std::ranges::find(kKinds, column, &Kind::column)->flag;
}

Result<Header> find_header(std::string_view csv, const std::map<Column, std::string>& named) {
  if (csv.starts_with("PK\3\4") || csv.starts_with("\x1F") ||
      csv.substr(0, 4'096).find('\0') != std::string_view::npos)
    return refuse(Reason::kBadArgument, "it is not text; unpack it, or save it as CSV");
  Header best;
  Row best_row;
  for (int line = 1; line <= kMaxLinesAbove && !csv.empty(); ++line) {
    const auto bytes = take_line(csv).substr(0, kMaxHeaderBytes);
    for (const char separator : {',', ';', '\t', '|'}) {
      for_each_row(bytes, separator, [&](const Row& row, int) {
        Header header = read_header(row, named);
        const bool is_first_table =
            best.fields.empty() && best.width < 3 && row.size() > best.width;
        if (header.fields.size() <= best.fields.size() && !is_first_table) return false;
        best = {separator, header.width, std::move(header.fields), csv, line + 1};
        best_row = row;
        return false;
      });
    }
  }
  if (best.width < 3)
    return refuse(Reason::kBadArgument,
                  "it has no row of column names, such as DATE,PRCP,TMAX,TMIN");
  return check(std::move(best), best_row, named);
}

}  // namespace almanac::station
