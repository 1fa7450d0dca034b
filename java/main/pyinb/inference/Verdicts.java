package pyinb.inference;

import java.util.Arrays;

/** For each row: the label, the rule that gave it, the round, and its probability in that round. */
public final class Verdicts {
  private final int[] labels;
  private final int[] rules;
  private final int[] rounds;
  private final double[] probabilities;

  Verdicts(int rows) {
    this(new int[rows], new int[rows], new int[rows], new double[rows]);
  }

  private Verdicts(int[] labels, int[] rules, int[] rounds, double[] probabilities) {
    this.labels = labels;
    this.rules = rules;
    this.rounds = rounds;
    this.probabilities = probabilities;
  }

  Verdicts copy() {
    return new Verdicts(labels.clone(), rules.clone(), rounds.clone(), probabilities.clone());
  }

  void record(int row, int label, Rule rule, int round, double probability) {
    labels[row] = label;
    rules[row] = rule.ordinal();
    rounds[row] = round;
    probabilities[row] = probability;
  }

  /** Takes over another verdict's reasons, for the given label. */
  void adopt(int row, int label, Verdicts other) {
    labels[row] = label;
    rules[row] = other.rules[row];
    rounds[row] = other.rounds[row];
    probabilities[row] = other.probabilities[row];
  }

  public int[] labels() {
    return labels;
  }

  /** Ordinals of {@link Rule}. */
  public int[] rules() {
    return rules;
  }

  public int[] rounds() {
    return rounds;
  }

  public double[] probabilities() {
    return probabilities;
  }

  public int hardRows() {
    return (int) Arrays.stream(rules).filter(rule -> rule == Rule.HARD.ordinal()).count();
  }

  public int lastRound() {
    return Arrays.stream(rounds).max().orElse(0);
  }
}
