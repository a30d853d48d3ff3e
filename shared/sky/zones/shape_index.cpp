#include "shared/sky/zones/shape_index.hpp"

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/index/cartesian.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace almanac::sky {

namespace geometry = boost::geometry;

struct ShapeIndex::Tree {
  using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
  using Leaf = std::pair<geometry::model::box<Point>, std::size_t>;
  static constexpr std::size_t kNodeSize = 8;

  geometry::index::rtree<Leaf, geometry::index::linear<kNodeSize>> leaves;
  std::vector<Rect> bounds;
};

ShapeIndex::ShapeIndex(std::vector<Rect> bounds) {
  std::vector<Tree::Leaf> leaves;
  leaves.reserve(bounds.size());
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const auto [x, y, width, height] = bounds[i];
    if (!bounds[i].empty()) leaves.push_back({{{x, y}, {x + width, y + height}}, i});
  }
  tree_ = std::make_shared<const Tree>(Tree{decltype(Tree::leaves)(leaves), std::move(bounds)});
}

bool ShapeIndex::empty() const { return tree_->leaves.empty(); }

void ShapeIndex::for_each_at(Position point, const std::function<void(std::size_t)>& visit) const {
  // The tree's boxes include all four edges, and a Rect only two.
  const auto check = [&](const Tree::Leaf& leaf) {
    if (tree_->bounds[leaf.second].contains(point)) visit(leaf.second);
  };
  const Tree::Point corner{point.x, point.y};
  tree_->leaves.query(geometry::index::intersects(Tree::Leaf::first_type(corner, corner)),
                      boost::make_function_output_iterator(check));
}

void ShapeIndex::for_each_near(const Rect& area,
                               const std::function<void(std::size_t)>& visit) const {
  const Tree::Leaf::first_type box({area.x, area.y}, {area.x + area.width, area.y + area.height});
  tree_->leaves.query(
      geometry::index::intersects(box),
      boost::make_function_output_iterator([&](const Tree::Leaf& leaf) { visit(leaf.second); }));
}

std::array<Position, 2> ShapeIndex::extent() const {
  const auto box = tree_->leaves.bounds();
  return {{{box.min_corner().get<0>(), box.min_corner().get<1>()},
           {box.max_corner().get<0>(), box.max_corner().get<1>()}}};
}

bool ShapeIndex::any_at(Position point, const std::function<bool(std::size_t)>& holds) const {
  const Tree::Point corner{point.x, point.y};
  return std::any_of(
      tree_->leaves.qbegin(geometry::index::intersects(Tree::Leaf::first_type(corner, corner))),
      tree_->leaves.qend(), [&](const Tree::Leaf& leaf) {
        return tree_->bounds[leaf.second].contains(point) && holds(leaf.second);
      });
}

}  // namespace almanac::sky
