// The Luanti mod in the real engine, against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";

import { preset, Server } from "../clients/server.js";
import { eventually } from "../web/browser.js";
import { startEngine } from "./engine.js";

const PLACE = `[[places]]
id = "spawn"
name = "the spawn"
pos = [0, 0]
alerts = [{ kind = "storm", warning = "real:10m" }]`;

const startAlmanac = (t, options) =>
  Server.start(t, { rules: preset("luanti") + PLACE, ...options });
const minuteOf = async (engine) => 1440 * (await engine.lua("return minetest.get_timeofday()"));
const hears = (engine, words) =>
  eventually(async () => assert.match(await engine.lua("return table.concat(chat, '|')"), words));

test("two servers share a clock and a sky through a skip, a pause, a storm and a restart", async (t) => {
  const almanac = await startAlmanac(t, { running: true });
  const { token } = await almanac.admin("CreateToken", {
    name: "luanti",
    scopes: ["weather", "time"],
  });
  const one = await startEngine(t, almanac, { "almanac.token": token });
  const other = await startEngine(t, almanac);
  const both = (check) => Promise.all([one, other].map(check));
  await both(({ lua }) => lua("here = almanac.watch({ x = 40, y = 5, z = -70 })"));
  const agree = (minutes) =>
    both((engine) =>
      eventually(async () => {
        const minute = await minuteOf(engine);
        const { time } = await almanac.admin("GetStatus");
        assert.ok(Math.abs(minute - ((time.game_ms / 60_000) % 1440)) < minutes, String(minute));
      }),
    );
  const say = (engine, command, typed) =>
    engine.lua(
      `return select(2, minetest.registered_chatcommands.${command}.func("admin", "${typed}"))`,
    );
  await agree(2);

  assert.equal(await say(one, "time", "19:30"), undefined);
  await hears(one, /It is 19:30 on day 8 of spring/);
  await agree(2);
  assert.match(await say(other, "time", "noon"), /almanac\.token/);

  await almanac.admin("PauseClock");
  await agree(0.1);
  await both((engine) =>
    eventually(async () =>
      assert.equal(await engine.lua("return minetest.settings:get('time_speed')"), "0"),
    ),
  );

  await say(one, "weather", "storm 2d");
  await both((engine) => hears(engine, /Storm at the spawn now, for 2d/));
  await both(({ lua }) =>
    eventually(async () => assert.equal(await lua("return here.sky.kind"), "storm")),
  );
  assert.deepEqual(await one.lua("return here.sky"), await other.lua("return here.sky"));
  await say(other, "forecast", "");
  await hears(other, /Now +Storm, -?\d+°C/);
  await say(one, "weather", "hail");
  await hears(one, /Almanac refuses: .*hail/);

  await almanac.stop();
  const stoppedAt = await minuteOf(other);
  await eventually(async () => assert.ok((await minuteOf(other)) > stoppedAt + 1));
  assert.equal(await other.lua("return almanac.is_connected()"), false);
  await almanac.run();
  await almanac.admin("Announce", { text: "Back again" });
  await both((engine) => hears(engine, /Back again/));
  await agree(2);
  assert.equal(await other.lua("return here.sky.kind"), "storm");
  assert.doesNotMatch(one.log(), /ERROR\[(?!CurlFetch)|deprecated|Undeclared/);
});

test("it rains in a valley and snows above, where snow lies, spares what is built, and melts", async (t) => {
  const almanac = await startAlmanac(t);
  const { lua } = await startEngine(t, almanac, {
    mg_name: "flat",
    mg_flags: "light,biomes,nodecorations",
    // With no spread in these, the whole map is one of the engine's biomes.
    mg_biome_np_heat: "45, 0, (1000, 1000, 1000), 1, 1, 0.5, 2",
    mg_biome_np_humidity: "70, 0, (1000, 1000, 1000), 1, 1, 0.5, 2",
  });
  // A slab 150 nodes up, with a torch and a glass roof on it.
  await lua(`
    for _, y in ipairs({ 8, 150 }) do minetest.forceload_block({ x = 8, y = y, z = 8 }, true) end
    minetest.emerge_area({ x = 0, y = 0, z = 0 }, { x = 15, y = 200, z = 15 }, function(_, _, left) is_loaded = left == 0 end)`);
  await eventually(async () => assert.ok(await lua("return rawget(getfenv(), 'is_loaded')")));
  const biome = await lua(`
    for x = 0, 15 do for z = 0, 15 do minetest.set_node({ x = x, y = 150, z = z }, { name = "default:stone" }) end end
    minetest.set_node({ x = 3, y = 151, z = 3 }, { name = "default:torch", param2 = 1 })
    minetest.set_node({ x = 5, y = 154, z = 5 }, { name = "default:glass" })
    valley, peak = almanac.watch({ x = 8, y = 9, z = 8 }), almanac.watch({ x = 8, y = 151, z = 8 })
    return minetest.get_biome_name(minetest.get_biome_data(valley.pos).biome)`);

  assert.equal(biome, "coniferous_forest");

  const at = (altitude_m) => ({ x: 8, y: -8, altitude_m, biome_id: biome });
  const skyAt = async (altitude_m) =>
    (await almanac.world("GetSky", { position: at(altitude_m) })).sky;
  const find = async (from) => {
    const request = { position: at(90), from: { text: from }, length: { text: "96d" } };
    for (const { kind_id, start_ms, end_ms } of (await almanac.admin("ForecastWeather", request))
      .spans) {
      const moment = { game_ms: String((Number(start_ms) + Number(end_ms)) / 2).split(".")[0] };
      if (kind_id !== "rain") continue;
      const { sky } = await almanac.admin("InspectSky", { position: at(1510), at: moment });
      if (sky.kind_id === "snow" && sky.snow_depth_cm > 8) return moment;
    }
    assert.fail(`in ${biome}, it never rains below the snow`);
  };
  await almanac.admin("SetTime", { to: await find("+1h") });
  await eventually(async () =>
    assert.deepEqual(await lua("return valley.sky and { valley.sky.kind, peak.sky.kind }"), [
      "rain",
      "snow",
    ]),
  );
  const celsius = await lua("return valley.sky.temperature_c");
  assert.ok(Math.abs(celsius - (await skyAt(90)).temperature_c) < 0.01);

  const snow = () =>
    lua(
      `return #minetest.find_nodes_in_area({ x = 0, y = 140, z = 0 }, { x = 15, y = 160, z = 15 }, "almanac:snow")`,
    );
  await eventually(async () => assert.equal(await snow(), 254));
  assert.equal(
    await lua("return minetest.get_node({ x = 3, y = 151, z = 3 }).name"),
    "default:torch",
  );
  assert.equal(await lua("return minetest.get_node({ x = 5, y = 151, z = 5 }).name"), "air");

  // A place that /place prints has the sky that a player has there.
  const lines = await lua(`
    rawset(minetest, "get_player_by_name", function() return { get_pos = function() return peak.pos end } end)
    return select(2, minetest.registered_chatcommands.place.func("admin", "peak"))`);
  almanac.setRules(preset("luanti") + lines);
  await almanac.admin("ReloadConfig");
  const { sky } = await almanac.world("GetSky", { zone_id: "peak" });
  assert.ok(Math.abs(sky.temperature_c - (await lua("return peak.sky.temperature_c"))) < 0.01);

  await lua(`minetest.set_node({ x = 9, y = 154, z = 9 }, { name = "default:wood" })`);
  await almanac.admin("SetTime", { to: { text: "summer:8" } });
  await eventually(async () => assert.equal(await snow(), 0));
});
