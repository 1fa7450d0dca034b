package pyinb.neighbors;

import pyinb.data.Rows;

/** The ranges and categories of a group of points, to bound a query's distance to any of them. */
final class Box {
  private final double[] low;
  private final double[] high;
  private final long[] categories;

  Box(Sketch[] members) {
    low = Rows.filled(members[0].numbers.length, Double.POSITIVE_INFINITY);
    high = Rows.filled(low.length, Double.NEGATIVE_INFINITY);
    categories = new long[members[0].categories.length];
    for (Sketch member : members) {
      for (int axis = 0; axis < low.length; axis++) {
        double number = Space.known(member.point[axis]);
        low[axis] = number < low[axis] ? number : low[axis];
        high[axis] = number > high[axis] ? number : high[axis];
      }
      include(member.categories);
    }
  }

  Box(Box first, Box second) {
    low = new double[first.low.length];
    high = new double[low.length];
    for (int axis = 0; axis < low.length; axis++) {
      low[axis] = Math.min(first.low[axis], second.low[axis]);
      high[axis] = Math.max(first.high[axis], second.high[axis]);
    }
    categories = first.categories.clone();
    include(second.categories);
  }

  private void include(long[] more) {
    for (int word = 0; word < categories.length; word++) {
      categories[word] |= more[word];
    }
  }

  double leastSquaredDistance(Sketch query) {
    int mismatches = query.nominalAxes;
    for (int word = 0; word < categories.length; word++) {
      mismatches -= Long.bitCount(query.categories[word] & categories[word]);
    }
    double sum = 0;
    for (int axis = 0; axis < low.length; axis++) {
      double number = Space.known(query.point[axis]);
      double below = low[axis] - number;
      double above = number - high[axis];
      double twiceGap = (below + Math.abs(below)) + (above + Math.abs(above)); // no branch to miss
      sum += twiceGap * twiceGap;
    }
    return sum / 4 + mismatches;
  }
}
