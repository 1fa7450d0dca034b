package pyinb.neighbors;

import java.util.Arrays;
import pyinb.data.Numbers;
import pyinb.data.Rows;

/** A cut through a group of points: at a number's mean, or between one category and the rest. */
final class Split {
  private static final int SAMPLE = 48;

  private final int axis;
  private final boolean numeric;
  private final double pivot;

  /** The variance between the two sides, in the sample. */
  private final double separation;

  private Split(int axis, boolean numeric, double pivot, double separation) {
    this.axis = axis;
    this.numeric = numeric;
    this.pivot = pivot;
    this.separation = separation;
  }

  /** The cut that best separates a sample of the rows. */
  static Split choose(Space space, Sketch[] sketches, int[] rows, int from, int to) {
    double[][] sample = new double[SAMPLE][];
    Arrays.setAll(
        sample, i -> sketches[rows[from + (int) ((long) i * (to - from) / SAMPLE)]].point);
    Split best = null;
    for (int axis = 0; axis < space.axes(); axis++) {
      double[] values = Rows.across(sample, axis);
      Split split = axis < space.numericAxes() ? atMean(axis, values) : atCommonest(axis, values);
      best = best == null || split.separation > best.separation ? split : best;
    }
    return best;
  }

  private static Split atMean(int axis, double[] values) {
    Arrays.setAll(values, i -> Space.known(values[i]));
    double mean = Numbers.sum(values) / SAMPLE;
    double shortfall = 0;
    int below = 0;
    for (double value : values) {
      below += value < mean ? 1 : 0;
      shortfall += value < mean ? mean - value : 0;
    }
    return new Split(
        axis, true, mean, shortfall * shortfall / Math.max(1, below * (SAMPLE - below)));
  }

  private static Split atCommonest(int axis, double[] values) {
    int[] counts = new int[Long.SIZE];
    double commonest = 0;
    int most = 0;
    for (double value : values) {
      if (!Double.isNaN(value) && ++counts[(int) value % counts.length] > most) {
        most++;
        commonest = value;
      }
    }
    double share = (double) most / SAMPLE;
    // Counted twice: the sides lie a whole unit apart, where those of a numeric cut touch.
    return new Split(axis, false, commonest, 2 * share * (1 - share));
  }

  boolean goesLeft(double[] point) {
    return numeric ? Space.known(point[axis]) < pivot : point[axis] == pivot;
  }
}
