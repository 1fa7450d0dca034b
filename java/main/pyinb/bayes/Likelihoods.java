package pyinb.bayes;

import java.util.concurrent.atomic.AtomicLongArray;
import weka.estimators.DiscreteEstimator;
import weka.estimators.Estimator;
import weka.estimators.NormalEstimator;

/** One column's factors in Naive Bayes: Weka's estimates, remembered once they have been asked. */
abstract class Likelihoods {
  /** Weka's least factor. */
  private static final double FLOOR = 1e-75;

  static Likelihoods of(Estimator[] byClass) {
    return byClass[0] instanceof NormalEstimator
        ? new OfNumbers(byClass)
        : new OfCategories(byClass);
  }

  /** The factor for a value: 1 if it is missing. */
  abstract double of(int label, double value);

  abstract void multiply(int label, double[] values, double[] products, int from, int to);

  private static final class OfCategories extends Likelihoods {
    private final double[][] factors;

    OfCategories(Estimator[] byClass) {
      factors = new double[byClass.length][((DiscreteEstimator) byClass[0]).getNumSymbols()];
      for (int label = 0; label < factors.length; label++) {
        for (int category = 0; category < factors[label].length; category++) {
          factors[label][category] = Math.max(FLOOR, byClass[label].getProbability(category));
        }
      }
    }

    @Override
    double of(int label, double value) {
      return Double.isNaN(value) ? 1 : factors[label][(int) value];
    }

    @Override
    void multiply(int label, double[] values, double[] products, int from, int to) {
      for (int row = from; row < to; row++) {
        products[row] *= of(label, values[row]);
      }
    }
  }

  /** Weka rounds a number to a grid, so the steps of the grid around the mean are remembered. */
  private static final class OfNumbers extends Likelihoods {
    private static final double DEVIATIONS_REMEMBERED = 4;
    private static final int MOST_STEPS = 1 << 14;

    private final Estimator[] byClass;
    private final double precision;
    private final double[] firstStep;
    private final AtomicLongArray[] remembered;

    OfNumbers(Estimator[] byClass) {
      this.byClass = byClass;
      precision = ((NormalEstimator) byClass[0]).getPrecision();
      firstStep = new double[byClass.length];
      remembered = new AtomicLongArray[byClass.length];
      for (int label = 0; label < byClass.length; label++) {
        NormalEstimator normal = (NormalEstimator) byClass[label];
        double reach =
            Math.min(
                MOST_STEPS, Math.ceil(DEVIATIONS_REMEMBERED * normal.getStdDev() / precision) + 1);
        firstStep[label] = Math.rint(normal.getMean() / precision) - reach;
        remembered[label] = new AtomicLongArray(2 * (int) reach + 1);
      }
    }

    @Override
    double of(int label, double value) {
      AtomicLongArray known = remembered[label];
      double step = Math.rint(value / precision) - firstStep[label];
      if (!(step >= 0 && step < known.length())) {
        return Double.isNaN(value) ? 1 : estimate(label, value);
      }
      long bits = known.getOpaque((int) step);
      if (bits == 0) {
        bits = Double.doubleToRawLongBits(estimate(label, value));
        known.setOpaque((int) step, bits);
      }
      return Double.longBitsToDouble(bits);
    }

    @Override
    void multiply(int label, double[] values, double[] products, int from, int to) {
      for (int row = from; row < to; row++) {
        products[row] *= of(label, values[row]);
      }
    }

    private double estimate(int label, double value) {
      return Math.max(FLOOR, byClass[label].getProbability(value));
    }
  }
}
