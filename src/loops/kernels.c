// The table of the plain loop nests. Like them, it is compiled again for an OpenMP device.
#include "kernels/kernels.h"
#include "backend.h"

const Kernels OWN_NAME(plain_kernels) = {
    .ideal_gas = OWN_NAME(ideal_gas),
    .viscosity = OWN_NAME(viscosity),
    .calc_dt = OWN_NAME(calc_dt),
    .pdv = OWN_NAME(pdv),
    .accelerate = OWN_NAME(accelerate),
    .flux_calc = OWN_NAME(flux_calc),
    .advec_cell = OWN_NAME(advec_cell),
    .advec_mom = OWN_NAME(advec_mom),
    .reset_field = OWN_NAME(reset_field),
};
