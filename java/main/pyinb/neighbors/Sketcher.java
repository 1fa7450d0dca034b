package pyinb.neighbors;

import pyinb.data.Schema;

/** Makes {@link Sketch}es: decides which bit stands for which category. */
final class Sketcher {
  private final int numericAxes;
  private final int[] firstBit;
  private final int[] bitCount;
  private final int words;

  Sketcher(Space space, Schema schema) {
    numericAxes = space.numericAxes();
    firstBit = new int[space.axes() - numericAxes];
    bitCount = new int[firstBit.length];
    int bits = 0;
    for (int i = 0; i < firstBit.length; i++) {
      // Past 64, categories share bits. That only makes rows look nearer, which a bound may.
      int categories = schema.column(space.column(numericAxes + i)).categories().size();
      firstBit[i] = bits;
      bitCount[i] = Math.min(categories, Long.SIZE);
      bits += bitCount[i];
    }
    words = (bits + Long.SIZE - 1) / Long.SIZE;
  }

  Sketch sketch(double[] point) {
    float[] numbers = new float[numericAxes];
    double squaredNorm = 0;
    for (int axis = 0; axis < numericAxes; axis++) {
      numbers[axis] = (float) Space.known(point[axis]);
      squaredNorm += (double) numbers[axis] * numbers[axis];
    }
    long[] categories = new long[words];
    for (int i = 0; i < firstBit.length; i++) {
      if (!Double.isNaN(point[numericAxes + i])) {
        int category = (int) point[numericAxes + i];
        int bit = firstBit[i] + (category < bitCount[i] ? category : category % bitCount[i]);
        categories[bit / Long.SIZE] |= 1L << bit;
      }
    }
    return new Sketch(point, numbers, categories, squaredNorm, firstBit.length);
  }
}
