// Where a reader gets the pictures that a world file names.
#pragma once

#include <functional>
#include <span>

#include "shared/sky/zones/map_rules.hpp"

namespace almanac::config {

struct PictureRequest {
  sky::Layer layer;
  const std::string& file;

  // For the layer of the zones: their colours, each once. A picture's palette has only those that
  // it uses, in the order in which its pixels first have them.
  std::span<const sky::Rgb> colours;
};

// A refusal's message follows the key, as in "map.heights: ...". It names the cause and the cure.
using PictureSource =
    std::function<Result<std::shared_ptr<const sky::Picture>>(const PictureRequest&)>;

}  // namespace almanac::config
