// What the game asks of the page that it runs in. web/play/game.d.ts describes the other side.
#pragma once

#include <emscripten/val.h>

#include "client/core/profile.hpp"
#include "client/core/transport.hpp"
#include "client/gfx/typeface.hpp"

namespace almanac::browser {

using emscripten::val;

// Unary calls go by fetch, and each stream has a WebSocket.
class PageTransport final : public client::Transport {
 public:
  explicit PageTransport(val page);
  ~PageTransport() override;

 private:
  std::vector<client::Incoming> take_arrived() override;

  // While frames are slow, a browser puts input and drawing before the network. A far longer gap is
  // a sleep, after which the connection may well be dead.
  bool is_held_up(client::Steady::time_point now) override {
    const auto gap = now - std::exchange(last_poll_, now);
    return gap > std::chrono::milliseconds(100) && gap < std::chrono::seconds(8);
  }
  client::Steady::time_point last_poll_;
  void send(const std::vector<client::Outgoing>& messages) override;

  val page_;
};

// It is kept in the browser's storage.
class PageProfile final : public client::Profile {
 public:
  explicit PageProfile(val page) : page_(std::move(page)) {}

  Result<std::string> token(const std::string& world_id, const std::string& name) override;
  std::string read_muted(const std::string& world_id, const std::string& name) override;
  bool write_muted(const std::string& world_id, const std::string& name,
                   const std::string& lines) override;

 private:
  val page_;
};

// The browser shapes text, on a canvas.
class PageTypeface final : public gfx::Typeface {
 public:
  PageTypeface(val page, std::string regular, std::string bold)
      : page_(std::move(page)), regular_(std::move(regular)), bold_(std::move(bold)) {}

  const std::string& file(bool is_bold) const override { return is_bold ? bold_ : regular_; }
  art::Image paint(const std::string& text, const gfx::TextStyle& style) const override;

 private:
  val page_;
  std::string regular_;
  std::string bold_;
};

}  // namespace almanac::browser
