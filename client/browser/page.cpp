#include "client/browser/page.hpp"

#include "shared/base/text/unicode.hpp"

namespace almanac::browser {
namespace {

// It is good only until the memory next grows, so the page copies it at once.
val view_of(void* bytes, std::size_t size) {
  return val(emscripten::typed_memory_view(size, static_cast<std::uint8_t*>(bytes)));
}

val copy_of(std::string bytes) { return view_of(bytes.data(), bytes.size()).call<val>("slice"); }

double number_of(client::CallId call) { return static_cast<double>(call); }

std::string key_of(const std::string& world_id, const std::string& name) {
  return world_id + ":" + text::fold(name);
}

}  // namespace

PageTransport::PageTransport(val page)
    : Transport(val::global("location")["host"].as<std::string>()), page_(std::move(page)) {}

PageTransport::~PageTransport() { page_.call<void>("cancelAll"); }

std::vector<client::Incoming> PageTransport::take_arrived() {
  std::vector<client::Incoming> arrived;
  for (val each; !(each = page_.call<val>("takeArrived")).isUndefined();) {
    const auto text_at = [&](const char* key) { return each[key].as<std::string>(); };
    client::Incoming& incoming = arrived.emplace_back(
        static_cast<client::CallId>(each["call"].as<int>()),
        client::Steady::time_point(std::chrono::duration_cast<client::Steady::duration>(
            client::Steady::now().time_since_epoch() -
            std::chrono::duration<double, std::milli>(each["ageMs"].as<double>()))));
    if (each["reply"].isUndefined()) {
      incoming.reply_or_end = wire::Failure{text_at("code"), text_at("reason"), text_at("message"),
                                            !text_at("reason").empty()};
    } else {
      incoming.reply_or_end = text_at("reply");
    }
  }
  return arrived;
}

void PageTransport::send(const std::vector<client::Outgoing>& messages) {
  for (const client::Outgoing& message : messages) {
    if (const auto* open = std::get_if<client::OpenCall>(&message)) {
      page_.call<void>(open->kind == client::CallKind::kUnary ? "ask" : "open",
                       number_of(open->call), open->method, copy_of(open->request));
    } else if (const auto* more = std::get_if<client::SendRequest>(&message)) {
      page_.call<void>("send", number_of(more->call), copy_of(more->request));
    } else {
      page_.call<void>("cancel", number_of(std::get<client::CancelCall>(message).call));
    }
  }
}

Result<std::string> PageProfile::token(const std::string& world_id, const std::string& name) {
  return page_.call<std::string>("token", key_of(world_id, name));
}

std::string PageProfile::read_muted(const std::string& world_id, const std::string& name) {
  return page_.call<std::string>("readMuted", key_of(world_id, name));
}

bool PageProfile::write_muted(const std::string& world_id, const std::string& name,
                              const std::string& lines) {
  return page_.call<bool>("writeMuted", key_of(world_id, name), lines);
}

art::Image PageTypeface::paint(const std::string& text, const gfx::TextStyle& style) const {
  const val painted = page_.call<val>("paintText", text, style.is_bold, style.em, style.margin,
                                      style.baseline, style.height, style.widest);
  art::Image image(painted["width"].as<int>(), style.height);
  view_of(image.pixels.data(), image.pixels.size() * sizeof(art::Pixel))
      .call<void>("set", painted["data"]);
  return image;
}

}  // namespace almanac::browser
