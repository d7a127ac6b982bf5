#include "fields/checkpoint_tracers_hdf5.h"

enum { IDS };
static const char *const names[TRACER_ARRAYS] = {"tracer_id", "tracer_x", "tracer_y"};

static hid_t space_for(int64_t count) {
  return H5Screate_simple(1, &(hsize_t){(hsize_t)count}, NULL);
}

bool create_tracer_arrays(hid_t file, int64_t count, hid_t creation) {
  const hid_t space = space_for(count);
  bool ok = true;
  for (int k = 0; k < TRACER_ARRAYS; k++)
    ok &= H5Dclose(H5Dcreate2(file, names[k], k == IDS ? H5T_STD_I64LE : H5T_IEEE_F64LE, space,
                              H5P_DEFAULT, creation, H5P_DEFAULT)) >= 0;
  H5Sclose(space);
  return ok;
}

void check_tracer_arrays(hid_t file, int64_t count, Error *why) {
  const hid_t wanted = space_for(count);
  for (int k = 0; k < TRACER_ARRAYS; k++) {
    const hid_t dataset = H5Dopen2(file, names[k], H5P_DEFAULT), found = H5Dget_space(dataset);
    if (found < 0 || H5Sextent_equal(found, wanted) <= 0)
      fail(why, STATUS_REFUSED, "its array '%s' is missing or altered", names[k]);
    H5Sclose(found);
    H5Dclose(dataset);
  }
  H5Sclose(wanted);
}

bool transfer_tracers(hid_t file, const TracerColumns *tracers, int64_t first, bool is_writing,
                      hid_t how) {
  void *const columns[TRACER_ARRAYS] = {tracers->id, tracers->place[X], tracers->place[Y]};
  const hid_t in_memory = space_for(tracers->count);
  bool ok = true;
  for (int k = 0; k < TRACER_ARRAYS; k++) {
    const hid_t dataset = H5Dopen2(file, names[k], H5P_DEFAULT), in_file = H5Dget_space(dataset);
    const hid_t type = k == IDS ? H5T_NATIVE_INT64 : H5T_NATIVE_DOUBLE;
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &(hsize_t){(hsize_t)first}, NULL,
                        &(hsize_t){(hsize_t)tracers->count}, NULL);
    ok &= (is_writing ? H5Dwrite(dataset, type, in_memory, in_file, how, columns[k])
                      : H5Dread(dataset, type, in_memory, in_file, how, columns[k])) >= 0;
    H5Sclose(in_file);
    ok &= H5Dclose(dataset) >= 0;
  }
  H5Sclose(in_memory);
  return ok;
}
