// The browser game: the graphical client as an object that web/play/main.js calls.
#include <SDL.h>
#include <emscripten/bind.h>
#include <fmt/ranges.h>

#include <cstring>
#include <sstream>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include "client/browser/page.hpp"
#include "client/gfx/app.hpp"
#include "client/gfx/pages.hpp"

namespace almanac::browser {
namespace {

// The page's own thread fills the buffers, between frames, so they last 85 ms.
constexpr std::uint16_t kFramesPerBuffer = 4'096;

// From the two files that almanac-paint writes.
art::Atlas read_atlas(const std::string& png, const std::string& table) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                            static_cast<int>(png.size()), &width, &height, nullptr, 4),
      stbi_image_free);
  if (!pixels) throw std::runtime_error("the game's pictures are damaged");
  art::Image image(width, height);
  std::copy_n(reinterpret_cast<const art::Pixel*>(pixels.get()), image.pixels.size(),
              image.pixels.begin());
  std::vector<art::Placement> placements(table.size() / sizeof(art::Placement));
  std::memcpy(placements.data(), table.data(), placements.size() * sizeof(art::Placement));
  return {std::move(image), placements};
}

gfx::Window open_canvas(bool is_touched) {
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
  return gfx::Window({.is_touched = is_touched});
}

// JavaScript cannot read a C++ exception.
template <class Work>
auto with_errors_for_page(Work work) {
  std::string why;
  try {
    return work();
  } catch (const std::exception& error) {
    why = error.what();
  }
  val::global("Error").new_(why).throw_();
}

struct Status {
  bool has_joined = false;  // at any time since join()
  std::string name;         // as the server spells it
  std::string problem;      // why there is no connection
  std::string refusal;      // the reason for which the game is over, if it is
  std::string question;     // of the prompt that is open
  std::size_t longest_answer = 0;
  std::string message;  // the latest
};

class Game final : public gfx::Platform {
 public:
  Game(val page, const val& files, bool is_touched)
      : page_(std::move(page)),
        window_(open_canvas(is_touched)),
        atlas_(read_atlas(files["sprites.png"].as<std::string>(),
                          files["sprites.bin"].as<std::string>())),
        typeface_(page_, files["regular.ttf"].as<std::string>(),
                  files["bold.ttf"].as<std::string>()),
        profile_(page_) {}

  void join(std::string name, std::string beside) {
    leave();
    transport_.emplace(page_);
    with_errors_for_page([&] {
      app_.emplace(*this, client::Identity{std::move(name), std::move(beside)}, read_choices());
    });
  }

  void leave() {
    app_.reset();
    transport_.reset();
  }

  // It draws only if `seconds`, the time since the last frame, is given.
  Status step(const val& seconds) {
    if (!app_) return {};
    const client::ClientGame& game = app_->game();
    const auto& prompt = app_->choices().menus.prompt;
    const bool was_asking = prompt.has_value();
    if (game.around().terms.name.empty()) {
      SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
      app_->poll();
    } else if (seconds.isUndefined()) {
      app_->take_events();
      app_->poll();
    } else {
      app_->frame(seconds.as<double>());
    }
    // The page's text field takes the keyboard, and with it the release of the keys that are down.
    if (prompt && !was_asking) SDL_ResetKeyboard();
    keep_choices();
    const auto& ending = game.ending();
    return {.has_joined = !game.around().terms.name.empty(),
            .name = game.around().terms.name,
            .problem = ending ? ending->message
                              : describe(game.watched().connection, client::Steady::now()),
            .refusal = std::string(ending ? name(ending->reason) : ""),
            .question = std::string(prompt ? prompt->question : ""),
            .longest_answer = prompt ? prompt->max_length : 0,
            .message = game.messages().empty()
                           ? ""
                           : game.messages().back().full_text(app_->choices().units)};
  }

  void answer(const std::string& typed) {
    if (app_) app_->choices().menus.submit(app_->game(), typed);
  }
  void set_away(bool is_away) {
    if (app_) app_->game().set_away(is_away);
  }
  void start_sound() {
    if (app_) app_->sound().open(kFramesPerBuffer);
  }

  gfx::Window& window() override { return window_; }
  const art::Atlas& atlas() const override { return atlas_; }
  const gfx::Typeface& typeface() const override { return typeface_; }
  client::Transport& transport() override { return transport_.value(); }
  client::Profile& profile() override { return profile_; }
  void draw_panels(const gfx::Ui& /*ui*/) override {}

  void draw_help(const gfx::Ui& ui) override {
    if (ImGui::Button("Play on another device")) page_.call<void>("showToken");
    ui.flow("Change player");
    if (ImGui::Button("Change player")) page_.call<void>("changePlayer");
  }

 private:
  // What the desktop client takes as flags, the browser remembers.
  static auto lasting(gfx::Choices& choices) {
    return std::tie(choices.volume, choices.is_muted, choices.flashes, choices.units.fahrenheit,
                    choices.units.twelve_hour);
  }

  gfx::Choices read_choices() {
    gfx::Choices choices;
    std::istringstream kept(page_.call<std::string>("readChoices"));
    std::apply([&](auto&... each) { ((kept >> std::boolalpha) >> ... >> each); }, lasting(choices));
    choices.volume = std::clamp(choices.volume, 0, 100);
    kept_choices_.clear();
    return choices;
  }

  void keep_choices() {
    const auto now = fmt::to_string(fmt::join(lasting(app_.value().choices()), " "));
    if (const auto before = std::exchange(kept_choices_, now); before != now && !before.empty())
      page_.call<void>("writeChoices", now);
  }

  val page_;
  gfx::Window window_;
  art::Atlas atlas_;
  PageTypeface typeface_;
  PageProfile profile_;
  std::string kept_choices_;
  std::optional<PageTransport> transport_;
  std::optional<gfx::App> app_;
};

Game* make_game(const val& page, const val& files, bool is_touched) {
  return with_errors_for_page([&] { return new Game(page, files, is_touched); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(game) {
  emscripten::value_object<Status>("Status")
      .field("hasJoined", &Status::has_joined)
      .field("name", &Status::name)
      .field("problem", &Status::problem)
      .field("refusal", &Status::refusal)
      .field("question", &Status::question)
      .field("longestAnswer", &Status::longest_answer)
      .field("message", &Status::message);
  emscripten::class_<Game>("Game")
      .constructor(&make_game, emscripten::allow_raw_pointers())
      .function("join", &Game::join)
      .function("leave", &Game::leave)
      .function("step", &Game::step)
      .function("answer", &Game::answer)
      .function("setAway", &Game::set_away)
      .function("startSound", &Game::start_sound);
}

}  // namespace almanac::browser
