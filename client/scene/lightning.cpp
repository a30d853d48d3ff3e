#include "client/scene/lightning.hpp"

namespace almanac::scene {
namespace {

constexpr double kMinGap = 4;
constexpr double kFlashSeconds = 0.45;

}  // namespace

void Lightning::update(const Frame& frame, bool is_wanted) {
  age_ += frame.seconds;
  const auto& marked = frame.around.strikes;
  const auto before =
      std::exchange(due_, marked.empty() ? std::nullopt : std::optional(marked.front()));
  if (!is_wanted || !frame.sky.weather.traits().lightning) {
    age_ = std::max(age_, kFlashSeconds);
    wait_ = kMinGap;
    return;
  }
  // The server removes a strike's mark once the bolt has fallen. Between strikes, the storm only
  // flashes, with no bolt.
  const bool has_fallen =
      before && before != due_ && before->time <= frame.around.frame.sky.date.time + kHour / 2;
  wait_ -= frame.seconds;
  if (wait_ > 0 && !(has_fallen && age_ > kMinGap)) return;
  age_ = 0;
  wait_ = kMinGap + 3 + 7 * random();
  bolt_.clear();
  if (!has_fallen) return;
  for (Vec at{before->position.x + 0.5, before->position.y + 0.6};
       at.y > frame.camera.corner().y - 2;
       at = at + Vec{1.1 * (random() - 0.45), -0.4 - 0.6 * random()})
    bolt_.push_back(at);
}

double Lightning::flash() const { return art::ease(kFlashSeconds, 0, age_); }

void Lightning::draw_bolt(const art::Atlas& atlas, Batch& batch) const {
  if (bolt_.empty()) return;
  const Paint paint{.tint = Colour{0.85, 0.9, 1, std::min(1.0, 2 * flash())}, .adds = true};
  for (std::size_t i = 1; i < bolt_.size(); ++i) {
    const Vec along = bolt_[i - 1] - bolt_[i];
    const Vec middle = art::mix(bolt_[i - 1], bolt_[i], 0.5);
    batch.add(atlas.sprite(art::Art::kFlake), {middle, {0.5, 0}, along * 5.8}, paint);
    batch.add(atlas.sprite(art::Art::kGlow), {middle, {1, 0}, along * 2.2},
              {.tint = paint.tint.fade(0.4), .adds = true});
  }
  batch.add(atlas.sprite(art::Art::kGlow), {bolt_.front(), {3, 0}, {0, 2}}, paint);
}

}  // namespace almanac::scene
