package pyinb.adapter;

/** When a classifier looks at the costs. */
public enum CostUse {
  /** It decides the most probable class, and only reports the costs. */
  NEVER,
  /** They are in the model, so it decides the most probable class. */
  IN_TRAINING,
  /** It thresholds each row by its own costs, which may change after the fit. */
  IN_DECIDING,
  /** It tunes itself to them, and thresholds too. */
  IN_BOTH
}
