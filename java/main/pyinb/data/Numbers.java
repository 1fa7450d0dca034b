package pyinb.data;

import java.math.BigDecimal;
import java.math.MathContext;

/** Small sums and spellings that several packages need. */
public final class Numbers {
  private static final MathContext SHOWN_DIGITS = new MathContext(6);

  private Numbers() {}

  public static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  public static double max(double[] values) {
    double max = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      max = value > max ? value : max;
    }
    return max;
  }

  /** Scales the values, in place, to sum to 1. */
  public static double[] normalise(double[] values) {
    double sum = sum(values);
    for (int i = 0; i < values.length; i++) {
      values[i] /= sum;
    }
    return values;
  }

  /** A number for people: six digits at most, and no exponent. */
  public static String spell(double value) {
    return new BigDecimal(value, SHOWN_DIGITS).stripTrailingZeros().toPlainString();
  }
}
