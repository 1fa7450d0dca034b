package pyinb.bayes;

import java.util.stream.IntStream;
import pyinb.data.Parallel;

/** The conditional mutual information of pairs of columns, given the class, on weighted counts. */
final class MutualInformation {
  /** Weka's HNB drops a term whose numerator or denominator is below this. */
  static final double WEKA_CUTOFF = 1e-6;

  private MutualInformation() {}

  /** In nats, as a symmetric matrix. */
  static double[][] ofPairs(Counts counts, double[] classWeights, double cutoff) {
    double total =
        IntStream.range(0, classWeights.length)
            .mapToDouble(label -> counts.classes[label] * classWeights[label])
            .sum();
    double[][] information = new double[counts.width()][counts.width()];
    Parallel.forEach(
        counts.width(),
        200L * counts.width(),
        task -> {
          int high = counts.width() - 1 - task;
          for (int low = 0; low < high; low++) {
            double sum = 0;
            for (int label = 0; label < classWeights.length; label++) {
              sum += inClass(counts, high, low, label, classWeights[label] / total, cutoff);
            }
            // Rounding leaves a trace where the true value is 0, and HNB would take it for a
            // parent.
            information[high][low] = Math.abs(sum) > 1e-14 ? sum : 0;
            information[low][high] = information[high][low];
          }
        });
    return information;
  }

  private static double inClass(
      Counts counts, int high, int low, int label, double scale, double cutoff) {
    double[] pair = counts.pair(high, low);
    double[] highCounts = counts.singles[high][label];
    double[] lowCounts = counts.singles[low][label];
    double classCount = counts.classes[label];
    double leastProduct = cutoff / (scale * scale);
    double sum = 0;
    int cell = label * highCounts.length * lowCounts.length;
    for (double highCount : highCounts) {
      for (int value = 0; highCount > 0 && value < lowCounts.length; value++) {
        double together = pair[cell + value] * classCount;
        double apart = highCount * lowCounts[value];
        if (together > 0 && together >= leastProduct && apart >= leastProduct) {
          sum += pair[cell + value] * Math.log(together / apart);
        }
      }
      cell += lowCounts.length;
    }
    return sum == 0 ? 0 : sum * scale;
  }
}
