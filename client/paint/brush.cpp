#include "client/paint/brush.hpp"

#include <cairo.h>

#include <numbers>

namespace almanac::art {
namespace {

// Cairo puts blue first in a pixel and an Image has red there, so Cairo is given the two swapped.

constexpr double kTurn = 2 * std::numbers::pi;

void fill_with(cairo_t* cairo, cairo_pattern_t* gradient, std::initializer_list<Colour> stops) {
  double offset = 0;
  for (const Colour& stop : stops) {
    cairo_pattern_add_color_stop_rgba(gradient, offset, stop.blue, stop.green, stop.red,
                                      stop.alpha);
    offset += 1.0 / static_cast<double>(stops.size() - 1);
  }
  cairo_set_source(cairo, gradient);
  cairo_fill(cairo);
  cairo_pattern_destroy(gradient);
}

}  // namespace

Brush::Brush(Image& canvas, Vec foot, std::uint32_t seed) : chance_(seed) {
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(canvas.pixels.data()), CAIRO_FORMAT_ARGB32, canvas.width,
      canvas.height, 4 * canvas.width);
  cairo_ = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_translate(cairo_, foot.x, foot.y);
  cairo_scale(cairo_, kPixelsPerTile, kPixelsPerTile);
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
}

Brush::~Brush() { cairo_destroy(cairo_); }

double Brush::random(double least, double most) {
  return std::lerp(least, most, static_cast<double>(chance_()) / std::mt19937::max());
}

Vec Brush::random_in(Vec centre, Vec radii) {
  const Vec way = heading(random(0, kTurn));
  const double reach = std::sqrt(random(0, 1));
  return centre + Vec{way.x * radii.x, way.y * radii.y} * reach;
}

void Brush::ellipse(Vec centre, Vec radii, Colour colour) {
  trace_ellipse(centre, radii);
  use(colour);
  cairo_fill(cairo_);
}

void Brush::ball(Vec centre, Vec radii, Colour lit, Colour dark) {
  trace_ellipse(centre, radii);
  const Vec shine = centre - Vec{0.3 * radii.x, 0.45 * radii.y};
  fill_with(cairo_,
            cairo_pattern_create_radial(shine.x, shine.y, 0, shine.x, shine.y,
                                        1.45 * std::max(radii.x, radii.y)),
            {lit, dark});
}

void Brush::glow(Vec centre, double radius, Colour colour) {
  trace_ellipse(centre, {radius, radius});
  fill_with(cairo_, cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, radius),
            {colour, colour.fade(0.75), colour.fade(0.35), colour.fade(0.1), colour.fade(0)});
}

void Brush::polygon(const std::vector<Vec>& corners, Colour top, Colour bottom) {
  for (const Vec corner : corners) cairo_line_to(cairo_, corner.x, corner.y);
  const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Vec::y);
  fill_with(cairo_, cairo_pattern_create_linear(0, highest.y, 0, lowest.y), {top, bottom});
}

void Brush::box(Vec least, Vec most, Colour top, Colour bottom) {
  polygon({least, {most.x, least.y}, most, {least.x, most.y}}, top, bottom);
}

void Brush::line(Vec from, Vec to, double width, Colour colour) {
  curve(from, mix(from, to, 0.5), to, width, colour);
}

void Brush::curve(Vec from, Vec toward, Vec to, double width, Colour colour) {
  cairo_move_to(cairo_, from.x, from.y);
  cairo_curve_to(cairo_, toward.x, toward.y, toward.x, toward.y, to.x, to.y);
  cairo_set_line_width(cairo_, width);
  use(colour);
  cairo_stroke(cairo_);
}

void Brush::ring(Vec centre, Vec radii, double width, Colour colour) {
  trace_ellipse(centre, radii);
  cairo_set_line_width(cairo_, width);
  use(colour);
  cairo_stroke(cairo_);
}

void Brush::leaf(Vec base, Vec tip, double width, Colour colour) {
  const Vec along = tip - base;
  const Vec across = Vec{-along.y, along.x} * (0.66 * width / along.length());
  const Vec left = mix(base, tip, 0.4) + across;
  const Vec right = mix(base, tip, 0.4) - across;
  cairo_move_to(cairo_, base.x, base.y);
  cairo_curve_to(cairo_, left.x, left.y, left.x, left.y, tip.x, tip.y);
  cairo_curve_to(cairo_, right.x, right.y, right.x, right.y, base.x, base.y);
  use(colour);
  cairo_fill(cairo_);
}

void Brush::stay_inside(bool stays) {
  cairo_set_operator(cairo_, stays ? CAIRO_OPERATOR_ATOP : CAIRO_OPERATOR_OVER);
}

void Brush::trace_ellipse(Vec centre, Vec radii) {
  cairo_save(cairo_);
  cairo_translate(cairo_, centre.x, centre.y);
  cairo_scale(cairo_, radii.x, radii.y);
  cairo_arc(cairo_, 0, 0, 1, 0, kTurn);
  cairo_restore(cairo_);
}

void Brush::use(Colour colour) {
  cairo_set_source_rgba(cairo_, colour.blue, colour.green, colour.red, colour.alpha);
}

}  // namespace almanac::art
