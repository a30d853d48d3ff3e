// The reference of a world file's keys, made from the schema. docs/keys.md is a copy of it, and a
// test fails when they differ.
#pragma once

#include <string>

namespace almanac::config {

// A page of Markdown with every key's default, allowed values and meaning.
std::string key_reference();

}  // namespace almanac::config
