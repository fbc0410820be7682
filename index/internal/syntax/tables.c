// A generated grammar keeps most rows of its parse table packed, and the parser searches such a row from its
// start for every token. Unpacking them all costs a few megabytes and saves about 5% of a cold start.
#include "flatten.h"

#include <stdlib.h>
#include <string.h>

enum { KNOWN_ABI = 14 };

// A grammar as that version of tree-sitter's ABI lays it out.
typedef struct {
  uint32_t abi, symbols, aliases, tokens, external_tokens, states, plain_states, productions, fields;
  uint16_t longest_alias_sequence;
  const uint16_t *plain_rows;
  // A packed row is a count of groups, then for each an action, a count and that many symbols.
  const uint16_t *packed_rows;
  const uint32_t *packed_starts;
  const void *untouched[21];
} Grammar;

const void *flat_unpacked(const void *language) {
  const Grammar *packed = language;
  if (packed->abi != KNOWN_ABI) return language;
  size_t width = packed->symbols;
  Grammar *grammar = calloc(1, sizeof *grammar + packed->states * width * sizeof(uint16_t));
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
