std = "luajit"
globals = { "almanac" }
read_globals = {
  "minetest",
  "vector",
  "PcgRandom",
  math = { fields = { "hypot", "round" } },
}
