#include "client/terminal/screen.hpp"

#define NCURSES_NOMACROS
#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <map>
#include <stdexcept>

#include "shared/base/text/unicode.hpp"

namespace almanac::terminal {
namespace {

constexpr int kEscapeDelayMs = 25;
constexpr int kFullPalette = 256;
constexpr int kDirectColours = 1 << 24;
constexpr Key kRedraw = 0x0C;  // Ctrl-L

// What a signal handler may touch.
struct Alerts {
  int descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
  std::atomic<bool> stop = false;
  std::atomic<bool> resized = false;
};

Alerts& alerts() {
  static Alerts shared;
  return shared;
}

void on_signal(int number) {
  (number == SIGWINCH ? alerts().resized : alerts().stop) = true;
  Screen::wake();
}

std::string_view environment(const char* name) {
  const char* value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

// With eight colours there is no dimming by night: each colour keeps only its hue.
int nearest_of_8(Rgb colour) {
  const int brightest = std::max({colour.red, colour.green, colour.blue});
  const auto has = [&](int level, int bit) { return 4 * level >= 3 * brightest ? bit : 0; };
  return has(colour.red, COLOR_RED) | has(colour.green, COLOR_GREEN) | has(colour.blue, COLOR_BLUE);
}

// Under a type such as xterm-direct, a colour's number is its red, green and blue. They are rounded
// so that the pairs do not run out, and stay above the numbers that still mean the palette.
int direct_colour(Rgb colour) {
  const auto level = [](int value) { return (value & 0xF0) | 0x08; };
  return level(colour.red) << 16 | level(colour.green) << 8 | level(colour.blue);
}

std::optional<Key> translate(int kind, wint_t code) {
  if (kind != KEY_CODE_YES) return code == '\r' ? kEnter : code == '\b' ? kBackspace : code;
  static const std::map<wint_t, Key> kNamed{{KEY_UP, kUp},       {KEY_DOWN, kDown},
                                            {KEY_LEFT, kLeft},   {KEY_RIGHT, kRight},
                                            {KEY_ENTER, kEnter}, {KEY_BACKSPACE, kBackspace}};
  const auto found = kNamed.find(code);
  return found == kNamed.end() ? std::nullopt : std::optional(found->second);
}

void follow_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
    resizeterm(size.ws_row, size.ws_col);
  }
}

}  // namespace

Screen::Screen(ScreenOptions options) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    throw std::runtime_error(
        "the full-screen view needs a terminal; --plain plays in lines of text, and --once prints "
        "just one");
  }
  static_cast<void>(std::setlocale(LC_CTYPE, ""));
  unicode_ = options.unicode && std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  alerts();
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH}) {
    static_cast<void>(std::signal(number, on_signal));
  }
  if (environment("TERM") == "dumb" ||
      (stdscr == nullptr && newterm(nullptr, stdout, stdin) == nullptr)) {
    throw std::runtime_error(
        fmt::format("cannot draw on a terminal of the type {}; set TERM, perhaps to xterm-256color",
                    text::quote(environment("TERM"))));
  }
  wclear(stdscr);
  wrefresh(stdscr);
  cbreak();
  noecho();
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(kEscapeDelayMs);
  curs_set(0);
  if (options.colour && environment("NO_COLOR").empty() && has_colors() && start_color() == OK) {
    use_default_colors();
    colours_ = COLORS;
  }
}

Screen::~Screen() { endwin(); }

Canvas Screen::canvas() const { return {COLS, LINES, unicode_}; }

void Screen::show(const Canvas& canvas) {
  const bool same_size = canvas.width() == shown_.width() && canvas.height() == shown_.height();
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Cell& cell = canvas.at(x, y);
      if (cell.glyph.empty() || (same_size && cell == shown_.at(x, y))) continue;
      const Style& style = cell.style;
      const attr_t attributes =
          (style.bold ? A_BOLD : 0U) | (style.dim ? A_DIM : 0U) | (style.reverse ? A_REVERSE : 0U);
      const auto glyph = std::wstring(cell.glyph.begin(), cell.glyph.end()).substr(0, CCHARW_MAX);
      int pair = pair_of(style);
      cchar_t character{};
      setcchar(&character, glyph.c_str(), attributes, 0, &pair);
      mvwadd_wch(stdscr, y, x, &character);
    }
  }
  wrefresh(stdscr);
  shown_ = canvas;
}

std::vector<Key> Screen::wait(std::chrono::milliseconds longest) {
  std::array<pollfd, 2> sources{{{STDIN_FILENO, POLLIN, 0}, {alerts().descriptor, POLLIN, 0}}};
  poll(sources.data(), sources.size(), static_cast<int>(longest.count()));
  eventfd_t count = 0;
  if (sources[1].revents != 0) eventfd_read(alerts().descriptor, &count);
  if (alerts().stop || (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0)
    return {kInterrupt};

  bool redraw = alerts().resized.exchange(false);
  if (redraw) follow_size();
  std::vector<Key> keys;
  wint_t code = 0;
  for (int kind = wget_wch(stdscr, &code); kind != ERR; kind = wget_wch(stdscr, &code)) {
    const auto key = translate(kind, code);
    redraw = redraw || key == kRedraw;
    if (key && key != kRedraw) keys.push_back(*key);
  }
  if (redraw) {
    wclear(stdscr);
    shown_ = {0, 0, false};
  }
  return keys;
}

void Screen::wake() { eventfd_write(alerts().descriptor, 1); }

int Screen::pair_of(const Style& style) const {
  if (colours_ == 0 || (!style.ink && !style.paper)) return 0;
  if (colours_ >= kFullPalette) {
    const auto number = [&](const std::optional<Rgb>& colour) {
      if (!colour) return -1;
      return colours_ >= kDirectColours ? direct_colour(*colour) : client::nearest_of_256(*colour);
    };
    return std::max(0, alloc_pair(number(style.ink), number(style.paper)));
  }
  // Eight colours cannot shade a background, so whatever has one is drawn in colour on black.
  const bool is_dark_ink = style.ink == Rgb{} && style.paper;
  const int ink = nearest_of_8((is_dark_ink ? style.paper : style.ink).value_or(Rgb{}));
  if (style.paper) return std::max(0, alloc_pair(ink, COLOR_BLACK));
  return ink == COLOR_WHITE ? 0 : std::max(0, alloc_pair(ink, -1));
}

}  // namespace almanac::terminal
