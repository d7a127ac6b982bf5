// Reads a deck into Settings.
#pragma once

#include "base/error.h"
#include "base/notes.h"
#include "solver/settings.h"

// Whether the settings' test_problem calls for a warning, which it then writes.
typedef bool TestDoubt(const Settings *settings, char warning[MESSAGE_BYTES]);

typedef struct {
  const char *name;
  const char *text;             // as deck_text.h makes it
  const char *const *overrides; // from --set
  int override_count;
  TestDoubt *doubt_test;     // may be NULL
  const SchemeName *resumed; // that of the checkpoint to be resumed, or NULL
  const char *repeats;       // the keywords that --replicate stands for, or NULL
} DeckSource;

// The settings are to be destroyed even if the deck is refused.
bool deck_read(const DeckSource *source, Settings *settings, Notes *notes, Error *error);

typedef enum { ALL_STATES, INFLOW_STATES } Painted;

// Sets `why` if those states of a checkpoint's deck are not ours. It does nothing once `why` is
// set.
void deck_match_states(const char *stored, const Settings *ours, Painted what, Error *why);
