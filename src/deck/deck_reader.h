// What the parts of the deck reader share.
#pragma once

#include "deck/deck.h"
#include "deck/deck_words.h"

// The "line" of a word that came from an option.
enum { FROM_SET = -1, FROM_REPLICATE = -2 };

typedef struct {
  const char *name;
  Words words;
  Word last; // what deck_take() last took
  bool is_override;
  int override_line; // FROM_SET or FROM_REPLICATE
  int block_line;
  int *line_of; // where each of setting_keywords was last given, or 0
  Settings *settings;
  Notes *notes;
  Error *error;
} Reader;

// Both put "FILE:LINE: " first. deck_refuse() returns false.
bool deck_refuse(const Reader *reader, int line, const char *format, ...) PRINTF_LIKE(3);
void deck_warn(const Reader *reader, int line, const char *format, ...) PRINTF_LIKE(3);

// Where one of setting_keywords was given, or else `fallback`.
int deck_line_of(const Reader *reader, const char *name, int fallback);

extern const char *const axis_keywords[AXES], *const side_keywords[AXES][ENDS];

// A side's own keyword outranks its axis's, in whichever order they come.
const char *keyword_of_side(const Reader *reader, Axis axis, int end);
// What that keyword says, before the sides are settled.
Side side_given(const Reader *reader, Axis axis, int end);

// The next word, with its line as messages should give it.
Word deck_take(Reader *reader);

// deck_values.c: reads the value of `keyword`, which `word` named, into `owner`.
bool deck_read_value(Reader *reader, const Keyword *keyword, const Word *word, void *owner);

// deck_strays.c: deals with a word that is no keyword where it stands.
bool deck_read_stray(Reader *reader, const Word *word, bool is_in_state);

// A keyword's bit in a state's `given`.
unsigned state_bit(const char *name);

// deck_doubts.c: warns of what a state lacks, once --set has had its say.
void deck_doubt_state(const Reader *reader, const InitialRegion *state);
// Warns if the word after a state's line is a bound that the state lacks.
void deck_doubt_next_line(const Reader *reader, const InitialRegion *state);
// Warns of a setting that a ';' after the last word has made into a comment.
void deck_doubt_semicolon(const Reader *reader);

// deck_check.c: puts the states in order, and refuses one that is given twice.
bool deck_sort_states(const Reader *reader);
// What can be judged only when all is read.
bool deck_check(Reader *reader, const DeckSource *source);

// deck_axisymmetry.c: comes before the checks of the mesh, whose advice is for a plane.
bool deck_check_axisymmetry(const Reader *reader);

// deck_image.c: refuses a colour scale that cannot be drawn.
bool deck_check_image_scale(const Reader *reader);

// deck_scheme.c: chooses the scheme, once the sides and the states are known.
bool deck_settle_scheme(const Reader *reader, const SchemeName *resumed);
