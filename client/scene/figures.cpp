#include "client/scene/figures.hpp"

#include <numbers>

#include "client/core/hud.hpp"

namespace almanac::scene {
namespace {

using art::kWhite;
using art::rgb;
using play::Activity;

constexpr Vec kFootInTile{0, 0.3};
constexpr double kFarthestGlide = 9;

// A hash of the name, so that a character looks the same in every client.
std::size_t trait_of(const std::string& name, int salt) {
  std::uint32_t bits = 0;
  for (const char letter : name)
    bits = client::scatter(bits + static_cast<unsigned char>(letter), salt);
  return bits;
}

template <std::size_t kCount>
Colour pick(const std::array<Colour, kCount>& colours, const std::string& name, int salt) {
  return colours[trait_of(name, salt) % kCount];
}

Colour clothes_of(const Figure& figure) {
  constexpr sky::Table<play::Role, Colour> kRoles{{rgb(0xe8c860), rgb(0xd8834c), rgb(0xb088e8)}};
  if (figure.settler) return kRoles[figure.settler->role];
  return figure.kind == Figure::Kind::kSelf
             ? rgb(0xe8404c)
             : pick(std::array{rgb(0x3c9ce8), rgb(0x2cc0b4), rgb(0x6474f0), rgb(0xf078b4)},
                    figure.name, 1);
}

// Draws a symbol, such as a note or a snore, that repeatedly rises and fades.
void waft(const Stage& stage, Art sign, Vec from, double phase, Colour colour) {
  const double age = std::fmod(0.45 * stage.frame.clock + phase, 1);
  stage.emit(
      sign, 0,
      Pose{from + Vec{0.3 * age + 0.06 * std::sin(8 * age), -0.6 * age}}.scaled(0.7 + 0.6 * age),
      colour.fade(std::sin(std::numbers::pi * age)));
}

void draw_hands(const Stage& stage, const Figure& figure, const Pose& body, double phase) {
  const play::SeenSettler& settler = *figure.settler;
  if (settler.load)
    return stage.put(Art::kGood, static_cast<std::size_t>(*settler.load),
                     body.moved({0.17, -0.36}));
  const Activity doing = figure.pace < 0.2 ? settler.activity : Activity::kIdle;
  const bool plays = doing == Activity::kComposing ||
                     (doing == Activity::kRevelling && settler.role == play::Role::kComposer);
  const bool chops = doing == Activity::kGathering || doing == Activity::kClearing;
  if (plays) waft(stage, Art::kNote, figure.foot + Vec{0.2, -0.9}, phase, rgb(0xfff0a0));
  if (!plays && !chops && doing != Activity::kBuilding) return;
  const double swing = plays ? 0.9 : 0.6 + 0.7 * std::sin(7 * stage.frame.clock + 6 * phase);
  const Vec way = art::heading(swing);
  const Pose hand = body.moved(plays ? Vec{0.02, -0.32} : Vec{0.2, -0.3});
  stage.put(Art::kTool,
            plays   ? 2
            : chops ? 0
                    : 1,
            {hand.foot, hand.across * way.x + hand.down * way.y,
             hand.down * way.x - hand.across * way.y});
}

}  // namespace

void Figures::update(const client::Surroundings& around, GameTime now, double seconds) {
  for (auto& [key, figure] : by_key_) figure.is_seen = false;
  const auto player = [&](Figure::Kind kind, const std::string& name, TilePos at,
                          play::Rest rest) -> const Figure& {
    const auto step = step_time(around.land.at(at).value_or(terrain::Tile()), around.self.gait)
                          .value_or(around.self.gait.step);
    Figure& figure =
        move("@" + name, centre_of(at),
             1000.0 / static_cast<double>(std::max<std::int64_t>(step.count(), 1)), seconds);
    figure.kind = kind;
    figure.name = name;
    figure.is_asleep = rest == play::Rest::kAsleep;
    return figure;
  };
  self_ = &player(Figure::Kind::kSelf, around.terms.name, around.self.position, around.self.rest);
  for (const auto& other : around.others)
    player(Figure::Kind::kPlayer, other.name, other.position, other.rest);

  for (const auto& settler : around.settlers) {
    const double walked = client::distance_walked(settler, now);
    const auto step = static_cast<std::size_t>(walked);
    const TilePos next = settler.path[std::min(step + 1, settler.path.size() - 1)];
    const terrain::Tile ground = around.land.at(settler.path.back()).value_or(terrain::Tile());
    const bool is_there = step + 1 == settler.path.size();
    // Those who share a tile stand in a row, in front of whatever is on it.
    const auto shares = [&](const play::SeenSettler& other) {
      return other.path.back() == settler.path.back();
    };
    const auto count = std::ranges::count_if(around.settlers, shares);
    const auto place = std::count_if(around.settlers.data(), &settler, shares);
    Vec spot{static_cast<double>(trait_of(settler.name, 5) % 7) * 0.1 - 0.3,
             static_cast<double>(trait_of(settler.name, 6) % 4) * 0.05};
    if (is_there &&
        (ground.feature != terrain::Feature::kNone || settler.path.back() == around.self.position))
      spot = {spot.x < 0 ? spot.x - 0.2 : spot.x + 0.2, spot.y + 0.2};
    if (is_there && count > 1)
      spot = {0.5 * static_cast<double>(place % 4) -
                  0.25 * static_cast<double>(std::min<std::int64_t>(count, 4) - 1),
              0.3 + 0.4 * std::floor(static_cast<double>(place) / 4) +
                  0.08 * static_cast<double>(place % 2)};
    const auto plot = plot_of(settler.path.back());
    Figure& figure =
        move(fmt::format("{},{} {}", plot.x, plot.y, settler.name),
             art::mix(centre_of(settler.path[step]), centre_of(next), walked - std::floor(walked)) +
                 spot,
             1.2, seconds);
    figure.name = settler.name;
    figure.settler = settler;
    figure.is_asleep = is_there && settler.activity == Activity::kResting;
    figure.is_indoors = figure.is_asleep && gives_shelter(ground);
  }
  std::erase_if(by_key_, [](const auto& each) { return !each.second.is_seen; });
  in_order_.clear();
  for (const auto& [key, figure] : by_key_) in_order_.push_back(&figure);
  std::ranges::stable_sort(in_order_, {}, [](const Figure* figure) { return figure->foot.y; });
}

Figure& Figures::move(const std::string& key, Vec goal, double tiles_per_second, double seconds) {
  const auto [slot, is_new] = by_key_.try_emplace(key);
  Figure& figure = slot->second;
  figure.is_seen = true;
  const Vec way = goal + kFootInTile - figure.foot;
  if (is_new || way.length() > kFarthestGlide) {
    figure.foot = goal + kFootInTile;
    return figure;
  }
  // A figure more than a tile behind its true position moves faster to catch up.
  const double step =
      std::min(way.length(), seconds * tiles_per_second * std::max(1.0, way.length()));
  const bool walks = step > 0.2 * seconds;
  figure.pace = std::clamp(figure.pace + (walks ? 8 : -8) * seconds, 0.0, 1.0);
  if (step <= 0) return figure;
  figure.foot = figure.foot + way * (step / way.length());
  figure.stride += std::min(step, 3 * seconds);
  if (std::abs(way.x) > 0.3 * way.length()) figure.facing.x = way.x < 0 ? -1 : 1;
  figure.facing.y = way.y < -0.8 * way.length() && walks ? -1 : 1;
  return figure;
}

void draw_figure(const Stage& stage, const Figure& figure) {
  const double phase = static_cast<double>(trait_of(figure.name, 7) % 100) / 100;
  if (figure.is_asleep)
    waft(stage, Art::kSnore, figure.foot + Vec{0, figure.is_indoors ? -1.3 : -0.8}, phase,
         rgb(0xd8e4ff));
  if (figure.is_indoors) return;

  const auto& ground = stage.frame.tiles[tile_under(figure.foot - kFootInTile)];
  const bool wades = ground && is_drinkable(*ground) && !ground->frozen;
  const bool dances = figure.settler && figure.settler->activity == Activity::kRevelling;
  const double swing = std::sin(7 * figure.stride) * figure.pace;
  const double hop =
      dances ? 0.07 * std::abs(std::sin(5 * stage.frame.clock + 6 * phase))
             : 0.04 * std::abs(swing) + 0.006 * std::sin(2 * stage.frame.clock + 6 * phase);
  const Pose stand = Pose{figure.foot, {figure.facing.x, 0}}.scaled(figure.settler ? 1.02 : 1.12);
  const Pose body = stand.moved({0, (wades || figure.is_asleep ? 0.16 : 0) - hop});
  const std::size_t from_behind = figure.facing.y < 0 && figure.pace > 0.5 ? 1 : 0;

  if (wades) {
    stage.floor.add(stage.atlas.sprite(Art::kRing), {figure.foot, {0.6, 0}, {0, 0.3}},
                    stage.lit(figure.foot, kWhite.fade(0.6)));
  } else {
    stage.ground(figure.foot, 0.65);
    for (const Art part : {Art::kTunic, Art::kHead})
      stage.cast_shadow(part, 0, stand.moved({0, 0.12}));
  }
  for (const double side : {-1.0, 1.0}) {
    if (!wades && !figure.is_asleep)
      stage.put(Art::kLeg, 0,
                stand.moved({side * (0.06 + 0.05 * swing),
                             -0.05 * std::max(0.0, side * swing) - (dances ? hop : 0)}));
  }
  stage.put(Art::kTunic, 0, body, clothes_of(figure));
  stage.put(
      Art::kHead, from_behind, body,
      pick(std::array{rgb(0xffd8b4), rgb(0xeab88c), rgb(0xc88c60), rgb(0x94603c)}, figure.name, 2));
  stage.put(
      Art::kHair, from_behind != 0 ? 3 : trait_of(figure.name, 3) % 3, body,
      pick(std::array{rgb(0x3c2c24), rgb(0x7c4c28), rgb(0xe0b458), rgb(0xb85428), rgb(0xd0d0d4)},
           figure.name, 4));
  figure.settler ? draw_hands(stage, figure, body, phase) : stage.put(Art::kHat, 0, body);
}

}  // namespace almanac::scene
