-- Keeps the engine's time of day with Almanac's. The engine runs the clock, and this trims its speed.
local sampler = ... ---@type almanac.Sampler

local DAY_SECONDS = 86400
local TRIM_SECONDS = 10 -- of real time, over which a small error is made up
local own_speed = minetest.settings:get("time_speed") or "72"
local pace ---@type number? Game seconds in a real one.

---@param speed number|string
local function set_speed(speed)
  minetest.settings:set("time_speed", tostring(speed))
end

table.insert(sampler.after, function()
  if not sampler.is_connected then
    return set_speed(pace and pace > 0 and pace or own_speed)
  end
  local earlier_pace = pace
  pace = sampler.game_ms_per_second / 1000
  local wanted = tonumber(sampler.time.game_ms) / 1000 % DAY_SECONDS
  local behind = (wanted - minetest.get_timeofday() * DAY_SECONDS + DAY_SECONDS / 2) % DAY_SECONDS - DAY_SECONDS / 2
  -- The engine counts in steps of 3.6 seconds. Setting the time also tells clients of a new speed.
  if pace ~= earlier_pace or math.abs(behind) > 2 * pace + 5 then
    minetest.set_timeofday(wanted / DAY_SECONDS)
    behind = 0
  end
  set_speed(pace > 0 and math.max(pace + behind / TRIM_SECONDS, 0) or 0)
end)

minetest.register_on_shutdown(function()
  set_speed(own_speed)
end)
