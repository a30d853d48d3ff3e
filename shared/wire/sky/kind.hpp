// Kinds of weather to and from the messages that name one.
#pragma once

#include "shared/sky/kinds/kinds.hpp"
#include "shared/wire/sky/enums.hpp"

namespace almanac::wire {

v1::Traits encode(const sky::Traits& traits);
v1::WeatherKind encode(const sky::Kind& kind, const sky::WeatherRules& rules);

// What a message that names a kind says about it. Whatever is empty takes the state's default.
struct KindFields {
  v1::WeatherState state = v1::WEATHER_STATE_UNSPECIFIED;
  bool heavy = false;
  std::string_view id;
  std::string_view label;
  std::string_view colour;
  const v1::Traits* traits = nullptr;
  sky::Values values;
};

// Its label is safe to print. Without `traits`, it has those of its state. It lacks its sentence
// and its figures, which no such message has.
sky::Kind decode(const KindFields& fields);

template <class Message>
void set_kind(const sky::Kind& kind, Message& out) {
  out.set_state(encode(kind.state()));
  out.set_kind_id(kind.id());
  out.set_label(kind.label());
  if (const auto colour = kind.facts().colour) out.set_colour(format_rgb(*colour));
}

template <class Message>
std::string id_of(const Message& message) {
  return text::printable(message.kind_id());
}

template <class Message>
sky::Kind kind_of(const Message& message, bool heavy = false) {
  return decode(
      KindFields{message.state(), heavy, message.kind_id(), message.label(), message.colour()});
}

}  // namespace almanac::wire
