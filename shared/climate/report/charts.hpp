// A climate report's charts, as SVG elements that report.css colours by class.
#pragma once

#include "shared/climate/report/report.hpp"

namespace almanac::climate {

// Escapes text for use in an HTML element or a double-quoted attribute.
std::string escape(std::string_view text);

// The attributes that give an element a kind's colour.
std::string style_of(const sky::Kind& kind, std::string_view more_classes = "");

// All of a report's charts have the same scale.
std::string temperature_chart(const Report& report, const Climate& climate);

std::string shares_chart(const Climate& climate);

}  // namespace almanac::climate
