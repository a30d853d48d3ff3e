-- Lying snow. Each area of 16 by 16 nodes near a player gets the depth that Almanac gives for its
-- ground, so land that nobody saw is right as soon as someone comes. Snow is a node of this mod's,
-- which only ever takes the place of air.
local sampler = ... ---@type almanac.Sampler

---@class almanac.Area: almanac.Point
---@field corner almanac.Vector Its y is that of whoever is near.
---@field level integer? Of the snow that lies there now.
---@field scan_at number
---@field patience number Seconds until it is scanned again.
---@field seen_at number
---@field asked_at number
---@field distance number From whoever is near, in areas.

local SNOW = "almanac:snow"
local SIZE = 16
local REACH = 56 -- nodes above and below a player in which the ground is looked for
local RANGE = math.floor((tonumber(minetest.settings:get("almanac.snow_range")) or 96) / SIZE)
local AREAS_IN_A_CALL = 200
local FULL_COVER = 4 -- the level from which no ground shows
local BUDGET_US = 4000 -- of one step

---@class almanac.Snow
---@field watched table<almanac.Point, true> Each has snow in its own area.
local snow = { watched = {} }

minetest.register_node(SNOW, {
  description = "Lying snow",
  tiles = { "[combine:1x1^[noalpha^[colorize:#f2f6ff:255" },
  drawtype = "nodebox",
  node_box = { type = "leveled", fixed = { -0.5, -0.5, -0.5, 0.5, -0.4, 0.5 } },
  paramtype = "light",
  paramtype2 = "leveled",
  sunlight_propagates = true,
  walkable = false,
  pointable = false,
  buildable_to = true,
  floodable = true,
  drop = "",
  groups = { attached_node = 1, not_in_creative_inventory = 1 },
})

local all_nodes, bears_snow = {}, {} ---@type string[], table<string, boolean>
minetest.register_on_mods_loaded(function()
  for name, node in pairs(minetest.registered_nodes) do
    all_nodes[#all_nodes + 1] = name ~= "air" and name ~= "ignore" and name or nil
    bears_snow[name] = node.walkable and (node.drawtype == "normal" or node.drawtype:find("^allfaces") ~= nil)
  end
end)

local areas = {} ---@type table<integer, almanac.Area>
local due = {} ---@type almanac.Area[] The next is last.
local now = 0

---@param area almanac.Area
---@return integer? level In 64ths of a node, and in few steps, so that nodes seldom change.
local function wanted_level(area)
  local depth = area.sky and area.sky.snow_depth_cm
  return depth and math.min(math.floor(depth < FULL_COVER and depth or depth - depth % FULL_COVER), 24)
end

---Thin snow lies in patches.
---@param pos almanac.Vector
---@param level integer
---@return boolean
local function lies_at(pos, level)
  return level >= FULL_COVER or level > 0 and PcgRandom(pos.x * 65536 + pos.z):next(0, FULL_COVER - 1) < level
end

---The highest node of each column that has air above it.
---@param corner almanac.Vector
---@return table<integer, almanac.Vector>
local function tops_of(corner)
  local tops = {}
  local from, to = vector.offset(corner, 0, -REACH, 0), vector.offset(corner, SIZE - 1, REACH, SIZE - 1)
  for _, pos in ipairs(minetest.find_nodes_in_area_under_air(from, to, all_nodes)) do
    local column = pos.x % SIZE * SIZE + pos.z % SIZE
    tops[column] = tops[column] and tops[column].y > pos.y and tops[column] or pos
  end
  return tops
end

---@param area almanac.Area
---@param level integer
local function lay(area, level)
  local covered, bared = {}, {}
  for _, pos in pairs(tops_of(area.corner)) do
    local node, above = minetest.get_node(pos), vector.offset(pos, 0, 1, 0)
    local lies = lies_at(pos, level)
    if node.name == SNOW and lies and node.param2 ~= level then
      covered[#covered + 1] = pos
    elseif lies and bears_snow[node.name] and minetest.get_node_light(above, 0.5) == 15 then
      covered[#covered + 1] = above
    end
  end
  -- Snow that has since been roofed over is no top, and melts too.
  if level < FULL_COVER then
    local from, to = vector.offset(area.corner, 0, -REACH, 0), vector.offset(area.corner, SIZE - 1, REACH, SIZE - 1)
    for _, pos in ipairs(minetest.find_nodes_in_area(from, to, SNOW)) do
      bared[#bared + 1] = not lies_at(pos, level) and pos or nil
    end
  end
  minetest.bulk_set_node(covered, { name = SNOW, param2 = level })
  minetest.bulk_set_node(bared, { name = "air" })
  area.level = level
end

---Finds the height of the ground. An area that is not all loaded yet is soon looked at again.
---@param area almanac.Area
local function scan(area)
  local count, sum = 0, 0
  for _, pos in pairs(tops_of(area.corner)) do
    count, sum = count + 1, sum + pos.y
  end
  if count > 0 then
    area.pos = vector.new(area.corner.x + SIZE / 2, math.round(sum / count), area.corner.z + SIZE / 2)
  end
  area.level = nil
  area.patience = count == SIZE * SIZE and 300 or math.min(2 * area.patience, 120)
  area.scan_at = now + area.patience
end

---@param pos almanac.Vector
---@param range integer In areas.
local function keep_areas_near(pos, range)
  local middle_x, middle_z, y = math.floor(pos.x / SIZE), math.floor(pos.z / SIZE), math.round(pos.y)
  for x = middle_x - range, middle_x + range do
    for z = middle_z - range, middle_z + range do
      local distance = math.hypot(x - middle_x, z - middle_z)
      if distance <= range + 0.5 then
        local key = (math.floor(y / REACH) * 4096 + x) * 4096 + z
        areas[key] = areas[key]
          or { corner = vector.new(x * SIZE, y, z * SIZE), scan_at = 0, patience = 1, asked_at = 0 }
        areas[key].seen_at, areas[key].distance = now, distance
      end
    end
  end
end

table.insert(sampler.before, function(asked)
  if RANGE == 0 then
    return
  end
  for _, player in ipairs(minetest.get_connected_players()) do
    if player:get_pos().y > -REACH then
      keep_areas_near(player:get_pos(), RANGE)
    end
  end
  for point in pairs(snow.watched) do
    keep_areas_near(point.pos, 0)
  end
  local known = {}
  due = {}
  for key, area in pairs(areas) do
    if now - area.seen_at > 10 then
      areas[key] = nil
    elseif area.seen_at == now then
      known[#known + 1] = area.pos and area or nil
      due[#due + 1] = (area.scan_at <= now or wanted_level(area) ~= area.level) and area or nil
    end
  end
  table.sort(due, function(one, other)
    return one.distance > other.distance
  end)
  table.sort(known, function(one, other)
    return one.asked_at < other.asked_at
  end)
  for index = 1, math.min(#known, AREAS_IN_A_CALL) do
    known[index].asked_at = now
    asked[#asked + 1] = known[index]
  end
end)

minetest.register_globalstep(function(seconds)
  now = now + seconds
  local deadline = minetest.get_us_time() + BUDGET_US
  while #due > 0 and minetest.get_us_time() < deadline do
    local area = table.remove(due)
    if area.scan_at <= now then
      scan(area)
    else
      lay(area, wanted_level(area))
    end
  end
end)

return snow
