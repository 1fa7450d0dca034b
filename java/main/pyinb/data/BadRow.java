package pyinb.data;

import java.util.Locale;

/** A fault in one row. A caller that passed part of a file can say which row of the file it is. */
public final class BadRow extends BadInput {
  private static final long serialVersionUID = 1L;

  private final int row;
  private final String fault;

  public BadRow(int row, String format, Object... values) {
    super("row %d: %s", row + 1, String.format(Locale.ROOT, format, values));
    this.row = row;
    this.fault = String.format(Locale.ROOT, format, values);
  }

  /** Counted from 0. */
  public int row() {
    return row;
  }

  public String fault() {
    return fault;
  }
}
