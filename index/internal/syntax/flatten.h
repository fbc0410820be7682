#include <stdbool.h>
#include <stdint.h>

#include "arena.h"

// Mirrors syntax.Node.
typedef struct {
  uint32_t start, end, line, parent, after;
  uint8_t kind, field;
} FlatNode;

enum { FLAT_DROP = 0, FLAT_OTHER = 1, FLAT_ERROR = 2, FLAT_MISSING = 3 };

typedef struct {
  Arena arena;
  FlatNode *nodes;
  uint32_t count, capacity;
  struct Level *levels; // the stack of the walk over a tree
  uint32_t level_capacity;
  bool has_error, too_deep;
} Flattener;

Flattener *flat_new(void);
void flat_free(Flattener *f);
// Returns false when the parse ran out of time or memory.
bool flat_parse(Flattener *f, const void *language, const uint8_t *kinds, const uint8_t *fields,
                const char *source, uint32_t length, uint64_t timeout_micros, uint32_t max_depth);

uint32_t flat_field_count(const void *language);
// Returns a copy of language that parses faster. It is never freed.
const void *flat_unpacked(const void *language);
