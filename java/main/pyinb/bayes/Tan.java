package pyinb.bayes;

import java.util.Arrays;
import pyinb.data.BadInput;
import pyinb.data.Rows;
import pyinb.data.State;

/** Tree-augmented Naive Bayes: each attribute has one more parent, in the most informative tree. */
public final class Tan extends Network {
  private static final int NONE = -1;

  /** Edges this close are tied, and the earlier wins whichever way rounding fell. */
  private static final double TIED = 1e-12;

  private final int[] parents;

  public Tan(Counts counts, double[] classWeights, Smoothing smoothing, int root) {
    this(
        counts,
        classWeights,
        smoothing,
        spanningTree(MutualInformation.ofPairs(counts, classWeights, 0), root));
  }

  Tan(Counts counts, double[] classWeights, Smoothing smoothing, int[] parents) {
    super(counts.keeping(parents), classWeights, smoothing);
    this.parents = parents;
  }

  public Tan(State state) {
    super(state);
    parents = state.get("parents");
  }

  /** Prim's algorithm. */
  private static int[] spanningTree(double[][] information, int root) {
    if (root > 0 && root >= information.length) {
      throw new BadInput(
          "the root is predictor %d, but there are %d", root + 1, information.length);
    }
    int[] parents = new int[information.length];
    Arrays.fill(parents, NONE);
    double[] strongest = Rows.filled(parents.length, Double.NEGATIVE_INFINITY);
    boolean[] joined = new boolean[parents.length];
    for (int newest = parents.length == 0 ? NONE : root; newest != NONE; ) {
      joined[newest] = true;
      int next = NONE;
      for (int column = 0; column < parents.length; column++) {
        if (!joined[column]) {
          if (information[newest][column] > strongest[column] + TIED) {
            strongest[column] = information[newest][column];
            parents[column] = newest;
          }
          next = next == NONE || strongest[column] > strongest[next] + TIED ? column : next;
        }
      }
      newest = next;
    }
    return parents;
  }

  /** Each column's parent, or -1 for the root. */
  public int[] parents() {
    return parents.clone();
  }

  @Override
  Product[] joints(CodedRows rows) {
    return eachClass(label -> joint(label, rows));
  }

  private Product joint(int label, CodedRows rows) {
    Product product = prior(label, rows);
    double[] factors = new double[rows.size];
    for (int column = 0; column < parents.length; column++) {
      int parent = parents[column];
      if (parent == NONE) {
        product.multiply(givenClass(column, label, rows));
        continue;
      }
      counts.gather(column, parent, label, rows, factors);
      double[] parentCounts = valueCounts(parent, label, rows);
      for (int row = 0; row < factors.length; row++) {
        factors[row] = givenParent(column, factors[row] * classWeights[label], parentCounts[row]);
      }
      if (rows.unknown[parent].length > 0) {
        double[] withoutParent = givenClass(column, label, rows);
        Arrays.stream(rows.unknown[parent]).forEach(row -> factors[row] = withoutParent[row]);
      }
      rows.whereUnknown(column, factors, 1);
      product.multiply(factors);
    }
    return product;
  }

  @Override
  public State state() {
    return super.state().with("parents", parents);
  }
}
