#include "shared/climate/station/station.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/climate/station/dates.hpp"
#include "shared/climate/station/header.hpp"
#include "shared/climate/station/numbers.hpp"
#include "shared/climate/station/preamble.hpp"
#include "shared/climate/station/units.hpp"
#include "shared/climate/station/unreported.hpp"

namespace almanac::station {
namespace {

constexpr double kMissingPrecipitation = 99.99;
constexpr int kMostDaysInAYear = 366;
constexpr std::size_t kFewestDaysToJudge = 14;

// The rows below a header.
class Body {
 public:
  Body(const Header& header, Hints hints)
      : header_(header),
        format_(header.format != nullptr ? *header.format : Format()),
        hints_(std::move(hints)) {
    for (const Column column : {Column::kHigh, Column::kPrecipitation}) {
      const Field& field = header.fields.at(column);
      learn_unit(column, field.unit);
      learn_unit(column, unit_in_legend(header.preamble, field.title));
    }
    if (!hints_.degrees) hints_.degrees = format_.degrees;
    if (!hints_.depth) hints_.depth = format_.depth;
  }

  Result<Station> read() {
    return choose_station().and_then([&] { return each_row(&Body::read_row); }).and_then([&] {
      return finish();
    });
  }

 private:
  Result<void> each_row(Result<void> (Body::*take)(const Row&, int line)) {
    Result<void> outcome;
    const auto unclosed =
        for_each_row(header_.body, header_.separator, [&](const Row& row, int line) {
          return (outcome = (this->*take)(row, header_.first_line + line)).has_value();
        });
    if (unclosed)
      return refuse(Reason::kBadArgument, "line {}: a quote is never closed",
                    header_.first_line + *unclosed);
    return outcome;
  }

  std::string_view cell(const Row& row, Column column) const {
    const auto field = header_.fields.find(column);
    return field == header_.fields.end() || field->second.index >= row.size()
               ? std::string_view()
               : row[field->second.index];
  }

  std::string date_cell(const Row& row) const {
    const auto year = cell(row, Column::kYear);
    if (!header_.fields.contains(Column::kDate))
      return join_date(year, cell(row, Column::kMonth), cell(row, Column::kDay));
    const auto date = cell(row, Column::kDate);
    return join_ordinal_date(year, date).value_or(std::string(date));
  }

  std::string_view station_of(const Row& row) const {
    return cell(row, header_.fields.contains(Column::kStation) ? Column::kStation : Column::kName);
  }

  Result<void> note_station(const Row& row, int /*line*/) {
    const auto id = station_of(row);
    if (auto key = text::fold(id);
        !key.empty() && !names_.contains(key) && read_date(date_cell(row)))
      names_.emplace(std::move(key), std::pair(id, cell(row, Column::kName)));
    return {};
  }

  Result<void> choose_station() {
    if (!header_.fields.contains(Column::kStation) && !header_.fields.contains(Column::kName)) {
      if (hints_.station)
        return refuse(Reason::kBadArgument,
                      "--station needs a column of stations; name it with --station-column");
      return {};
    }
    if (auto noted = each_row(&Body::note_station); !noted || names_.empty()) return noted;
    const auto wanted = text::fold(text::trim(hints_.station.value_or("")));
    std::vector<std::string> all;
    std::vector<std::string> exact;
    std::vector<std::string> close;
    for (const auto& [key, written] : names_) {
      const auto& [id, name] = written;
      all.push_back(name.empty() || name == id ? id : fmt::format("{} ({})", id, name));
      if (key == wanted || (!wanted.empty() && text::fold(name) == wanted)) exact.push_back(key);
      if (text::fold(all.back()).find(wanted) != std::string::npos) close.push_back(key);
    }
    const auto& found = exact.empty() ? close : exact;
    if (found.empty())
      return refuse(Reason::kBadArgument, "--station: none is called {}; {}",
                    text::quote(*hints_.station), text::suggest(*hints_.station, all));
    if (found.size() > 1)
      questions_.push_back(fmt::format("it has {} stations; give --station, and {}", found.size(),
                                       text::suggest("", all)));
    if (names_.size() > 1) chosen_ = found[0];
    const auto& [id, name] = names_.at(found[0]);
    station_.name = name.empty() ? id : name;
    return {};
  }

  void learn_unit(Column column, std::string_view unit) {
    if (column == Column::kHigh && !hints_.degrees) hints_.degrees = degrees_named(unit);
    if (column == Column::kPrecipitation && !hints_.depth) hints_.depth = depth_named(unit);
  }

  // GHCN-Daily's second flag is set on a figure that has failed a check. GSOD has a single flag.
  bool has_failed_check(const Row& row, const Field& field) const {
    if (!field.quality || *field.quality >= row.size()) return false;
    const std::string_view flags = row[*field.quality];
    if (flags.size() == 1 && &field == &header_.fields.at(Column::kPrecipitation))
      return format_.unreported.find(flags) != std::string_view::npos;
    const auto comma = flags.find(',');
    return comma != std::string_view::npos && comma + 1 < flags.size() &&
           std::isalpha(static_cast<unsigned char>(flags[comma + 1])) != 0;
  }

  Result<std::optional<double>> figure(const Row& row, Column column, int line) {
    if (!header_.fields.contains(column)) return std::nullopt;
    const Field& field = header_.fields.at(column);
    const bool is_whole = column == Column::kPrecipitation && hints_.depth == Depth::kTenths;
    const auto number = read_number(cell(row, column), is_whole);
    if (!number)
      return refuse(Reason::kBadArgument,
                    "line {}: {} in the column {} is not a number; leave a missing one empty", line,
                    text::quote(cell(row, column)), text::quote(field.title));
    learn_unit(column, number->unit);
    const bool is_precipitation = column == Column::kPrecipitation;
    if (has_failed_check(row, field) ||
        (is_precipitation && number->value == kMissingPrecipitation))
      return std::nullopt;
    return is_precipitation && number->value && number->value == format_.trace ? 0 : number->value;
  }

  std::optional<double> loose_figure(const Row& row, Column column) const {
    std::string_view written = cell(row, column);
    written.remove_suffix(written.ends_with('%') ? 1 : 0);
    return read_number(text::trim(written), false).value_or(Number()).value;
  }

  // Skips a row that is not a day's record, such as a title, a total or a footnote. A row with a
  // temperature and a garbled date is refused instead.
  Result<void> pass_over(const Row& row, int line) {
    const auto date = date_cell(row);
    const auto high = read_number(cell(row, Column::kHigh), false);
    if (!high || !high->value) return {};
    ++undated_;
    if (!read_number(cell(row, Column::kYear), true)) return {};
    if (date.empty() || std::isdigit(static_cast<unsigned char>(date[0])) == 0) return {};
    if (read_whole(date).value_or(kMostDaysInAYear + 1) <= kMostDaysInAYear)
      return refuse(Reason::kBadArgument,
                    "line {}: {} is a day with no year; give each row its year, in a column titled "
                    "'year'",
                    line, text::quote(date));
    return refuse(Reason::kBadArgument,
                  "line {}: {} is not a date such as 2012-01-31; if that is not the date's column, "
                  "give --date-column",
                  line, text::quote(date));
  }

  Result<void> read_row(const Row& row, int line) {
    if (chosen_ && text::fold(station_of(row)) != *chosen_) return {};
    auto date = read_date(date_cell(row));
    const auto filled =
        std::ranges::count_if(row, [](const std::string& each) { return !each.empty(); });
    if (!date || filled < 2) return pass_over(row, line);
    if (row.size() > header_.width && !row.back().empty())
      return refuse(Reason::kBadArgument,
                    "line {} has {} cells under {} columns; a decimal comma needs quotes, or "
                    "semicolons between cells",
                    line, row.size(), header_.width);
    date->line = line;
    dates_.push_back(*date);
    seen_.push_back(saw_precipitation(cell(row, Column::kWeatherSeen)));
    Day& day = days_.emplace_back();
    std::optional<double> snow;
    for (const auto& [column, place] : {std::pair{Column::kPrecipitation, &day.precipitation_mm},
                                        {Column::kHigh, &day.high_c},
                                        {Column::kLow, &day.low_c},
                                        {Column::kSnow, &snow}}) {
      const auto value = figure(row, column, line);
      if (!value) return pass_on(value);
      *place = *value;
    }
    // These two are optional, so a cell that is not a number counts as missing.
    day.humidity = loose_figure(row, Column::kHumidity);
    day.dew_point_c = loose_figure(row, Column::kDewPoint);
    if (snow >= 0) day.has_snow = snow > 0;
    if (!station_.latitude_deg)
      station_.latitude_deg =
          read_number(cell(row, Column::kLatitude), false).value_or(Number()).value;
    return {};
  }

  Result<void> check_precipitation() {
    const auto missing = static_cast<std::size_t>(
        std::ranges::count_if(days_, [](const Day& day) { return !day.precipitation_mm; }));
    if (days_.size() < kFewestDaysToJudge || 10 * missing < days_.size()) return {};
    const auto fault =
        fmt::format("precipitation is missing on {} of the {} days (the column {})", missing,
                    days_.size(), text::quote(header_.fields.at(Column::kPrecipitation).title));
    if (days_.size() - missing < kFewestDaysToJudge)
      return refuse(Reason::kBadArgument, "{}; choose a station that measures it", fault);
    if (std::ranges::none_of(days_, [](const Day& day) { return day.precipitation_mm == 0; }))
      return refuse(Reason::kBadArgument,
                    "{} and is never 0, so only the wet days seem to have a figure; write 0 on "
                    "the dry ones",
                    fault);
    station_.notes.push_back(text::capitalize(fault) + ", so the wet days are less certain.");
    return {};
  }

  Result<Station> finish() {
    if (days_.empty())
      return refuse(Reason::kBadArgument,
                    "no row below the column names has a date; see --date-column");
    const auto settled = settle_dates(dates_, hints_.date_order);
    if (!settled) questions_.push_back(settled.error().message);
    if (header_.format != nullptr && !hints_.degrees)
      guess_units(days_, hints_.degrees, hints_.depth);
    const auto dropped = convert(days_, hints_.degrees, hints_.depth);
    if (!dropped) questions_.push_back(dropped.error().message);
    if (!questions_.empty())
      return refuse(Reason::kBadArgument, "{}", fmt::join(questions_, ". Also, "));
    station_.notes = settle_unreported(days_, *settled, seen_);
    if (const auto known = check_precipitation(); !known) return pass_on(known);
    if (2 * static_cast<std::size_t>(*dropped) > days_.size())
      return refuse(Reason::kBadArgument,
                    "{} figures are impossible, as when the highest temperature is under the "
                    "lowest; see --tmax-column and --tmin-column",
                    *dropped);
    for (std::size_t i = 0; i < days_.size(); ++i) {
      if (station_.days.try_emplace((*settled)[i], days_[i]).first->second == days_[i]) continue;
      const auto first =
          static_cast<std::size_t>(std::ranges::find(*settled, (*settled)[i]) - settled->begin());
      return refuse(Reason::kBadArgument,
                    "lines {} and {} give other figures for the same day. It needs one row a day; "
                    "with several stations, give --station-column and --station",
                    dates_[first].line, dates_[i].line);
    }
    if (std::abs(station_.latitude_deg.value_or(0)) > 90) station_.latitude_deg.reset();
    read_preamble(header_.preamble, station_);
    if (header_.format != nullptr)
      station_.notes.push_back(fmt::format("It was read as an export of {}.", format_.name));
    if (undated_ > 0)
      station_.notes.push_back(fmt::format("Rows with no date that were left out: {}.", undated_));
    if (*dropped > 0)
      station_.notes.push_back(fmt::format("Impossible figures that were left out: {}.", *dropped));
    return std::move(station_);
  }

  const Header& header_;
  const Format format_;
  Hints hints_;
  // Each station's id and name, by the folded id, so that two spellings of one id are one station.
  std::map<std::string, std::pair<std::string, std::string>> names_;
  std::optional<std::string> chosen_;  // a key of names_; set if there are several
  std::vector<WrittenDate> dates_;
  std::vector<Day> days_;
  std::vector<std::optional<bool>> seen_;  // for each day, whether anything was seen to fall
  int undated_ = 0;
  std::vector<std::string> questions_;  // what only a flag can settle
  Station station_;
};

}  // namespace

Result<Station> read_station(std::string_view csv, const Hints& hints) {
  return find_header(csv, hints.columns).and_then([&](const Header& header) {
    return Body(header, hints).read();
  });
}

}  // namespace almanac::station
