// The pictures of a report, as SVG elements whose classes report.css colours.
#pragma once

#include "shared/climate/report.hpp"

namespace almanac::climate {

// Safe as an element's text, or in an attribute's double quotes.
std::string escape(std::string_view text);

// Each climate's colour on the map.
std::string colour_of(std::size_t climate);

// A zone links to "#climate-N", counting from 0.
std::string zone_map(const Report& report);

// All of a report's charts have the same scale.
std::string temperature_chart(const Report& report, const Climate& climate);

std::string shares_chart(const Climate& climate);

}  // namespace almanac::climate
