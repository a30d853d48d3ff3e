/* An engine unloads its plug-ins before it exits, and must still exit cleanly: unload LIBRARY */
#include <almanac/almanac.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN(name) LoadLibraryA(name)
#define FIND(library, name) (void*)GetProcAddress(library, name)
#define CLOSE(library) FreeLibrary(library)
#else
#include <dlfcn.h>
#define OPEN(name) dlopen(name, RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
#define CLOSE(library) dlclose(library)
#endif

int main(int argc, char** argv) {
  for (int turn = 0; turn < 2; ++turn) {
    void* library = argc == 2 ? OPEN(argv[1]) : NULL;
    if (library == NULL) return 1;
    void* found[2] = {FIND(library, "almanac_world_from_preset"),
                      FIND(library, "almanac_world_free")};
    almanac_world* (*make)(const char*, uint64_t, almanac_error*) = NULL;
    void (*free_world)(almanac_world*) = NULL;
    memcpy((void*)&make, (void*)&found[0], sizeof make);
    memcpy((void*)&free_world, (void*)&found[1], sizeof free_world);
    almanac_world* world = make("fronts", 1, NULL);
    if (world == NULL || make("no such preset", 1, NULL) != NULL) return 2;
    free_world(world);
    CLOSE(library);
  }
  return 0;
}
