almanac_library(core PUBLIC almanac_sky Threads::Threads PRIVATE almanac_wire)

almanac_library(terminal PUBLIC almanac_core PRIVATE PkgConfig::ncurses)
almanac_program(almanac terminal)

almanac_library(ctl PUBLIC almanac_cli almanac_climate almanac_core)
almanac_program(almanacctl ctl)
