package pyinb.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What a model stores: named numbers, strings, arrays and Weka objects. None of our own classes
 * reaches a file this way, so they stay free to change.
 */
public final class State {
  private final Map<String, Object> entries;

  public State() {
    this(new LinkedHashMap<>());
  }

  public State(Map<String, Object> entries) {
    this.entries = entries;
  }

  public Map<String, Object> entries() {
    return entries;
  }

  public State with(String name, Object value) {
    entries.put(name, value instanceof State ? ((State) value).entries : value);
    return this;
  }

  public <T> State withAll(String name, List<T> items, Function<T, State> describe) {
    List<Map<String, Object>> parts = new ArrayList<>();
    items.forEach(item -> parts.add(describe.apply(item).entries));
    return with(name, parts);
  }

  public boolean has(String name) {
    return entries.get(name) != null;
  }

  @SuppressWarnings("unchecked")
  public <T> T get(String name) {
    return (T) entries.get(name);
  }

  public State part(String name) {
    return new State(get(name));
  }

  public <T> List<T> all(String name, Function<State, T> restore) {
    List<Map<String, Object>> parts = get(name);
    return parts.stream().map(State::new).map(restore).collect(Collectors.toList());
  }
}
