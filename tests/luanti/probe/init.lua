-- A test's hand inside the engine. It runs the Lua that appears in a file, and logs the result.
local folder = minetest.get_worldpath()
local step_us, began = {}, 0
local chat = {}

local send_all, send_player = minetest.chat_send_all, minetest.chat_send_player
rawset(minetest, "chat_send_all", function(text)
  table.insert(chat, minetest.strip_colors(text))
  send_all(text)
end)
rawset(minetest, "chat_send_player", function(name, text)
  table.insert(chat, text)
  send_player(name, text)
end)

local state = setmetatable({ chat = chat, step_us = step_us }, { __index = _G })

local function obey()
  local file = io.open(folder .. "/order.lua")
  if file then
    local order = file:read("*a")
    file:close()
    os.remove(folder .. "/order.lua")
    local is_done, result = pcall(setfenv(assert(loadstring(order)), state))
    print("PROBE " .. minetest.write_json({ is_done = is_done, result = result }))
  end
end

-- All that mods do in a step lies between these two, HTTP's callbacks too.
minetest.register_on_mods_loaded(function()
  table.insert(minetest.registered_globalsteps, 1, function()
    began = minetest.get_us_time()
  end)
  minetest.register_globalstep(function()
    table.insert(step_us, minetest.get_us_time() - began)
    obey()
  end)
end)
