package pyinb.stacking;

import java.util.Arrays;
import pyinb.data.Rows;

/** A column of codes that are nearly all the same, such as the counts of a rare word. */
final class MostlyOne {
  private static final double MOST_OTHERS = 0.2;

  final int usual;

  /** The rows with any other code, in rising order. */
  final int[] others;

  private MostlyOne(int usual, int[] others) {
    this.usual = usual;
    this.others = others;
  }

  /** Null if the codes vary too much. */
  static MostlyOne of(int[] codes) {
    int usual = majority(codes);
    int[] others = Rows.where(codes.length, row -> codes[row] != usual);
    return others.length < MOST_OTHERS * codes.length ? new MostlyOne(usual, others) : null;
  }

  /** Boyer and Moore's vote: the code of more than half of the rows, if there is one. */
  private static int majority(int[] codes) {
    int leader = 0;
    int lead = 0;
    for (int code : codes) {
      leader = lead == 0 ? code : leader;
      lead += code == leader ? 1 : -1;
    }
    return leader;
  }

  /** How many of the others come before a row. */
  int countBefore(int row) {
    int found = Arrays.binarySearch(others, row);
    return found < 0 ? ~found : found;
  }
}
