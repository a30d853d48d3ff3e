-- What one player sees and hears of a sky: light, colours, clouds, fog, particles and sound.

---@class almanac.Scenery
local scenery = {}

-- The engine's own colours, which cloud turns grey.
local CLEAR_SKY = {
  day_sky = 0x61b5f5, day_horizon = 0x90d3f6, dawn_sky = 0xb4bafa, dawn_horizon = 0xbac1f0,
  night_sky = 0x006bff, night_horizon = 0x4090ff, fog_sun_tint = 0xf47d1d, fog_moon_tint = 0x7f99cc,
}
local NIGHT_RATIO = 0.175 -- the engine's own
local PATCH = 10 -- nodes across each of the nine boxes that particles fall from
local DROP_HEIGHT = 11

---@param width integer
---@param height integer
---@param rgb integer
---@param alpha_at fun(distance: number): number From the middle, where the edge is 1.
---@return string
local function texture(width, height, rgb, alpha_at)
  local pixels = {}
  for index = 0, width * height - 1 do
    local x, y = (index % width + 0.5) / width - 0.5, (math.floor(index / width) + 0.5) / height - 0.5
    pixels[index + 1] = math.floor(255 * math.max(alpha_at(2 * math.hypot(x, y)), 0)) * 0x1000000 + rgb
  end
  return "[png:" .. minetest.encode_base64(minetest.encode_png(width, height, pixels))
end

local RAIN = "[combine:32x32:15,0=" .. texture(1, 32, 0xc4d2e6, function(distance)
  return 0.75 - 0.5 * distance
end):gsub("[:^]", "\\%0")
local FLAKE = texture(8, 8, 0xffffff, function(distance)
  return distance < 0.8 and 1 or 0
end)

---@type table<string, { sounds: table<string, { handle: integer, gain: number }>, look: string?, veil: integer? }>
local shown = {}

---@param value number
---@param from number
---@param to number
---@return number share From 0 at `from` to 1 at `to`.
local function ramp(value, from, to)
  return math.min(math.max((value - from) / (to - from), 0), 1)
end

---@param rgb integer
---@param share number
---@param grey number From 0 to 255.
---@return table
local function greyed(rgb, share, grey)
  local function channel(place, tint)
    return math.floor(math.floor(rgb / place) % 256 * (1 - share) + (grey + tint) * share)
  end
  return { r = channel(0x10000, 0), g = channel(0x100, 4), b = channel(1, 12) }
end

---@param sky almanac.Sky
---@return almanac.Vector nodes_per_second
local function wind_of(sky)
  local from = math.rad(sky.wind_from_deg)
  return vector.new(-math.sin(from), 0, -math.cos(from)) * sky.wind_mps
end

---Glass lets sunlight through, so the line upward is checked too.
---@param pos almanac.Vector
---@return boolean
local function is_under_open_sky(pos)
  if (minetest.get_node_light(pos, 0.5) or (pos.y > 0 and 15)) ~= 15 then
    return false
  end
  local is_clear, blocked_at = minetest.line_of_sight(pos, vector.offset(pos, 0, 48, 0))
  return is_clear or minetest.get_node(blocked_at).name == "ignore"
end

---@param player table
---@param sky almanac.Sky
local function paint_sky(player, sky)
  local haze = ramp(sky.eased_visibility_m, 600, 100)
  local overcast = math.max(ramp(sky.eased_cloud_cover, 0.4, 0.95), haze)
  local grey = sky.traits.lightning and 120 or 190
  local wind = wind_of(sky)
  player:override_day_night_ratio(math.max(sky.eased_light, NIGHT_RATIO))
  local look = ("%.2f %.2f %.2f %d %.0f %.0f"):format(sky.eased_cloud_cover, overcast, haze, grey, wind.x, wind.z)
  local state = shown[player:get_player_name()]
  if state.look == look then
    return
  end
  state.look = look
  local colours = { fog_tint_type = overcast > 0 and "custom" or "default" }
  for name, rgb in pairs(CLEAR_SKY) do
    colours[name] = greyed(rgb, overcast, grey)
  end
  player:set_sky({
    type = "regular",
    sky_color = colours,
    fog = { fog_distance = haze > 0 and math.floor(math.max(sky.eased_visibility_m, 20)) or -1 }, -- from 5.9
  })
  player:set_clouds({
    density = 0.2 + 0.65 * sky.eased_cloud_cover,
    color = greyed(0xfff0f0, overcast, grey - 20),
    thickness = 16 + 24 * overcast,
    speed = { x = wind.x, z = wind.z },
  })
  local is_open = overcast < 0.8
  player:set_sun({ visible = is_open, sunrise_visible = is_open })
  player:set_moon({ visible = is_open })
  player:set_stars({ visible = is_open })
end

---The engine's own fog cannot be brought nearer before 5.9, so thick fog is also a veil over the view.
---@param player table
---@param sky almanac.Sky
---@param exposure number
local function draw_veil(player, sky, exposure)
  local alpha = math.floor(150 * exposure * ramp(sky.eased_visibility_m, 250, 30))
  local grey = math.floor(200 * sky.eased_light)
  local image = ("[combine:1x1^[noalpha^[colorize:#%02x%02x%02x:255^[opacity:%d"):format(grey, grey, grey, alpha)
  local state = shown[player:get_player_name()]
  state.veil = state.veil or player:hud_add({
    hud_elem_type = "image", position = { x = 0.5, y = 0.5 }, scale = { x = -100, y = -100 }, z_index = -400,
  })
  image = alpha > 0 and image or ""
  if player:hud_get(state.veil).text ~= image then
    player:hud_change(state.veil, "text", image)
  end
end

---Particles start above the player, only where the sky is open, and end at whatever they hit.
---@param player table
---@param sky almanac.Sky
local function spawn_particles(player, sky)
  local is_snow = sky.traits.lies
  local amount = sky.traits.precipitates and math.floor((is_snow and 45 or 130) * sky.eased_particles) or 0
  if amount == 0 then
    return
  end
  local fall = is_snow and 3 or 18
  local velocity = vector.offset(wind_of(sky) * (is_snow and 0.15 or 0.3), 0, -fall, 0)
  local name, pos = player:get_player_name(), player:get_pos()
  local upwind = velocity * (-DROP_HEIGHT / fall)
  local half = vector.new(PATCH / 2, 0, PATCH / 2)
  for index = 0, 8 do
    local top = vector.offset(pos + upwind, (index % 3 - 1) * PATCH, 0, (math.floor(index / 3) - 1) * PATCH)
    if is_under_open_sky(top) then
      minetest.add_particlespawner({
        playername = name, amount = amount, time = 1.05, texture = is_snow and FLAKE or RAIN,
        pos = { min = top - half, max = top + half }, vel = velocity, exptime = 2 * DROP_HEIGHT / fall,
        jitter = is_snow and { min = vector.new(-2, 0, -2), max = vector.new(2, 0, 2) } or nil,
        size = is_snow and { min = 0.5, max = 1.1 } or { min = 6, max = 10 }, vertical = not is_snow,
        collisiondetection = true, collision_removal = true,
      })
    end
  end
end

---@param name string
---@param sound string
---@param gain number
local function loop(name, sound, gain)
  local sounds = shown[name].sounds
  local playing = sounds[sound]
  gain = gain < 0.02 and 0 or gain
  if not playing and gain > 0 then
    local handle = minetest.sound_play(sound, { to_player = name, loop = true, gain = gain, fade = 0.5 })
    sounds[sound] = { handle = handle, gain = gain }
  elseif playing and (gain == 0 or math.abs(gain - playing.gain) > 0.03) then
    minetest.sound_fade(playing.handle, 0.5, gain) -- which ends it at 0
    sounds[sound] = gain > 0 and { handle = playing.handle, gain = gain } or nil
  end
end

---@param player table
---@param sky almanac.Sky
---@param loudness number
local function play_sounds(player, sky, loudness)
  local name = player:get_player_name()
  local is_rain = sky.traits.precipitates and not sky.traits.lies
  loop(name, "almanac_rain", is_rain and loudness * (0.2 + 0.6 * sky.intensity) or 0)
  loop(name, "almanac_wind", loudness * 0.7 * ramp(sky.wind_mps, 5, 20))
  if sky.traits.lightning and loudness > 0 and math.random() < 0.05 then
    minetest.sound_play("almanac_thunder", { to_player = name, gain = loudness, pitch = 0.7 + math.random() / 2 }, true)
  end
end

---While Almanac is away the last weather stays, and the engine's own clock sets the light.
---@param player table
---@param sky almanac.Sky
---@param is_live boolean
function scenery.show(player, sky, is_live)
  local name = player:get_player_name()
  shown[name] = shown[name] or { sounds = {} }
  if is_live then
    paint_sky(player, sky)
  else
    player:override_day_night_ratio(nil)
  end
  local head = vector.offset(player:get_pos(), 0, 1.5, 0)
  local exposure = is_under_open_sky(head) and 1 or 0.4 * (minetest.get_natural_light(head, 0.5) or 0) / 15
  draw_veil(player, sky, exposure)
  spawn_particles(player, sky)
  play_sounds(player, sky, exposure)
end

---@param player table
function scenery.forget(player)
  shown[player:get_player_name()] = nil
end

return scenery
