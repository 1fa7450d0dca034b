package pyinb.bayes;

import java.util.Arrays;
import java.util.stream.IntStream;
import pyinb.data.Numbers;
import pyinb.data.Rows;
import pyinb.data.State;

/** Averaged one-dependence estimators: each attribute in turn is the parent of all the others. */
public final class Aode extends Network {
  /** P(class, parent's value), as {@code [column][class][value]}. It is 0 for an unseen value. */
  private final double[][][] withClass =
      IntStream.range(0, counts.width()).mapToObj(this::withClass).toArray(double[][][]::new);

  /** On each parent's line, the probability of each child. */
  private final PairFactors children =
      new PairFactors(
          counts,
          classWeights,
          (parent, child, together, parentCount, childCount) ->
              givenParent(child, together, parentCount),
          1);

  public Aode(Counts counts, double[] classWeights, Smoothing smoothing) {
    super(counts, classWeights, smoothing);
  }

  public Aode(State state) {
    super(state);
  }

  private double[][] withClass(int parent) {
    int cells = classWeights.length * counts.sizes[parent];
    double pseudo = smoothing.pseudoCount(cells);
    double[][] joint = new double[classWeights.length][counts.sizes[parent]];
    for (int value = 0; value < counts.sizes[parent]; value++) {
      double[] byClass = Rows.across(counts.singles[parent], value);
      boolean seen = Numbers.sum(byClass) > 0;
      for (int label = 0; seen && label < joint.length; label++) {
        joint[label][value] =
            (byClass[label] * classWeights[label] + pseudo) / (total + pseudo * cells);
      }
    }
    return joint;
  }

  @Override
  Product[] joints(CodedRows rows) {
    int[][] slots = children.slotsOf(rows);
    Product[] sums = eachClass(label -> product(new double[rows.size]));
    Product[] estimators = eachClass(label -> product(new double[rows.size]));
    for (int parent = 0; parent < counts.width(); parent++) {
      estimate(parent, rows, slots, estimators);
      for (int label = 0; label < sums.length; label++) {
        sums[label].add(estimators[label]);
      }
    }
    // A row with no parent at all falls back on Naive Bayes.
    IntStream.range(0, sums.length)
        .forEach(label -> sums[label].fillZeros(() -> naiveJoint(label, rows)));
    return sums;
  }

  private void estimate(int parent, CodedRows rows, int[][] slots, Product[] estimators) {
    for (int label = 0; label < estimators.length; label++) {
      estimators[label].restart(withClass[parent][label], rows.codes[parent]);
      rows.whereUnknown(parent, estimators[label].values, 0);
    }
    int places = children.placesFor(parent);
    for (int from = 0; from < places; from += safeFactors) {
      if (from > 0) {
        Arrays.stream(estimators).forEach(Product::rescale);
      }
      children.multiply(
          parent,
          rows.codes[parent],
          slots,
          from,
          Math.min(places, from + safeFactors),
          estimators);
    }
  }
}
