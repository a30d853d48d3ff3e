-- Waits for Almanac's events, and shows them in the chat.
local server = ... ---@type almanac.Server

local KINDS = {
  "EVENT_KIND_ALERT", "EVENT_KIND_ALERT_CANCELLED", "EVENT_KIND_ANNOUNCEMENT",
  "EVENT_KIND_SEASON", "EVENT_KIND_SCHEDULED", "EVENT_KIND_SCHEDULED_WARNING",
}
local WAIT_SECONDS = 50

---@class almanac.Events
---@field listeners fun(event: table)[]
local events = { listeners = {} }

---Without a cursor the call does not wait, so that there is one to resume from.
---@param cursor string?
local function poll(cursor)
  local request = { kinds = KINDS, after_sequence = cursor, wait_ms = cursor and WAIT_SECONDS * 1000 }
  server.world("ListEvents", request, function(reply, _, status)
    if not reply then
      -- 400 is for a cursor that is too old, or of another world.
      return minetest.after(5, poll, status ~= 400 and cursor or nil)
    end
    for _, event in ipairs(reply.events) do
      minetest.chat_send_all(minetest.colorize("#ffd866", event.text))
      for _, listener in ipairs(events.listeners) do
        listener(event)
      end
    end
    poll(reply.cursor)
  end, WAIT_SECONDS + 10)
end

minetest.after(0, poll)

return events
