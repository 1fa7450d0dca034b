package pyinb.adapter;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import pyinb.data.BadInput;
import weka.core.SelectedTag;
import weka.core.Tag;

/** An option that is one of an enum's constants: a word on the command line, a menu in the GUI. */
public final class Choice<E extends Enum<E>> {
  private final String flag;
  private final E[] constants;
  private final List<String> words;
  private final Tag[] tags;
  private final Setting<String> setting;

  Choice(String flag, E initial, String help) {
    this.flag = flag;
    constants = initial.getDeclaringClass().getEnumConstants();
    words =
        Arrays.stream(constants)
            .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .collect(Collectors.toList());
    tags = new Tag[constants.length];
    Arrays.setAll(tags, i -> new Tag(i, words.get(i), words.get(i), false));
    setting =
        new Setting<>(
            flag,
            String.join("|", words),
            help,
            () -> words.get(initial.ordinal()),
            this::checked,
            word -> word);
  }

  Setting<String> setting() {
    return setting;
  }

  public E get() {
    return constants[words.indexOf(setting.get())];
  }

  public SelectedTag tag() {
    return new SelectedTag(get().ordinal(), tags);
  }

  public void set(SelectedTag tag) {
    setting.set(checked(tag.getSelectedTag().getReadable()));
  }

  public String help() {
    return setting.help();
  }

  private String checked(String word) {
    if (!words.contains(word)) {
      throw new BadInput("-%s must be one of %s, not %s", flag, String.join(", ", words), word);
    }
    return word;
  }
}
