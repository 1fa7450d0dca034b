package pyinb.baselines;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import pyinb.data.Rows;
import pyinb.data.Table;
import pyinb.neighbors.BlockSearch;
import pyinb.neighbors.Neighbours;
import pyinb.neighbors.Space;

/** Kubat and Matwin's one-sided selection: one pass of condensing, then Tomek links. */
public final class OneSidedSelection {
  private final boolean[] redundant;
  private final boolean[] linked;

  /** The first row of each class seeds the condensing. The spared class loses no row. */
  public OneSidedSelection(Table training, List<int[]> classes, int[] spared) {
    int[] labels = training.labels();
    int sparedLabel = labels[spared[0]];
    Space space = Space.standardised(training);
    int[] seeds =
        IntStream.concat(Arrays.stream(spared), classes.stream().mapToInt(rows -> rows[0]))
            .sorted()
            .distinct()
            .toArray();
    int[] others = Rows.without(labels.length, seeds);
    Neighbours[] nearestSeeds =
        new BlockSearch(training.select(seeds), space).nearest(training.select(others), 1);
    redundant = new boolean[labels.length];
    for (int i = 0; i < others.length; i++) {
      redundant[others[i]] = labels[seeds[nearestSeeds[i].row(0)]] == labels[others[i]];
    }

    int[] condensed = Rows.where(labels.length, row -> !redundant[row]);
    linked = new boolean[labels.length];
    for (int i : tomekLinks(training.select(condensed), space)) {
      linked[condensed[i]] = labels[condensed[i]] != sparedLabel;
    }
  }

  /** The rows that are each other's nearest, and differ in class. */
  public static int[] tomekLinks(Table rows, Space space) {
    int[] nearest =
        Arrays.stream(Neighbours.ofEachOther(rows, space, 1))
            .mapToInt(others -> others.length == 0 ? -1 : others[0])
            .toArray();
    int[] labels = rows.labels();
    return Rows.where(
        labels.length,
        row ->
            nearest[row] >= 0
                && nearest[nearest[row]] == row
                && labels[nearest[row]] != labels[row]);
  }

  /** Of some rows, those that the method drops: first the borderline, then the redundant. */
  public int[] dispensable(int[] rows) {
    return IntStream.concat(
            Arrays.stream(rows).filter(row -> linked[row]),
            Arrays.stream(rows).filter(row -> redundant[row]))
        .toArray();
  }
}
