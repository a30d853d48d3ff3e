#include "shared/climate/station/station.hpp"

#include <gmock/gmock.h>

#include <regex>

#include "tests/support/made_station.hpp"

namespace almanac::test {
namespace {

using station::Degrees;
using station::Depth;
using station::read_station;
using testing::AllOf;
using testing::HasSubstr;

class StationFile : public testing::Test {
 protected:
  void expect_clean(const std::string& csv, const station::Hints& hints = {}) const {
    const auto read = read_station(csv, hints);
    ASSERT_EQ(message_of(read), "accepted") << csv.substr(0, 200);
    EXPECT_TRUE(read->days == wanted.days) << csv.substr(0, 200);
  }

  std::string edited(const std::string& pattern, const std::string& replacement) const {
    return std::regex_replace(clean, std::regex(pattern), replacement);
  }

  std::string dated(const std::string& format) const {
    return csv_of(days, "Date;PRCP;TMAX;TMIN", [&](const MadeDay& day) {
      return fmt::format(fmt::runtime("{:" + format + "};{:.1f};{};{}"), day.date, day.mm, day.high,
                         day.low);
    });
  }

  std::string imperial(const std::string& header) const {
    return csv_of(days, header, [](const MadeDay& day) {
      return fmt::format("{:%F},{:.2f},{:.1f},{:.1f}", day.date, day.mm / 25.4, 32 + 1.8 * day.high,
                         32 + 1.8 * day.low);
    });
  }

  const std::vector<MadeDay> days = made_days({}, 400);
  const std::string clean = csv_of(days);
  const station::Station wanted = must(read_station(clean, {}));
};

TEST_F(StationFile, GivesEachDaysFigures) {
  ASSERT_EQ(wanted.days.size(), 400);
  const auto& day = wanted.days.at(std::chrono::year(2011) / 2 / 1);
  EXPECT_EQ(day.high_c, days[31].high);
  EXPECT_EQ(day.low_c, days[31].low);
  EXPECT_NEAR(day.precipitation_mm.value(), days[31].mm, 1e-9);
}

TEST_F(StationFile, GivesHumidityFromAShareAPercentageOrADewPoint) {
  const auto humidity_of = [&](const std::string& title, const std::string& cell) {
    const auto csv = csv_of(days, "date,prcp_mm,tmax_c,tmin_c," + title, [&](const MadeDay& day) {
      return fmt::format("{:%F},{},20,20,{}", day.date, day.mm, cell);
    });
    return must(read_station(csv, {})).days.begin()->second.humidity.value_or(-1);
  };
  EXPECT_EQ(humidity_of("humidity", "0.62"), 0.62);
  EXPECT_EQ(humidity_of("Mean Humidity", "62"), 0.62);
  EXPECT_EQ(humidity_of("RH", "62 %"), 0.62);
  EXPECT_NEAR(humidity_of("dew point", "10"), 0.525, 0.002);
  EXPECT_EQ(humidity_of("dew point", "9999.9"), -1);
  EXPECT_EQ(humidity_of("humidity", "n/a"), -1);
}

TEST_F(StationFile, ReadsAsTheCleanOneHoweverItWasSaved) {
  expect_clean(std::regex_replace(edited(",", ";"), std::regex("\\."), ","));
  expect_clean(edited(R"((-?\d+)\.(\d))", "\"$1,$2\""));
  expect_clean(edited(",", "\t"));
  expect_clean(edited(",", " , "));
  expect_clean(edited("([^,\n]+)", "\"$1\""));
  expect_clean(edited("\n", ",,\n\n,,,\n"));
  expect_clean(edited(",-", ",−"));
  expect_clean(edited(",0.0,", ",T,"));
  expect_clean("sep=,\nRain, by date, at \"the airport\n\n" + clean +
               "Total,999,,\nExported 2013-05-06\n");
  expect_clean(edited("date,precipitation,temp_max,temp_min",
                      "DATE,Total Precip (mm),Max Temp (°C),MIN_TEMP_C"));
  expect_clean(clean + clean);
  expect_clean(csv_of({days.rbegin(), days.rend()}));
  expect_clean(csv_of(days, "tmin,year,month,day,rain,tmax", [](const MadeDay& day) {
    return fmt::format("{0},{1:%Y,%m,%d},{2:.1f},{3}", day.low, day.date, day.mm, day.high);
  }));
}

TEST_F(StationFile, ReadsAnySpellingOfADate) {
  for (const auto* format :
       {"%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%Y%m%d", "%Y/%m/%d",
        "%d-%b-%y", "%A, %B %d, %Y", "%FT00:00:00Z", "%m/%d/%Y 12:00 AM", "%Y-%j", "%Y%j", "%y%j"})
    expect_clean(dated(format));
  int serial = 40'544;
  expect_clean(csv_of(days, "date,prcp,tmax,tmin", [&](const MadeDay& day) {
    return std::to_string(serial++) + clean_row(day).substr(10);
  }));
}

// The row's arguments are the year, the day of the year, precipitation, the high and the low.
std::string by_day_of_year(const std::vector<MadeDay>& days, const std::string& header,
                           const std::string& row = "{},{},{:.1f},{},{}") {
  return csv_of(days, header, [&](const MadeDay& day) {
    return fmt::format(fmt::runtime(row), 1900 + day.date.tm_year, day.date.tm_yday + 1, day.mm,
                       day.high, day.low);
  });
}

TEST_F(StationFile, MayBeDatedByYearAndDayOfTheYear) {
  for (const auto* header :
       {"YEAR,DOY,PRECTOTCORR,T2M_MAX,T2M_MIN", "YEAR,DOY,PRECTOT,T2M_MAX,T2M_MIN",
        "year,yday,prcp (mm/day),tmax (deg c),tmin (deg c)", "Yr,Day of year,rain,high,low",
        "year,day,prcp,tmax,tmin"})
    expect_clean(by_day_of_year(days, header));
  expect_clean(by_day_of_year(days, "year,yday,prcp,tmax,tmin", "{}.0,{}.0,{:.1f},{},{}"));
  expect_clean(by_day_of_year(days, "year,doy,prcp,tmax,tmin") +
               "Total,67425,900,50,20\nMean,168.6,2,15,7\n");
  expect_clean(by_day_of_year(days, "year,Tag,prcp,tmax,tmin"),
               {.columns = {{station::Column::kDate, "tag"}}});
  expect_clean(csv_of(days, "year,doy,date,prcp,tmax,tmin",
                      [](const MadeDay& day) { return "1999,7," + clean_row(day); }));
}

TEST_F(StationFile, NeedsEachDayOfTheYearToBeInItsYear) {
  const std::string header = "year,doy,prcp,tmax,tmin\n";
  const auto leap = must(read_station(header + "2012,60,0,5,1\n2012,366,0,5,1", {}));
  EXPECT_TRUE(leap.days.contains(std::chrono::year(2012) / 2 / 29));
  EXPECT_TRUE(leap.days.contains(std::chrono::year(2012) / 12 / 31));
  EXPECT_THAT(message_of(read_station(header + "2011,366,0,5,1", {})),
              HasSubstr("line 2: the year 2011 has no day 366"));
  EXPECT_THAT(message_of(read_station(header + "2011,0,0,5,1", {})), HasSubstr("has no day 0"));
  EXPECT_THAT(message_of(read_station("doy,prcp,tmax,tmin\n1,0,5,1", {})),
              HasSubstr("'1' is a day with no year"));
}

TEST_F(StationFile, FromNasaPowerIsMetricUnlessItsLegendSaysOtherwise) {
  const std::string table = "YEAR,DOY,T2M_MAX,T2M_MIN,PRECTOTCORR\n2011,1,41,32,0.25\n";
  EXPECT_EQ(must(read_station(table, {})).days.begin()->second,
            (station::Day{.precipitation_mm = 0.25, .high_c = 41, .low_c = 32}));
  const auto read = must(read_station(
      "Location: Latitude  -6.75   Longitude 107.25\nT2M_MAX  Highest temperature (F)\n"
      "PRECTOTCORR  Precipitation (inches/day)\n-END HEADER-\n" +
          table,
      {}));
  EXPECT_EQ(read.days.begin()->second,
            (station::Day{.precipitation_mm = 6.35, .high_c = 5, .low_c = 0}));
  EXPECT_EQ(read.latitude_deg, -6.75);
}

TEST_F(StationFile, AsksWhichIsTheDayAndWhichTheMonthOnlyIfItCannotTell) {
  const std::string firsts =
      "date,prcp,tmax,tmin\n01/02/2011,0,5,1\n01/03/2011,0,5,1\n05/09/2011,0,5,1\n";
  EXPECT_THAT(message_of(read_station(firsts, {})),
              AllOf(HasSubstr("line 2"), HasSubstr("--date-order")));
  EXPECT_TRUE(must(read_station(firsts, {.date_order = station::DateOrder::kDayMonthYear}))
                  .days.contains(std::chrono::year(2011) / 9 / 5));
  EXPECT_THAT(message_of(read_station(dated("%d/%m/%Y") + "02/14/2012;0;1;0\n", {})),
              AllOf(HasSubstr("line 402"), HasSubstr("--date-order")));
}

TEST_F(StationFile, TakesUnitsFromItsTitlesOrAsksForThem) {
  expect_clean(imperial("date,PRCP (Inches),TMAX (Degrees Fahrenheit),TMIN (Degrees Fahrenheit)"));
  const auto bare = imperial("DATE,PRCP,TMAX,TMIN");
  EXPECT_THAT(message_of(read_station(bare, {})),
              AllOf(HasSubstr("--units"), HasSubstr("imperial is the likeliest")));
  EXPECT_THAT(message_of(read_station(bare, {.degrees = Degrees::kFahrenheit})),
              HasSubstr("--precip-unit"));
  EXPECT_THAT(message_of(read_station(bare, {.degrees = Degrees::kCelsius})),
              HasSubstr("cannot be in the unit"));
  expect_clean(bare, {.degrees = Degrees::kFahrenheit, .depth = Depth::kInches});

  const auto tenths = csv_of(days, "DATE,PRCP,TMAX,TMIN", [](const MadeDay& day) {
    return fmt::format("{:%F},\"{:5.0f}\",{},{}", day.date, 10 * day.mm, 10 * day.high,
                       10 * day.low);
  });
  EXPECT_THAT(message_of(read_station(tenths, {})), HasSubstr("tenths is the likeliest"));
  expect_clean(tenths, {.degrees = Degrees::kTenths, .depth = Depth::kTenths});
  EXPECT_THAT(message_of(read_station("DATE,PRCP,TMAX,TMIN\n2011-01-01,0.03,31,12\n", {})),
              HasSubstr("Fahrenheit"))
      << "however cold it is";
}

std::string gsod_row(const MadeDay& day) {
  return fmt::format(
      R"("01001","{:%F}","70.93","  31.2","{:6.1f}"," ","{:6.1f}"," ","{:5.2f}","G","010000")",
      day.date, 32 + 1.8 * day.high, 32 + 1.8 * day.low, day.mm / 25.4);
}

constexpr auto kGsodHeader =
    "STATION,DATE,LATITUDE,TEMP,MAX,MAX_ATTRIBUTES,MIN,MIN_ATTRIBUTES,PRCP,PRCP_ATTRIBUTES,FRSHTT";

TEST_F(StationFile, FromAKnownProviderNeedsNoFlag) {
  expect_clean(csv_of(days, kGsodHeader, gsod_row));
  expect_clean(csv_of(days,
                      "SOURCE: an institute, in a town, in a country\n\n# STN,YYYYMMDD,   TG,   "
                      "TN,   TX,    Q,   RH\n",
                      [](const MadeDay& day) {
                        return fmt::format("  260,{:%Y%m%d},   50,{:5.0f},{:5.0f},  700,{:5.0f}",
                                           day.date, 10 * day.low, 10 * day.high,
                                           day.mm == 0 ? -1 : 10 * day.mm);
                      }));
  expect_clean(csv_of(
      days, "STATIONS_ID;MESS_DATUM;QN_4; RSK;RSKF; TMK; TXK; TNK;eor", [](const MadeDay& day) {
        return fmt::format("   44;{:%Y%m%d};  3;{:6.1f};  6;-999;{:6.1f};{:6.1f};eor", day.date,
                           day.mm, day.high, day.low);
      }));
  expect_clean(csv_of(days, "date,ind,maxtp,ind,mintp,igmin,gmin,ind,rain", [](const MadeDay& day) {
    return fmt::format("{:%d-%b-%Y},0,{},0,{},0,-9.0,0,{:.1f}", day.date, day.high, day.low,
                       day.mm);
  }));
  expect_clean(csv_of(
      days, "AKST,Max TemperatureF,Mean TemperatureF,Min TemperatureF,PrecipitationIn, Events",
      [](const MadeDay& day) {
        return fmt::format("{:%F},{:.1f},40,{:.1f},{:.2f},Rain-Snow", day.date, 32 + 1.8 * day.high,
                           32 + 1.8 * day.low, day.mm / 25.4);
      }));
  expect_clean(csv_of(days, "date,prcp,tmax,tmin,snow,wpgt",
                      [](const MadeDay& day) { return clean_row(day) + ",120,"; }));
}

TEST_F(StationFile, FromNoaaIsReadInWhicheverUnitsItWasOrdered) {
  const auto first_day = [](const std::string& figures) {
    return must(read_station("STATION,DATE,PRCP,TMAX,TMIN\nUS1,2011-01-01," + figures, {}))
        .days.begin()
        ->second;
  };
  const station::Day wanted_day{.precipitation_mm = 6.35, .high_c = 25, .low_c = 15};
  EXPECT_EQ(first_day("0.25,77,59"), wanted_day);
  EXPECT_EQ(first_day("64,250,150").high_c, 25);
  EXPECT_EQ(first_day("6.4,25.6,15.0").high_c, 25.6);
}

TEST_F(StationFile, ThatLacksItsRainSaysSo) {
  const auto gsod = csv_of(days, kGsodHeader, gsod_row);
  for (const auto* missing : {R"("99.99"," ")", R"(" 0.00","I")"}) {
    EXPECT_THAT(message_of(read_station(
                    std::regex_replace(gsod, std::regex(R"("[ .\d]+","G")"), missing), {})),
                HasSubstr("precipitation is missing on 400 of the 400 days"));
  }
}

// `dry` and `wet` are the last three cells of such a day. In `wet`, {} is the amount.
std::string gsod_of(const std::vector<MadeDay>& days, const std::string& dry,
                    const std::string& wet) {
  return csv_of(days, "STATION,DATE,MAX,MIN,PRCP,PRCP_ATTRIBUTES,FRSHTT", [&](const MadeDay& day) {
    return fmt::format("01001,{:%F},{:.1f},{:.1f},{}", day.date, 32 + 1.8 * day.high,
                       32 + 1.8 * day.low,
                       day.mm == 0 ? dry : fmt::format(fmt::runtime(wet), day.mm / 25.4));
  });
}

TEST_F(StationFile, FromGsodIsDryWhereItHasNoAmountAndNothingWasSeenToFall) {
  for (const auto* dry : {"99.99, ,000000", "0.00,I,000000", "99.99,,100010", "99.99,,0"})
    expect_clean(gsod_of(days, dry, "{:.2f},G,010000"));
  const auto csv = gsod_of(days, "99.99,,000000", "{:.2f},G,010000");
  EXPECT_THAT(must(read_station(csv, {})).notes, testing::Contains(HasSubstr("count as dry")));
  for (const std::string seen : {"010000", "001000", "000100", "10000", ""}) {
    const auto read =
        must(read_station(fmt::format("{}01001,2012-03-01,50,40,99.99,,{}", csv, seen), {}));
    EXPECT_EQ(read.days.rbegin()->second.precipitation_mm, std::nullopt) << seen;
  }
}

TEST_F(StationFile, FromGsodIsNoDesertForLackOfAGauge) {
  for (const auto* wet : {"99.99,,010000", "0.00,I,000000"})
    EXPECT_THAT(message_of(read_station(gsod_of(days, "0.00,I,000000", wet), {})),
                HasSubstr("precipitation is missing on 400 of the 400 days"));
  const auto read = must(read_station(
      gsod_of(days, "99.99,,000000", "{:.2f},G,010000") + "01001,2015-03-01,50,40,99.99,,000000",
      {}));
  EXPECT_EQ(read.days.rbegin()->second.precipitation_mm, std::nullopt)
      << "the gauge reported nothing in that year";
}

TEST_F(StationFile, ThatLeavesItsDryDaysBlankIsNotReadAsAlwaysWet) {
  const auto csv = csv_of(days, "date,prcp,tmax,tmin", [](const MadeDay& day) {
    return day.mm > 0 ? clean_row(day) : fmt::format("{:%F},,{},{}", day.date, day.high, day.low);
  });
  EXPECT_THAT(message_of(read_station(csv, {})), HasSubstr("write 0 on the dry ones"));
}

TEST_F(StationFile, OfAnUnknownLayoutIsRefusedWithAllThatItNeeds) {
  EXPECT_THAT(message_of(read_station(
                  edited("date,precipitation,temp_max,temp_min", "Tag,Regen,Oben,Unten"), {})),
              AllOf(HasSubstr("--precip-column"), HasSubstr("--tmax-column"),
                    HasSubstr("--tmin-column"), HasSubstr("'Tag', 'Regen', 'Oben' and 'Unten'")));
}

TEST_F(StationFile, TakesItsLatitudeFromAPreamble) {
  for (const auto* preamble : {"Latitude:-33.9  ,Longitude: 18.6\n", "# lat = 33.9 S\n",
                               "latitude,longitude,elevation\n-33.9,18.6,42\n\n"})
    EXPECT_EQ(must(read_station(preamble + clean, {})).latitude_deg, -33.9) << preamble;
}

TEST_F(StationFile, NeedsToBeToldWhichOfSeveralStations) {
  const auto both = csv_of(days, "STATION,NAME,DATE,PRCP,TMAX,TMIN", [](const MadeDay& day) {
    return fmt::format("US1,\"HARBOUR, WA US\",{}\nUS12,\"PASS, WA US\",{:%F},1,2,1",
                       clean_row(day), day.date);
  });
  EXPECT_THAT(message_of(read_station(both, {})),
              AllOf(HasSubstr("2 stations"), HasSubstr("--station"), HasSubstr("PASS")));
  expect_clean(both, {.station = "us1"});
  expect_clean(both, {.station = "harbour"});
  EXPECT_THAT(message_of(read_station(both, {.station = "moon"})), HasSubstr("none is called"));
  EXPECT_THAT(message_of(read_station(clean + "2011-01-01,0,40,39\n", {})),
              AllOf(HasSubstr("lines 2 and 402"), HasSubstr("--station")));
}

TEST_F(StationFile, HasOneStationHoweverItsNameIsEncoded) {
  const std::array<std::string, 3> names{"Z\u00fcrich See", "Zu\u0308rich See",
                                         "Z\u00dcRICH\u00a0SEE"};
  for (const std::string title : {"station", "name"}) {
    const auto csv = csv_of(days, title + ",date,prcp,tmax,tmin", [&](const MadeDay& day) {
      return names.at(day.date.tm_mday % names.size()) + "," + clean_row(day);
    });
    expect_clean(csv);
    for (const std::string& name : names)
      expect_clean(csv + "Bern,2011-01-01,0,9,1\n", {.station = name});
  }
}

TEST_F(StationFile, LeavesOutWhatIsMissingImpossibleOrHasFailedItsCheck) {
  for (const std::string missing : {"", "NA", "#N/A", "#DIV/0!", "-9999", "M", "-"}) {
    const auto read =
        must(read_station(clean + fmt::format("2013-01-01,{0},{0},3\n", missing), {}));
    EXPECT_EQ(read.days.rbegin()->second, (station::Day{.low_c = 3})) << missing;
  }
  EXPECT_THAT(must(read_station(clean + "2013-01-01,-4,99,3\n", {})).notes,
              testing::ElementsAre(HasSubstr("Impossible")));
  const auto flagged =
      must(read_station("DATE,PRCP,PRCP_ATTRIBUTES,TMAX,TMAX_ATTRIBUTES,TMIN,SNOW\n2011-01-01,5.5,"
                        "\"T,,W\",30.5,\",I,W\",1,20\n",
                        {}));
  EXPECT_EQ(flagged.days.begin()->second,
            (station::Day{.precipitation_mm = 5.5, .low_c = 1, .has_snow = true}));
}

TEST_F(StationFile, NamesTheLineOrTheFlagWhenItCannotBeRead) {
  const auto other_titles = edited("precipitation", "Regen");
  for (const auto& [csv, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "no row of column names"},
           {std::string("PK\3\4\0", 5), "not text"},
           {other_titles, "--precip-column"},
           {clean + "2013-01-01,wet\x1b,1,0\n", "line 402: 'wet\\x1b'"},
           {clean + "2013-02-30,0,1,0\n", "line 402: 2013/2/30 is not a date"},
           {clean + "2013-01-01,\"0,1,0\n", "line 402: a quote is never closed"},
           {clean + "2013-01-01,0,5,1,5,0,5\n", "decimal comma"},
           {edited("temp_max,temp_min", "temp_min,temp_max"), "--tmax-column"}})
    EXPECT_THAT(message_of(read_station(csv, {})), HasSubstr(cause));
  expect_clean(other_titles, {.columns = {{station::Column::kPrecipitation, "regen"}}});
}

}  // namespace
}  // namespace almanac::test
