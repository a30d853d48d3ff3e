#include "server/colony/music.hpp"

#include "server/colony/people.hpp"

namespace almanac::colony {
namespace {

constexpr int kMaxDepth = 10;
constexpr int kUsualDepth = 3;  // at the base morale, before skill and instrument

std::string title_of(const Life& life, const Settler& settler) {
  constexpr auto kForms =
      sky::words("Song", "Air", "Hymn", "Dance", "Lament", "Round", "Ballad", "Lullaby");
  constexpr sky::Table<sky::State, std::string_view> kSkies{
      {"", "Clouds", "Rain", "Thunder", "Snow", "Mist", "Dust"}};
  constexpr auto kPlaces = sky::words("Grove", "Stream", "Meadow", "Wind", "Hearth", "Stars");
  const auto whim = life.whim(settler, kForms.size() * kPlaces.size());
  const auto sky = kSkies[life.now.state()];
  static_assert(kForms.size() >= kMaxCompositions);
  for (auto form = whim;; ++form) {
    auto title =
        fmt::format("{} of the {} {}", kForms[form % kForms.size()], label(life.now.season),
                    sky.empty() ? kPlaces[whim / kForms.size()] : sky);
    if (std::ranges::count(life.colony.compositions, title, &play::Composition::title) == 0)
      return title;
  }
}

void spend_inspiration(Settler& settler, int needed) {
  for (int& points : settler.inspiration.values) {
    const int spent = std::min(points, needed);
    points -= spent;
    needed -= spent;
  }
}

void finish_piece(const Life& life, Settler& settler) {
  const auto& rules = life.rules.music;
  Colony& colony = life.colony;
  const int morale = settler.composed_morale / settler.composed_ticks;
  const int instrument = std::min(colony.stock[Good::kFineWood], 1);
  colony.stock[Good::kFineWood] -= instrument;
  const auto depth = kUsualDepth +
                     sky::floor_div(morale - life.rules.morale.base, rules.morale_per_depth) +
                     settler.skills[Skill::kMusic] / rules.music_per_depth + instrument;
  settler.composed_ticks = settler.composed_morale = 0;

  auto& pieces = colony.compositions;
  while (pieces.size() >= kMaxCompositions) {
    pieces.erase(std::ranges::min_element(pieces, {}, [](const play::Composition& piece) {
      return std::pair(piece.performances == 0, piece.depth);
    }));
  }
  pieces.push_back(
      {title_of(life, settler), settler.name, std::clamp(static_cast<int>(depth), 1, kMaxDepth)});
  life.note("{} composed \"{}\" (depth {})", settler.name, pieces.back().title,
            pieces.back().depth);
}

}  // namespace

bool wants_music(const Life& life) {
  return life.count(terrain::Building::kWorkshop) > 0 &&
         std::ranges::count(life.colony.compositions, 0, &play::Composition::performances) <
             life.rules.revels.pieces;
}

bool is_inspired(const Life& life, const Settler& settler) {
  return settler.composed_ticks > 0 ||
         settler.inspiration[Muse::kNature] + settler.inspiration[Muse::kSolitude] >=
             life.rules.music.inspiration_needed;
}

bool compose(const Life& life, Settler& settler) {
  const auto& rules = life.rules.music;
  if (settler.composed_ticks++ == 0) spend_inspiration(settler, rules.inspiration_needed);
  settler.composed_morale += settler.morale;
  learn(life, settler, Skill::kMusic, life.rules.settlers.composing_experience);
  const int saved = rules.ticks_saved_per_level * settler.skills[Skill::kMusic];
  if (settler.composed_ticks < std::max(rules.least_ticks, rules.most_ticks - saved)) return false;
  finish_piece(life, settler);
  return true;
}

}  // namespace almanac::colony
