package pyinb.data;

/** Orders many numbers in a few passes over them, several times sooner than by comparing. */
final class RadixSort {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private RadixSort() {}

  /** The rows whose value is not missing, from the least value to the greatest. */
  static int[] order(double[] values) {
    int[] rows = Rows.where(values.length, row -> !Double.isNaN(values[row]));
    long[] keys = new long[rows.length];
    long varying = 0;
    for (int i = 0; i < keys.length; i++) {
      long bits = Double.doubleToRawLongBits(values[rows[i]] + 0.0);
      keys[i] = bits ^ (bits >> 63 | Long.MIN_VALUE); // now they order as unsigned numbers
      varying |= keys[i] ^ keys[0];
    }
    int[] spareRows = new int[rows.length];
    long[] spareKeys = new long[keys.length];
    for (int shift = Long.numberOfTrailingZeros(varying); shift < Long.SIZE; shift += DIGIT_BITS) {
      distribute(keys, rows, shift, spareKeys, spareRows);
      long[] sortedKeys = spareKeys;
      int[] sortedRows = spareRows;
      spareKeys = keys;
      spareRows = rows;
      keys = sortedKeys;
      rows = sortedRows;
    }
    return rows;
  }

  private static void distribute(long[] keys, int[] rows, int shift, long[] toKeys, int[] toRows) {
    int[] next = new int[DIGITS + 1];
    for (long key : keys) {
      next[((int) (key >>> shift) & DIGITS - 1) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = 0; i < keys.length; i++) {
      int place = next[(int) (keys[i] >>> shift) & DIGITS - 1]++;
      toKeys[place] = keys[i];
      toRows[place] = rows[i];
    }
  }
}
