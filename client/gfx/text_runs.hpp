// Splits a line into the runs that must each be shaped as a whole. Dear ImGui draws one glyph for
// each code point, from left to right, which is wrong for accents, emoji and many scripts.
#pragma once

#include <string>
#include <vector>

namespace almanac::gfx {

// A run is one character as a reader sees it, or letters that join or change places, or words that
// read from right to left. Where such words make too long a run, a line break is put in.
std::vector<std::u32string> split_into_runs(std::u32string_view text);

}  // namespace almanac::gfx
