// The part of a world file that belongs to what is built on the sky, such as a game. The sky reads,
// stores and compares it through this interface, and never looks inside.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/sky/kinds/kinds.hpp"
#include "shared/sky/time/calendar_rules.hpp"

namespace almanac::config {

class Form;
struct Problem;
struct Settings;

// By itself it has no keys.
class Extension {
 public:
  virtual ~Extension() = default;

  virtual std::unique_ptr<Extension> clone() const { return std::make_unique<Extension>(); }
  virtual bool equals(const Extension& other) const { return typeid(other) == typeid(*this); }

  // A schema calls these in order. The first is only for a file whose map is not its plots, and
  // the second only for one with seasons of its own.
  virtual void adopt_own_area() {}
  virtual void adopt_seasons(const std::vector<sky::SeasonRules>& /*seasons*/) {}
  virtual void describe_biome(Form& /*biome*/, const std::string& /*id*/) {}
  virtual void describe(Form& /*file*/, const sky::CalendarRules& /*calendar*/) {}

  // Only a program that runs the real clock needs the time zones that a file names to exist.
  virtual Result<void> check_time_zone(const std::string& /*name*/) const { return {}; }

  // A reader then calls these. The first is only for a file with no biomes of its own.
  virtual void adopt_built_in_biomes() {}
  virtual void resolve(const Settings& /*settings*/, const sky::Kinds& /*kinds*/,
                       std::vector<Problem>& /*problems*/) {}

  virtual bool admits_players() const { return false; }

  // Why a new value of this key has no effect on a world that exists; empty if it has one.
  virtual std::string_view why_it_cannot_apply(std::string_view /*key*/) const { return {}; }
};

// Any extension, as a value: a copy has one of its own.
class AnyExtension {
 public:
  AnyExtension() = default;
  explicit AnyExtension(const Extension& held) : held_(held.clone()) {}
  AnyExtension(const AnyExtension& other) : held_(other->clone()) {}
  AnyExtension(AnyExtension&&) noexcept = default;
  AnyExtension& operator=(AnyExtension other) noexcept {
    held_ = std::move(other.held_);
    return *this;
  }

  Extension& operator*() { return *held_; }
  const Extension& operator*() const { return *held_; }
  Extension* operator->() { return held_.get(); }
  const Extension* operator->() const { return held_.get(); }

  bool operator==(const AnyExtension& other) const { return held_->equals(*other); }

 private:
  std::unique_ptr<Extension> held_ = std::make_unique<Extension>();
};

}  // namespace almanac::config
