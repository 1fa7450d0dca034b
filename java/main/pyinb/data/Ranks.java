package pyinb.data;

import java.util.Arrays;

/** A numeric column as its sorted distinct values, and each row's place among them. */
public final class Ranks {
  public static final int MISSING = -1;

  private final double[] values;
  private final int[] places;

  private Ranks(double[] values, int[] places) {
    this.values = values;
    this.places = places;
  }

  /** Hashes first and sorts only the distinct values, which real columns have few of. */
  static Ranks of(double[] column) {
    Distinct distinct = new Distinct(column.length);
    int[] places = new int[column.length];
    for (int row = 0; row < column.length; row++) {
      if (distinct.isFull()) {
        return bySortingAll(column, places);
      }
      places[row] = Double.isNaN(column[row]) ? MISSING : distinct.add(column[row]);
    }
    double[] sorted = distinct.sorted();
    int[] placeOfArrival = new int[sorted.length];
    for (int place = 0; place < sorted.length; place++) {
      placeOfArrival[distinct.add(sorted[place])] = place;
    }
    return new Ranks(sorted, renumber(places, placeOfArrival));
  }

  private static Ranks bySortingAll(double[] column, int[] places) {
    Arrays.fill(places, MISSING);
    int[] order = RadixSort.order(column);
    double[] sorted = Rows.pick(column, order);
    int size = 0;
    for (int i = 0; i < order.length; i++) {
      if (size == 0 || sorted[i] != sorted[size - 1]) {
        sorted[size++] = sorted[i];
      }
      places[order[i]] = size - 1;
    }
    return new Ranks(Arrays.copyOf(sorted, size), places);
  }

  public double[] values() {
    return values;
  }

  public int[] places() {
    return places;
  }

  /** The weight of each class at each distinct value, as {@code [class][place]}. */
  public double[][] tally(Table table) {
    double[][] tally = new double[table.classes()][values.length];
    int[] labels = table.labels();
    double[] weights = table.weights();
    for (int row = 0; row < places.length; row++) {
      if (places[row] != MISSING) {
        tally[labels[row]][places[row]] += weights[row];
      }
    }
    return tally;
  }

  /** The ranks of some of the rows, without sorting again. */
  Ranks select(int[] rows) {
    int[] picked = Rows.pick(places, rows);
    int[] newPlace = new int[values.length];
    for (int place : picked) {
      if (place != MISSING) {
        newPlace[place] = 1;
      }
    }
    double[] kept = new double[Math.min(rows.length, values.length) + 1];
    int size = 0;
    for (int place = 0; place < values.length; place++) {
      int present = newPlace[place];
      kept[size] = values[place];
      newPlace[place] = size;
      size += present;
    }
    return new Ranks(Arrays.copyOf(kept, size), renumber(picked, newPlace));
  }

  private static int[] renumber(int[] places, int[] newPlace) {
    for (int row = 0; row < places.length; row++) {
      if (places[row] != MISSING) {
        places[row] = newPlace[places[row]];
      }
    }
    return places;
  }
}
