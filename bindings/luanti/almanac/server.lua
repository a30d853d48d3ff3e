-- Calls to Almanac's HTTP ports.
local http = ...

---@param key string
---@param default string
---@return string
local function setting(key, default)
  local value = (minetest.settings:get("almanac." .. key) or ""):trim():gsub('^"(.*)"$', "%1")
  return value ~= "" and value or default
end

---@alias almanac.Done fun(reply: table?, trouble: string?, status: integer?)

---@param address string
---@param service string
---@param secret string
---@param keys string The settings that those came from.
---@return fun(method: string, request: table, done: almanac.Done, seconds: number?)
local function caller(address, service, secret, keys)
  local root = (address:find("://") and "" or "http://") .. address:gsub("/+$", "")
  local headers = { "Content-Type: application/json" }
  if secret ~= "" then
    headers[2] = "Authorization: Bearer " .. secret
  end
  return function(method, request, done, seconds)
    http.fetch({
      url = root .. "/almanac.v1." .. service .. "/" .. method,
      method = "POST",
      data = next(request) and minetest.write_json(request) or "{}",
      extra_headers = headers,
      timeout = seconds or 5,
    }, function(result)
      local body = result.succeeded and result.data:sub(1, 1) == "{" and minetest.parse_json(result.data)
      if not body then
        done(nil, ("Almanac has no HTTP port at %s. Check that it runs, and %s in minetest.conf."):format(root, keys))
      elseif result.code == 401 then
        done(nil, ("Almanac does not let this server in at %s. Check %s in minetest.conf."):format(root, keys))
      elseif result.code == 200 then
        done(body)
      else
        done(nil, "Almanac refuses: " .. tostring(body.message), result.code)
      end
    end)
  end
end

---@class almanac.Server
return {
  has_token = setting("token", "") ~= "",
  world = caller(setting("url", "http://127.0.0.1:7702"), "WorldService", setting("join_secret", ""),
    "almanac.url and almanac.join_secret"),
  admin = caller(setting("admin_url", "http://127.0.0.1:7703"), "AdminService", setting("token", ""),
    "almanac.admin_url and almanac.token"),
}
