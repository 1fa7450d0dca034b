package pyinb.bayes;

import java.util.concurrent.atomic.AtomicLongArray;
import weka.estimators.NormalEstimator;

/**
 * What Weka's normal estimator says of a number: the probability of its step on a grid. Common
 * steps are remembered, and narrow ones are integrated by a series.
 */
final class Bell {
  private static final double DEVIATIONS_REMEMBERED = 4;

  /** Beyond this many, a step is quicker to integrate than to recall. */
  private static final double MOST_REMEMBERED = 4096;

  /** While a step's width times its distance from the mean is less, the series is right to 1e-9. */
  private static final double NARROW = 0.16;

  private static final double PEAK = 1 / Math.sqrt(2 * Math.PI);

  /** Weka divides by the step's width only from 3.8.5 on. */
  private static final boolean GIVES_DENSITY = new NormalEstimator(2).getProbability(0) < 0.75;

  private final NormalEstimator normal;
  private final double precision;
  private final double perDeviation;
  private final double firstStep;
  private final AtomicLongArray remembered;

  Bell(NormalEstimator normal) {
    this.normal = normal;
    precision = normal.getPrecision();
    perDeviation = 1 / normal.getStdDev();
    double reach = Math.ceil(DEVIATIONS_REMEMBERED * normal.getStdDev() / precision) + 1;
    boolean recurs = 2 * reach < Math.min(MOST_REMEMBERED, normal.getSumOfWeights());
    firstStep = Math.rint(normal.getMean() / precision) - reach;
    remembered = new AtomicLongArray(recurs ? 2 * (int) reach + 1 : 0);
  }

  /** 1 for a missing value. */
  double at(double value) {
    double step = Math.rint(value / precision);
    double slot = step - firstStep;
    if (!(slot >= 0 && slot < remembered.length())) {
      return Double.isNaN(value) ? 1 : estimate(value, step);
    }
    long bits = remembered.getOpaque((int) slot);
    if (bits == 0) {
      bits = Double.doubleToRawLongBits(estimate(value, step));
      remembered.setOpaque((int) slot, bits);
    }
    return Double.longBitsToDouble(bits);
  }

  private double estimate(double value, double step) {
    double z = (step * precision - normal.getMean()) * perDeviation;
    double width = precision * perDeviation;
    if (z > -10 && width * (Math.abs(z) + 1) < NARROW) {
      double square = z * z;
      double area = width * width;
      double bend = (square - 1) * (1.0 / 24) + (square * (square - 6) + 3) * area * (1.0 / 1920);
      double mass = width * PEAK * Math.exp(-0.5 * square) * (1 + area * bend);
      // Far above the mean Weka's own subtraction loses digits, and that loss must be reproduced.
      if (z < -2 || mass > 1e-8) {
        return GIVES_DENSITY ? mass / precision : mass;
      }
    }
    return Math.max(Likelihoods.FLOOR, normal.getProbability(value));
  }
}
