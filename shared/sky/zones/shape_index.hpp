// Finds the shapes that may cover a point, through an R-tree of their bounds. Immutable.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "shared/sky/zones/shape.hpp"

namespace almanac::sky {

class ShapeIndex {
 public:
  // It leaves out those that are empty.
  explicit ShapeIndex(std::vector<Rect> bounds);

  bool empty() const;

  // Calls visit() with the index of each rectangle that contains the point, in no set order.
  void for_each_at(Position point, const std::function<void(std::size_t)>& visit) const;

  // The same for each that overlaps or touches an area.
  void for_each_near(const Rect& area, const std::function<void(std::size_t)>& visit) const;

  // The corners of a rectangle around them all. There must be at least one.
  std::array<Position, 2> extent() const;

  // Whether holds() is true for one of them. It stops at the first.
  bool any_at(Position point, const std::function<bool(std::size_t)>& holds) const;

 private:
  struct Tree;
  std::shared_ptr<const Tree> tree_;
};

}  // namespace almanac::sky
