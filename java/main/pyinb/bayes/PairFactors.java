package pyinb.bayes;

import java.util.Arrays;
import pyinb.data.Parallel;
import pyinb.data.Rows;
import weka.core.Utils;

/**
 * For each class and each value, a line with a factor for every value of every other column. A row
 * then takes one look-up for each pair of its values.
 */
final class PairFactors {
  /** This slot of every line is neutral, as are those of the line's own column. */
  private static final int UNKNOWN_SLOT = 0;

  private final int[] sizes;
  private final int[] firstSlot;

  /**
   * It comes last, and its own lines stop short of it, so that one huge column stays affordable.
   */
  private final int largest;

  /** As {@code [class][column][value][slot]}. */
  private final double[][][][] lines;

  /** A factor, from the weighted counts of two values in a class: together, and of each. */
  interface Formula {
    double of(int column, int other, double together, double own, double others);
  }

  PairFactors(Counts counts, double[] classWeights, Formula formula, double neutral) {
    sizes = counts.sizes;
    largest = Utils.maxIndex(sizes);
    firstSlot = new int[sizes.length];
    int slots = Arrays.stream(sizes).sum() + 1;
    for (int column = 0, next = 1; column < sizes.length; column++) {
      firstSlot[column] = column == largest ? slots - sizes[column] : next;
      next += column == largest ? 0 : sizes[column];
    }
    lines = new double[classWeights.length][sizes.length][][];
    Parallel.forEach(
        sizes.length,
        8L * slots * lines.length,
        column -> {
          for (int label = 0; label < lines.length; label++) {
            lines[label][column] = new double[sizes[column]][];
            for (int value = 0; value < sizes[column]; value++) {
              lines[label][column][value] =
                  Rows.filled(column == largest ? firstSlot[column] : slots, neutral);
              fill(label, column, value, counts, classWeights[label], formula);
            }
          }
        });
  }

  private void fill(
      int label, int column, int value, Counts counts, double weight, Formula formula) {
    double[] line = lines[label][column][value];
    double own = counts.singles[column][label][value] * weight;
    for (int other = 0; other < sizes.length; other++) {
      if (other != column) {
        double[] pair = counts.pair(Math.max(column, other), Math.min(column, other));
        int stride = other < column ? 1 : sizes[column];
        int cell =
            label * sizes[column] * sizes[other] + value * (other < column ? sizes[other] : 1);
        int slot = firstSlot[other];
        for (double others : counts.singles[other][label]) {
          line[slot++] = formula.of(column, other, pair[cell] * weight, own, others * weight);
          cell += stride;
        }
      }
    }
  }

  /** For each row, the slots of its values, with the largest column's last. */
  int[][] slotsOf(CodedRows rows) {
    int[][] byRow = new int[rows.size][sizes.length];
    for (int column = 0; column < sizes.length; column++) {
      int place = column == largest ? sizes.length - 1 : column < largest ? column : column - 1;
      for (int row = 0; row < rows.size; row++) {
        byRow[row][place] = firstSlot[column] + rows.codes[column][row];
      }
      for (int row : rows.unknown[column]) {
        byRow[row][place] = UNKNOWN_SLOT;
      }
    }
    return byRow;
  }

  /** How many of a row's slots the column's lines cover. */
  int placesFor(int column) {
    return column == largest ? sizes.length - 1 : sizes.length;
  }

  /**
   * For each class and row, the sum of the factors on its value's line. Two classes go at once:
   * they share the slots, and neither waits for the other's additions.
   */
  void sum(int column, int[] codes, int[][] slots, double[][] sums) {
    int places = placesFor(column);
    for (int label = 0; label < lines.length; label += 2) {
      int next = Math.min(label + 1, lines.length - 1);
      double[][] own = lines[label][column];
      double[][] nextOwn = lines[next][column];
      for (int row = 0; row < codes.length; row++) {
        double[] line = own[codes[row]];
        double[] nextLine = nextOwn[codes[row]];
        int[] at = slots[row];
        double sum = 0;
        double nextSum = 0;
        for (int place = 0; place < places; place++) {
          sum += line[at[place]];
          nextSum += nextLine[at[place]];
        }
        sums[label][row] = sum;
        sums[next][row] = nextSum;
      }
    }
  }

  /** As {@link #sum}, but multiplies each product by the factors at some of the places. */
  void multiply(int column, int[] codes, int[][] slots, int from, int to, Product[] products) {
    for (int label = 0; label < lines.length; label += 2) {
      int next = Math.min(label + 1, lines.length - 1);
      double[][] own = lines[label][column];
      double[][] nextOwn = lines[next][column];
      double[] values = products[label].values;
      double[] nextValues = products[next].values;
      for (int row = 0; row < codes.length; row++) {
        double[] line = own[codes[row]];
        double[] nextLine = nextOwn[codes[row]];
        int[] at = slots[row];
        double product = values[row];
        double nextProduct = nextValues[row];
        for (int place = from; place < to; place++) {
          product *= line[at[place]];
          nextProduct *= nextLine[at[place]];
        }
        values[row] = product;
        nextValues[row] = nextProduct;
      }
    }
  }
}
