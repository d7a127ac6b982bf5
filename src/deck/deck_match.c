// Whether the deck in a checkpoint paints what the present one does.
#include "base/memory.h"
#include "deck/deck.h"
#include "deck/deck_text.h"

#include <stdio.h>
#include <string.h>

static void compare_values(const char *owner, const Keyword *keyword, double found, double wanted,
                           Error *why) {
  char theirs[VALUE_BYTES], ours[VALUE_BYTES];
  if (!is_same_value(found, wanted))
    fail(why, STATUS_REFUSED, "it is of another problem: its %s%s is %s, and the deck's is %s",
         owner, keyword->name, keyword_text(keyword, found, theirs),
         keyword_text(keyword, wanted, ours));
}

static bool counts(const Settings *settings, int state, Painted what) {
  return what == ALL_STATES || paints_inflow(&settings->tile, &settings->state[state]);
}

static int count_states(const Settings *settings, Painted what) {
  int count = 0;
  for (int k = 0; k < settings->state_count; k++) count += counts(settings, k, what);
  return count;
}

static void compare_states(const Settings *theirs, const Settings *ours, Painted what, Error *why) {
  static const char *const repeats[AXES] = {"x_repeats", "y_repeats"};
  for (Axis axis = X; axis < AXES; axis++)
    compare_values("", find_keyword(setting_keywords, repeats[axis]), copies_along(theirs, axis),
                   copies_along(ours, axis), why);
  if (count_states(theirs, what) != count_states(ours, what))
    fail(why, STATUS_REFUSED,
         "it is of another problem: its number of states%s is %d, and the deck's is %d",
         what == ALL_STATES ? "" : " beyond inflow sides", count_states(theirs, what),
         count_states(ours, what));
  for (int k = 0, their_k = 0; k < ours->state_count && !failed(why); k++) {
    if (!counts(ours, k, what)) continue;
    while (!counts(theirs, their_k, what)) their_k++;
    const InitialRegion *their_state = &theirs->state[their_k++];
    char owner[VALUE_BYTES];
    snprintf(owner, sizeof owner, "state %d's ", ours->state[k].number);
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      compare_values(owner, keyword, state_value(their_state, keyword),
                     state_value(&ours->state[k], keyword), why);
  }
}

void deck_match_states(const char *stored, const Settings *ours, Painted what, Error *why) {
  Settings theirs = {0};
  Notes *unheard = memory_try_new(1, sizeof *unheard, why);
  char *text = failed(why) ? NULL : deck_text_from_bytes(stored, strlen(stored), why);
  if (text && deck_read(&(DeckSource){.name = "its settings", .text = text}, &theirs, unheard, why))
    compare_states(&theirs, ours, what, why);
  settings_destroy(&theirs);
  memory_delete(text);
  memory_delete(unheard);
}
