package pyinb.bayes;

import java.util.Arrays;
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

    /**
     * On a grid this fine, in deviations, a step's probability is quicker to find than to recall.
     */
    private static final double FINE_STEP = 0.002;

    private final NormalEstimator[] byClass;
    private final double precision;
    private final double[] firstStep;
    private final AtomicLongArray[] remembered;

    OfNumbers(Estimator[] byClass) {
      this.byClass = Arrays.copyOf(byClass, byClass.length, NormalEstimator[].class);
      precision = ((NormalEstimator) byClass[0]).getPrecision();
      firstStep = new double[byClass.length];
      remembered = new AtomicLongArray[byClass.length];
      for (int label = 0; label < byClass.length; label++) {
        NormalEstimator normal = (NormalEstimator) byClass[label];
        double steps = normal.getStdDev() / precision;
        double reach = steps * FINE_STEP < 1 ? Math.ceil(DEVIATIONS_REMEMBERED * steps) + 1 : 0;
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
      NormalEstimator normal = byClass[label];
      double step = precision / normal.getStdDev();
      if (step <= FINE_STEP) {
        // The density in the middle of the step, and its curvature, are right to 1e-9. Far above
        // the mean Weka's own subtraction loses digits, and that loss must be reproduced.
        double z =
            (Math.rint(value / precision) * precision - normal.getMean()) / normal.getStdDev();
        double density =
            Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * (1 + (z * z - 1) * step * step / 24);
        if (z > -10 && (z < -2 || density * step > 1e-8)) {
          return density / normal.getStdDev();
        }
      }
      return Math.max(FLOOR, normal.getProbability(value));
    }
  }
}
