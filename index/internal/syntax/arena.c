#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

// Pages are touched only as they are used. What does not fit goes to malloc.
enum { ARENA_BYTES = 16 << 20, STEP = 16, HEADER = 8 };

static _Thread_local Arena *current;

static void *checked(void *block, size_t size) {
  if (!block && size) abort(); // as tree-sitter's own allocator does
  return block;
}

static bool owns(const Arena *a, const void *block) {
  return a && (uintptr_t)block >= (uintptr_t)a->start && (uintptr_t)block < (uintptr_t)a->end;
}

static uint64_t *class_of(void *block) { return (uint64_t *)((char *)block - HEADER); }

static void *arena_malloc(size_t size) {
  Arena *a = current;
  size_t class = (size + HEADER + STEP - 1) / STEP;
  if (a && class <= ARENA_CLASSES && a->spare[class]) {
    void *block = a->spare[class];
    a->spare[class] = *(void **)block;
    return block;
  }
  if (a && class * STEP <= (size_t)(a->end - a->next)) {
    void *block = a->next + HEADER;
    a->next += class * STEP;
    *class_of(block) = class;
    return block;
  }
  if (a) a->outside++;
  return checked(malloc(size), size);
}

static void arena_free(void *block) {
  Arena *a = current;
  if (!owns(a, block)) {
    if (a && block) a->outside--;
    free(block);
  } else if (*class_of(block) <= ARENA_CLASSES) {
    *(void **)block = a->spare[*class_of(block)];
    a->spare[*class_of(block)] = block;
  }
}

static void *arena_calloc(size_t count, size_t size) { return memset(arena_malloc(count * size), 0, count * size); }

static void *arena_realloc(void *block, size_t size) {
  if (!block) return arena_malloc(size);
  if (!owns(current, block)) return checked(realloc(block, size), size);
  size_t had = *class_of(block) * STEP - HEADER;
  if (size <= had) return block;
  void *grown = memcpy(arena_malloc(size), block, had);
  arena_free(block);
  return grown;
}

void arena_install(void) { ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free); }

void arena_init(Arena *a) {
  a->start = checked(malloc(ARENA_BYTES), ARENA_BYTES);
  a->end = a->start + ARENA_BYTES;
}

void arena_destroy(Arena *a) { free(a->start); }

void arena_enter(Arena *a) {
  a->next = a->start + STEP - HEADER; // aligns the blocks behind their headers
  a->outside = 0;
  memset(a->spare, 0, sizeof a->spare);
  current = a;
}

void arena_leave(void) { current = NULL; }
