package pyinb.stacking;

import pyinb.data.Parallel;

/** The inverse of a positive definite matrix, as far as a Gaussian process needs it. */
final class Cholesky {
  /** The inverse of the lower factor: the matrix's inverse is its transpose times itself. */
  private final double[][] inverseFactor;

  /** Overwrites the matrix. Both factors grow a row at a time, from the rows before. */
  Cholesky(double[][] matrix) {
    int size = matrix.length;
    inverseFactor = new double[size][size];
    double[] multiples = new double[size + 3];
    for (int i = 0; i < size; i++) {
      Parallel.stopIfInterrupted();
      for (int earlier = 0; earlier < i; earlier++) {
        multiples[earlier] = matrix[earlier][i];
      }
      inverseFactor[i][i] = 1;
      for (int earlier = 0; earlier < i; earlier += 4) {
        subtractFour(matrix, i, earlier, multiples, i, size);
        subtractFour(inverseFactor, i, earlier, multiples, 0, Math.min(earlier + 4, i));
      }
      double scale = 1 / Math.sqrt(matrix[i][i]);
      Vectors.scale(scale, matrix[i]);
      Vectors.scale(scale, inverseFactor[i]);
    }
  }

  /** Subtracts multiples of four rows from a later one. Past that row the multiples are still 0. */
  private static void subtractFour(
      double[][] rows, int target, int first, double[] multiples, int from, int to) {
    double[] sums = rows[target];
    double[] a = rows[first];
    double[] b = rows[Math.min(first + 1, target - 1)];
    double[] c = rows[Math.min(first + 2, target - 1)];
    double[] d = rows[Math.min(first + 3, target - 1)];
    double timesA = multiples[first];
    double timesB = multiples[first + 1];
    double timesC = multiples[first + 2];
    double timesD = multiples[first + 3];
    for (int j = from; j < to; j++) {
      sums[j] -= (timesA * a[j] + timesB * b[j]) + (timesC * c[j] + timesD * d[j]);
    }
  }

  double[] solve(double[] targets) {
    double[] solution = new double[targets.length];
    for (double[] row : inverseFactor) {
      Vectors.add(Vectors.dot(row, targets), row, solution);
    }
    return solution;
  }

  double[] inverseDiagonal() {
    double[] diagonal = new double[inverseFactor.length];
    for (double[] row : inverseFactor) {
      for (int j = 0; j < row.length; j++) {
        diagonal[j] += row[j] * row[j];
      }
    }
    return diagonal;
  }
}
