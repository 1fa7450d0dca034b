package pyinb.neighbors;

import java.util.Arrays;

/** The nearest rows met so far by one query, kept in order. */
final class Candidates {
  private final int k;
  private int[] rows = new int[16];
  private double[] squaredDistances = new double[16];
  private int size;
  private double reach = Double.POSITIVE_INFINITY;

  Candidates(int k) {
    this.k = k;
  }

  /** The squared distance beyond which a row is of no interest. */
  double reach() {
    return reach;
  }

  void offer(int row, double squaredDistance) {
    if (squaredDistance > reach) {
      return;
    }
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, 2 * size);
      squaredDistances = Arrays.copyOf(squaredDistances, 2 * size);
    }
    int place = placeAfter(squaredDistance);
    System.arraycopy(rows, place, rows, place + 1, size - place);
    System.arraycopy(squaredDistances, place, squaredDistances, place + 1, size - place);
    rows[place] = row;
    squaredDistances[place] = squaredDistance;
    if (++size >= k) {
      reach = squaredDistances[k - 1] * Neighbours.TIED;
      while (squaredDistances[size - 1] > reach) {
        size--;
      }
    }
  }

  private int placeAfter(double squaredDistance) {
    int low = 0;
    for (int span = size; span > 0; span >>>= 1) {
      int half = span >>> 1;
      low += squaredDistances[low + half] <= squaredDistance ? span - half : 0;
    }
    return low;
  }

  Neighbours neighbours() {
    int tieStart = 0;
    for (int rank = 1; rank <= size; rank++) {
      if (rank == size || squaredDistances[rank] != squaredDistances[tieStart]) {
        if (rank - tieStart > 1) {
          Arrays.sort(rows, tieStart, rank);
        }
        tieStart = rank;
      }
    }
    return new Neighbours(Arrays.copyOf(rows, size), Arrays.copyOf(squaredDistances, size));
  }
}
