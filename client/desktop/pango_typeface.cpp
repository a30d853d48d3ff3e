#include "client/desktop/pango_typeface.hpp"

#include <pango/pangocairo.h>

#include <fstream>
#include <memory>
#include <sstream>

namespace almanac::desktop {
namespace {

template <class Object, class Free>
std::unique_ptr<Object, Free> owned(Object* object, Free free) {
  return {object, free};
}

std::string read_font(const std::string& path) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf()))
    throw std::runtime_error("cannot read the font " + path);
  return std::move(bytes).str();
}

}  // namespace

PangoTypeface::PangoTypeface()
    : regular_(read_font(ALMANAC_FONT)), bold_(read_font(ALMANAC_BOLD_FONT)) {}

art::Image PangoTypeface::paint(const std::string& text, const gfx::TextStyle& style) const {
  const auto context =
      owned(pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref);
  const auto layout = owned(pango_layout_new(context.get()), g_object_unref);
  const auto font =
      owned(pango_font_description_from_string(style.is_bold ? "DejaVu Sans Bold" : "DejaVu Sans"),
            pango_font_description_free);
  pango_font_description_set_absolute_size(font.get(), style.em * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font.get());
  pango_layout_set_text(layout.get(), text.c_str(), -1);
  int advance = 0;
  pango_layout_get_pixel_size(layout.get(), &advance, nullptr);

  art::Image image(std::min(advance + 2 * style.margin, style.widest), style.height);
  const auto surface = owned(cairo_image_surface_create_for_data(
                                 reinterpret_cast<unsigned char*>(image.pixels.data()),
                                 CAIRO_FORMAT_ARGB32, image.width, image.height, 4 * image.width),
                             cairo_surface_destroy);
  const auto cairo = owned(cairo_create(surface.get()), cairo_destroy);
  cairo_set_source_rgb(cairo.get(), 1, 1, 1);
  cairo_move_to(cairo.get(), style.margin, style.baseline);
  pango_cairo_show_layout_line(cairo.get(), pango_layout_get_line_readonly(layout.get(), 0));
  cairo_surface_flush(surface.get());
  // Cairo's pixels are premultiplied, and have blue first.
  for (art::Pixel& pixel : image.pixels) {
    const auto whole = [&](int part) {
      return static_cast<std::uint8_t>(pixel.alpha == 0 ? 255 : 255 * part / pixel.alpha);
    };
    pixel = {whole(pixel.blue), whole(pixel.green), whole(pixel.red), pixel.alpha};
  }
  return image;
}

}  // namespace almanac::desktop
