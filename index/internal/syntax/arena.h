#include <stdbool.h>
#include <stddef.h>

enum { ARENA_CLASSES = 32 };

// An Arena serves tree-sitter's small allocations during one parse, and is then dropped whole.
// That is a tenth faster than malloc, mostly because no tree has to be taken apart.
typedef struct {
  char *start, *next, *end;
  void *spare[ARENA_CLASSES + 1]; // freed blocks, by size class
  size_t outside;                 // live blocks that came from malloc instead
} Arena;

void arena_install(void);
void arena_init(Arena *a);
void arena_destroy(Arena *a);
// Between these two, the calling thread's tree-sitter allocations belong to the arena.
void arena_enter(Arena *a);
void arena_leave(void);
