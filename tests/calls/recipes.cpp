#include "tests/calls/recipes.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "tests/support/made_station.hpp"

namespace almanac::test {
namespace {

// Makes what one run needs, and gives the text that stands for $MADE.
using Make = std::string (*)(PeopledWorld&);

// In its texts, $NAME is a new name, $X and $Y or $POSITION a new place, and $FILE the world file.
struct Recipe {
  std::string_view call;
  std::string_view json;
  std::string_view command;
  std::string_view arguments;
  Make make = nullptr;
  bool makes_token = false;
  bool is_refused = false;
};

std::string text_field(const std::string& json, std::string_view name) {
  const auto key = fmt::format(R"("{}":")", name);
  const auto start = json.find(key) + key.size();
  return json.substr(start, json.find('"', start) - start);
}

std::string make_override(PeopledWorld& world) {
  return text_field(world.call("ForceWeather", R"({"zone_id": "default", "kind_id": "rain"})"),
                    "id");
}

std::string make_announcement(PeopledWorld& world) {
  return text_field(world.call("Announce", R"({"text": "Soon", "at": {"text": "+9d"}})"), "id");
}

std::string make_player(PeopledWorld& world) {
  auto name = world.new_name();
  world.join(name);
  return name;
}

std::string make_settlement(PeopledWorld& world) {
  auto name = world.new_name();
  world.call("FoundSettlement", fmt::format(R"({{"name": "{}"}})", name));
  return name;
}

std::string make_banned_player(PeopledWorld& world) {
  auto name = make_player(world);
  world.call("BanPlayer", fmt::format(R"({{"name": "{}"}})", name));
  return name;
}

std::string make_named(PeopledWorld& world, std::string_view method) {
  return text_field(world.call(method, fmt::format(R"({{"name": "{}"}})", world.new_name())),
                    "name");
}

std::string make_invitation(PeopledWorld& world) { return make_named(world, "Invite"); }
std::string make_token(PeopledWorld& world) { return make_named(world, "CreateToken"); }

// There is a limit, so each takes the place of the one before. Its receiver is the server itself.
std::string free_webhook_name(PeopledWorld& world) {
  world.server.try_ctl(words("webhook remove hook"));
  return "http://" + world.server.endpoints.http + "/healthz";
}

std::string make_webhook(PeopledWorld& world) {
  return text_field(
      world.call("AddWebhook",
                 fmt::format(R"({{"name": "hook", "url": "{}", "kinds": ["rewind"]}})",
                             free_webhook_name(world))),
      "name");
}

std::string make_code(PeopledWorld& world) {
  return text_field(world.call("CreateConsoleLink"), "code");
}

std::string make_session(PeopledWorld& world) {
  const Method& method = method_named("SignIn");
  rpc::Caller caller = world.caller_for(method);
  caller.token = make_code(world);
  return text_field(GrpcCall(caller, method, "{}").reply(), "token");
}

std::string make_station(PeopledWorld& world) {
  return world.server.files.write("station.csv", csv_of(made_days()));
}

std::string make_path(PeopledWorld& world) { return world.server.files.path(world.new_name()); }

constexpr std::string_view kAtPlace = R"({$POSITION})";
constexpr std::string_view kOfMade = R"({"name": "$MADE"})";
constexpr std::string_view kOnGrid =
    R"({"fields": ["kind", "temperature_c"], "grid": {"columns": 64, "rows": 64}})";

constexpr auto kRecipes = std::to_array<Recipe>({
    {"GetSky", kAtPlace},
    {"WatchSky", kAtPlace},
    {"FollowSky", kAtPlace},
    {"GetForecast", kAtPlace},
    {"ListComingEvents", kAtPlace},
    {"Play", R"({"join": {"name": "$NAME", "token": "a token that is long enough"}})"},
    {"GetMap", R"({"grid": {"columns": 64, "rows": 64}})"},
    {"InspectMap", R"({"grid": {"columns": 64, "rows": 64}})"},
    {"SampleSky", kOnGrid},
    {"InspectSamples", kOnGrid, "sample", "kind,temperature_c --grid 64,64"},
    {"InspectSky", kAtPlace, "sky", "--pos $X,$Y"},
    {"ForceWeather", R"({"zone_id": "all", "kind_id": "rain", "length": {"text": "1h"}})",
     "weather force", "all rain --for 1h"},
    {"SendWeather", R"({"kind_id": "fog", $POSITION, "radius": 100, "length": {"text": "1h"}})",
     "weather send", "fog --pos $X,$Y --radius 100 --for 1h"},
    {"ClearWeather", R"({"id": $MADE})", "weather clear", "$MADE", make_override},
    {"ForecastWeather", kAtPlace, "weather forecast", "--pos $X,$Y"},
    {"FindWeather", R"({"kind_id": "storm", $POSITION})", "weather find",
     "--kind storm --pos $X,$Y"},
    {"ExplainWeather", kAtPlace, "weather explain", "--pos $X,$Y"},
    {"SetScale", R"({"scale": 1})", "time scale", "1"},
    {"AdvanceTime", R"({"length": {"text": "1h"}})", "time advance", "1h"},
    {"SetTime", R"({"to": {"text": "+1h"}})", "time set", "+1h"},
    {.call = "CancelMove", .json = "{}", .command = "time cancel", .is_refused = true},
    {"FoundSettlement", R"({"name": "$NAME", $POSITION})", "settlement found", "$NAME --pos $X,$Y"},
    {"HandOverSettlement", R"({"name": "Town1", "owner": "$MADE"})", "settlement give",
     "Town1 $MADE", make_player},
    {"RemoveSettlement", kOfMade, "settlement remove", "$MADE", make_settlement},
    {"GetSettlement", R"({"name": "Town0"})", "settlement show", "Town0"},
    {"", "", "settlement chronicle", "Town0"},
    {"KickPlayer", kOfMade, "player kick", "$MADE", make_player},
    {"BanPlayer", kOfMade, "player ban", "$MADE", make_player},
    {"", "", "player unban", "$MADE", make_banned_player},
    {"ResetPlayer", kOfMade, "player reset", "$MADE", make_player},
    {"DeletePlayers", kOfMade, "player delete", "$MADE", make_player},
    {"Announce", R"({"text": "Hello"})", "announce", "Hello"},
    {"CancelAnnouncement", R"({"id": $MADE})", "announcement cancel", "$MADE", make_announcement},
    {"RevokeInvitation", kOfMade, "invite revoke", "$MADE", make_invitation},
    {"CreateToken", R"({"name": "$NAME"})", "token create", "$NAME"},
    {"RevokeToken", kOfMade, "token revoke", "$MADE", make_token},
    {"AddWebhook", R"({"name": "hook", "url": "$MADE", "kinds": ["rewind"]})", "webhook add",
     "hook --url $MADE --kinds rewind", free_webhook_name},
    {"TestWebhook", kOfMade, "", "", make_webhook},
    {.command = "webhook test", .arguments = "$MADE", .make = make_webhook, .is_refused = true},
    {"RemoveWebhook", kOfMade, "webhook remove", "$MADE", make_webhook},
    {.call = "SignIn", .json = "{}", .make = make_code, .makes_token = true},
    {.call = "SignOut", .json = "{}", .make = make_session, .makes_token = true},
    {"", "", "backup", "$MADE", make_path},
    {"", "", "timeline export", "$MADE", make_path},
    {"", "", "config check", "$FILE"},
    {"", "", "config resolve", "$FILE"},
    {"", "", "climate fit", "$MADE --units metric", make_station},
    {"", "", "climate report", "$FILE"},
    {"", "", "climate sample", "--config $FILE --seed 1"},
});

}  // namespace

Trial prepare(PeopledWorld& world, std::string_view name) {
  const auto* recipe = std::ranges::find_if(
      kRecipes, [&](const Recipe& each) { return each.call == name || each.command == name; });
  if (recipe == kRecipes.end()) return {"{}"};
  const auto [x, y] = world.new_position();
  const std::string made = recipe->make != nullptr ? recipe->make(world) : "";
  const std::vector<std::pair<std::string, std::string>> values{
      {"$POSITION", R"("position": {"x": $X, "y": $Y})"},
      {"$X", fmt::to_string(x)},
      {"$Y", fmt::to_string(y)},
      {"$NAME", world.new_name()},
      {"$FILE", world.server.files.path("world.toml")},
      {"$MADE", made}};
  const auto fill = [&](std::string text) {
    for (const auto& [mark, value] : values) boost::replace_all(text, mark, value);
    return text;
  };
  Arguments arguments = words(std::string(recipe->arguments));
  std::ranges::transform(arguments, arguments.begin(), fill);
  return {fill(std::string(recipe->json)), std::move(arguments),
          recipe->makes_token ? std::optional(made) : std::nullopt, recipe->is_refused};
}

}  // namespace almanac::test
