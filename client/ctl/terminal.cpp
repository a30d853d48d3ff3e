#include "client/ctl/terminal.hpp"

#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>

#include "client/core/hud.hpp"

namespace almanac::ctl {

int strip_width() {
  constexpr int kUsual = 72;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col == 0
             ? kUsual
             : std::min<int>(size.ws_col, size.ws_col > 2 * kUsual ? 2 * kUsual : kUsual);
}

StripStyle strip_style() {
  const auto variable = [](const char* name) {
    const char* value = secure_getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  static_cast<void>(std::setlocale(LC_CTYPE, ""));
  return {.colour = strip_width() > 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb",
          .unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8"};
}

std::string painted(char glyph, sky::Rgb colour, StripStyle style) {
  if (!style.colour) return {glyph};
  return fmt::format("\x1b[38;5;{};48;5;{}m{}\x1b[0m", client::is_dark(colour) ? 231 : 16,
                     client::nearest_of_256(colour), glyph);
}

}  // namespace almanac::ctl
