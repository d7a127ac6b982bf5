#include "fields/checkpoint_header_hdf5.h"

#include "base/exact_sum.h"
#include "base/hash.h"
#include "base/memory.h"
#include "deck/deck_print.h"

#include <inttypes.h>
#include <stdlib.h>

// A problem that needs an ADDED keyword has the second, so that a release which knows only the
// first refuses it, and does not resume another problem. Each later one is to the one before it
// likewise.
enum {
  ORIGINAL_FORMAT = 1,
  EXTENDED_FORMAT = 2,
  ACCURATE_FORMAT = 3,
  AXISYMMETRIC_FORMAT = 4,
  NEWEST_FORMAT = AXISYMMETRIC_FORMAT
};
enum { HEX_BYTES = 17 };

// The numbers that come before the keywords.
enum { FORMAT, STEP, TIME, DT, LEADERS };
static const struct {
  const char *name;
  bool is_whole;
} leaders[LEADERS] = {{"format", true}, {"step", true}, {"time", false}, {"dt", false}};

static bool is_stored(const Keyword *keyword, double value) {
  return keyword->role == BINDS_RESTART && !keyword_is_implied(keyword, value);
}

static int format_of(const Settings *settings) {
  if (settings->axisymmetric) return AXISYMMETRIC_FORMAT;
  if (settings->scheme == ACCURATE_SCHEME) return ACCURATE_FORMAT;
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (keyword->vintage == ADDED && is_stored(keyword, keyword_get(keyword, settings)))
      return EXTENDED_FORMAT;
  return ORIGINAL_FORMAT;
}

// The checksum is a hash of the attributes, in the order that they are written.
static void sum_number(uint64_t *checksum, double value) {
  for (int shift = 0; shift < 64; shift += 8)
    *checksum =
        hash_bytes(*checksum, &(unsigned char){(unsigned char)(bits_of(value) >> shift)}, 1);
}

static void sum_text(uint64_t *checksum, const char *text) {
  *checksum = hash_bytes(*checksum, text, strlen(text));
}

// Any of the ADDED ones may be absent, so their names count too.
static void sum_keyword(uint64_t *checksum, const Keyword *keyword, double value) {
  if (keyword->vintage == ADDED) sum_text(checksum, keyword->name);
  sum_number(checksum, value);
}

static bool write_attribute(hid_t file, const char *name, hid_t stored_type, hid_t type,
                            const void *value) {
  const hid_t space = H5Screate(H5S_SCALAR);
  const hid_t attribute = H5Acreate2(file, name, stored_type, space, H5P_DEFAULT, H5P_DEFAULT);
  const bool ok = H5Awrite(attribute, type, value) >= 0;
  H5Aclose(attribute);
  H5Sclose(space);
  return ok;
}

// Of fixed length, so that it lies within the metadata that HDF5 checks.
static bool write_text(hid_t file, const char *name, const char *text) {
  const hid_t type = H5Tcopy(H5T_C_S1);
  const bool ok =
      H5Tset_size(type, strlen(text) + 1) >= 0 && write_attribute(file, name, type, type, text);
  H5Tclose(type);
  return ok;
}

static bool write_number(hid_t file, const char *name, bool is_whole, double value) {
  return write_attribute(file, name, is_whole ? H5T_STD_I64LE : H5T_IEEE_F64LE, H5T_NATIVE_DOUBLE,
                         &value);
}

static bool write_hex(hid_t file, const char *name, uint64_t value) {
  char text[HEX_BYTES];
  snprintf(text, sizeof text, "%016" PRIx64, value);
  return write_text(file, name, text);
}

static void sum_census(uint64_t *checksum, TracerCensus census) {
  sum_number(checksum, (double)census.count);
  sum_number(checksum, (double)census.removed);
}

static bool write_census(hid_t file, TracerCensus census, uint64_t *checksum) {
  sum_census(checksum, census);
  return write_number(file, "tracer_count", true, (double)census.count) &&
         write_number(file, "tracers_removed", true, (double)census.removed) &&
         write_hex(file, "tracer_digest", census.digest);
}

bool header_write(hid_t file, const Snapshot *snapshot, uint64_t digest) {
  const Settings *settings = snapshot->settings;
  char *deck = NULL;
  size_t length;
  FILE *stream = open_memstream(&deck, &length);
  if (!stream) return false;
  print_settings(stream, settings);
  bool ok = fclose(stream) == 0;

  const Moment now = snapshot->moment;
  const double leading[LEADERS] = {format_of(settings), now.step, now.time, now.dt};
  uint64_t checksum = HASH_START;
  for (int k = 0; k < LEADERS && ok; k++) {
    ok = write_number(file, leaders[k].name, leaders[k].is_whole, leading[k]);
    sum_number(&checksum, leading[k]);
  }
  for (const Keyword *keyword = setting_keywords; keyword->name && ok; keyword++) {
    const double value = keyword_get(keyword, settings);
    if (!is_stored(keyword, value)) continue;
    ok = write_number(file, keyword->name, keyword->kind != TAKES_REAL, value);
    sum_keyword(&checksum, keyword, value);
  }
  if (ok) sum_text(&checksum, deck);
  if (has_tracers(settings)) ok = ok && write_census(file, snapshot->census, &checksum);
  if (snapshot->lineage) ok = ok && write_hex(file, "lineage", snapshot->lineage);
  ok = ok && write_text(file, "settings", deck) && write_hex(file, "digest", digest) &&
       write_hex(file, "checksum", checksum);
  free(deck);
  return ok;
}

// Returns a scalar attribute, as text or as a double, for memory_delete(). A bad one is left zero,
// and it is NULL if memory runs out.
static void *read_attribute(hid_t file, const char *name, bool is_text, Error *why) {
  const hid_t attribute = H5Aopen(file, name, H5P_DEFAULT);
  const hid_t space = H5Aget_space(attribute), stored = H5Aget_type(attribute);
  const bool is_fixed_text = H5Tget_class(stored) == H5T_STRING && H5Tis_variable_str(stored) == 0;
  void *value = memory_try_new(is_text ? H5Tget_size(stored) + 1 : sizeof(double), 1, why);
  if (!value || H5Sget_simple_extent_npoints(space) != 1 || is_text != is_fixed_text ||
      H5Aread(attribute, is_text ? stored : H5T_NATIVE_DOUBLE, value) < 0)
    fail(why, STATUS_REFUSED, "its attribute '%s' is missing or altered, or it is no checkpoint",
         name);
  H5Tclose(stored);
  H5Sclose(space);
  H5Aclose(attribute);
  return value;
}

static double read_number(hid_t file, const char *name, Error *why) {
  double *stored = read_attribute(file, name, false, why);
  const double value = stored ? *stored : 0;
  memory_delete(stored);
  return value;
}

static uint64_t read_hex(hid_t file, const char *name, Error *why) {
  char *text = read_attribute(file, name, true, why);
  const uint64_t value = text ? strtoull(text, NULL, 16) : 0;
  memory_delete(text);
  return value;
}

// A count that is out of range is left zero, and so fails the checksum.
static int64_t read_count(hid_t file, const char *name, Error *why) {
  const double count = read_number(file, name, why);
  return count >= 0 && count < (double)INT64_MAX ? (int64_t)count : 0;
}

static TracerCensus read_census(hid_t file, uint64_t *checksum, Error *why) {
  TracerCensus census = {0};
  if (H5Aexists(file, "x_tracers") <= 0) return census;
  census.count = read_count(file, "tracer_count", why);
  census.removed = read_count(file, "tracers_removed", why);
  census.digest = read_hex(file, "tracer_digest", why);
  sum_census(checksum, census);
  return census;
}

static bool can_be_spelt(const Keyword *keyword, double value) {
  const char *const *names = keyword_names(keyword);
  for (int k = 0; names && names[k]; k++)
    if (value == k) return true;
  return !names;
}

// `mismatch` is apart from `why`, because damage is the likelier cause of one.
static void read_keyword(hid_t file, const Keyword *keyword, double wanted, uint64_t *checksum,
                         Error *mismatch, Error *why) {
  double found = keyword->default_value;
  if (keyword->vintage == ORIGINAL || H5Aexists(file, keyword->name) > 0) {
    found = read_number(file, keyword->name, why);
    sum_keyword(checksum, keyword, found);
  }
  char theirs[VALUE_BYTES], ours[VALUE_BYTES];
  if (!is_same_value(found, wanted))
    fail(mismatch, STATUS_REFUSED, "it is of another problem: its %s is %s, and the deck's is %s",
         keyword->name,
         can_be_spelt(keyword, found) ? keyword_text(keyword, found, theirs) : "unknown",
         keyword_text(keyword, wanted, ours));
}

char *header_read_deck(hid_t file, Error *why) {
  return read_attribute(file, "settings", true, why);
}

bool header_read_scheme(hid_t file, SchemeName *scheme) {
  Error why = {0};
  const double format = read_number(file, leaders[FORMAT].name, &why);
  *scheme = format >= ACCURATE_FORMAT ? ACCURATE_SCHEME : CLOVERLEAF_SCHEME;
  return !failed(&why) && format <= NEWEST_FORMAT;
}

bool header_read(hid_t file, const Settings *settings, Header *header, Error *why) {
  double leading[LEADERS];
  uint64_t checksum = HASH_START;
  for (int k = 0; k < LEADERS; k++) {
    leading[k] = read_number(file, leaders[k].name, why);
    sum_number(&checksum, leading[k]);
    if (k == FORMAT && leading[k] > NEWEST_FORMAT)
      fail(why, STATUS_REFUSED, "it has format %g, from a newer release; this one reads up to %d",
           leading[k], NEWEST_FORMAT);
  }
  Error mismatch = {0};
  // Other keywords follow from the scheme, so it is the mismatch to tell of.
  const Keyword *scheme = find_keyword(setting_keywords, "scheme");
  read_keyword(file, scheme, settings->scheme, &(uint64_t){0}, &mismatch, why);
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (keyword->role == BINDS_RESTART)
      read_keyword(file, keyword, keyword_get(keyword, settings), &checksum, &mismatch, why);
  char *deck = header_read_deck(file, why);
  if (deck) sum_text(&checksum, deck);
  memory_delete(deck);
  const uint64_t digest = read_hex(file, "digest", why);
  const uint64_t lineage = H5Aexists(file, "lineage") > 0 ? read_hex(file, "lineage", why) : 0;
  const TracerCensus census = read_census(file, &checksum, why);

  if (read_hex(file, "checksum", why) != checksum)
    fail(why, STATUS_REFUSED, "its attributes have been altered");
  if (failed(&mismatch)) fail(why, mismatch.status, "%s", mismatch.message);
  if (failed(why)) return false;
  *header = (Header){{(int)leading[STEP], leading[TIME], leading[DT]}, digest, lineage, census};
  return true;
}
