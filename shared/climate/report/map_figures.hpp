// A climate report's maps, as HTML. Their pictures are inside them, so the page stays one file.
#pragma once

#include "shared/climate/report/report.hpp"

namespace almanac::climate {

struct MapFigures {
  std::string zones;  // a zone's shape or its name links to "#climate-N", counting from 0
  std::string precipitation;
  std::string snow_days;
};

// It simulates the weather all over the map, which takes a few seconds.
MapFigures map_figures(const Report& report);

// Each climate's colour on the map of zones.
sky::Rgb colour_of(std::size_t climate);

}  // namespace almanac::climate
