package pyinb.bayes;

import java.util.Arrays;
import pyinb.data.Rows;

/** Sums the rows' weights by pairs of codes, into flat tables. */
final class Tally {
  private final double[] weights;
  private final boolean unweighted;

  Tally(double[] weights) {
    this.weights = weights;
    this.unweighted = Arrays.equals(weights, Rows.filled(weights.length, 1));
  }

  double[] of(int[] first, int firstSize, int[] second, int secondSize) {
    return ofEach(first, firstSize, new int[][] {second}, new int[] {secondSize})[0];
  }

  /** A table for the first codes with each of the others. */
  double[][] ofEach(int[] first, int firstSize, int[][] others, int[] sizes) {
    double[][] tables = new double[others.length][];
    for (int other = 0; other < others.length; other += unweighted ? 2 : 1) {
      if (unweighted) {
        countTwo(first, firstSize, others, sizes, other, tables);
      } else {
        tables[other] =
            weigh(first, others[other], sizes[other], new double[firstSize * sizes[other]]);
      }
    }
    return tables;
  }

  private double[] weigh(int[] first, int[] second, int size, double[] table) {
    for (int row = 0; row < first.length; row++) {
      table[first[row] * size + second[row]] += weights[row];
    }
    return table;
  }

  /** A cell waits for its last addition, so whole numbers, and two tables at once, are quicker. */
  private static void countTwo(
      int[] first, int firstSize, int[][] others, int[] sizes, int one, double[][] tables) {
    int two = Math.min(one + 1, others.length - 1);
    int[] codesOne = others[one];
    int[] codesTwo = others[two];
    int sizeOne = sizes[one];
    int sizeTwo = sizes[two];
    int[] countsOne = new int[firstSize * sizeOne];
    int[] countsTwo = new int[firstSize * sizeTwo];
    for (int row = 0; row < first.length; row++) {
      int code = first[row];
      countsOne[code * sizeOne + codesOne[row]]++;
      countsTwo[code * sizeTwo + codesTwo[row]]++;
    }
    tables[one] = asDoubles(countsOne);
    tables[two] = asDoubles(countsTwo);
  }

  private static double[] asDoubles(int[] counts) {
    double[] table = new double[counts.length];
    for (int cell = 0; cell < table.length; cell++) {
      table[cell] = counts[cell];
    }
    return table;
  }
}
