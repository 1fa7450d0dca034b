package pyinb.stacking;

import pyinb.data.Rows;
import pyinb.data.State;
import pyinb.data.Table;

/** One tree of the {@link Forest}, as flat arrays. A node's two children lie side by side. */
final class RandomTree {
  /** For each node its column and first child; for a leaf, its number of shares and ~ the first. */
  private final int[] nodes;

  /**
   * For each node, the least and greatest value that go to the second child. Missing never does.
   */
  private final double[] bounds;

  /** The classes that each leaf holds, and their shares of its weight. */
  private final int[] labels;

  private final float[] shares;

  RandomTree(int[] nodes, double[] bounds, int[] labels, float[] shares) {
    this.labels = labels;
    this.nodes = nodes;
    this.bounds = bounds;
    this.shares = shares;
  }

  static int side(double value, double least, double greatest) {
    return (value >= least ? 1 : 0) & (value <= greatest ? 1 : 0);
  }

  /**
   * Adds the class shares of each row's leaf to {@code votes[class][row - offset]}. The rows
   * descend together, a level at a time, so that none waits for the memory that the last one asked
   * for.
   */
  void vote(Table table, int[] rows, double[][] votes, int offset) {
    double[][] columns = table.columns();
    int[] at = new int[rows.length];
    int[] descending = Rows.all(rows.length);
    for (int count = nodes[1] < 0 ? 0 : rows.length; count > 0; ) {
      int remaining = 0;
      for (int next = 0; next < count; next++) {
        int i = descending[next];
        int node = at[i];
        int child =
            nodes[node + 1]
                + 2 * side(columns[nodes[node]][rows[i]], bounds[node], bounds[node + 1]);
        at[i] = child;
        descending[remaining] = i;
        remaining += ~nodes[child + 1] >>> 31;
      }
      count = remaining;
    }
    for (int i = 0; i < rows.length; i++) {
      int first = ~nodes[at[i] + 1];
      for (int share = first; share < first + nodes[at[i]]; share++) {
        votes[labels[share]][rows[i] - offset] += shares[share];
      }
    }
  }

  State state() {
    return new State()
        .with("nodes", nodes)
        .with("bounds", bounds)
        .with("labels", labels)
        .with("shares", shares);
  }

  static RandomTree restore(State state) {
    return new RandomTree(
        state.get("nodes"), state.get("bounds"), state.get("labels"), state.get("shares"));
  }
}
