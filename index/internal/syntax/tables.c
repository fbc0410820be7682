// A generated grammar keeps most rows of its parse table packed, and the parser searches such a row from its
// start for every token. Unpacking them all costs a few megabytes and saves about 5% of a cold start.
#include "flatten.h"
#include "layout.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

// The table is read at random, so on small pages most reads would first have to look up their page.
static void *allocate_table(size_t size) {
#ifdef MADV_HUGEPAGE
  enum { HUGE_PAGE = 2 << 20 };
  void *block;
  if (posix_memalign(&block, HUGE_PAGE, size)) return NULL;
  madvise(block, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
  return memset(block, 0, size);
#else
  return calloc(1, size);
#endif
}

const void *flat_unpacked(const void *language) {
  const Grammar *packed = language;
  if (packed->abi != KNOWN_ABI) return language;
  size_t width = packed->symbols;
  Grammar *grammar = allocate_table(sizeof *grammar + packed->states * width * sizeof(uint16_t));
  if (!grammar) return language;
  uint16_t *rows = (uint16_t *)(grammar + 1);
  memcpy(rows, packed->plain_rows, packed->plain_states * width * sizeof *rows);
  for (size_t state = packed->plain_states; state < packed->states; state++) {
    const uint16_t *next = packed->packed_rows + packed->packed_starts[state - packed->plain_states];
    for (uint16_t groups = *next++; groups > 0; groups--) {
      uint16_t action = *next++;
      for (uint16_t count = *next++; count > 0; count--) rows[state * width + *next++] = action;
    }
  }
  *grammar = *packed;
  grammar->plain_rows = rows;
  grammar->plain_states = packed->states;
  return grammar;
}
