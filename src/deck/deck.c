#include "base/memory.h"
#include "deck/deck_reader.h"
#include "deck/deck_text.h"

#include <math.h>
#include <string.h>

enum { MAX_STATES = 100000 };

static bool is_next(const Reader *reader, const char *text) {
  return strcmp(reader->words.next.text, text) == 0;
}

// Reads a keyword's value, or deals with a stray word. `line_of` is for `keywords`.
static bool read_keyword(Reader *reader, const Keyword *keywords, int *line_of, void *owner) {
  const Word word = deck_take(reader);
  const Keyword *keyword = find_keyword(keywords, word.text);
  if (!keyword) return deck_read_stray(reader, &word, keywords == state_keywords);
  int *line = &line_of[keyword - keywords];
  if (*line && !reader->is_override)
    deck_warn(reader, word.line, "%s is given again, after line %d; the last value is used",
              word.text, *line);
  *line = word.line;
  return deck_read_value(reader, keyword, &word, owner);
}

static bool add_state(Reader *reader, InitialRegion state) {
  Settings *settings = reader->settings;
  const int count = settings->state_count;
  if (count == MAX_STATES)
    return deck_refuse(reader, state.line, "state %d is past the limit of %d states", state.number,
                       MAX_STATES);
  const bool is_full = (count & (count - 1)) == 0; // room doubles
  if (is_full) {
    InitialRegion *more =
        memory_try_resize(settings->state, 2 * (size_t)count + 1, sizeof state, reader->error);
    if (!more) return false;
    settings->state = more;
  }
  settings->state[settings->state_count++] = state;
  return true;
}

// The state that --set changes, or NULL if this is a new one.
static InitialRegion *state_to_change(const Reader *reader, int number) {
  const Settings *settings = reader->settings;
  for (int k = 0; k < settings->state_count && reader->is_override; k++)
    if (settings->state[k].number == number) return &settings->state[k];
  return NULL;
}

// A pressure and an energy say the same thing, so a change that names one drops the other.
static void note_given(InitialRegion *state, const int *line_of) {
  const unsigned pressure = state_bit("pressure"), heat = pressure | state_bit("energy");
  unsigned named = 0;
  for (int k = 0; state_keywords[k].name; k++) named |= (unsigned)(line_of[k] != 0) << k;
  state->given = (named & heat ? state->given & ~heat : state->given) | named;
  if (!(state->given & pressure)) state->pressure = NAN;
}

static bool read_state(Reader *reader) {
  static const Keyword number = {.name = "state",
                                 .kind = TAKES_WHOLE,
                                 .range = POSITIVE,
                                 .offset = offsetof(InitialRegion, number)};
  const Word word = deck_take(reader);
  InitialRegion added = default_state();
  if (!deck_read_value(reader, &number, &word, &added)) return false;
  InitialRegion *changed = state_to_change(reader, added.number),
                *state = changed ? changed : &added;
  state->line = word.line;
  int line_of[keyword_count(state_keywords)];
  memset(line_of, 0, sizeof line_of);
  while (words_line_goes_on(&reader->words) && !is_next(reader, "*endclover"))
    if (!read_keyword(reader, state_keywords, line_of, state)) return false;
  note_given(state, line_of);

  if (state->number == 1 && state->shape.geometry != WHOLE_MESH) {
    note(reader->notes, NOTE_NO_EFFECT, "geometry (of state 1, which fills the mesh)");
    state->shape.geometry = WHOLE_MESH;
  }
  deck_doubt_next_line(reader, state);
  return changed || add_state(reader, added);
}

static bool read_block(Reader *reader) {
  while (!is_next(reader, "") && !is_next(reader, "*endclover")) {
    const bool ok = is_next(reader, "state")
                        ? read_state(reader)
                        : read_keyword(reader, setting_keywords, reader->line_of, reader->settings);
    if (!ok) return false;
    deck_doubt_semicolon(reader);
  }
  return true;
}

// A title may mention the mark, so it counts only at the start of a line.
static bool find_block(Reader *reader) {
  while (!is_next(reader, "")) {
    const Word word = deck_take(reader);
    reader->block_line = word.line;
    if (word.starts_line && strcmp(word.text, "*clover") == 0) return true;
  }
  return false;
}

static bool read_override(Reader *reader, const char *override, int line) {
  char *text = deck_text_from_bytes(override, strlen(override), reader->error);
  if (!text) return false;
  reader->words = words_of(text);
  reader->is_override = true;
  reader->override_line = line;
  const bool ok = read_block(reader);
  memory_delete(text);
  return ok;
}

bool deck_read(const DeckSource *source, Settings *settings, Notes *notes, Error *error) {
  *settings = default_settings();
  int line_of[keyword_count(setting_keywords)];
  memset(line_of, 0, sizeof line_of);
  Reader reader = {.name = source->name,
                   .words = words_of(source->text),
                   .line_of = line_of,
                   .settings = settings,
                   .notes = notes,
                   .error = error};
  if (!find_block(&reader))
    return deck_refuse(&reader, 1, "no line starts with *clover, so this is not a deck");
  deck_doubt_semicolon(&reader);
  if (!read_block(&reader) || !deck_sort_states(&reader)) return false;

  Reader rest = reader;
  if (find_block(&rest)) deck_warn(&reader, rest.block_line, "a second *clover block is ignored");

  for (int k = 0; k < source->override_count; k++)
    if (!read_override(&reader, source->overrides[k], FROM_SET)) return false;
  if (source->repeats && !read_override(&reader, source->repeats, FROM_REPLICATE)) return false;
  return deck_check(&reader, source);
}
