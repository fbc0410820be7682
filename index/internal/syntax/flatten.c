// The Go binding keeps its C pointers private, so the few entry points of its tree-sitter
// runtime that are needed here are declared again and resolved at link time.
#include "flatten.h"
#include "layout.h"

#include <stdlib.h>

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
void ts_tree_delete(void *);

uint32_t flat_field_count(const void *language) { return ((const Grammar *)language)->fields; }

// The runtime ends a parse by balancing long lists, which speeds up edits and searches by position. A tree that
// is walked once needs neither, so on Linux the linker sends that call here.
void __wrap_ts_subtree_balance(Subtree root, void *pool, const void *language) {}

Flattener *flat_new(void) {
  Flattener *f = calloc(1, sizeof *f);
  if (f) arena_init(&f->arena);
  return f;
}

void flat_free(Flattener *f) {
  arena_destroy(&f->arena);
  free(f->nodes);
  free(f->levels);
  free(f);
}

static bool push(Flattener *f, FlatNode node) {
  if (f->count == f->capacity) {
    uint32_t capacity = f->capacity ? f->capacity * 2 : 4096;
    FlatNode *grown = realloc(f->nodes, (size_t)capacity * sizeof *grown);
    if (!grown) return false;
    f->nodes = grown;
    f->capacity = capacity;
  }
  f->nodes[f->count++] = node;
  return true;
}

// A Level is a branch whose children are being visited. A hidden branch is no node of the flat tree:
// its children go to the node around it, and have its field unless they have their own.
struct Level {
  const Subtree *next, *end;
  uint32_t child; // counts those that the production has, so no comments
  uint16_t production, field;
  bool hidden;
};

static struct Level *level_at(Flattener *f, uint32_t index) {
  if (index == f->level_capacity) {
    uint32_t capacity = index ? index * 2 : 256;
    struct Level *grown = realloc(f->levels, (size_t)capacity * sizeof *grown);
    if (!grown) return NULL;
    f->levels = grown;
    f->level_capacity = capacity;
  }
  return &f->levels[index];
}

static uint16_t field_of(const Grammar *g, const struct Level *level) {
  if (!g->fields) return 0;
  FieldRange range = g->field_ranges[level->production];
  for (const FieldOfChild *c = g->child_fields + range.first; range.count > 0; range.count--, c++) {
    if (!c->inherited && c->child == level->child) return c->field;
  }
  return level->field;
}

static bool flatten(Flattener *f, const Subtree *root, const Grammar *g, const uint8_t *kinds, const uint8_t *fields,
                    uint32_t max_depth) {
  uint32_t parent = 0, depth = 0, top = 0;
  uint32_t byte = 0, row = 0; // where the last leaf ended
  struct Level *level = level_at(f, 0);
  if (!level) return false;
  *level = (struct Level){.next = root, .end = root + 1};
  for (;;) {
    while (level->next == level->end) {
      if (top == 0) return true;
      if (!level->hidden) {
        f->nodes[parent].after = f->count;
        parent = f->nodes[parent].parent;
        depth--;
      }
      level = &f->levels[--top];
    }
    Subtree s = *level->next++;
    const Branch *b = s.leaf.is_leaf ? NULL : s.branch;
    uint32_t start = byte + (b ? b->padding.bytes : s.leaf.padding_bytes);
    uint32_t end = start + (b ? b->size.bytes : s.leaf.size_bytes);
    uint32_t start_row = row + (b ? b->padding.rows : s.leaf.padding_rows);
    uint16_t alias = 0, field = 0;
    if (!(b ? b->extra : s.leaf.extra)) {
      if (level->production) alias = g->alias_sequences[level->production * g->longest_alias_sequence + level->child];
      field = field_of(g, level);
      level->child++;
    }
    bool hidden = top > 0 && !alias && !(b ? b->visible : s.leaf.visible);
    bool enter = b && b->children > 0 && b->visible_children > 0;
    if (!hidden) {
      uint16_t symbol = alias ? alias : b ? b->symbol : s.leaf.symbol;
      uint8_t kind = symbol == ERROR_SYMBOL ? FLAT_ERROR : kinds[symbol];
      if (b ? b->missing : s.leaf.missing) kind = FLAT_MISSING;
      if (kind == FLAT_DROP) {
        enter = false;
      } else if (!push(f, (FlatNode){start, end, start_row + 1, parent, f->count + 1, kind, fields[field]})) {
        return false;
      }
      if (enter && depth == max_depth) {
        f->too_deep = true;
        enter = false;
      }
      if (enter) {
        parent = f->count - 1;
        depth++;
      }
    }
    if (!enter) {
      byte = end;
      row = start_row + (b ? b->size.rows : 0);
      continue;
    }
    level = level_at(f, ++top);
    if (!level) return false;
    const Subtree *after_last = (const Subtree *)b;
    *level = (struct Level){after_last - b->children, after_last, 0, b->production, hidden ? field : 0, hidden};
  }
}

static _Thread_local void (*advance_anyhow)(Lexer *, bool);

// advance steps from one ASCII character to the next, without the runtime's three calls for logging,
// ranges and decoding. It leaves every other step to the runtime.
static void advance(Lexer *l, bool skip) {
  uint32_t next = l->position.bytes + 1 - l->chunk_start;
  if (!l->chunk || l->next_size != 1 || next >= l->chunk_size || l->chunk[next] >= 0x80) {
    advance_anyhow(l, skip);
    return;
  }
  Extent at = {l->position.bytes + 1, l->position.rows, l->position.columns + 1};
  if (l->next_character == '\n') {
    at.rows++;
    at.columns = 0;
  }
  l->position = at;
  if (skip) l->token_start = at;
  l->next_character = l->chunk[next];
}

bool flat_parse(Flattener *f, const void *language, const uint8_t *kinds, const uint8_t *fields,
                const char *source, uint32_t length, uint64_t timeout_micros, uint32_t max_depth) {
  f->count = 0;
  f->too_deep = false;
  arena_enter(&f->arena);
  void *parser = ts_parser_new();
  Lexer *lexer = parser;
  advance_anyhow = lexer->advance;
  lexer->advance = advance;
  ts_parser_set_timeout_micros(parser, timeout_micros);
  void *tree = ts_parser_set_language(parser, language) ? ts_parser_parse_string(parser, NULL, source, length) : NULL;
  bool done = false;
  if (tree) {
    const Subtree *root = tree; // a tree starts with it
    f->has_error = root->leaf.is_leaf ? root->leaf.missing : root->branch->missing || root->branch->error_cost > 0;
    done = push(f, (FlatNode){.after = 1}) && flatten(f, root, language, kinds, fields, max_depth);
  }
  ts_parser_delete(parser);
  if (tree && f->arena.outside) ts_tree_delete(tree);
  arena_leave();
  return done;
}
