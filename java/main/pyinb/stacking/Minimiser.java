package pyinb.stacking;

import java.util.ArrayDeque;
import java.util.Deque;
import pyinb.data.Parallel;

/** Limited-memory BFGS, for smooth and convex losses. */
final class Minimiser {
  private static final int MEMORY = 8;

  private Minimiser() {}

  /** Returns the loss at a point, and writes its gradient. */
  interface Loss {
    double at(double[] point, double[] gradient);
  }

  /** Stops after so many steps, or when one gains less than the tolerance. */
  static double[] minimise(Loss loss, double[] start, int steps, double tolerance) {
    double[] point = start;
    double[] gradient = new double[point.length];
    double value = loss.at(point, gradient);
    Deque<double[][]> history = new ArrayDeque<>();
    for (int step = 0; step < steps && Vectors.dot(gradient, gradient) > 1e-12; step++) {
      Parallel.stopIfInterrupted();
      double[] move = newtonMove(gradient, history);
      double[] next;
      double[] nextGradient = new double[point.length];
      double nextValue;
      int halvings = 0;
      do {
        Vectors.scale(halvings == 0 ? 1 : 0.4, move);
        next = point.clone();
        Vectors.add(1, move, next);
        nextValue = loss.at(next, nextGradient);
      } while (!(nextValue <= value + 1e-4 * Vectors.dot(gradient, move)) && ++halvings < 30);
      if (!(nextValue < value)) {
        break;
      }
      double[] change = nextGradient.clone();
      Vectors.add(-1, gradient, change);
      if (Vectors.dot(move, change) > 0) {
        history.addFirst(new double[][] {move, change});
      }
      if (history.size() > MEMORY) {
        history.removeLast();
      }
      boolean settled = step > 1 && value - nextValue < tolerance;
      point = next;
      gradient = nextGradient;
      value = nextValue;
      if (settled) {
        break;
      }
    }
    return point;
  }

  /** The two-loop recursion. The history holds moves and changes of gradient, newest first. */
  private static double[] newtonMove(double[] gradient, Deque<double[][]> history) {
    double[] move = gradient.clone();
    double[][][] pairs = history.toArray(new double[0][][]);
    double[] shares = new double[pairs.length];
    for (int i = 0; i < pairs.length; i++) {
      shares[i] = Vectors.dot(pairs[i][0], move) / Vectors.dot(pairs[i][0], pairs[i][1]);
      Vectors.add(-shares[i], pairs[i][1], move);
    }
    Vectors.scale(
        pairs.length == 0
            ? 1 / Math.sqrt(Vectors.dot(gradient, gradient))
            : Vectors.dot(pairs[0][0], pairs[0][1]) / Vectors.dot(pairs[0][1], pairs[0][1]),
        move);
    for (int i = pairs.length - 1; i >= 0; i--) {
      Vectors.add(
          shares[i] - Vectors.dot(pairs[i][1], move) / Vectors.dot(pairs[i][0], pairs[i][1]),
          pairs[i][0],
          move);
    }
    Vectors.scale(-1, move);
    return move;
  }
}
