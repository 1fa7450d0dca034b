package pyinb.neighbors;

import java.util.Arrays;
import java.util.List;
import pyinb.data.Parallel;
import pyinb.data.Rows;

/** A node of the tree that groups similar training rows into blocks. */
final class Node {
  private static final int DEEPEST_CUT = 64;

  final Box box;
  final Block block;
  final Node left;
  final Node right;

  /** The place of this node's first row, when all rows are in tree order. */
  final int position;

  private final Split split;

  private Node(Space space, int[] rows, Sketch[] members, int position) {
    this.box = new Box(members);
    this.block = new Block(space, rows, members);
    this.left = null;
    this.right = null;
    this.split = null;
    this.position = position;
  }

  private Node(Split split, Node left, Node right) {
    this.box = new Box(left.box, right.box);
    this.block = null;
    this.left = left;
    this.right = right;
    this.split = split;
    this.position = left.position;
  }

  static Node grow(Space space, Sketch[] sketches) {
    return grow(space, sketches, Rows.all(sketches.length), 0, sketches.length, 0);
  }

  private static Node grow(
      Space space, Sketch[] sketches, int[] rows, int from, int to, int depth) {
    if (to - from <= blockSize(space)) {
      int[] own = Arrays.copyOfRange(rows, from, to);
      Sketch[] members = new Sketch[own.length];
      Arrays.setAll(members, i -> sketches[own[i]]);
      return new Node(space, own, members, from);
    }
    Split split = depth < DEEPEST_CUT ? Split.choose(space, sketches, rows, from, to) : null;
    int cut = from;
    for (int i = from; split != null && i < to; i++) {
      if (split.goesLeft(sketches[rows[i]].point)) {
        Rows.swap(rows, i, cut++);
      }
    }
    int[] edges = {from, cut == from || cut == to ? (from + to) >>> 1 : cut, to};
    List<Node> sides =
        Parallel.map(
            2, side -> grow(space, sketches, rows, edges[side], edges[side + 1], depth + 1));
    return new Node(split, sides.get(0), sides.get(1));
  }

  /**
   * Small blocks are ruled out more often; with many numbers few are, and long loops run faster.
   */
  private static int blockSize(Space space) {
    return space.numericAxes() > 10 ? Block.MOST_ROWS : Block.MOST_ROWS / 8;
  }

  /** The leaf that a point would have gone to. */
  Node home(double[] point) {
    Node node = this;
    while (node.block == null) {
      node = node.split == null || node.split.goesLeft(point) ? node.left : node.right;
    }
    return node;
  }
}
