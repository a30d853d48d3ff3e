almanac_library(core PUBLIC almanac_terrain Threads::Threads PRIVATE almanac_wire)

almanac_library(terminal PUBLIC almanac_core PRIVATE almanac_wire PkgConfig::ncurses)
almanac_program(almanac terminal)

almanac_library(ctl PUBLIC almanac_cli almanac_climate almanac_core)
almanac_program(almanacctl ctl)
