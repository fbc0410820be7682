// The Go binding keeps its C pointers private, so the few entry points of its tree-sitter
// runtime that are needed here are declared again and resolved at link time.
#include "flatten.h"

#include <stdlib.h>

typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef struct { uint32_t row, column; } TSPoint;

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
void ts_tree_delete(void *);
TSNode ts_tree_root_node(const void *);
bool ts_node_has_error(TSNode);
bool ts_node_is_missing(TSNode);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
TSPoint ts_node_start_point(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint32_t ts_language_field_count(const void *);

enum { ERROR_SYMBOL = 65535 };

uint32_t flat_field_count(const void *language) { return ts_language_field_count(language); }

Flattener *flat_new(void) {
  Flattener *f = calloc(1, sizeof *f);
  if (f) arena_init(&f->arena);
  return f;
}

void flat_free(Flattener *f) {
  arena_destroy(&f->arena);
  free(f->nodes);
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

static bool flatten(Flattener *f, TSTreeCursor *cursor, const uint8_t *kinds, const uint8_t *fields, uint32_t max_depth) {
  uint32_t parent = 0, depth = 0;
  for (;;) {
    TSNode node = ts_tree_cursor_current_node(cursor);
    uint16_t symbol = ts_node_symbol(node);
    uint8_t kind = symbol == ERROR_SYMBOL ? FLAT_ERROR : kinds[symbol];
    if (f->has_error && ts_node_is_missing(node)) kind = FLAT_MISSING;
    if (kind != FLAT_DROP) {
      uint32_t self = f->count;
      FlatNode flat = {ts_node_start_byte(node), ts_node_end_byte(node), ts_node_start_point(node).row + 1,
                       parent, self + 1, kind, fields[ts_tree_cursor_current_field_id(cursor)]};
      if (!push(f, flat)) return false;
      if (ts_tree_cursor_goto_first_child(cursor)) {
        if (depth < max_depth) {
          parent = self;
          depth++;
          continue;
        }
        f->too_deep = true;
        ts_tree_cursor_goto_parent(cursor);
      }
    }
    while (!ts_tree_cursor_goto_next_sibling(cursor)) {
      if (!ts_tree_cursor_goto_parent(cursor)) return true;
      f->nodes[parent].after = f->count;
      parent = f->nodes[parent].parent;
      depth--;
    }
  }
}

bool flat_parse(Flattener *f, const void *language, const uint8_t *kinds, const uint8_t *fields,
                const char *source, uint32_t length, uint64_t timeout_micros, uint32_t max_depth) {
  f->count = 0;
  f->too_deep = false;
  arena_enter(&f->arena);
  void *parser = ts_parser_new();
  ts_parser_set_timeout_micros(parser, timeout_micros);
  void *tree = ts_parser_set_language(parser, language) ? ts_parser_parse_string(parser, NULL, source, length) : NULL;
  bool done = false;
  if (tree) {
    TSNode root = ts_tree_root_node(tree);
    f->has_error = ts_node_has_error(root);
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    done = push(f, (FlatNode){.after = 1}) && flatten(f, &cursor, kinds, fields, max_depth);
    ts_tree_cursor_delete(&cursor);
  }
  ts_parser_delete(parser);
  if (tree && f->arena.outside) ts_tree_delete(tree);
  arena_leave();
  return done;
}
