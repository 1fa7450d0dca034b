package pyinb.stacking;

import java.util.Arrays;
import java.util.SplittableRandom;
import pyinb.data.Numbers;
import pyinb.data.Rows;
import pyinb.data.Table;

/** Grows one {@link RandomTree}, breadth first. Nodes are numbered in twos, as they lie there. */
final class TreeGrower {
  private static final int DRAWS_PER_CUT = 4;

  /** The rows are in random order, so a cut is judged on a node's first few. */
  private static final int ROWS_JUDGED = 128;

  private static final int ROWS_SCANNED = 64;

  /** A coarse tree stops at this depth, and at nodes with fewer rows than this. */
  private static final int COARSE_DEPTH = 14;

  private static final int COARSE_ROWS = 20;

  private final Table training;
  private final int[] rows;
  private final boolean coarse;
  private final SplittableRandom random;
  private final int cutsPerNode;

  private final int[] nodes;
  private final double[] bounds;

  /** Where each node's rows start and end. */
  private final int[] spans;

  private final int[] shareLabels;
  private final float[] shares;
  private final double[] weights;

  /** The rows that a cut is judged on, a class after another, and where each class ends. */
  private final int[] judged;

  private final double[] judgedWeights;
  private final int[] classEnds;
  private int nextNode = 2;
  private int nextShare;

  TreeGrower(Table training, int[] rows, boolean coarse, SplittableRandom random) {
    this.training = training;
    this.rows = rows;
    this.coarse = coarse;
    this.random = random;
    cutsPerNode = (int) Math.ceil(2 * Math.sqrt(training.width()));
    nodes = new int[4 * rows.length];
    bounds = new double[nodes.length];
    spans = new int[nodes.length];
    shareLabels = new int[rows.length];
    shares = new float[rows.length];
    weights = new double[training.classes()];
    judged = new int[rows.length];
    judgedWeights = new double[rows.length];
    classEnds = new int[training.classes() + 1];
    spans[1] = rows.length;
  }

  RandomTree grow() {
    for (int node = 0, depth = 0, endOfLevel = 2; node < nextNode; node += 2) {
      if (node == endOfLevel) {
        depth++;
        endOfLevel = nextNode;
      }
      int from = spans[node];
      int to = spans[node + 1];
      int end = Math.min(to, from + ROWS_JUDGED);
      if (!weigh(from, end)) { // a rare class may hide among the rest
        end = to;
      }
      boolean fineEnough = coarse && (to - from < COARSE_ROWS || depth == COARSE_DEPTH);
      if (!fineEnough && weigh(from, end) && findCut(node, from, end)) {
        split(node, from, to);
      } else {
        makeLeaf(node, from, to);
      }
    }
    return new RandomTree(
        Arrays.copyOf(nodes, nextNode),
        Arrays.copyOf(bounds, nextNode),
        Arrays.copyOf(shareLabels, nextShare),
        Arrays.copyOf(shares, nextShare));
  }

  private void makeLeaf(int node, int from, int to) {
    weigh(from, to);
    Numbers.normalise(weights);
    int first = nextShare;
    for (int label = 0; label < weights.length; label++) {
      if (weights[label] > 0) {
        shareLabels[nextShare] = label;
        shares[nextShare++] = (float) weights[label];
      }
    }
    nodes[node] = nextShare - first;
    nodes[node + 1] = ~first;
  }

  /** Sums some rows' weights by class, and says whether they hold several classes. */
  private boolean weigh(int from, int to) {
    Arrays.fill(weights, 0);
    for (int i = from; i < to; i++) {
      weights[training.labels()[rows[i]]] += training.weights()[rows[i]];
    }
    return Numbers.max(weights) < Numbers.sum(weights);
  }

  /** Keeps the best of a few cuts, each between the values of two random rows. */
  private boolean findCut(int node, int from, int to) {
    groupByClass(from, to);
    double best = Double.NEGATIVE_INFINITY;
    int cuts = 0;
    for (int draws = 0;
        cuts < cutsPerNode && draws < DRAWS_PER_CUT * (cuts == 0 ? training.width() : cutsPerNode);
        draws++) {
      int column = random.nextInt(training.width());
      double[] values = training.column(column);
      double one = values[rows[random.nextInt(from, to)]];
      double other = another(values, one, from, to);
      if (differ(one, other)) {
        cuts++;
        double[] range =
            training.schema().column(column).isNominal() ? only(one, other) : towards(one, other);
        double purity = purity(values, range[0], range[1], to - from);
        if (purity > best) {
          best = purity;
          nodes[node] = column;
          System.arraycopy(range, 0, bounds, node, 2);
        }
      }
    }
    return best > Double.NEGATIVE_INFINITY;
  }

  private static boolean differ(double one, double other) {
    return one != other && !(Double.isNaN(one) && Double.isNaN(other));
  }

  private double another(double[] values, double one, int from, int to) {
    int i = random.nextInt(from, to);
    for (int left = Math.min(to - from, ROWS_SCANNED);
        left > 1 && !differ(one, values[rows[i]]);
        left--) {
      i = i + 1 < to ? i + 1 : from;
    }
    return values[rows[i]];
  }

  private static double[] only(double one, double other) {
    double category = Double.isNaN(one) ? other : one;
    return new double[] {category, category};
  }

  /** The numbers on one's side of a random cut or, if either is missing, all known numbers. */
  private double[] towards(double one, double other) {
    double cut = one + (0.001 + 0.998 * random.nextDouble()) * (other - one);
    return new double[] {
      one > other ? cut : Double.NEGATIVE_INFINITY, one < other ? cut : Double.POSITIVE_INFINITY
    };
  }

  /** A class's sum can then stay in a register, where an array's cell waits for each addition. */
  private void groupByClass(int from, int to) {
    int[] labels = training.labels();
    Arrays.fill(classEnds, 0);
    for (int i = from; i < to; i++) {
      classEnds[labels[rows[i]] + 1]++;
    }
    for (int label = 1; label < classEnds.length; label++) {
      classEnds[label] += classEnds[label - 1];
    }
    for (int i = from; i < to; i++) {
      int place = classEnds[labels[rows[i]]]++;
      judged[place] = rows[i];
      judgedWeights[place] = training.weights()[rows[i]];
    }
  }

  /** Gini's measure of the two sides, or NaN if one is empty. */
  private double purity(double[] values, double least, double greatest, int size) {
    int count = 0;
    double insideWeight = 0;
    double insideSquares = 0;
    double outsideSquares = 0;
    for (int label = 0, i = 0; i < size; label++) {
      double inside = 0;
      for (int end = classEnds[label]; i < end; i++) {
        int side = RandomTree.side(values[judged[i]], least, greatest);
        count += side;
        inside += side * judgedWeights[i];
      }
      insideWeight += inside;
      insideSquares += inside * inside;
      outsideSquares += (weights[label] - inside) * (weights[label] - inside);
    }
    return count == 0 || count == size
        ? Double.NaN
        : insideSquares / insideWeight + outsideSquares / (Numbers.sum(weights) - insideWeight);
  }

  private void split(int node, int from, int to) {
    double[] values = training.column(nodes[node]);
    int cut = from;
    for (int i = from; i < to; i++) {
      int side = RandomTree.side(values[rows[i]], bounds[node], bounds[node + 1]);
      Rows.swap(rows, i, cut);
      cut += 1 - side;
    }
    nodes[node + 1] = nextNode;
    spans[nextNode++] = from;
    spans[nextNode++] = cut;
    spans[nextNode++] = cut;
    spans[nextNode++] = to;
  }
}
