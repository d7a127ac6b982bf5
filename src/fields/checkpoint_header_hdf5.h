// The attributes of a checkpoint's root group.
#pragma once

#include "base/error.h"
#include "fields/snapshot.h"

#include <hdf5.h>

bool header_write(hid_t file, const Snapshot *snapshot, uint64_t digest);

typedef struct {
  Moment moment;
  uint64_t digest, lineage;
  TracerCensus census;
} Header;

// For memory_delete().
char *header_read_deck(hid_t file, Error *why);

bool header_read_scheme(hid_t file, SchemeName *scheme);

// Sets `why` if the file is newer, altered, or not of the problem that `settings` describe.
bool header_read(hid_t file, const Settings *settings, Header *header, Error *why);
