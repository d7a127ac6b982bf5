// The C library is asked up to three times for a number's digits, and then to read them back. Here
// one product gives all 17, and how far each shorter form would lie from the number. The product is
// not exact, so the few cases that are too near to call go to the C library.
#include "fields/decimal.h"

#include "base/exact_sum.h"

#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 Wide;

enum { DIGITS = 17, LEAST_POWER = -293, MOST_POWER = 325 };
#define TOO_MANY_DIGITS UINT64_C(100000000000000000)

// Ten to a power is mantissa × 2^exponent, with the mantissa's top bit set, to a part in 2^110.
typedef struct {
  Wide mantissa;
  int exponent;
} Power;

static Power normalised(Wide mantissa, int exponent) {
  const int zeros = __builtin_clzll((uint64_t)(mantissa >> 64));
  return (Power){mantissa << zeros, exponent - zeros};
}

static Power power_of_ten(int power) {
  static Power table[MOST_POWER - LEAST_POWER + 1];
  Power *const of = table - LEAST_POWER;
  if (!of[0].mantissa) {
    of[0] = (Power){(Wide)1 << 127, -127};
    for (int k = 1; k <= MOST_POWER; k++)
      of[k] = normalised((of[k - 1].mantissa >> 4) * 10, of[k - 1].exponent + 4);
    for (int k = -1; k >= LEAST_POWER; k--)
      of[k] = normalised(of[k + 1].mantissa / 10, of[k + 1].exponent);
  }
  return of[power];
}

// Both have 64 bits after the point.
typedef struct {
  Wide value;
  Wide half_gap; // half the way to the next double
} Scaled;

// Of mantissa × 2^exponent × 10^power, for a mantissa of 53 bits and a product of 17 or 18 digits.
static Scaled scaled(uint64_t mantissa, int exponent, int power) {
  const Power ten = power_of_ten(power);
  const Wide top = (Wide)mantissa << 11,
             product = top * (uint64_t)(ten.mantissa >> 64) + (top * (uint64_t)ten.mantissa >> 64);
  const int shift = 11 - 128 - exponent - ten.exponent;
  return (Scaled){product >> shift, ten.mantissa >> (shift + 54)};
}

static bool are_near(Wide a, Wide b) {
  return (a > b ? a - b : b - a) >> 24 == 0;
}

// The number is digits × 10^(exponent − 16), and `precision` of the 17 digits count.
typedef struct {
  uint64_t digits;
  int exponent, precision;
} Decimal;

// For a normal number. Returns false if it is too near to call.
static bool find_digits(uint64_t bits, Decimal *found) {
  const uint64_t one = UINT64_C(1) << 52, mantissa = (bits & (one - 1)) | one;
  const int binary = (int)(bits >> 52 & 0x7FF) - 1023;
  int exponent = binary * 78913 >> 18; // ⌊log₁₀ 2^binary⌋
  Scaled x = scaled(mantissa, binary - 52, DIGITS - 1 - exponent);
  if (x.value >> 64 >= TOO_MANY_DIGITS) x = scaled(mantissa, binary - 52, DIGITS - 1 - ++exponent);

  const uint64_t whole = (uint64_t)(x.value >> 64), dropped[] = {whole % 100, whole % 10, 0};
  for (uint64_t k = 0, unit = 100; k < 3; k++, unit /= 10) {
    const Wide below = (Wide)dropped[k] << 64 | (uint64_t)x.value,
               above = ((Wide)unit << 64) - below;
    const bool rounds_up = above < below;
    // Below a power of two, the doubles are twice as close.
    const Wide miss = rounds_up ? above : below,
               allowed = x.half_gap >> (!rounds_up && mantissa == one);
    if (are_near(miss, allowed)) return false;
    if (miss > allowed && unit > 1) continue;
    *found = (Decimal){whole - dropped[k] + rounds_up * unit, exponent, DIGITS - 2 + (int)k};
    if (found->digits == TOO_MANY_DIGITS)
      *found = (Decimal){TOO_MANY_DIGITS / 10, exponent + 1, found->precision};
    return !are_near(above, below);
  }
  return false;
}

static char *put(char *text, const char *part, int length) {
  return mempcpy(text, part, (size_t)length);
}

// As %g does.
static char *put_decimal(char *text, Decimal number) {
  char digit[DIGITS];
  // In two halves, so that the divisions of one overlap those of the other.
  uint32_t high = (uint32_t)(number.digits / 100000000), low = number.digits % 100000000;
  for (int k = 8; k > 0; k--, high /= 10, low /= 10) {
    digit[k] = (char)('0' + high % 10);
    digit[k + 8] = (char)('0' + low % 10);
  }
  digit[0] = (char)('0' + high);
  int count = DIGITS;
  while (digit[count - 1] == '0') count--;

  const int exponent = number.exponent, size = abs(exponent);
  const bool is_plain = exponent >= -4 && exponent < number.precision;
  if (is_plain && exponent < 0) return put(put(text, "0.000", 1 - exponent), digit, count);
  const int leading = is_plain ? exponent + 1 : 1;
  text = put(text, digit, leading);
  if (count > leading) text = put(put(text, ".", 1), digit + leading, count - leading);
  if (is_plain) return text;
  text = put(text, exponent < 0 ? "e-" : "e+", 2);
  if (size >= 100) *text++ = (char)('0' + size / 100);
  return put(text, (char[]){(char)('0' + size / 10 % 10), (char)('0' + size % 10)}, 2);
}

char *put_exactly(char *text, double value) {
  const uint64_t bits = bits_of(value), exponent = bits >> 52 & 0x7FF;
  char *const after_sign = put(text, "-", (int)(bits >> 63));
  Decimal number;
  if (bits << 1 == 0) return put(after_sign, "0", 1);
  if (exponent > 0 && exponent < 0x7FF && find_digits(bits, &number))
    return put_decimal(after_sign, number);
  format_exactly(value, text, VALUE_BYTES);
  return text + strlen(text);
}
