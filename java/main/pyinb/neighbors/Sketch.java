package pyinb.neighbors;

/**
 * A point with a rough copy that is quick to compare: floats, and a bit for each category. A rough
 * distance is never more than the true one, so it can rule rows out but not in.
 */
final class Sketch {
  final double[] point;
  final float[] numbers;
  final long[] categories;
  final int nominalAxes;

  /**
   * This point's share of a squared distance written as |a|^2 + |b|^2 - 2ab - matches, less all
   * that float rounding could add to that sum.
   */
  final float share;

  Sketch(double[] point, float[] numbers, long[] categories, double squaredNorm, int nominalAxes) {
    this.point = point;
    this.numbers = numbers;
    this.categories = categories;
    this.nominalAxes = nominalAxes;
    double roundingError = (numbers.length + categories.length + 16) * 0x1p-22;
    double safe = (squaredNorm + nominalAxes / 2.0) * (1 - roundingError) - Float.MIN_NORMAL;
    // Far enough out for floats to overflow, a sketch rules nothing out.
    this.share = safe < 1e30 ? (float) safe : Float.NaN;
  }
}
