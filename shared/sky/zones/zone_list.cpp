#include "shared/sky/zones/zone_list.hpp"

#include <algorithm>
#include <map>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::sky {
namespace {

// A list takes a new base once its patch would be larger than this part of it.
constexpr std::size_t kMaxPatchPart = 8;

using Places = std::vector<std::size_t>;

std::size_t count_below(const Places& places, std::size_t limit) {
  return static_cast<std::size_t>(std::ranges::lower_bound(places, limit) - places.begin());
}

// The nth whole number, from 0, that is not one of `taken`.
std::size_t nth_free(const Places& taken, std::size_t nth) {
  const auto passed = std::ranges::partition_point(taken, [&](const std::size_t& place) {
    return place - static_cast<std::size_t>(&place - taken.data()) <= nth;
  });
  return nth + static_cast<std::size_t>(passed - taken.begin());
}

bool rises_below(const Places& places, std::size_t limit) {
  return std::ranges::adjacent_find(places, std::greater_equal()) == places.end() &&
         (places.empty() || places.back() < limit);
}

ZoneNumber number_at(std::size_t place) { return static_cast<ZoneNumber>(place + 1); }

}  // namespace

ZoneList::ZoneList(Seed seed, std::vector<ZoneRules> zones)
    : base_(std::make_shared<const ZoneTable>(seed, std::move(zones))),
      own_(std::make_shared<const ZoneTable>(seed, std::vector<ZoneRules>())) {}

std::optional<ZoneList> ZoneList::patched(Seed seed, std::shared_ptr<const ZoneTable> base,
                                          std::vector<ZoneRules> own, ZonePatch patch) {
  const std::size_t rows = base->rows().size();
  if (patch.inserted_at.size() != own.size() || !rises_below(patch.dropped, rows) ||
      !rises_below(patch.inserted_at, rows - patch.dropped.size() + own.size()))
    return std::nullopt;
  return ZoneList(std::move(base), std::make_shared<const ZoneTable>(seed, std::move(own)),
                  std::move(patch));
}

std::optional<ZoneList> ZoneList::revised(Seed seed, const std::vector<ZoneRules>& zones) const {
  std::vector<ZoneRules> own;
  ZonePatch patch;
  std::size_t next_row = 0;
  const auto drop_until = [&](std::size_t row) {
    while (next_row < row) patch.dropped.push_back(next_row++);
  };
  for (std::size_t place = 0; place < zones.size(); ++place) {
    const auto& rows = base_->find(ZoneTable::Key::kId, ZoneId(zones[place].id).key());
    if (!rows.empty() && rows[0] >= next_row && base_->rows()[rows[0]].rules == zones[place]) {
      drop_until(rows[0]);
      ++next_row;
    } else {
      own.push_back(zones[place]);
      patch.inserted_at.push_back(place);
    }
  }
  drop_until(base_->rows().size());
  if (std::max(own.size(), patch.dropped.size()) > zones.size() / kMaxPatchPart)
    return std::nullopt;
  return patched(seed, base_, std::move(own), std::move(patch));
}

ZoneList ZoneList::painted(std::shared_ptr<const Picture> picture, const Rect& area) && {
  if (!picture) return std::move(*this);
  std::map<Rgb, ZoneNumber> by_colour;
  for (std::size_t place = 0; place + 1 < size(); ++place) {
    if (const auto& colour = (*this)[number_at(place)].row.rules.colour)
      by_colour.emplace(*colour, number_at(place));
  }
  std::vector by_value{ZoneNumber::kUnzoned};
  for (const Rgb colour : picture->palette()) by_value.push_back(by_colour[colour]);
  by_value.resize(picture->white() + 1U);
  painting_ = std::make_shared<const Painting>(std::move(picture), area, std::move(by_value));
  return std::move(*this);
}

ZoneList::Entry ZoneList::operator[](ZoneNumber number) const {
  const std::size_t place = raw(number) - 1;
  const std::size_t own_before = count_below(patch_.inserted_at, place);
  if (own_before < patch_.inserted_at.size() && patch_.inserted_at[own_before] == place)
    return {own_->rows()[own_before], true};
  return {base_->rows()[nth_free(patch_.dropped, place - own_before)], false};
}

std::optional<ZoneNumber> ZoneList::find(const ZoneId& id) const {
  return id == ZoneId::unzoned() ? ZoneNumber::kUnzoned : find(ZoneTable::Key::kId, id.key());
}

std::optional<ZoneNumber> ZoneList::find_typed(std::string_view typed) const {
  typed = text::trim(typed);
  if (const auto exact = find(ZoneId(typed))) return exact;
  const auto folded = text::fold(typed);
  if (const auto plain = find(ZoneId(folded))) return plain;
  const auto by_id = find(ZoneTable::Key::kFoldedId, folded);
  return by_id ? by_id : find(ZoneTable::Key::kFoldedName, folded);
}

tl::unexpected<Refusal> ZoneList::unknown(std::string_view typed,
                                          const std::vector<std::string>& other_ids) const {
  typed = text::trim(typed);
  std::vector ids{ZoneId::unzoned().key()};
  ids.reserve(size());
  while (ids.size() < size())
    ids.push_back((*this)[static_cast<ZoneNumber>(ids.size())].row.rules.id);
  ids.insert(ids.end(), other_ids.begin(), other_ids.end());
  return refuse(Reason::kUnknownZone, "no zone is called {}; {}", text::quote(typed),
                text::suggest(typed, ids));
}

ZoneNumber ZoneList::find_at(Position position) const {
  struct Search {
    Position position;
    const ZoneTable* table = nullptr;
    std::optional<std::pair<int, ZoneNumber>> top;
  } search{position};
  for (const ZoneTable* table : {base_.get(), own_.get()}) {
    if (table->shapes().empty()) continue;
    search.table = table;
    // Two captures fit in a std::function with no allocation.
    table->shapes().for_each_at(position, [this, &search](std::size_t row) {
      const ZoneRules& zone = search.table->rows()[row].rules;
      const auto number = number_of(*search.table, row);
      if (number && std::pair(zone.priority, *number) > search.top &&
          contains(zone.shape, search.position))
        search.top = {zone.priority, *number};
    });
  }
  const ZoneNumber shaped = search.top ? search.top->second : ZoneNumber::kUnzoned;
  return painting_ ? top_of(shaped, painting_->zone_at(position)) : shaped;
}

ZoneNumber ZoneList::top_of(ZoneNumber one, ZoneNumber other) const {
  if (std::min(one, other) == ZoneNumber::kUnzoned) return std::max(one, other);
  const auto rank_of = [&](ZoneNumber each) {
    return std::pair((*this)[each].row.rules.priority, each);
  };
  return std::max(rank_of(one), rank_of(other)).second;
}

std::vector<ZoneNumber> ZoneList::find_in(const Rect& area) const {
  using Rank = std::pair<int, ZoneNumber>;
  struct Search {
    const Rect& area;
    const ZoneTable* table = nullptr;
    std::optional<Rank> covering;
    std::vector<Rank> crossing;
  } search{area};
  for (const ZoneTable* table : {base_.get(), own_.get()}) {
    if (table->shapes().empty()) continue;
    search.table = table;
    table->shapes().for_each_near(area, [this, &search](std::size_t row) {
      const ZoneRules& zone = search.table->rows()[row].rules;
      const auto number = number_of(*search.table, row);
      if (!number || Rank(zone.priority, *number) < search.covering) return;
      const Cover cover = cover_of(zone.shape, search.area);
      if (cover == Cover::kAll) search.covering = {zone.priority, *number};
      if (cover == Cover::kSome) search.crossing.emplace_back(zone.priority, *number);
    });
  }
  std::erase_if(search.crossing, [&](const Rank& each) { return each < search.covering; });
  std::ranges::sort(search.crossing, std::greater());
  std::vector found(search.crossing.size() + 1,
                    search.covering ? search.covering->second : ZoneNumber::kUnzoned);
  std::ranges::transform(search.crossing, found.begin(), &Rank::second);
  return found;
}

std::optional<std::array<Position, 2>> ZoneList::extent() const {
  std::optional<std::array<Position, 2>> all;
  if (painting_) {
    const auto [x, y, width, height] = painting_->area();
    all = {{{x, y}, {x + width, y + height}}};
  }
  for (const ZoneTable* table : {base_.get(), own_.get()}) {
    if (table->shapes().empty()) continue;
    const auto own = table->shapes().extent();
    const auto [least, most] = all.value_or(own);
    all = {{{std::min(least.x, own[0].x), std::min(least.y, own[0].y)},
            {std::max(most.x, own[1].x), std::max(most.y, own[1].y)}}};
  }
  return all;
}

bool ZoneList::is_at(ZoneNumber number, Position position) const {
  if (painting_) return find_at(position) == number;
  std::optional<std::pair<int, ZoneNumber>> own;
  if (number != ZoneNumber::kUnzoned) {
    const ZoneRules& zone = (*this)[number].row.rules;
    if (!contains(zone.shape, position)) return false;
    own = {zone.priority, number};
  }
  return std::ranges::none_of(std::array{base_.get(), own_.get()}, [&](const ZoneTable* table) {
    return table->shapes().any_at(position, [&](std::size_t row) {
      const ZoneRules& zone = table->rows()[row].rules;
      const auto other = number_of(*table, row);
      return other && std::pair(zone.priority, *other) > own && contains(zone.shape, position);
    });
  });
}

std::optional<ZoneNumber> ZoneList::number_of(const ZoneTable& table, std::size_t row) const {
  if (&table == own_.get()) return number_at(patch_.inserted_at[row]);
  if (std::ranges::binary_search(patch_.dropped, row)) return std::nullopt;
  return number_at(nth_free(patch_.inserted_at, row - count_below(patch_.dropped, row)));
}

std::optional<ZoneNumber> ZoneList::find(ZoneTable::Key kind, const std::string& key) const {
  std::optional<ZoneNumber> first;
  for (const ZoneTable* table : {base_.get(), own_.get()}) {
    if (table->rows().empty()) continue;
    for (const std::size_t row : table->find(kind, key)) {
      const auto number = number_of(*table, row);
      if (!number) continue;
      first = std::min(first.value_or(*number), *number);
      break;
    }
  }
  return first;
}

}  // namespace almanac::sky
