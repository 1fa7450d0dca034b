package pyinb.bayes;

import java.util.Arrays;
import pyinb.data.Distinct;
import pyinb.data.Table;
import weka.estimators.Estimator;
import weka.estimators.NormalEstimator;

/**
 * Weka's normal estimators for one numeric column. Weka rounds each number to a grid, so the rows
 * are summed here in whole steps, and an estimator is given three points with the same sums.
 */
final class Normals {
  /** Weka's precision for a column with fewer than two distinct values. */
  private static final double DEFAULT_PRECISION = 0.01;

  private static final double LEAST_PRECISION = 1e-75;

  private final double precision;

  /** The step that the sums count from, so that they stay small. */
  private final double origin;

  private final double[] weights;
  private final double[] steps;
  private final double[] squares;

  private Normals(double[] distinct, int classes) {
    precision = meanGap(distinct);
    origin = distinct.length == 0 ? 0 : Math.rint(distinct[distinct.length / 2] / precision);
    weights = new double[classes];
    steps = new double[classes];
    squares = new double[classes];
  }

  /** An estimator for each class. */
  static Estimator[] fit(Table training, int column) {
    double[] values = training.column(column);
    Normals normals = new Normals(Distinct.of(values), training.classes());
    normals.add(values, training.labels(), training.weights());
    Estimator[] estimators = new Estimator[training.classes()];
    Arrays.setAll(estimators, normals::estimator);
    return estimators;
  }

  /** Summed gap by gap, as Weka does: the last bit decides which way a half rounds. */
  private static double meanGap(double[] sorted) {
    double sum = 0;
    for (int place = 1; place < sorted.length; place++) {
      sum += sorted[place] - sorted[place - 1];
    }
    return sorted.length > 1
        ? Math.max(sum / (sorted.length - 1), LEAST_PRECISION)
        : DEFAULT_PRECISION;
  }

  private void add(double[] values, int[] labels, double[] rowWeights) {
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row])) {
        double step = Math.rint(values[row] / precision) - origin;
        weights[labels[row]] += rowWeights[row];
        steps[labels[row]] += rowWeights[row] * step;
        squares[labels[row]] += rowWeights[row] * step * step;
      }
    }
  }

  private NormalEstimator estimator(int label) {
    NormalEstimator normal = new NormalEstimator(precision);
    double weight = weights[label];
    if (weight == 0) {
      return normal;
    }
    double centre = Math.rint(steps[label] / weight);
    double offset = steps[label] - centre * weight;
    double spread = Math.max(0, squares[label] - centre * (steps[label] + offset));
    double reach = Math.floor(Math.sqrt(spread / weight)) + 1;
    double outer = spread / (reach * reach);
    double middle = origin + centre;
    normal.addValue(middle * precision, weight - outer);
    normal.addValue((middle + reach) * precision, (outer + offset / reach) / 2);
    normal.addValue((middle - reach) * precision, (outer - offset / reach) / 2);
    if (spread == 0 && normal.getStdDev() > precision / 6) {
      // A large constant, such as a date, got its spread from rounding errors alone.
      normal = new NormalEstimator(precision);
      normal.addValue(middle * precision, 1);
    }
    return normal;
  }
}
