// One frame of the interface: the state that its panels read, and the widgets that they share.
// Lengths are in UI units, which follow the display's scale. The widgets make all text printable.
#pragma once

#include "client/core/client_game.hpp"
#include "client/core/hud.hpp"
#include "client/core/menus.hpp"
#include "client/gfx/fonts.hpp"
#include "client/scene/renderer.hpp"

namespace almanac::gfx {

using art::Art;
using art::Colour;
using art::rgb;
using art::Vec;

inline constexpr Colour kText = rgb(0xf2eee2);
inline constexpr Colour kFaint = rgb(0xaab2b8);
inline constexpr Colour kGold = rgb(0xf2c860);
inline constexpr Colour kGood = rgb(0x8edc84);
inline constexpr Colour kBad = rgb(0xff9a6c);
inline constexpr double kMargin = 10;

using client::Menu;
using client::Page;

// What the player has opened and chosen.
struct Choices {
  client::Units units;
  bool flashes = true;
  bool shows_interface = true;
  bool shows_operator = true;
  double zoom = 1;
  int volume = 70;  // from 0 to 100
  bool is_muted = false;
  client::Menus menus;
  std::string typed;  // at the prompt
};

inline ImVec2 im(Vec point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline Vec from_im(ImVec2 point) { return {point.x, point.y}; }
ImVec4 im(Colour colour);
ImU32 packed(Colour colour);
Colour colour_of(const sky::Kind& kind);
ImTextureID handle_of(const scene::Texture& texture);

void apply_style(double unit, bool is_for_fingers);

struct Ui {
  client::ClientGame& game;
  const sky::Sky& sky;  // the present sky, or the operator's preview
  const scene::Renderer& renderer;
  Fonts& fonts;
  Choices& choices;
  double unit = 1;          // Dear ImGui points per UI unit
  double density = 1;       // pixels per point
  bool is_compact = false;  // the window is as small as a phone's
  bool is_touched = false;  // the player uses a finger
  bool shows_tooltips = true;

  const client::Surroundings& around() const { return game.around(); }
  // Sends an input whose answer the open page shows.
  void order(const play::Input& input) const { choices.menus.note.give(game, input); }
  const sky::Date& today() const { return around().frame.sky.date; }

  float points(double units) const { return static_cast<float>(units * unit); }
  ImVec2 points(double across, double down) const { return im(Vec{across, down} * unit); }
  Vec screen() const { return from_im(ImGui::GetIO().DisplaySize) * (1 / unit); }

  // Whether the window is too narrow for things side by side, as an upright phone's is.
  bool is_narrow() const { return screen().x < 760; }

  // Puts the next button, or text, on this line if it ends within `width`, or else within the page.
  void flow(const std::string& label, double width = 0) const;

  // A fixed panel that sizes itself to its contents. Its `anchor` point, given in fractions of its
  // size, is put at `place`. It scrolls if it is taller than the screen.
  void panel(const char* id, Vec place, Vec anchor, const std::function<void()>& body,
             ImGuiWindowFlags flags = 0) const;

  // A window in the middle that the player can move and close.
  void page(const char* title, Vec size, const std::function<void()>& body) const;

  // What to give Dear ImGui for a user's text, in this frame.
  std::string shown(std::string_view text) const;
  void text(std::string_view words, Colour colour = kText) const;
  void wrapped(std::string_view words, Colour colour = kText, double width = 0) const;
  void heading(std::string_view words, Colour colour = kText) const;

  // Adds a tooltip to the previous widget.
  void tooltip(std::string_view words) const;

  // Text with a shadow, centred on a point of the screen.
  void label(ImDrawList& list, Vec centre, std::string_view words, Colour colour) const;

  // A sprite scaled to fit a square of `size` units.
  void icon(Art art, std::size_t variant, double size, Colour tint = art::kWhite) const;
  void icon(ImDrawList& list, Art art, std::size_t variant, Vec centre, double size,
            Colour tint = art::kWhite) const;

  // The sign of what a kind of weather is like, in the kind's colour.
  void icon(const sky::Kind& kind, double size) const;
  void icon(ImDrawList& list, const sky::Kind& kind, Vec centre, double size) const;

  // A button for an action of the open page, which asks first if it has a question.
  void button(const client::Action& action) const;

  void bar(double share, Colour colour, Vec size, std::string_view words) const;
};

}  // namespace almanac::gfx
