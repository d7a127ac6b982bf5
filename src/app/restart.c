#include "app/restart.h"

#include "base/fatal.h"
#include "deck/deck.h"
#include "deck/deck_text.h"
#include "fields/checkpoint.h"

#include <stdio.h>

static void compare_values(const char *owner, const Keyword *keyword, double found, double wanted,
                           Error *why) {
  char theirs[VALUE_BYTES], ours[VALUE_BYTES];
  if (!is_same_value(found, wanted))
    fail(why, STATUS_REFUSED, "it is of another problem: its %s%s is %s, and the deck's is %s",
         owner, keyword->name, keyword_text(keyword, found, theirs),
         keyword_text(keyword, wanted, ours));
}

static void compare_initial_states(const Settings *theirs, const Settings *ours, Error *why) {
  static const char *const repeats[AXES] = {"x_repeats", "y_repeats"};
  for (Axis axis = X; axis < AXES; axis++)
    compare_values("", find_keyword(setting_keywords, repeats[axis]), copies_along(theirs, axis),
                   copies_along(ours, axis), why);
  if (theirs->state_count != ours->state_count)
    fail(why, STATUS_REFUSED,
         "it is of another problem: its number of states is %d, and the deck's is %d",
         theirs->state_count, ours->state_count);
  for (int k = 0; k < ours->state_count && !failed(why); k++) {
    char owner[VALUE_BYTES];
    snprintf(owner, sizeof owner, "state %d's ", ours->state[k].number);
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      compare_values(owner, keyword, state_value(&theirs->state[k], keyword),
                     state_value(&ours->state[k], keyword), why);
  }
}

// A restart paints no states, but its log, report and checkpoints give them as the problem's.
static void check_initial_states(const char *path, const Settings *ours, Error *error) {
  Error why = {0};
  Settings theirs = {0};
  Notes *unheard = memory_new(1, sizeof *unheard);
  char *stored = checkpoint_read_deck(path, &why);
  char *text = failed(&why) ? NULL : deck_text_from_bytes(stored, strlen(stored), &why);
  if (text &&
      deck_read(&(DeckSource){.name = "its settings", .text = text}, &theirs, unheard, &why))
    compare_initial_states(&theirs, ours, &why);
  if (failed(&why)) fail(error, why.status, "cannot restart from %s: %s", path, why.message);
  settings_destroy(&theirs);
  memory_delete(text);
  memory_delete(stored);
  memory_delete(unheard);
}

bool restart(Simulation *s) {
  const char *path = s->job->options.restart;
  if (!restore_checkpoint(&s->solver, &s->copies, path)) return false;
  if (is_first_rank(s)) check_initial_states(path, &s->job->settings, s->solver.error);
  return comm_agree(s->solver.comm, s->solver.error);
}
