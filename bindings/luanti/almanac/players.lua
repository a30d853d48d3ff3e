-- Keeps a point at each player, and shows each the sky there.
---@type almanac.Sampler, almanac.Scenery
local sampler, scenery = ...

local points = {} ---@type table<string, almanac.Point> By the player's name.
local unshown = {} ---@type string[]
local SHOWN_IN_A_STEP = 25

table.insert(sampler.before, function(asked)
  for _, player in ipairs(minetest.get_connected_players()) do
    local name = player:get_player_name()
    points[name] = points[name] or {}
    points[name].pos = player:get_pos()
    asked[#asked + 1] = points[name]
  end
end)

table.insert(sampler.after, function()
  unshown = {}
  for name in pairs(points) do
    unshown[#unshown + 1] = name
  end
end)

minetest.register_globalstep(function()
  for _ = 1, math.min(#unshown, SHOWN_IN_A_STEP) do
    local name = table.remove(unshown)
    local player = minetest.get_player_by_name(name)
    if player and points[name] and points[name].sky then
      scenery.show(player, points[name].sky, sampler.is_connected)
    end
  end
end)

minetest.register_on_leaveplayer(function(player)
  points[player:get_player_name()] = nil
  scenery.forget(player)
end)

return points
