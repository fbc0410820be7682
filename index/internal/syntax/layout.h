// How the binding's tree-sitter runtime lays out a grammar, a tree and a lexer in memory. The binding keeps
// its headers private, and its public functions are slower. go.mod pins the runtime,
// and TestTreeEqualsTheBindings fails if a new one differs.
#include <stdbool.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "a small leaf is laid out for little-endian machines"
#endif

enum { KNOWN_ABI = 14, ERROR_SYMBOL = 65535 };

typedef struct { uint16_t first, count; } FieldRange;
typedef struct { uint16_t field; uint8_t child; bool inherited; } FieldOfChild;

typedef struct {
  uint32_t abi, symbols, aliases, tokens, external_tokens, states, plain_states, productions, fields;
  uint16_t longest_alias_sequence;
  const uint16_t *plain_rows;
  // A packed row is a count of groups, then for each an action, a count and that many symbols.
  const uint16_t *packed_rows;
  const uint32_t *packed_starts;
  const void *unused1[3];
  const FieldRange *field_ranges; // by production
  const FieldOfChild *child_fields;
  const void *unused2[3];
  const uint16_t *alias_sequences; // by production, then child
  const void *unused3[12];
} Grammar;

typedef struct { uint32_t bytes, rows, columns; } Extent;

// A Branch is any node but a small leaf. Its children lie just before it.
typedef struct {
  uint32_t references;
  Extent padding, size;
  uint32_t unused1, error_cost, children;
  uint16_t symbol, state;
  bool visible : 1, named : 1, extra : 1;
  bool unused2 : 1, unused3 : 1, unused4 : 1, unused5 : 1, unused6 : 1, unused7 : 1;
  bool missing : 1;
  // The rest holds only if there are children.
  _Alignas(void *) uint32_t visible_children;
  uint32_t unused8[3];
  uint16_t unused9, production;
} Branch;

// A small leaf is kept in place of the pointer, whose lowest bit is otherwise 0.
typedef union {
  const Branch *branch;
  struct {
    bool is_leaf : 1, visible : 1, named : 1, extra : 1, unused1 : 1, missing : 1;
    uint8_t symbol;
    uint16_t state;
    uint8_t unused2, padding_rows : 4, unused3 : 4, padding_bytes, size_bytes;
  } leaf;
} Subtree;

// A parser starts with its Lexer.
typedef struct Lexer {
  int32_t next_character;
  uint16_t unused1;
  void (*advance)(struct Lexer *, bool skip);
  const void *unused2[4];
  Extent position, token_start, token_end;
  const void *unused3;
  const uint8_t *chunk; // of the source; null at its end
  struct { const void *payload, *read; uint32_t encoding; } input;
  const void *unused4[2];
  uint32_t unused5[2], chunk_start, chunk_size, next_size;
} Lexer;
