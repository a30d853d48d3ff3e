// Finds names that a reader could take for one another, by the confusable skeletons of Unicode's
// UTS 39. Spaces and invisible characters do not count. Any script is allowed.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace almanac::names {

// The skeletons of a name as written, in lower case and in upper case, each marked as such. Two
// names look alike if they share one. The name must have passed text::clean_line().
std::array<std::string, 3> skeletons_of(std::string_view name);

// Whether nothing of it would be seen.
bool is_blank(std::string_view name);

template <class Id>
class LookalikeIndex {
 public:
  void add(std::string_view name, Id id) {
    for (auto& skeleton : skeletons_of(name)) ids_.emplace(std::move(skeleton), id);
  }

  void remove(std::string_view name, Id id) {
    for (const auto& skeleton : skeletons_of(name)) {
      auto each = ids_.lower_bound(skeleton);
      while (each->second != id) ++each;
      ids_.erase(each);
    }
  }

  std::optional<Id> find(std::string_view name) const {
    for (const auto& skeleton : skeletons_of(name)) {
      if (const auto found = ids_.find(skeleton); found != ids_.end()) return found->second;
    }
    return std::nullopt;
  }

 private:
  std::multimap<std::string, Id> ids_;
};

}  // namespace almanac::names
