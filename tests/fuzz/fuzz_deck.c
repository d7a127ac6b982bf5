// libFuzzer's entry to the deck reader. Beyond not crashing, the reader must give either a located
// refusal or settings that are safe to run, and only ever printable ASCII.
#include "base/memory.h"
#include "deck/deck.h"
#include "deck/deck_text.h"
#include "report/known_answers.h"

#include <assert.h>
#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assert_printable(const char *text) {
  for (; *text; text++) assert(*text >= ' ' && *text <= '~');
}

static void assert_runnable(const Settings *settings) {
  for (Axis axis = X; axis < AXES; axis++)
    assert(settings->mesh.cells[axis] > 0 && isnormal(mesh_spacing(&settings->mesh, axis)));
  assert(settings->scheme == ACCURATE_SCHEME || !has_inflow(&settings->mesh));
  assert(settings->state_count > 0 && settings->state[0].shape.geometry == WHOLE_MESH);
  for (int k = 0; k < settings->state_count; k++) {
    const InitialRegion *state = &settings->state[k];
    assert(state->density > 0 && isfinite(state->density) && state->energy >= 0);
    assert(k == 0 || (state->number > state[-1].number && state->shape.geometry != WHOLE_MESH));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Error error = {0};
  char *text = deck_text_from_bytes((const char *)data, size, &error);
  assert(text);
  // The last line also serves as a --set.
  const char *last_line = strrchr(text, '\n');
  const DeckSource source = {
      "deck", text, &last_line, last_line && size % 4 == 0, doubt_test_problem, NULL};
  Settings settings;
  Notes notes = {0};
  if (deck_read(&source, &settings, &notes, &error)) {
    assert_runnable(&settings);
  } else {
    assert(error.status == STATUS_REFUSED);
    assert(strncmp(error.message, "deck:", 5) == 0 || strncmp(error.message, "--set:", 6) == 0);
    assert_printable(error.message);
  }
  for (int k = 0; k < notes.count; k++) assert_printable(notes.note[k].text);
  settings_destroy(&settings);
  memory_delete(text);
  return 0;
}
