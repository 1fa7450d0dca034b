package pyinb.data;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Ways to cut a numeric column into bins. Each gives the cut points, in rising order. */
public final class Cuts {
  /** Most weights are small whole numbers, and a look-up is ten times quicker than a logarithm. */
  private static final double[] X_LOG_X =
      IntStream.range(0, 1 << 12).mapToDouble(x -> x == 0 ? 0 : x * Math.log(x)).toArray();

  private Cuts() {}

  /** Cuts one column of the training rows. */
  public interface Rule {
    double[] cut(Table training, int column);
  }

  public static Rule equalWidth(int bins) {
    return (training, column) -> {
      Spread spread = new Spread(training.column(column));
      return IntStream.range(1, spread.range() > 0 ? bins : 1)
          .mapToDouble(cut -> spread.min() + spread.range() / bins * cut)
          .toArray();
    };
  }

  /** Bins of about equal weight. A value that outweighs a bin gets one, and the rest share out. */
  public static Rule equalFrequency(int bins) {
    return (training, column) -> {
      Ranks ranks = training.ranks(column);
      double[] values = ranks.values();
      double[] weights = new double[values.length];
      for (double[] ofClass : ranks.tally(training)) {
        Arrays.setAll(weights, place -> weights[place] + ofClass[place]);
      }
      DoubleStream.Builder cuts = DoubleStream.builder();
      double remaining = Numbers.sum(weights);
      double filled = 0;
      for (int place = 0, open = bins; place + 1 < values.length && open > 1; place++) {
        filled += weights[place];
        if (filled + weights[place + 1] / 2 >= remaining / open || values.length - place <= open) {
          cuts.add(between(values, place));
          remaining -= filled;
          filled = 0;
          open--;
        }
      }
      return cuts.build().toArray();
    };
  }

  /** Fayyad and Irani's: split where entropy is least, while that shortens the description. */
  public static double[] mdl(Table training, int column) {
    Ranks ranks = training.ranks(column);
    double[][] tally = ranks.tally(training);
    DoubleStream.Builder cuts = DoubleStream.builder();
    Deque<int[]> spans = new ArrayDeque<>(List.of(new int[] {0, ranks.values().length}));
    while (!spans.isEmpty()) {
      int[] span = spans.pop();
      int last = lastBeforeCut(tally, span[0], span[1]);
      if (last >= 0) {
        cuts.add(between(ranks.values(), last));
        spans.push(new int[] {span[0], last + 1});
        spans.push(new int[] {last + 1, span[1]});
      }
    }
    return cuts.build().sorted().toArray();
  }

  /** The place after which a span is cut, or -1 if no cut pays. */
  private static int lastBeforeCut(double[][] tally, int from, int to) {
    double[] all = totals(tally, from, to);
    double[] left = new double[all.length];
    double[] right = all.clone();
    int best = -1;
    double least = information(all);
    for (int place = from; place + 1 < to; place++) {
      for (int label = 0; label < all.length; label++) {
        left[label] += tally[label][place];
        right[label] -= tally[label][place];
      }
      double information = information(left) + information(right);
      if (information < least - 1e-9) {
        least = information;
        best = place;
      }
    }
    return best >= 0 && pays(all, totals(tally, from, best + 1), totals(tally, best + 1, to))
        ? best
        : -1;
  }

  private static boolean pays(double[] all, double[] left, double[] right) {
    double gain = information(all) - information(left) - information(right);
    double classes = classesIn(all);
    double codebook = classes * Math.log(3) + Math.log1p(-2 * Math.pow(3, -classes));
    return gain
        > Math.log(Math.max(1, Numbers.sum(all) - 1))
            + codebook
            - classesTimesEntropy(all)
            + classesTimesEntropy(left)
            + classesTimesEntropy(right);
  }

  private static double classesTimesEntropy(double[] weights) {
    return classesIn(weights) * information(weights) / Numbers.sum(weights);
  }

  private static double classesIn(double[] weights) {
    return Arrays.stream(weights).filter(weight -> weight > 0).count();
  }

  /** The entropy of the classes, in nats, times their total weight. */
  private static double information(double[] weights) {
    double total = 0;
    double parts = 0;
    for (double weight : weights) {
      total += weight;
      parts += timesLog(weight);
    }
    return timesLog(total) - parts;
  }

  private static double timesLog(double x) {
    int whole = (int) x;
    if (x <= 0) {
      return 0;
    }
    return whole == x && whole < X_LOG_X.length ? X_LOG_X[whole] : x * Math.log(x);
  }

  private static double[] totals(double[][] tally, int from, int to) {
    double[] totals = new double[tally.length];
    for (int label = 0; label < tally.length; label++) {
      for (int place = from; place < to; place++) {
        totals[label] += tally[label][place];
      }
    }
    return totals;
  }

  private static double between(double[] values, int place) {
    double middle = (values[place] + values[place + 1]) / 2;
    return middle < values[place + 1] ? middle : values[place];
  }
}
