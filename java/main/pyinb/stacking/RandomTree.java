package pyinb.stacking;

import pyinb.data.Rows;
import pyinb.data.State;
import pyinb.data.Table;

/** One tree of the {@link Forest}, as flat arrays. A node's two children lie side by side. */
final class RandomTree {
  /** For each node: its column, then its first child or, for a leaf, ~ where its shares start. */
  private final int[] nodes;

  /**
   * For each node, the least and greatest value that go to the second child. Missing never does.
   */
  private final double[] bounds;

  private final float[] shares;

  RandomTree(int[] nodes, double[] bounds, float[] shares) {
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
    for (int label = 0; label < votes.length; label++) {
      for (int i = 0; i < rows.length; i++) {
        votes[label][rows[i] - offset] += shares[~nodes[at[i] + 1] + label];
      }
    }
  }

  State state() {
    return new State().with("nodes", nodes).with("bounds", bounds).with("shares", shares);
  }

  static RandomTree restore(State state) {
    return new RandomTree(state.get("nodes"), state.get("bounds"), state.get("shares"));
  }
}
