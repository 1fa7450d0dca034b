package pyinb.data;

/** Where the known values of a numeric column lie. With none known, everything is 0. */
public final class Spread {
  private final double min;
  private final double range;
  private final double mean;
  private final double deviation;

  public Spread(double[] values) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    double sum = 0;
    int count = 0;
    for (double value : values) {
      if (!Double.isNaN(value)) {
        least = value < least ? value : least;
        most = value > most ? value : most;
        sum += value;
        count++;
      }
    }
    min = count == 0 ? 0 : least;
    range = count == 0 ? 0 : most - least;
    mean = count == 0 ? 0 : sum / count;
    double squares = 0;
    for (double value : values) {
      squares += Double.isNaN(value) ? 0 : (value - mean) * (value - mean);
    }
    deviation = count < 2 ? 0 : Math.sqrt(squares / (count - 1));
  }

  public double min() {
    return min;
  }

  public double range() {
    return range;
  }

  public double mean() {
    return mean;
  }

  /** The sample standard deviation. */
  public double deviation() {
    return deviation;
  }
}
