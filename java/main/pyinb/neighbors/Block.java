package pyinb.neighbors;

import java.util.Arrays;

/**
 * A group of near training rows, laid out by axis. The loops here are plain enough for HotSpot to
 * turn into vector instructions; only the rows that they cannot rule out are measured exactly.
 */
final class Block {
  static final int MOST_ROWS = 2048;

  private static final int AXES_PER_PASS = 4;
  private static final float[] ZEROS = new float[MOST_ROWS];

  private final Space space;
  private final int[] rows;
  private final double[][] points;
  private final float[] shares;
  private final float[][] numbers;
  private final long[][] categories;

  /** Working memory for one thread. */
  static final class Scratch {
    private final float[] rough = new float[MOST_ROWS];
    private final float[] slack = new float[MOST_ROWS];
  }

  Block(Space space, int[] rows, Sketch[] members) {
    this.space = space;
    this.rows = rows;
    points = new double[rows.length][];
    shares = new float[rows.length];
    int passes = (space.numericAxes() + AXES_PER_PASS - 1) / AXES_PER_PASS;
    numbers = new float[passes * AXES_PER_PASS][];
    Arrays.setAll(numbers, axis -> axis < space.numericAxes() ? new float[rows.length] : ZEROS);
    categories = new long[members[0].categories.length][rows.length];
    for (int i = 0; i < rows.length; i++) {
      points[i] = members[i].point;
      shares[i] = members[i].share;
      for (int axis = 0; axis < space.numericAxes(); axis++) {
        numbers[axis][i] = -2 * members[i].numbers[axis];
      }
      for (int word = 0; word < categories.length; word++) {
        categories[word][i] = members[i].categories[word];
      }
    }
  }

  void search(Sketch query, Candidates candidates, Scratch scratch) {
    int size = rows.length;
    float[] rough = scratch.rough;
    if (numbers.length == 0) {
      System.arraycopy(shares, 0, rough, 0, size);
    }
    for (int axis = 0; axis < numbers.length; axis += AXES_PER_PASS) {
      addProducts(axis == 0 ? shares : rough, rough, size, query.numbers, axis);
    }
    for (int word = 0; word < categories.length; word++) {
      subtractMatches(rough, categories[word], query.categories[word]);
    }
    float[] slack = scratch.slack;
    float limit = limit(query, candidates);
    markWithin(limit, rough, slack, size);
    for (int i = nextMarked(slack, 0); i < size; i = nextMarked(slack, i + 1)) {
      if (!(rough[i] > limit)) {
        candidates.offer(rows[i], space.squaredDistance(query.point, points[i]));
        limit = limit(query, candidates);
      }
    }
  }

  private static float limit(Sketch query, Candidates candidates) {
    return Math.nextUp((float) (candidates.reach() - query.share));
  }

  private void addProducts(float[] before, float[] sums, int size, float[] query, int axis) {
    float[] x0 = numbers[axis];
    float[] x1 = numbers[axis + 1];
    float[] x2 = numbers[axis + 2];
    float[] x3 = numbers[axis + 3];
    float q0 = query[axis];
    float q1 = axis + 1 < query.length ? query[axis + 1] : 0;
    float q2 = axis + 2 < query.length ? query[axis + 2] : 0;
    float q3 = axis + 3 < query.length ? query[axis + 3] : 0;
    for (int i = 0; i < size; i++) {
      sums[i] = before[i] + ((q0 * x0[i] + q1 * x1[i]) + (q2 * x2[i] + q3 * x3[i]));
    }
  }

  private static void subtractMatches(float[] sums, long[] categories, long query) {
    for (int i = 0; i < categories.length; i++) {
      sums[i] -= Long.bitCount(categories[i] & query);
    }
  }

  /** Leaves 0 for each row beyond the limit, with no comparison to stop vectorisation. */
  private static void markWithin(float limit, float[] rough, float[] slack, int size) {
    for (int i = 0; i < size; i++) {
      float margin = limit - rough[i];
      slack[i] = margin + Math.abs(margin);
    }
  }

  /** Arrays.mismatch compares a vector at a time. */
  private int nextMarked(float[] slack, int from) {
    if (from == rows.length || slack[from] != 0) {
      return from;
    }
    int skipped = Arrays.mismatch(slack, from, rows.length, ZEROS, from, rows.length);
    return skipped < 0 ? rows.length : from + skipped;
  }
}
