package pyinb.adapter;

import pyinb.data.BadInput;

/** An option that is a whole number with a least value. */
public final class WholeNumber {
  private final Setting<Integer> setting;
  private final String flag;
  private final int least;

  WholeNumber(String flag, int initial, int least, String help) {
    this.flag = flag;
    this.least = least;
    this.setting = new Setting<>(flag, "number", help, () -> initial, this::parse, String::valueOf);
  }

  Setting<Integer> setting() {
    return setting;
  }

  public int get() {
    return setting.get();
  }

  public void set(int value) {
    setting.set(parse(String.valueOf(value)));
  }

  public String help() {
    return setting.help();
  }

  private int parse(String text) {
    if (!text.matches("-?\\d{1,10}")
        || Long.parseLong(text) < least
        || Long.parseLong(text) > Integer.MAX_VALUE) {
      throw new BadInput(
          "-%s must be a whole number from %d to %d, not %s", flag, least, Integer.MAX_VALUE, text);
    }
    return Integer.parseInt(text);
  }
}
