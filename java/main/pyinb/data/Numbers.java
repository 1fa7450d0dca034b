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

  /** A mask of all ones or all zeros, for choices that a branch would mispredict half the time. */
  public static int onesIfLess(double first, double second) {
    return (int) (Double.doubleToRawLongBits(first - second + 0.0) >> 63);
  }

  /** Scales the values, in place, to sum to 1. */
  public static double[] normalise(double[] values) {
    double sum = sum(values);
    for (int i = 0; i < values.length; i++) {
      values[i] /= sum;
    }
    return values;
  }

  /** Turns scores, as {@code [class][row]}, into probabilities in place. */
  public static double[][] softmax(double[][] scores) {
    for (int row = 0; row < scores[0].length; row++) {
      double largest = scores[0][row];
      for (double[] score : scores) {
        largest = Math.max(largest, score[row]);
      }
      double sum = 0;
      for (double[] score : scores) {
        score[row] = score[row] == largest ? 1 : Math.exp(score[row] - largest);
        sum += score[row];
      }
      for (double[] score : scores) {
        score[row] /= sum;
      }
    }
    return scores;
  }

  /** A number for people: six digits at most, and an exponent only if it is extreme. */
  public static String spell(double value) {
    BigDecimal rounded = new BigDecimal(value, SHOWN_DIGITS).stripTrailingZeros();
    return Math.abs(rounded.scale()) > 15 ? rounded.toString() : rounded.toPlainString();
  }
}
