-- /forecast and /place for everyone, and /weather and /time for admins.
---@type almanac.Server, almanac.Sampler
local server, sampler = ...

local HOUR_MS = 3600000
local MOST_SPANS = 8

minetest.register_privilege("weather", "Can force Almanac's weather")

---@param game_ms string|number
---@return string
local function hour_of(game_ms)
  local minutes = math.floor(tonumber(game_ms) / 60000)
  return ("%02d:%02d"):format(math.floor(minutes / 60) % 24, minutes % 60)
end

---@param name string
---@param words fun(reply: table): string
---@return almanac.Done
local function tell(name, words)
  return function(reply, trouble)
    minetest.chat_send_player(name, reply and words(reply) or trouble)
  end
end

---@param name string
---@param method string
---@param request table
---@param words fun(reply: table): string
---@return boolean, string?
local function command(name, method, request, words)
  if not server.has_token then
    return false, "This needs almanac.token in minetest.conf: almanacctl token create luanti --can weather,time"
  end
  request.author = name
  server.admin(method, request, tell(name, words), 60)
  return true
end

---@param reply table
---@return string
local function forecast_words(reply)
  local lines = { "The next day here:" }
  for index = 1, math.min(#reply.spans, MOST_SPANS) do
    local span = reply.spans[index]
    local nearest = math.round((span.start_ms - reply.from_ms) / (reply.to_ms - reply.from_ms) * (#reply.samples - 1))
    local celsius = math.round(reply.samples[nearest + 1].temperature_c)
    lines[index + 1] = ("%s  %s, %d°C"):format(index == 1 and "Now  " or hour_of(span.start_ms), span.label, celsius)
  end
  return #reply.spans > 0 and table.concat(lines, "\n") or "This world has no forecast."
end

minetest.register_chatcommand("forecast", {
  description = "The weather of the next day, where you stand",
  func = function(name)
    local player = minetest.get_player_by_name(name)
    local position = sampler.position_of(player and player:get_pos() or vector.zero())
    position.biome_id = position.biome_id ~= "" and position.biome_id or nil
    local request = { position = position, length = { game_ms = 24 * HOUR_MS }, sample_count = 97 }
    server.world("GetForecast", request, tell(name, forecast_words))
    return true
  end,
})

minetest.register_chatcommand("place", {
  params = "<id>",
  description = "Print the lines for Almanac's world file that make this spot a place with alerts",
  func = function(name, typed)
    local id, player = typed:match("^%s*([%w_-]+)%s*$"), minetest.get_player_by_name(name)
    if not (id and player) then
      return false
    end
    local at = sampler.position_of(player:get_pos())
    local lines = ('[[places]]\nid = "%s"\npos = [%d, %d]\naltitude_m = %d\n'):format(id, at.x, at.y, at.altitude_m)
      .. (at.biome_id ~= "" and ('biome = "%s"\n'):format(at.biome_id) or "")
      .. 'alerts = [{ kind = "storm", warning = "real:10m" }]'
    return true, lines
  end,
})

minetest.register_chatcommand("weather", {
  params = "<kind> [<length, such as 2h or real:10m>] | natural",
  description = "Force the weather everywhere, or end what was forced",
  privs = { weather = true },
  func = function(name, typed)
    local kind, length = typed:gsub("heavy%s+", "heavy_"):match("^%s*(%S+)%s*(%S*)%s*$")
    if not kind then
      return false
    elseif kind == "natural" then
      return command(name, "ClearWeather", { zone_id = "all", only_in_force = true }, function(reply)
        return reply.cleared_count > 0 and "The forced weather has ended." or "No weather was forced everywhere."
      end)
    end
    length = length ~= "" and length or "6h"
    return command(name, "ForceWeather", { zone_id = "all", kind_id = kind, length = { text = length } }, function()
      return ("The weather is %s everywhere, for %s."):format(kind, length)
    end)
  end,
})

minetest.override_chatcommand("time", {
  params = "[<moment, such as 6:00, dawn or +2h>]",
  description = "Show Almanac's time, or move it forward",
  func = function(name, typed)
    local function words(reply)
      local time = reply.time
      return ("It is %s on day %d of %s."):format(hour_of(time.game_ms), time.day_of_season + 1, time.season_id)
    end
    if typed:trim() == "" then
      return sampler.is_connected, sampler.is_connected and words(sampler) or "Almanac does not answer."
    elseif not minetest.check_player_privs(name, "settime") then
      return false, "Moving time needs the privilege settime."
    end
    -- The engine's own command takes thousandths of an hour, from 0 to 24000.
    local ticks = tonumber(typed:match("^%s*(%d+)%s*$") or "")
    return command(name, "SetTime", { to = { text = ticks and hour_of(ticks * 3600) or typed:trim() } }, words)
  end,
})
