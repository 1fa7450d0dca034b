package pyinb.data;

import java.util.Locale;

/** A fault in the user's data, costs or options. The message alone says what to mend. */
public class BadInput extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public BadInput(String format, Object... values) {
    super(String.format(Locale.ROOT, format, values));
  }
}
