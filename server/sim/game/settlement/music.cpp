#include "server/sim/game/settlement/music.hpp"

#include "server/sim/game/settlement/people.hpp"

namespace almanac::settlement {
namespace {

constexpr int kMaxDepth = 10;
constexpr int kUsualDepth = 3;  // at the base morale, before skill and instrument

std::string title_of(const TickContext& context, const Settler& settler) {
  constexpr auto kForms =
      sky::words("Song", "Air", "Hymn", "Dance", "Lament", "Round", "Ballad", "Lullaby");
  constexpr sky::Table<sky::State, std::string_view> kSkies{
      {"", "Clouds", "Rain", "Thunder", "Snow", "Mist", "Dust"}};
  constexpr auto kPlaces = sky::words("Grove", "Stream", "Meadow", "Wind", "Hearth", "Stars");
  const auto random_below = context.random_below(settler, kForms.size() * kPlaces.size());
  const sky::Kind& kind = context.now.kind;
  const std::string_view sky = kind.is_own() ? kind.label() : kSkies[kind.state()];
  // "Song of the Long Dry Wind", for the season "The Long Dry".
  std::string_view season = context.now.named_season().name;
  if (season.starts_with("The ")) season.remove_prefix(4);
  static_assert(kForms.size() >= kMaxCompositions);
  for (auto form = random_below;; ++form) {
    auto title = fmt::format("{} of the {} {}", kForms[form % kForms.size()], season,
                             sky.empty() ? kPlaces[random_below / kForms.size()] : sky);
    if (std::ranges::count(context.settlement.compositions, title, &play::Composition::title) == 0)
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

void finish_piece(const TickContext& context, Settler& settler) {
  const auto& rules = context.rules.music;
  SettlementState& settlement = context.settlement;
  const int morale = settler.composed_morale / settler.composed_ticks;
  const int instrument = std::min(settlement.stock[Good::kFineWood], 1);
  settlement.stock[Good::kFineWood] -= instrument;
  const auto depth = kUsualDepth +
                     sky::floor_div(morale - context.rules.morale.base, rules.morale_per_depth) +
                     settler.skills[Skill::kMusic] / rules.music_per_depth + instrument;
  settler.composed_ticks = settler.composed_morale = 0;

  auto& pieces = settlement.compositions;
  while (pieces.size() >= kMaxCompositions) {
    pieces.erase(std::ranges::min_element(pieces, {}, [](const play::Composition& piece) {
      return std::pair(piece.performances == 0, piece.depth);
    }));
  }
  pieces.push_back({title_of(context, settler), settler.name,
                    std::clamp(static_cast<int>(depth), 1, kMaxDepth)});
  context.note(Topic::kSong, "{} composed \"{}\" (depth {})", settler.name, pieces.back().title,
               pieces.back().depth);
}

}  // namespace

bool wants_music(const TickContext& context) {
  return context.count(terrain::Building::kWorkshop) > 0 &&
         std::ranges::count(context.settlement.compositions, 0, &play::Composition::performances) <
             context.rules.revels.pieces;
}

bool is_inspired(const TickContext& context, const Settler& settler) {
  return settler.composed_ticks > 0 ||
         settler.inspiration[Muse::kNature] + settler.inspiration[Muse::kSolitude] >=
             context.rules.music.inspiration_needed;
}

bool compose(const TickContext& context, Settler& settler) {
  const auto& rules = context.rules.music;
  if (settler.composed_ticks++ == 0) spend_inspiration(settler, rules.inspiration_needed);
  settler.composed_morale += settler.morale;
  learn(context, settler, Skill::kMusic, context.rules.settlers.composing_experience);
  const int saved = rules.ticks_saved_per_level * settler.skills[Skill::kMusic];
  if (settler.composed_ticks < std::max(rules.least_ticks, rules.most_ticks - saved)) return false;
  finish_piece(context, settler);
  return true;
}

}  // namespace almanac::settlement
