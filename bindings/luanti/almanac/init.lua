-- Almanac's time and weather in Luanti. This file joins the parts, and gives other mods `almanac`.
local http = minetest.request_http_api()
if not http then
  error("The almanac mod needs this line in minetest.conf: secure.http_mods = almanac", 0)
end

---@param name string
---@return any
local function part(name, ...)
  return assert(loadfile(minetest.get_modpath("almanac") .. "/" .. name .. ".lua"))(...)
end

local server = part("server", http) ---@type almanac.Server
local sampler = part("sampler", server) ---@type almanac.Sampler
local events = part("events", server) ---@type almanac.Events
local players = part("players", sampler, part("scenery")) ---@type table<string, almanac.Point>
local snow = part("snow", sampler) ---@type almanac.Snow
part("clock", sampler)
part("commands", server, sampler)

almanac = {}

---The sky where a player is. It is nil until Almanac has answered.
---@param name string
---@return almanac.Sky?
function almanac.sky_of(name)
  return players[name] and players[name].sky
end

---Keeps the result's `sky` up to date, and lets snow lie around the position while it is loaded.
---@param pos almanac.Vector
---@return almanac.Point
function almanac.watch(pos)
  local point = { pos = vector.new(pos.x, pos.y, pos.z) }
  sampler.points[point] = true
  snow.watched[point] = true
  return point
end

---@param point almanac.Point
function almanac.unwatch(point)
  sampler.points[point] = nil
  snow.watched[point] = nil
end

---Almanac's latest `Time`, as its API gives it.
---@return table?
function almanac.time()
  return sampler.time
end

---@return boolean
function almanac.is_connected()
  return sampler.is_connected
end

---Calls back with each alert, announcement, season and scheduled event.
---@param callback fun(event: table)
function almanac.register_on_event(callback)
  table.insert(events.listeners, callback)
end
