-- Asks for the clock and the sky at every point of interest, in one call a second.
local server = ... ---@type almanac.Server

---@alias almanac.Vector { x: number, y: number, z: number }

---@class almanac.Sky
---@field kind string Such as "rain".
---@field traits table<string, boolean> Such as `precipitates` and `lightning`.
---@field intensity number
---@field temperature_c number
---@field wind_mps number
---@field wind_from_deg number
---@field snow_depth_cm number
---@field eased_cloud_cover number
---@field eased_light number
---@field eased_particles number
---@field eased_visibility_m number

---@class almanac.Point
---@field pos almanac.Vector
---@field sky almanac.Sky?

local FIELDS = {
  "kind", "intensity", "temperature_c", "wind_mps", "wind_from_deg", "snow_depth_cm",
  "eased_cloud_cover", "eased_light", "eased_particles", "eased_visibility_m",
}
local METRES_PER_NODE = tonumber(minetest.settings:get("almanac.metres_per_node")) or 10

---@class almanac.Sampler
---@field points table<almanac.Point, true> Those that are in every call.
---@field before (fun(points: almanac.Point[]))[] Each may move its points, or add some to this call.
---@field after fun()[] Called when a call has been answered, or has failed.
---@field time table?
local sampler = { points = {}, before = {}, after = {}, is_connected = false, game_ms_per_second = 0 }

local world ---@type { revision: string, kinds: table<string, table>, biomes: table<string, true> }?
local biome_ids = {} ---@type table<integer, string> By the engine's number.
local is_asking = false
local last_trouble ---@type string?

---"taiga_ocean" has the weather of "taiga", unless the world has a biome of that very name.
---@param pos almanac.Vector
---@return string id Empty for the zone's own.
local function biome_at(pos)
  local data = minetest.get_biome_data(pos)
  if not (data and world) then
    return ""
  end
  if not biome_ids[data.biome] then
    local name = (minetest.get_biome_name(data.biome) or ""):lower():match("[^:]*$")
    while name ~= "" and not world.biomes[name] do
      name = name:match("^(.*)_") or ""
    end
    biome_ids[data.biome] = name
  end
  return biome_ids[data.biome]
end

---Almanac's y runs south, and the engine's z north. A cave has the weather of the sea's level.
---@param pos almanac.Vector
---@return { x: number, y: number, altitude_m: number, biome_id: string }
function sampler.position_of(pos)
  local at = vector.round({ x = pos.x, y = math.max(pos.y, 1), z = pos.z })
  return { x = at.x, y = -at.z, altitude_m = at.y * METRES_PER_NODE, biome_id = biome_at(at) }
end

---@param trouble string?
local function finish(trouble)
  if trouble ~= last_trouble or not (trouble or sampler.is_connected) then
    minetest.log(trouble and "warning" or "action", "[almanac] " .. (trouble or "Connected"))
  end
  last_trouble, is_asking, sampler.is_connected = trouble, false, not trouble
  if trouble then
    world = nil
  end
  for _, callback in ipairs(sampler.after) do
    callback()
  end
end

---@param reply table
---@param points almanac.Point[]
---@param kinds table<string, table>
local function take(reply, points, kinds)
  sampler.time, sampler.game_ms_per_second = reply.time, reply.game_ms_per_second
  for index, point in ipairs(points) do
    local sky = {}
    for _, column in ipairs(reply.columns) do
      sky[column.field] = column.values[index]
    end
    sky.kind = reply.kind_ids[sky.kind + 1]
    sky.traits = kinds[sky.kind] and kinds[sky.kind].traits or {}
    point.sky = sky
  end
end

local function sample()
  local known = assert(world)
  -- The first is there so that a call with nobody online still brings the clock.
  local points = { { pos = vector.zero() } }
  for _, callback in ipairs(sampler.before) do
    callback(points)
  end
  for point in pairs(sampler.points) do
    points[#points + 1] = point
  end
  local request = { fields = FIELDS, x = {}, y = {}, altitude_m = {}, biome_id = {} }
  for index, point in ipairs(points) do
    for key, value in pairs(sampler.position_of(point.pos)) do
      request[key][index] = value
    end
  end
  server.world("SampleSky", request, function(reply, trouble)
    if reply then
      take(reply, points, known.kinds)
      world = reply.revision == known.revision and known or nil
    end
    finish(trouble)
  end)
end

local function learn_world()
  server.world("GetWorld", {}, function(reply, trouble)
    if not reply then
      return finish(trouble)
    end
    world, biome_ids = { revision = reply.revision, kinds = {}, biomes = {} }, {}
    for _, kind in ipairs(reply.kinds) do
      world.kinds[kind.id] = kind
    end
    for _, id in ipairs(reply.biome_ids) do
      world.biomes[id:lower()] = true
    end
    sample()
  end)
end

local waited = 1
minetest.register_globalstep(function(seconds)
  waited = waited + seconds
  -- The engine logs each call that fails, so those are made less often.
  if waited >= (last_trouble and 4 or 1) and not is_asking then
    waited, is_asking = waited % 1, true
    if world then
      sample()
    else
      learn_world()
    end
  end
end)

return sampler
