package pyinb.bayes;

import java.util.Arrays;
import pyinb.data.Numbers;
import pyinb.data.State;

/**
 * Hidden Naive Bayes: each attribute's parent is a mixture of all the others, weighted by their
 * conditional mutual information with it.
 */
public final class Hnb extends Network {
  private final double[][] information;

  /** On each child's line, each parent's share of the mixture. */
  private final PairFactors parents;

  /** With the smoothing of Weka's HNB, its cut-off on small terms applies too. */
  public Hnb(Counts counts, double[] classWeights, Smoothing smoothing) {
    super(counts, classWeights, smoothing);
    information =
        MutualInformation.ofPairs(
            counts,
            classWeights,
            smoothing == Smoothing.SHARED ? MutualInformation.WEKA_CUTOFF : 0);
    parents = mixtureShares();
  }

  public Hnb(State state) {
    super(state);
    information = state.get("information");
    parents = mixtureShares();
  }

  private PairFactors mixtureShares() {
    double[] scales =
        Arrays.stream(information)
            .mapToDouble(Numbers::sum)
            .map(sum -> sum > 0 ? 1 / sum : 0)
            .toArray();
    return new PairFactors(
        counts,
        classWeights,
        (child, parent, together, childCount, parentCount) ->
            information[child][parent] * scales[child] * givenParent(child, together, parentCount),
        0);
  }

  @Override
  Product[] joints(CodedRows rows) {
    int[][] slots = parents.slotsOf(rows);
    Product[] joints = eachClass(label -> prior(label, rows));
    double[][] mixtures = new double[joints.length][rows.size];
    for (int column = 0; column < counts.width(); column++) {
      parents.sum(column, rows.codes[column], slots, mixtures);
      for (int label = 0; label < joints.length; label++) {
        joints[label].multiply(completed(mixtures[label], column, label, rows));
      }
    }
    return joints;
  }

  /** An attribute that no known other informs on has the class as its only parent. */
  private double[] completed(double[] mixture, int column, int label, CodedRows rows) {
    double[] naive = null;
    for (int row = 0; row < mixture.length; row++) {
      if (mixture[row] <= 0) {
        naive = naive == null ? givenClass(column, label, rows) : naive;
        mixture[row] = naive[row];
      }
    }
    rows.whereUnknown(column, mixture, 1);
    return mixture;
  }

  @Override
  public State state() {
    return super.state().with("information", information);
  }
}
