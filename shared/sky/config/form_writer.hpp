// Writes settings through a schema as TOML, in the schema's order.
#pragma once

#include <string>

#include "shared/sky/config/form.hpp"

namespace almanac::config {

std::string write_form(const Form::Body& schema);

}  // namespace almanac::config
